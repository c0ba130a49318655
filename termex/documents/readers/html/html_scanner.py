# cython: boundscheck=False, wraparound=False
"""Cut HTML into starts, ends and text, with the ends that the markup leaves out.

libxml2 makes a dictionary of strings for every tag, which alone takes longer than all of this. A
filing repeats a few hundred tags throughout, and here each is taken apart once.
"""

import re
from html import unescape
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.libc.string import memchr
from cython.cimports.termex.native.buffer import SLACK, Text

from termex.errors import DocumentError

MAX_DEPTH = 50_000
_VOID = {"area", "base", "basefont", "br", "col", "embed", "frame", "hr", "img", "input"}
_VOID |= {"isindex", "link", "meta", "param", "source", "track", "wbr"}
_RAW = {"script", "style", "xmp", "iframe", "noembed", "noframes", "title", "textarea"}
# An end tag closes no element of a higher rank than its own.
_RANKS = {"div": 1, "td": 2, "th": 2, "tr": 3, "thead": 4, "tbody": 4, "tfoot": 4, "table": 5}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_AFTER_PARAGRAPH = ("address", "blockquote", "body", "center", "dir", "div", "dl", "hr", "menu")
_CLOSES = {
    **dict.fromkeys((*_AFTER_PARAGRAPH, *_HEADINGS, "ol", "ul", "pre", "xmp"), ("p", "head")),
    **dict.fromkeys(("p", "table", "form", "fieldset"), ("p", "head", *_HEADINGS)),
    **dict.fromkeys(("dd", "dt"), ("p", "dd", "dt")),
    **dict.fromkeys(("td", "th", "tr", "tbody", "tfoot"), ("p", "caption", "colgroup")),
    **{"li": ("li", "p", *_HEADINGS), "a": ("a",), "option": ("option",), "optgroup": ("option",)},
}
_READ = cython.declare(set, {"class", "id", "role", "style", "href", "srcdoc", "align", "hidden"})
_READ |= {"size", "face", "colspan", "rowspan", "type", "value", "checked"}
_BARE_END = re.compile(rb"=[^\s\"'=]*+\Z")  # In <a href=/news/> the stroke is the address's.
_LONGEST_REFERENCE = cython.declare(cython.int, 33)


@cython.cfunc
def is_space(byte: cython.uchar) -> cython.bint:
    return byte in b" \n\t\f\r"


@cython.cfunc
def is_letter(byte: cython.uchar) -> cython.bint:
    return ord("a") <= byte | 32 <= ord("z")


