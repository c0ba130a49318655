"""Write an equation of Office Math (ECMA-376, 22.1) on one line, so that no two figures fuse."""

import re
import unicodedata
from typing import Any

from termex.documents.raised import RAISE

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_SCRIPTS = {"sup": ("^", RAISE), "deg": ("^", RAISE)}
_SCRIPTS |= dict.fromkeys(("sub", "lim"), ("_", str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")))
_SEPARATORS = {"m": "; ", "eqArr": "; ", "mr": ", ", "oMathPara": "; "}
_APART = "\0"  # becomes a space between two words or figures
_TOUCHING = re.compile(r"(?<![^\w)])\0+(?=[\w(])")
_ONE_TERM = re.compile(r"[\d.,]*|[^\W\d]\w*|\([^()]*\)")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")  # PowerPoint stores x as an italic 𝑥.


def equation_text(equation: Any) -> str:
    """Return text such as `10³` or `√(x₁+1)`. A fraction has a space before it: `2 1/2`."""
    return _TOUCHING.sub(" ", _written(equation)).replace(_APART, "")


def _written(node: Any) -> str:
    name = str(node.tag).rpartition("}")[2]
    if name == "t":
        return _MATH_LETTER.sub(lambda m: unicodedata.normalize("NFKC", m[0]), node.text or "")
    is_hidden = name == "r" and node.find("{*}rPr/{*}vanish") is not None
    if is_hidden or name in ("del", "moveFrom"):
        return ""
    parts = [_written(child) for child in node if not str(child.tag).endswith("Pr")]
    text = _SEPARATORS.get(name, "").join(parts)
    if name in _SCRIPTS:
        sign, forms = _SCRIPTS[name]
        is_plain = all(ord(character) in forms for character in text)
        return text.translate(forms) if is_plain else sign + _grouped(text) + _APART
    match name:
        case "f":
            bar = "¦" if _setting(node, "type", "bar") == "noBar" else "/"
            return _APART + bar.join(map(_grouped, parts)) + _APART
        case "d":
            inside = _setting(node, "sepChr", "|").join(parts)
            return _setting(node, "begChr", "(") + inside + _setting(node, "endChr", ")")
        case "rad":
            return _APART + "".join(parts[:-1]) + "√" + _grouped("".join(parts[-1:])) + _APART
        case "nary":
            return _setting(node, "chr", "∫") + "".join(parts[:-1]) + " " + "".join(parts[-1:])
        case "fName":
            return _APART + text + " "
    return text


def _grouped(text: str) -> str:
    text = text.strip(_APART)
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _setting(node: Any, name: str, default: str) -> str:
    """Return a property's value, which RTF gives as text."""
    found = node.find(f"{node.tag}Pr/{MATH}{name}")
    return default if found is None else str(found.get(f"{MATH}val", "".join(found.itertext())))
