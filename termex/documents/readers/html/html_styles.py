"""Work out how an element looks from its tag, its attributes and its parent."""

import re
from dataclasses import dataclass, field
from functools import cache

from termex.documents.blocks import Role, Style
from termex.documents.readers.html.css import StyleSheet, declarations, points
from termex.documents.readers.paragraphs import style_of
from termex.documents.readers.symbols import check_box, symbol_face

BOLD, ITALIC, UNDERLINE, CAPITALS = 1, 2, 4, 8
EMPHASIS = BOLD | ITALIC | UNDERLINE
# A piece is a box that shares its line with others: it is placed by position, or in a flex row.
INLINE, BLOCK, TABLE, ROW, CELL, RULE, SHEET, PIECE = range(8)

_BLOCK_TAGS = """address article aside blockquote body br button caption center dd details dialog
    dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup html legend
    li listing main menu nav ol option p page section summary tbody text textarea tfoot thead title
    ul pre xmp"""
# EDGAR wraps each filed document in these, and closes none of them.
_ENVELOPE_TAGS = ("type", "sequence", "filename", "description")
_KINDS = {
    **dict.fromkeys([*_BLOCK_TAGS.split(), *_ENVELOPE_TAGS], BLOCK),
    **{"table": TABLE, "tr": ROW, "td": CELL, "th": CELL, "hr": RULE, "style": SHEET},
}
_UNSEEN_TAGS = frozenset(
    ("script", "style", "template", "del", "datalist", "iframe", "noembed", "noframes", "xml")
) | {"ix:header", "ix:hidden", "rp", "desc", "metadata"}
_ROLES = {"title": Role.NOTE, "text": Role.BODY, **dict.fromkeys(_ENVELOPE_TAGS, Role.RUNNING)}
_HEADING_SIZES = {
    "h1": "2em",
    "h2": "1.5em",
    "h3": "1.17em",
    "h4": "1em",
    "h5": ".83em",
    "h6": ".67em",
}
_DEFAULTS: dict[str, dict[str, str]] = {
    **{tag: {"font-weight": "bold", "font-size": size} for tag, size in _HEADING_SIZES.items()},
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong", "th")},
    **{tag: {"font-style": "italic"} for tag in ("i", "em", "cite", "dfn", "var")},
    **{tag: {"margin-left": "30pt"} for tag in ("blockquote", "dd", "dir", "ol", "ul")},
    **{tag: {"white-space": "pre"} for tag in ("pre", "xmp", "listing", "textarea")},
    "u": {"text-decoration": "underline"},
    "center": {"text-align": "center"},
    "big": {"font-size": "larger"},
    "small": {"font-size": "smaller"},
    "sup": {"vertical-align": "super"},
    "page": {"page-break-before": "always"},
    "img": {"display": "inline-block"},
}
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
_FONT_SIZE = re.compile(r"\s*([-+]?)([0-9])")
_SIZE_NAMES = {
    **{"xx-small": "7pt", "x-small": "7.5pt", "small": "10pt", "medium": "12pt", "large": "13.5pt"},
    **{"x-large": "18pt", "xx-large": "24pt", "smaller": ".83em", "larger": "1.2em"},
}
_SEVERAL_ROWS = re.compile(r"column|\bwrap")
# What floats beside a paragraph and opens it: a bullet, a box, a number or a label.
MARK = re.compile(r"\S|\(\w{1,4}\)|\w{1,3}[.)]|(?:\w+ )?\d[\d.]*[A-Z]?\.|\d\.\d+|.{1,40}:")
_APART = ("button", "li", "option", "label", "mn")  # even on one line. The last is a MathML number.
_NEW_PAGE = ("always", "page", "left", "right")


