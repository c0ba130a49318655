"""The part of CSS that decides what shows and what looks like a heading."""

import re
from collections import defaultdict

from termex.documents.readers.symbols import symbol_face

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_LENGTH = re.compile(r"([-+]?(?:\d{1,6}\.?\d*|\.\d+))([a-z%]*)")
_FONT_SIZE = re.compile(r"(?<![\w.])([\d.]{1,12}(?:p[tx]|r?em|%))(?:\s*/\s*\S+)?")
_COMPOUND = re.compile(r"(\*|[\w-]*)((?:[.#][\w-]+)*)")
# Dropping the rest lets elements that differ only in colour or width share their work.
_DECLARATION = re.compile(
    r";\s*(font(?:-size|-weight|-style|-variant|-family)?"
    r"|text-(?:align|indent|transform|decoration(?:-line)?)|position|flex-(?:direction|flow|wrap)"
    r"|(?:margin|padding)(?:-left)?|display|visibility|white-space|vertical-align|top|float|clear"
    r"|(?:page-)?break-(?:before|after))\s*:([^;!]*)"
)
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "rem": 12}
_PAGE_WIDTH = 540


def points(value: str, size: float, whole: float = _PAGE_WIDTH) -> float | None:
    """Convert a length. `size` is one em, and `whole` is 100%."""
    match = _LENGTH.fullmatch(value)
    if not match:
        return None
    unit = {"em": size, "%": whole / 100}.get(match[2], _POINTS.get(match[2]))
    return None if unit is None else float(match[1]) * unit


def declarations(style: str) -> dict[str, str]:
    """Return the properties of a style attribute, with shorthands spelt out."""
    found: dict[str, str] = {}
    if "/*" in style:
        style = _COMMENT.sub("", style)
    for name, value in _DECLARATION.findall(f";{style.lower()}"):
        value = value.strip()
        if not value or value == "inherit":
            continue
        if name in ("margin", "padding"):
            sides = value.split()
            found[f"{name}-left"] = sides[3] if len(sides) > 3 else sides[len(sides) > 1]
        elif name == "font":
            words = value.split()
            weights = [word for word in words if word in ("bold", "600", "700", "800", "900")]
            found["font-weight"] = "bold" if weights else "normal"
            found["font-style"] = "italic" if "italic" in words else "normal"
            if size := _FONT_SIZE.search(value):
                found["font-size"] = size[1]
                found["font-family"] = symbol_face(value[size.end() :])
        elif name == "font-family":  # Only a font of symbols changes what the text says.
            found[name] = symbol_face(value)
        elif name != "vertical-align" or value == "super":
            found[name] = value
    return found


class StyleSheet:
    """Rules whose selectors name only a tag, classes and an id."""

    def __init__(self) -> None:
        # By a selector's last name, then by all of its names: (priority, property, value).
        self.rules: dict[str, dict[frozenset[str], dict[str, tuple]]] = defaultdict(dict)
        self.count = 0

    def add(self, source: str) -> None:
        """Take in a style element. Rules inside @media and the like are passed over."""
        depth = 0
        selectors = previous = ""
        for piece in re.split(r"([{}])", _COMMENT.sub("", source)):
            if piece == "{":
                if depth == 0:
                    selectors = previous.rpartition(";")[2].strip().lower()
                depth += 1
            elif piece == "}" and depth:
                depth -= 1
                if depth == 0 and not selectors.startswith("@"):
                    properties = declarations(previous)
                    for selector in selectors.split(","):
                        self._add_rule(selector.strip(), properties)
            previous = piece

    def _add_rule(self, selector: str, properties: dict[str, str]) -> None:
        last = re.split(r"[\s>+~]+", selector)[-1]
        match = _COMPOUND.fullmatch(last)
        if not (last and match):
            return
        if last != selector:
            # Ancestors are not checked, so such a rule may show text but never hide or style it.
            if properties.get("display", "none") == "none" or not match[2]:
                return
            properties = {"shown": "yes"}
        needs = [match[1] or "*", *re.findall(r"[.#][\w-]+", match[2])]
        self.count += 1
        priority = (last.count("#"), last.count("."), needs[0] != "*", self.count)
        declared = self.rules[needs[-1]].setdefault(frozenset(needs), {})
        declared.update({name: (priority, name, value) for name, value in properties.items()})

    def properties(self, tag: str, classes: str, identifier: str) -> dict[str, str]:
        names = {"*", tag, f"#{identifier.lower()}", *(f".{c}" for c in classes.lower().split())}
        declared = [
            declaration
            for name in names & self.rules.keys()
            for needs, declarations in self.rules[name].items()
            if needs <= names
            for declaration in declarations.values()
        ]
        found = {name: value for _, name, value in sorted(declared)}
        if found.pop("shown", None) and found.get("display") == "none":
            del found["display"]
        return found
