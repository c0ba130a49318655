"""Shorten a Word part before it is parsed. Most of it is a few sets of properties, repeated.

Each set is kept once, at the part's end, and an attribute gives its number wherever it stood. A
plain run becomes its text alone: `<w:t shared="3">Rope</w:t>`. Whatever is written in another way
is left as it is, and read the long way.
"""

import re

from termex.documents.readers.package import Element, parse, require_few_elements

SHARED = "shared"
_PLAIN_RUN = re.compile(
    rb"<w:r(?: [^>/]*+)?>((?:<w:rPr>(?:<[^>/]++/>)*+</w:rPr>)?)"
    rb"(?:<w:t(?: [^>/]*+)?>([^<]*+)</w:t>)?</w:r>"
)
_LAYOUT = re.compile(rb"(<w:(?:p|tc)Pr>(?:<(?!/?w:(?:p|tc)Pr[ />])[^>]*+>)*+</w:(?:p|tc)Pr>)")
_ROOT_END = re.compile(rb"</w:\w+>\s*")


def without_repeats(part: bytes) -> tuple[Element, dict[str | None, Element]]:
    """Return the root, and each set of properties by its number."""
    require_few_elements(part)
    end = part.rfind(b"</")
    if not _ROOT_END.fullmatch(part, end):
        return parse(part), {}
    pieces = _PLAIN_RUN.split(part)
    fonts = dict.fromkeys(pieces[1::3])
    starts = {font: b'<w:t shared="%d">' % number for number, font in enumerate(fonts)}
    pieces[1::3] = map(starts.get, pieces[1::3])
    pieces[2::3] = [text + b"</w:t>" if text else b"</w:t>" for text in pieces[2::3]]
    pieces = _LAYOUT.split(b"".join(pieces))
    layouts = dict.fromkeys(pieces[1::2])
    marks = {
        x: b'%b shared="%d"/>' % (x[: x.index(b">")], n) for n, x in enumerate(layouts, len(fonts))
    }
    pieces[1::2] = map(marks.get, pieces[1::2])
    last, _, closing = pieces.pop().rpartition(b"</")
    kept = [properties or b"<w:rPr/>" for properties in (*fonts, *layouts)]
    root = parse(b"".join([*pieces, last, b"<shared>", *kept, b"</shared></", closing]))
    return root, {str(number): element for number, element in enumerate(root[-1])}