@dataclass(slots=True, eq=False)
class Look:
    """An element's computed style."""

    kind: int = BLOCK
    marks: int = 0
    level: int = 0
    size: float = 12.0
    margin: float = 0.0
    first_indent: float = 0.0
    top: float | None = None  # of a piece that is placed by position
    face: str = ""  # set only for a font of symbols
    role: Role = Role.BODY
    floats: bool = False  # to the left
    clears: bool = False  # it starts below what floats
    is_row: bool = False  # its children stand side by side
    centered: bool = False
    preformatted: bool = False
    linked: bool = False
    raised: bool = False
    page_before: bool = False
    page_after: bool = False
    spaced: bool = False  # an inline element with a gap beside it
    removed: bool = False  # display: none, which no child can undo
    invisible: bool = False
    until_paragraph: bool = False  # removed by a <p>, which the next <p> ends
    container: "Look" = field(init=False)  # the nearest block that is no paragraph
    children: dict = field(default_factory=dict)  # the looks that have been worked out
    styles: dict = field(default_factory=dict)  # the same for lines

    def __post_init__(self) -> None:
        self.container = self

    def style(self, marks: int, size: float, spaces: int) -> Style:
        """Return the style of a line that starts in this element, after some fixed spaces."""
        indent = self.margin + self.first_indent + spaces * self.size / 4
        indent = round(max(indent, 0.0) * 10) / 10
        return style_of(round(size * 2) / 2, marks, self.centered, indent, self.level)

    def inheritance(self) -> tuple:
        """Return all that its children's looks depend on."""
        outer = self.container
        return (
            (self.size, self.marks, self.role, self.preformatted, self.linked, self.raised),
            (self.removed, self.invisible, self.until_paragraph, self.face, self.is_row),
            (self.level, self.centered, self.margin, self.first_indent),
            (outer.level, outer.centered, outer.margin, outer.first_indent),
        )


class Cascade:
    """Works out the looks of one page. Parents that pass on the same share their children."""

    def __init__(self) -> None:
        self.sheet = StyleSheet()
        self._declarations = cache(declarations)
        self._children: dict = {}

    def look(self, parent: Look, tag: str, attributes: dict) -> Look:
        linked = _is_linked(tag, attributes)
        css = _presentation(tag, attributes)
        if self.sheet.count:
            names = attributes.get("class", ""), attributes.get("id", "")
            css.update(self.sheet.properties(tag, *names))
        css.update(self._declarations(attributes.get("style", "")))
        key = (tag, linked, *css.values(), *css)
        if key not in parent.children:
            look = _look_of(parent, tag, css, linked)
            look.children = self._children.setdefault(look.inheritance(), look.children)
            parent.children[key] = look
        return parent.children[key]


def key_of(tag: str, attributes: dict) -> str:
    """Return all that an element's look depends on, apart from its parent and the style sheet."""
    key = f"{tag} {_is_linked(tag, attributes):d} {attributes.get('style')}"
    for name in ("align", "size", "face", "hidden"):
        if name in attributes:
            key += f"\0{name}={attributes[name]}"
    return key


def _is_linked(tag: str, attributes: dict) -> bool:
    return tag == "a" and attributes.get("href", "").startswith("#")


def shown_by_input(attributes: dict) -> str:
    kind = attributes.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return f" {check_box('checked' in attributes)} "
    return f" {attributes.get('value', '')} " if kind in ("text", "number", "date") else ""


def _presentation(tag: str, attributes: dict) -> dict:
    """Return the CSS that a tag and its old-style attributes stand for."""
    css = dict(_DEFAULTS.get(tag, ()))
    if "align" in attributes and tag != "table":
        css["text-align"] = attributes["align"].lower()
    if tag == "font" and (size := _FONT_SIZE.match(attributes.get("size", ""))):
        number = int(size[0]) + (3 if size[1] else 0)
        css["font-size"] = f"{_FONT_SIZES[min(max(number, 1), 7) - 1]}pt"
    if tag == "font" and "face" in attributes:
        css["font-family"] = symbol_face(attributes["face"])
    if "hidden" in attributes:
        css["display"] = "none"
    return css


