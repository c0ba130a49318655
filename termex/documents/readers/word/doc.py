"""Word 6 to 2003: headers, the body with each note after its paragraph, then footers.

No library gives both the text and its look. office-oxide resolves no styles, so it shows text that
a style hides and finds no bold heading. firecrawl-anydoc shows hidden and deleted text, and leaves
out headers, comments and text boxes.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from termex.decoding import decode
from termex.documents import limits, refusals
from termex.documents.blocks import Block, Role
from termex.documents.readers.compound_file import (
    SHAPE_PROPERTIES,
    CompoundFile,
    integer,
    records,
    word_art,
)
from termex.documents.readers.flow import Flow
from termex.documents.readers.paragraphs import LINE_BREAK, Font, OpenFields, in_role, plain_lines
from termex.documents.readers.word.doc_file import Stories, Structure, WordFile, pieces, positions
from termex.documents.readers.word.doc_lists import DocLists
from termex.documents.readers.word.doc_styles import Characters, DocStyles, form_value

_IS_FAST_SAVED, _IS_ENCRYPTED, _IS_UNICODE = 0x0004, 0x0100, 0x1000
_LAST_WORD_95 = 105

_PARAGRAPH = re.compile("[^\r\x07\x0c]*[\r\x07\x0c]|[^\r\x07\x0c]+")
_MARK = re.compile("([\x01\x02\x05\x08\x0b\x0e\x13-\x15\x1e])")
_FORM, _COMMENT, _CELL_END = "\x01\x05\x07"
_FIELD_MARKS = {"\x13": "begin", "\x14": "separate", "\x15": "end"}
_SHOWN_AS = {"\x0b": LINE_BREAK, "\x0e": LINE_BREAK, "\x1e": "-"}

_LONGEST_CODE = 1000
_SEPARATOR_STORIES = 6  # The rules above notes come before the six stories of each section.
_HEADER_STORIES = (0, 1, 4)


def read(file: CompoundFile) -> list[Block]:
    main = file.read("worddocument")
    if integer(main, 10, 2) & _IS_ENCRYPTED:
        raise refusals.encrypted()
    if integer(main, 2, 2) <= _LAST_WORD_95:
        return _read_word_95(main)
    return _DocReader(WordFile(file, main)).document()


class _DocReader:
    def __init__(self, file: WordFile) -> None:
        self._file, self._lists = file, DocLists(file)
        styles = DocStyles(file)
        self._paragraph, self._characters = cache(styles.paragraph), cache(styles.characters)
        self._run_starts, self._run_changes = file.runs()
        self._notes: dict[int, range] = {}  # by the position that refers to each
        self._boxes: dict[int, range] = {}

    def document(self) -> list[Block]:
        stories = self._file.stories
        for references, entry_size, texts, story in (
            (Structure.FOOTNOTE_REFERENCES, 2, Structure.FOOTNOTES, stories.footnotes),
            (Structure.ENDNOTE_REFERENCES, 2, Structure.ENDNOTES, stories.endnotes),
            (Structure.COMMENT_REFERENCES, 30, Structure.COMMENTS, stories.comments),
        ):
            places = positions(self._file.structure(references), entry_size)[0][:-1]
            self._notes |= zip(places, self._split(story, texts, 0)[0], strict=False)
        unanchored = self._anchor_boxes()
        for place in {*self._notes, *self._boxes}:
            self._start_run(place)
        body = self._story(stories.body)
        for box in unanchored:
            body += self._story(box)
        body += plain_lines(self._word_art(in_header=False))
        headers: list[Block] = []
        footers: list[Block] = []
        running = self._split(stories.headers, Structure.HEADERS, 0)[0][_SEPARATOR_STORIES:]
        for number, story in enumerate(running):
            (headers if number % 6 in _HEADER_STORIES else footers).extend(self._story(story))
        headers += self._story(stories.header_text_boxes)
        headers += plain_lines(self._word_art(in_header=True))
        return [*in_role(headers, Role.RUNNING), *body, *in_role(footers, Role.RUNNING)]

    def _start_run(self, place: int) -> None:
        """Start a run of characters.

        A note's mark may be any character, such as `*`, and may look like its neighbours.
        """
        index = bisect_right(self._run_starts, place)
        if index < len(self._run_starts) and self._run_starts[index - 1] != place:
            self._run_starts.insert(index, place)
            self._run_changes.insert(index, self._run_changes[index - 1])

    def _split(
        self, story: range, which: Structure, entry_size: int
    ) -> tuple[list[range], list[bytes]]:
        edges, entries = positions(self._file.structure(which), entry_size)
        return [story[start:stop] for start, stop in pairwise(edges)], entries

    def _anchor_boxes(self) -> list[range]:
        """Tie each text box to its place in the body. Return those in groups, which have none."""
        places, shapes = positions(self._file.structure(Structure.SHAPE_ANCHORS), 26)
        place_of = {shape[:4]: place for place, shape in zip(places, shapes, strict=False)}
        story = self._file.stories.text_boxes
        boxes, entries = self._split(story, Structure.TEXT_BOXES, 22)
        unanchored = [] if boxes else [story]
        for box, entry in zip(boxes, entries, strict=True):
            if (place := place_of.pop(entry[14:18], None)) is None:
                unanchored.append(box)
            else:
                self._boxes[place] = box
        return unanchored

    def _word_art(self, *, in_header: bool) -> Iterator[str]:
        drawings = memoryview(self._file.structure(Structure.DRAWINGS))
        start = 8 + integer(drawings, 4)  # past what the drawings share
        while drawing := next(records(drawings[start + 1 :]), None):
            if drawings[start] == in_header:
                for properties in drawing.descendants(SHAPE_PROPERTIES):
                    yield from word_art(properties)
            start += 9 + len(drawing.body)

    def _story(self, story: range) -> list[Block]:
        flow, fields = Flow(), OpenFields()
        for match in _PARAGRAPH.finditer(self._file.text, story.start, story.stop):
            start, stop = match.span()
            if start >> 16 != stop >> 16:
                limits.check()
            paragraph = self._paragraph(self._file.paragraph_changes(stop - 1))
            ends_cell = match[0][-1] == _CELL_END
            if ends_cell and paragraph.row is not None:
                flow.end_row(paragraph.row, paragraph.header_row)
                continue
            for position, text, look in self._runs(start, stop, paragraph.font):
                # A comment's mark is hidden text, and the comment is not.
                if (position in self._notes or position in self._boxes) and not (
                    look.font.deleted or (look.font.hidden and text != _COMMENT)
                ):
                    self._add_referred(position, flow)
                if shown := self._shown(text, look, fields):
                    flow.runs.append((shown, look.font))
            if look.font.deleted and not ends_cell and stop < story.stop:
                continue  # Without its closing mark, a paragraph runs on into the next.
            layout = paragraph.layout
            label = self._lists.label(layout.list_id, layout.list_depth) if layout.list_id else ""
            flow.end_paragraph(layout, label, ends_cell)
        return flow.finish()

    def _runs(self, start: int, stop: int, font: Font) -> Iterator[tuple[int, str, Characters]]:
        """Yield each run with its position. A mark is a run of its own."""
        index = bisect_right(self._run_starts, start) - 1
        while start < stop:
            end = min(self._run_starts[index + 1], stop)
            look = self._characters(font, self._run_changes[index])
            stretch = self._file.text[start:end]
            for text in _MARK.split(stretch) if len(stretch) > 1 else (stretch,):
                if text:
                    yield start, text, look
                    start += len(text)
            index += 1

    def _add_referred(self, position: int, flow: Flow) -> None:
        """Queue the note that this position refers to, or the text box anchored here."""
        if position in self._notes:
            flow.notes += in_role(self._story(self._notes.pop(position)), Role.NOTE)
        if position in self._boxes:
            flow.anchored += self._story(self._boxes.pop(position))

    def _shown(self, text: str, look: Characters, fields: OpenFields) -> str:
        if text in _FIELD_MARKS:
            return fields.pass_mark(_FIELD_MARKS[text])
        if fields.hiding:
            fields.code += text if len(fields.code) < _LONGEST_CODE else ""
            is_form = text == _FORM and look.data_offset is not None
            return form_value(self._file.data, look.data_offset or 0) if is_form else ""
        return text.replace("(", look.symbol) if look.symbol else _SHOWN_AS.get(text, text)


def _read_word_95(main: bytes) -> list[Block]:
    """Read the text alone. It is in the code page of the machine that wrote it."""
    flags = integer(main, 10, 2)
    width, codec = (2, "utf-16-le") if flags & _IS_UNICODE else (1, "latin-1")
    stories = Stories.at(main, 0x34)
    spans = [(integer(main, 0x18), stories[-1].stop)]
    if flags & _IS_FAST_SAVED:
        table = main[integer(main, 0x160) :][: integer(main, 0x164)]
        spans = [(piece.offset, piece.stop - piece.start) for piece in pieces(table)]
    if sum(length for _, length in spans) > len(main):
        raise refusals.truncated()
    content = b"".join([main[offset : offset + length * width] for offset, length in spans])
    if len(content) < stories[-1].stop * width:
        raise refusals.truncated()
    roles = Role.BODY, Role.NOTE, Role.RUNNING, None, Role.NOTE, Role.NOTE, Role.BODY, Role.RUNNING
    blocks: list[Block] = []
    for story, role in zip(stories, roles, strict=True):
        if story and role:
            stored = content[story.start * width : story.stop * width]
            text = _without_codes(stored.decode(codec, "replace"))
            text = text if width == 2 else decode(text.encode("latin-1"))
            blocks += in_role(plain_lines(text.split("\n")), role)
    return blocks


def _without_codes(text: str) -> str:
    """Drop field codes and marks, and end each paragraph and cell with a line feed."""
    fields, shown = OpenFields(), []
    for piece in _MARK.split(text):
        if piece in _FIELD_MARKS:
            fields.pass_mark(_FIELD_MARKS[piece])
        elif not fields.hiding:
            shown.append(piece)
    marks = dict.fromkeys(range(0x20), "") | dict.fromkeys(b"\r\x07\x0b\x0c\x0e", "\n")
    return "".join(shown).translate(marks | {0x09: " ", 0x1E: "-"})
