"""Work out how an element looks from its tag, its attributes and its parent."""

import re
from dataclasses import dataclass, field
from typing import Any

from termex.documents.blocks import Role, Style
from termex.documents.readers.css import points

BOLD, ITALIC, UNDERLINE, CAPITALS = 1, 2, 4, 8
EMPHASIS = BOLD | ITALIC | UNDERLINE
INLINE, BLOCK, TABLE, ROW, CELL, RULE, SHEET = range(7)

_BLOCK_TAGS = """address article aside blockquote body br button caption center dd details dialog
    dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup html legend
    li listing main menu nav ol option p page section summary tbody text textarea tfoot thead title
    ul x-pre xmp"""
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
    **{tag: {"white-space": "pre"} for tag in ("x-pre", "xmp", "listing", "textarea")},
    "u": {"text-decoration": "underline"},
    "center": {"text-align": "center"},
    "big": {"font-size": "larger"},
    "small": {"font-size": "smaller"},
    "sup": {"vertical-align": "super"},
    "page": {"page-break-before": "always"},
    "img": {"display": "inline-block"},
}
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
_SIZE_NAMES = {
    **{"xx-small": "7pt", "x-small": "7.5pt", "small": "10pt", "medium": "12pt", "large": "13.5pt"},
    **{"x-large": "18pt", "xx-large": "24pt", "smaller": ".83em", "larger": "1.2em"},
}
_NEW_PAGE = ("always", "page", "left", "right")


@dataclass(slots=True, eq=False)
class Look:
    """An element's computed style. Elements that are written alike share one."""

    kind: int = BLOCK
    size: float = 12.0
    marks: int = 0
    centered: bool = False
    margin: float = 0.0
    first_indent: float = 0.0
    level: int = 0
    role: Role = Role.BODY
    preformatted: bool = False
    linked: bool = False
    raised: bool = False
    removed: bool = False  # display: none, which no child can undo
    invisible: bool = False
    spaced: bool = False  # an inline element with a gap before it
    page_before: bool = False
    page_after: bool = False
    # The nearest block that is no paragraph. An unclosed <p> must not lend its layout to the next.
    container: Any = None
    children: dict[Any, "Look"] = field(default_factory=dict)
    styles: dict[Any, Style] = field(default_factory=dict)

    def style(self, marks: int, size: float, spaces: int) -> Style:
        """Return the style of a line that starts in this element, after some fixed spaces."""
        indent = self.margin + self.first_indent + spaces * self.size / 4
        return Style(
            round(size * 2) / 2,
            bool(marks & BOLD),
            bool(marks & ITALIC),
            bool(marks & UNDERLINE),
            bool(marks & CAPITALS),
            self.centered,
            round(max(indent, 0.0), 1),
            self.level,
        )


def presentation(tag: str, attributes: dict[str, str]) -> dict[str, str]:
    """Return the CSS that a tag and its old-style attributes stand for."""
    css = dict(_DEFAULTS.get(tag, ()))
    if "align" in attributes and tag != "table":
        css["text-align"] = attributes["align"].lower()
    if tag == "font" and (size := re.match(r"\s*([-+]?)(\d)", attributes.get("size", ""))):
        number = int(size[0]) + (3 if size[1] else 0)
        css["font-size"] = f"{_FONT_SIZES[min(max(number, 1), 7) - 1]}pt"
    if "hidden" in attributes:
        css["display"] = "none"
    return css


def look_of(parent: Look, tag: str, css: dict[str, str], linked: bool) -> Look:
    display = css.get("display", "")
    look = Look(
        kind=_kind(tag, display),
        size=_size(parent.size, css),
        marks=_marks(parent.marks, css),
        level=int(tag[1]) if tag in _HEADING_SIZES else parent.level,
        role=_ROLES.get(tag, parent.role),
        preformatted=parent.preformatted,
        linked=linked or parent.linked,
        removed=parent.removed or tag in _UNSEEN_TAGS,
        invisible=parent.invisible,
        page_before=css.get("page-break-before", css.get("break-before")) in _NEW_PAGE,
        page_after=css.get("page-break-after", css.get("break-after")) in _NEW_PAGE,
    )
    # A page that hides its whole body shows it again by script.
    if tag not in ("html", "body"):
        look.removed |= display == "none"
        if "visibility" in css:
            look.invisible = css["visibility"] in ("hidden", "collapse")
    if "white-space" in css:
        # Editors put pre-wrap on ordinary runs, where it only keeps double spaces.
        look.preformatted = css["white-space"].startswith("pre") and look.kind != INLINE
    _lay_out(look, parent, tag, css)
    return look


def _kind(tag: str, display: str) -> int:
    kind = _KINDS.get(tag, INLINE)
    if kind > BLOCK or tag == "br" or display in ("", "none"):
        return kind
    return INLINE if display.startswith("inline") or display == "contents" else BLOCK


def _size(inherited: float, css: dict[str, str]) -> float:
    if "font-size" not in css:
        return inherited
    size = points(_SIZE_NAMES.get(css["font-size"], css["font-size"]), inherited, inherited)
    return min(size, 1000.0) if size and size > 0 else inherited


def _marks(marks: int, css: dict[str, str]) -> int:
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


def _lay_out(look: Look, parent: Look, tag: str, css: dict[str, str]) -> None:
    def length(name: str) -> float:
        return (points(css[name], look.size) or 0.0) if name in css else 0.0

    left = length("margin-left") + length("padding-left")
    outer = (parent.container or parent) if tag == "p" else parent
    look.container = parent.container if look.kind == INLINE or tag == "p" else look
    if tag == "p" and parent.container is not None:
        look.level = outer.level
    if look.kind != TABLE:
        look.centered, look.margin = outer.centered, outer.margin
        look.first_indent = outer.first_indent
    if look.kind == INLINE:
        look.spaced = left >= 2 or css.get("display") == "inline-block"
        look.raised = parent.raised or css.get("vertical-align") == "super" or length("top") < -1
        look.first_indent += left
    elif look.kind != TABLE:
        look.margin += left
        if "text-align" in css:
            look.centered = css["text-align"].endswith("center")
        if "text-indent" in css:
            look.first_indent = length("text-indent")