def _look_of(parent: Look, tag: str, css: dict, linked: bool) -> Look:
    display = css.get("display", "")
    look = Look()
    look.kind = _kind(tag, display)
    look.size = _size(parent.size, css)
    look.marks = _marks(parent.marks, css)
    look.face = css.get("font-family", parent.face)
    look.level = parent.level
    look.role = _ROLES.get(tag, parent.role)
    look.preformatted = parent.preformatted
    look.linked = linked or parent.linked
    removed = parent.removed and not (tag == "p" and parent.until_paragraph)
    look.removed = removed or tag in _UNSEEN_TAGS
    look.invisible = parent.invisible
    look.page_before = css.get("page-break-before", css.get("break-before")) in _NEW_PAGE
    look.page_after = css.get("page-break-after", css.get("break-after")) in _NEW_PAGE
    # A page that hides its whole body shows it again by script.
    if tag not in ("html", "body"):
        look.removed |= display == "none"
        look.until_paragraph = parent.until_paragraph if removed else tag == "p" and look.removed
        if "visibility" in css:
            look.invisible = css["visibility"] in ("hidden", "collapse")
    if "white-space" in css:
        # Editors put pre-wrap on ordinary runs, where it only keeps double spaces.
        look.preformatted = css["white-space"].startswith("pre") and look.kind != INLINE
    _lay_out(look, parent, tag, css)
    _place(look, parent, tag, css)
    if tag in _HEADING_SIZES:
        look.level = int(tag[1])
    return look


def _kind(tag: str, display: str) -> int:
    kind = _KINDS.get(tag, INLINE)
    if kind > BLOCK or tag == "br" or display in ("", "none"):
        return kind
    return INLINE if display.startswith("inline") or display == "contents" else BLOCK


def _size(inherited: float, css: dict) -> float:
    if "font-size" not in css:
        return inherited
    size = points(_SIZE_NAMES.get(css["font-size"], css["font-size"]), inherited, inherited)
    return min(size, 1000.0) if size and size > 0 else inherited


def _marks(marks: int, css: dict) -> int:
    if weight := css.get("font-weight"):
        bold = weight.startswith(("bold", "6", "7", "8", "9"))
        marks = marks | BOLD if bold else marks & ~BOLD
    if slant := css.get("font-style"):
        marks = marks | ITALIC if slant.startswith(("italic", "oblique")) else marks & ~ITALIC
    if "underline" in css.get("text-decoration", css.get("text-decoration-line", "")):
        marks |= UNDERLINE
    if css.get("text-transform") == "uppercase" or css.get("font-variant") == "small-caps":
        marks |= CAPITALS
    elif css.get("text-transform") == "none":
        marks &= ~CAPITALS
    return marks


def _length(css: dict, name: str, size: float) -> float:
    return (points(css[name], size) or 0.0) if name in css else 0.0


def _lay_out(look: Look, parent: Look, tag: str, css: dict) -> None:
    left = _length(css, "margin-left", look.size) + _length(css, "padding-left", look.size)
    # An unclosed <p> must not lend its layout to the next.
    outer = parent.container if tag == "p" else parent
    if look.kind == INLINE or tag == "p":
        look.container = parent.container
    if look.kind == TABLE:
        return
    look.centered, look.margin, look.first_indent = outer.centered, outer.margin, outer.first_indent
    if look.kind == INLINE:
        look.spaced = left >= 2 or css.get("display") == "inline-block" or tag in _APART
        lifted = "vertical-align" in css or _length(css, "top", look.size) < -1
        look.raised = parent.raised or lifted
        look.first_indent += left
        return
    look.margin += left
    if "text-align" in css:
        look.centered = css["text-align"].endswith("center")
    if "text-indent" in css:
        look.first_indent = _length(css, "text-indent", look.size)


def _place(look: Look, parent: Look, tag: str, css: dict) -> None:
    if css.get("display", "").endswith("flex"):
        flow = [css.get(f"flex-{name}", "") for name in ("direction", "flow", "wrap")]
        look.is_row = not _SEVERAL_ROWS.search(" ".join(flow))
    look.clears = css.get("clear", "none") != "none"
    if tag in ("div", "p", "span"):
        look.floats = css.get("float") == "left"
        if css.get("position") == "absolute" and "top" in css:
            look.top = points(css["top"], look.size)
        if parent.is_row or look.top is not None:
            look.kind = PIECE
