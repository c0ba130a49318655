"""PowerPoint 97-2003, by [MS-PPT]: slides in the order shown, each with notes and comments.

The stream keeps every saved version of a slide, so only what the newest edit points to is read.
office-oxide misses speaker notes and comments, and returns part of a cut file with no error;
firecrawl-anydoc misses the masters' text and can give slides out of order.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from termex.documents import limits, refusals
from termex.documents.blocks import Block, Line, Role, lines_of
from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.readers.compound_file import (
    SHAPE_PROPERTIES,
    CompoundFile,
    Node,
    integer,
    records,
    shape_properties,
    unpacked,
    word_art,
)
from termex.documents.readers.flow import CellSlot, FlowRow, lay_out
from termex.documents.readers.paragraphs import in_role, plain_lines
from termex.documents.readers.slides.ppt_runs import as_shown, symbol_faces

_DOCUMENT, _DOCUMENT_ATOM, _SLIDE_ATOM, _SLIDE_ENTRY, _DRAWING = 1000, 1001, 1007, 1011, 1036
_MARGIN_PLACEHOLDER, _PLACEHOLDER = 1056, 3011
_OUTLINE_REFERENCE, _TEXT_HEADER, _WIDE_TEXT, _NARROW_TEXT, _STRING = 3998, 3999, 4000, 4008, 4026
_HEADERS_FOOTERS, _HEADERS_FOOTERS_ATOM, _SLIDE_LIST, _EDIT = 4057, 4058, 4080, 4085
_TEXT_STYLES, _OBJECT_LIST, _OBJECT_ATOM, _EMBEDDED_OBJECT = 4001, 1033, 4035, 4044
_TAGS, _TAG_DATA, _COMMENT = 5000, 5003, 12000
_GROUP, _SHAPE, _TEXT_BOX, _CHILD_ANCHOR, _CLIENT_DATA = 0xF003, 0xF004, 0xF00D, 0xF00F, 0xF011
_MORE_PROPERTIES, _IS_TABLE, _VISIBILITY, _HIDDEN = 0xF122, 0x039F, 0x03BF, 0x00020002
_FIELDS = (4056, 4087, 4088, 4089, 4090, 4117)  # Each marks a "*" that stands for a number or date.

_SLIDES, _MASTERS, _NOTES = 0, 1, 2
_TITLE_TYPES, _OTHER_TYPE = (0, 6), 4
_HEADER_AND_FOOTER = (9, 10)
_MARGINS = (7, 8, *_HEADER_AND_FOOTER)
_SHOWN_IF = {0: 0x04, 1: 0x10, 2: 0x20}  # the flag for a fixed date, a header and a footer
_ENCRYPTED_USER = 0xF3D1C4DF
_PLAIN_EDIT_SIZE = 28
_TWIPS_PER_UNIT = 2.5


@dataclass
class _SlideText:
    kind: int
    content: str = ""
    styles: Node | None = None

    def lines(self, faces: dict[int, str]) -> list[Line]:
        text = as_shown(self.content, self.styles, faces) if self.styles else self.content
        if self.kind in _TITLE_TYPES:
            return plain_lines([text], level=1)
        return plain_lines(text.splitlines())


@dataclass
class _SlidePage:
    """A slide, a page of notes or a master, with the text that the outline holds for it."""

    record: Node
    faces: dict[int, str]
    outline: list[_SlideText] = field(default_factory=list)
    is_master: bool = False

    def link(self, offset: int) -> int:
        atom = self.record.child(_SLIDE_ATOM)
        return atom.integer(offset) if atom else 0


def read(file: CompoundFile) -> list[BlockOrFile]:
    document, objects = _live_objects(file.read("powerpoint document"), file.read("current user"))
    faces = symbol_faces(document)
    pages = {
        listing.instance: _pages(listing, objects, faces)
        for listing in document.children(_SLIDE_LIST)
    }
    blocks: list[Block] = []
    masters: dict[int, _SlidePage] = {}
    for slide in pages.get(_SLIDES, {}).values():
        shown = _page_blocks(slide)
        blocks += sorted(
            shown, key=lambda block: not (isinstance(block, Line) and block.style.level)
        )
        if notes := pages.get(_NOTES, {}).get(slide.link(16)):
            blocks += [_as_note(line) for line in lines_of(_page_blocks(notes))]
        blocks += _comments(slide.record)
        master_id = slide.link(12)
        while master_id not in masters and (master := pages.get(_MASTERS, {}).get(master_id)):
            masters[master_id] = master
            master_id = master.link(12)  # A title master has a master of its own.
    templates = [master.record for master in masters.values()]
    if atom := document.child(_DOCUMENT_ATOM):  # It names the masters of notes and handouts.
        templates += filter(None, (objects.get(atom.integer(offset)) for offset in (24, 28)))
    repeated = [
        block for record in templates for block in _page_blocks(_SlidePage(record, faces, [], True))
    ]
    running = in_role([*repeated, *_headers_and_footers(document)], Role.RUNNING)
    return [*blocks, *running, *_inserted(document, objects)]


def _inserted(document: Node, objects: dict[int, Node]) -> Iterator[Embedded]:
    for listing in document.children(_OBJECT_LIST):
        for entry in listing.children(_EMBEDDED_OBJECT):
            if (atom := entry.child(_OBJECT_ATOM)) and (stored := objects.get(atom.integer(16))):
                yield Embedded("An object", partial(_inflated, stored))


def _inflated(stored: Node) -> bytes:
    if not stored.instance:
        return bytes(stored.body)
    limits.current().unpack(stored.integer(0))
    with refusals.as_damage(zlib.error):
        # zlib's own header is passed over: PowerPoint may state too small a window in it.
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(
            stored.body[6:], stored.integer(0) + 1
        )


def _live_objects(stream: bytes, user: bytes) -> tuple[Node, dict[int, Node]]:
    """Follow the edits from the newest back. Return the document and each object by its ID."""
    if integer(user, 12) == _ENCRYPTED_USER:
        raise refusals.encrypted()

    def record_at(offset: int) -> Node:
        for record in records(memoryview(stream)[offset:]):
            return record
        raise refusals.truncated()

    offset = integer(user, 16)
    newest = record_at(offset)
    if newest.kind != _EDIT:
        raise refusals.corrupt("perhaps truncated: its last edit is missing")
    if newest.integer(_PLAIN_EDIT_SIZE) not in (0, 2**32 - 1):  # Past its end, a record reads as 0.
        raise refusals.encrypted()
    places: dict[int, int] = {}
    visited = set()
    while offset and offset not in visited:
        visited.add(offset)
        edit = record_at(offset)
        directory = record_at(edit.integer(12))
        words = (directory.integer(start) for start in range(0, len(directory.body), 4))
        for word in words:
            for object_id, place in zip(range(word >> 20), words, strict=False):
                places.setdefault((word & 0xFFFFF) + object_id, place)
        offset = edit.integer(8)
    objects = {key: record_at(place) for key, place in places.items() if place + 8 <= len(stream)}
    document = objects.get(newest.integer(16))
    if document is None or document.kind != _DOCUMENT:
        raise refusals.corrupt("its list of slides is missing")
    return document, objects


def _pages(listing: Node, objects: dict[int, Node], faces: dict[int, str]) -> dict[int, _SlidePage]:
    pages: dict[int, _SlidePage] = {}
    outline: list[_SlideText] = []
    for record in listing.children():
        if record.kind != _SLIDE_ENTRY:
            _gather_text(record, outline)
            continue
        outline = []
        if page := objects.get(record.integer(0)):
            pages[record.integer(12)] = _SlidePage(page, faces, outline)
        elif listing.instance == _SLIDES:
            raise refusals.corrupt("a slide is missing")
    return pages


def _gather_text(record: Node, texts: list[_SlideText]) -> None:
    if record.kind == _TEXT_HEADER:
        texts.append(_SlideText(record.integer(0)))
    elif texts and record.kind == _WIDE_TEXT:
        texts[-1].content = record.text()
    elif texts and record.kind == _NARROW_TEXT:
        texts[-1].content = str(record.body, "latin-1")
    elif texts and record.kind == _TEXT_STYLES:
        texts[-1].styles = record
    elif texts and record.kind in _FIELDS:
        content, place = texts[-1].content, record.integer(0)
        if content[place : place + 1] == "*":
            texts[-1].content = f"{content[:place]} {content[place + 1 :]}"


def _page_blocks(page: _SlidePage) -> list[Block]:
    drawing = page.record.child(_DRAWING)
    groups = drawing.descendants(_GROUP) if drawing else ()
    blocks = [block for group in groups for block in _group_blocks(group, page)]
    # A shape empties the outline text that it shows. What is left has no shape.
    blocks += [line for text in page.outline for line in text.lines(page.faces)]
    return [*blocks, *_headers_and_footers(page.record)]


def _group_blocks(group: Node, page: _SlidePage) -> Iterator[Block]:
    members = list(group.children())
    more = members[0].child(_MORE_PROPERTIES) if members else None
    if more and shape_properties(more).get(_IS_TABLE, 0) & 1:
        yield _table(members[1:], page)
        return
    for member in members:
        if member.kind == _GROUP:
            yield from _group_blocks(member, page)
        elif member.kind == _SHAPE:
            yield from _shape_lines(member, page)


def _table(shapes: list[Node], page: _SlidePage) -> Block:
    """Return a group of boxes and ruling lines as a table, with a cell for each box."""
    boxes = []
    for shape in shapes:
        if anchor := shape.child(_CHILD_ANCHOR):
            left, top, right, bottom = unpacked("<4i", anchor.body)
            if left < right and top < bottom:
                slot = CellSlot(int(left * _TWIPS_PER_UNIT), int(right * _TWIPS_PER_UNIT))
                boxes.append((top, slot, _shape_lines(shape, page)))
    boxes.sort(key=lambda box: box[:2])
    rows = groupby(boxes, key=lambda box: box[0])
    return lay_out([FlowRow([(slot, lines) for _, slot, lines in row]) for _, row in rows])


def _shape_lines(shape: Node, page: _SlidePage) -> list[Line]:
    parts = {child.kind: child for child in shape.children()}
    texts: list[_SlideText] = []
    for record in parts[_TEXT_BOX].children() if _TEXT_BOX in parts else ():
        if record.kind == _OUTLINE_REFERENCE and (index := record.integer(0)) < len(page.outline):
            texts.append(page.outline[index])
            page.outline[index] = _SlideText(_OTHER_TYPE)
        else:
            _gather_text(record, texts)
    if properties := parts.get(SHAPE_PROPERTIES):
        if shape_properties(properties).get(_VISIBILITY, 0) & _HIDDEN == _HIDDEN:
            return []
        texts += [_SlideText(_OTHER_TYPE, line) for line in word_art(properties)]
    placeholder = _placeholder(parts.get(_CLIENT_DATA))
    if page.is_master and placeholder not in _HEADER_AND_FOOTER:
        # The other placeholders of a master hold only prompts.
        texts = [text for text in texts if text.kind == _OTHER_TYPE and not placeholder]
    lines = [line for text in texts for line in text.lines(page.faces)]
    return in_role(lines, Role.RUNNING) if placeholder in _MARGINS else lines


def _placeholder(client_data: Node | None) -> int:
    for record in client_data.children() if client_data else ():
        if record.kind in (_PLACEHOLDER, _MARGIN_PLACEHOLDER):
            return record.integer(4 if record.kind == _PLACEHOLDER else 0, 1)
    return 0


def _headers_and_footers(parent: Node) -> Iterator[Line]:
    for settings in parent.children(_HEADERS_FOOTERS):
        if atom := settings.child(_HEADERS_FOOTERS_ATOM):
            for string in settings.descendants(_STRING):
                if atom.integer(2, 2) & _SHOWN_IF.get(string.instance, 0):
                    yield from plain_lines([string.text()], Role.RUNNING)


def _comments(slide: Node) -> Iterator[Line]:
    tags = slide.child(_TAGS)
    for tag in tags.descendants(_TAG_DATA) if tags else ():
        for comment in tag.descendants(_COMMENT):
            for string in comment.descendants(_STRING):
                if string.instance == 1:  # The others are the author's name and initials.
                    yield from plain_lines(string.text().splitlines(), Role.NOTE)


def _as_note(line: Line) -> Line:
    return line if line.role is Role.RUNNING else Line(line.text, role=Role.NOTE)