@cython.cfunc
def decoded(data: cython.p_const_uchar, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> str:
    return PyUnicode_DecodeUTF8(cython.cast(cython.p_char, data) + start, stop - start, "replace")


class Name:
    """A kind of element, and where it is open. The fields of all three are in the .pxd file."""

    def __init__(self, text: str) -> None:
        self.text, self.is_void, self.rank = text, text in _VOID, _RANKS.get(text, 0)
        self.closes = _CLOSES.get(text, ())
        self.raw_end = re.compile(rb"</(?i:%b)[\s/>]" % text.encode()) if text in _RAW else None
        self.innermost = -1


class Tag:
    """A start or end tag. Those that are written alike are one object."""

    def __init__(self, name: Name, is_end: cython.bint, closes_itself: cython.bint) -> None:
        self.name, self.is_end, self.closes_itself = name, is_end, closes_itself
        self.attributes: dict = {}


class HtmlScanner:
    """Cuts UTF-8 markup into events. Zeros follow it, at which every loop here stops."""

    def __init__(self, source: bytes) -> None:
        self.source = source.replace(b"\0", b"") + bytes(SLACK)
        self.data, self.size = self.source, len(self.source) - SLACK
        self.position = self.keep = self.raw_stop = 0
        self.due: Any = None
        self.open_names: list = []
        self.outer_depths: list = []
        self.names: dict = {}
        self.tags: list = []
        self.numbers = HashMap()
        self.references: dict = {}
        self.ranked = [self.name_of(text) for text in _RANKS]

    def advance(self) -> cython.int:
        """Move to the next event. START sets `tag`; END, TEXT and COMMENT set `text`."""
        while True:
            start: cython.Py_ssize_t = self.position
            if len(self.open_names) > self.keep:
                name: Name = self.open_names.pop()
                name.innermost, self.text = self.outer_depths.pop(), name.text
                return END
            if self.due is not None:
                self.push(self.due)
                return START
            if start >= self.size:
                if not self.keep:
                    return FINISHED
                self.keep = 0
            elif start < self.raw_stop or self.data[start] != ord("<"):
                is_raw: cython.bint = start < self.raw_stop
                self.position = self.raw_stop if is_raw else self.find(ord("<"), start, self.size)
                is_code = is_raw and self.tag.name.text == "script"
                self.text = "" if is_code else self.text_at(start, self.position)
                return TEXT
            elif event := self.read_markup():
                return event

    def read_markup(self) -> cython.int:
        """Pass what starts with "<". Return its event, or 0 if it has none of its own."""
        start: cython.Py_ssize_t = self.position
        second: cython.uchar = self.data[start + 1]
        if is_letter(second) or (second == ord("/") and is_letter(self.data[start + 2])):
            self.position = self.pass_tag(start, None)
            if self.position <= self.size:
                tag: Tag = self.tag_at(start, self.position)
                if tag.is_end:
                    self.meet_end(tag.name)
                else:
                    self.meet_start(tag)
            return 0
        if self.source.startswith(b"<!--", start):
            stop: cython.Py_ssize_t = self.find(ord(">"), start, self.size)
            while stop < self.size and not self.source.endswith((b"--", b"--!"), start, stop):
                stop = self.find(ord(">"), stop + 1, self.size)
            self.position, self.text = stop + 1, decoded(self.data, start + 2, stop)[2:]
            return COMMENT
        if second in b"!?/":
            self.position = self.find(ord(">"), start, self.size) + 1
            return 0
        self.position, self.text = start + 1, "<"
        return TEXT

    def find(
        self, byte: cython.int, start: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Return where the byte is, or else `stop`."""
        found = cython.cast(cython.p_const_uchar, memchr(self.data + start, byte, stop - start))
        return found - self.data if found else stop

    def pass_tag(self, start: cython.Py_ssize_t, attributes: dict | None) -> cython.Py_ssize_t:
        """Return where the tag ends, or a place past the source. Fill `attributes`, if given."""
        data: cython.p_const_uchar = self.data
        place: cython.Py_ssize_t = start + 2
        while data[place] not in b"/>\0 \n\t\f\r":
            place += 1
        while data[place] not in b">\0":
            if is_space(data[place]) or data[place] == ord("/"):
                place += 1
                continue
            first: cython.Py_ssize_t = place
            place += 1
            while data[place] not in b"=/>\0 \n\t\f\r":
                place += 1
            last: cython.Py_ssize_t = place
            while is_space(data[place]):
                place += 1
            value: cython.Py_ssize_t = place
            stop: cython.Py_ssize_t = place
            if data[place] == ord("="):
                value += 1
                while is_space(data[value]):
                    value += 1
                if data[value] in b"\"'":
                    value += 1
                    stop = self.find(data[value - 1], value, self.size)
                    place = min(stop + 1, self.size)
                else:
                    stop = value
                    while data[stop] not in b">\0 \n\t\f\r":
                        stop += 1
                    place = stop
            if attributes is not None and (name := decoded(data, first, last).lower()) in _READ:
                attributes.setdefault(name, self.text_at(value, stop))
        return place + 1

    def tag_at(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> Tag:
        number: cython.int = self.numbers.add(Text(self.data + start, stop - start))
        if number == len(self.tags):
            is_end: cython.bint = self.data[start + 1] == ord("/")
            last: cython.Py_ssize_t = start + 2
            while self.data[last] not in b"/> \n\t\f\r":
                last += 1
            name: Name = self.name_of(decoded(self.data, start + 1 + is_end, last).lower())
            has_stroke: cython.bint = self.data[stop - 2] == ord("/")
            tag: Tag = Tag(
                name, is_end, has_stroke and not _BARE_END.search(self.source, start, stop)
            )
            self.pass_tag(start, tag.attributes)
            self.tags.append(tag)
        return self.tags[number]

    def name_of(self, text: str) -> Name:
        if text not in self.names:
            self.names[text] = Name(text)
        return self.names[text]

    def meet_start(self, tag: Tag) -> cython.void:
        name: Name = tag.name
        other: Name
        if name.innermost >= 0 and name.text in ("html", "body"):
            return
        if 1 < name.rank < 5:  # A part of a table ends the parts that it cannot lie in.
            for other in self.ranked:
                if 1 < other.rank <= name.rank and self.can_end(other, name.rank):
                    self.keep = min(self.keep, other.innermost)
        while self.keep and cython.cast(Name, self.open_names[self.keep - 1]).text in name.closes:
            self.keep -= 1
        self.due = tag

    def meet_end(self, name: Name) -> cython.void:
        if name.text in ("html", "body"):  # What follows them is shown all the same.
            return
        if self.can_end(name, name.rank):
            self.keep = name.innermost
        elif name.text in ("p", "br"):  # A browser breaks the line.
            self.due = Tag(self.name_of("br"), False, False)

    def can_end(self, name: Name, rank: cython.int) -> cython.bint:
        """Say whether it is open, with nothing above that rank open within it."""
        other: Name
        if name.innermost < 0 or name.innermost == len(self.open_names) - 1:
            return name.innermost >= 0
        for other in self.ranked:
            if other.rank > rank and other.innermost > name.innermost:
                return False
        return True

    def push(self, tag: Tag) -> cython.void:
        name: Name = tag.name
        if self.keep >= MAX_DEPTH:
            raise DocumentError(
                f"The HTML is nested more than {MAX_DEPTH:,} elements deep. "
                "Save it again from a browser, which closes its tags."
            )
        self.open_names.append(name)
        self.outer_depths.append(name.innermost)
        name.innermost, self.tag, self.due = self.keep, tag, None
        if not (name.is_void or tag.closes_itself):
            self.keep += 1
            if name.raw_end is not None:
                end = name.raw_end.search(self.source, self.position)
                self.raw_stop = end.start() if end else self.size

    def text_at(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> str:
        """Return the text, with the meaning of each reference such as `&amp;`."""
        place: cython.Py_ssize_t = self.find(ord("&"), start, stop)
        if place == stop:
            return decoded(self.data, start, stop)
        pieces: list = []
        while place < stop:
            most: cython.Py_ssize_t = min(place + _LONGEST_REFERENCE, stop)
            end: cython.Py_ssize_t = place + 1
            while end < most and (is_letter(self.data[end]) or self.data[end] in b"#0123456789"):
                end += 1
            end += end < stop and self.data[end] == ord(";")
            written: bytes = self.data[place:end]
            meaning = self.references.get(written)
            if meaning is None:
                meaning = self.references[written] = unescape(written.decode())
            if start < place:
                pieces.append(decoded(self.data, start, place))
            pieces.append(meaning)
            start, place = end, self.find(ord("&"), end, stop)
        pieces.append(decoded(self.data, start, stop))
        return "".join(pieces)
