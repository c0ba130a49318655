"""The part of CSS that decides what shows and what looks like a heading."""

import re

from termex.documents.readers.symbols import symbol_face

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_LENGTH = re.compile(r"([-+]?(?:\d{1,6}\.?\d*|\.\d+))([a-z%]*)")
_FONT_SIZE = re.compile(r"(?<![\w.])([\d.]{1,12}(?:p[tx]|r?em|%))(?:\s*/\s*\S+)?")
_COMPOUND = re.compile(r"(\*|[\w-]*)((?:[.#][\w-]+)*)")
_QUALIFIER = re.compile(r"[.#][\w-]+")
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
        self.rules: dict[str, dict[frozenset[str], dict[str, tuple]]] = {}
        self.count = 0

    def add(self, source: str) -> None:
        """Take in a style element. Rules inside @media and the like are passed over."""
        depth = 0
        if "/*" in source or "<!--" in source:
            source = _COMMENT.sub("", source)
        for rule in source.split("}"):
            *openings, body = rule.split("{")
            if len(openings) == 1 and not depth:
                for selector in openings[0].rpartition(";")[2].lower().split(","):
                    self._add_rule(selector, body)
            depth = max(depth + len(openings) - 1, 0)

    def _add_rule(self, selector: str, body: str) -> None:
        steps = selector.replace(">", " ").replace("+", " ").replace("~", " ").split()
        match = _COMPOUND.fullmatch(steps[-1]) if steps else None
        if not match or (steps[1:] and not (match[2] and "display" in body.lower())):
            return
        properties = declarations(body)
        if steps[1:]:  # Ancestors are not checked, so a rule that names them may only show text.
            properties = {} if properties.get("display", "none") == "none" else {"shown": "yes"}
        self.count += 1
        names = [match[1] or "*", *_QUALIFIER.findall(match[2])]
        priority = (match[2].count("#"), match[2].count("."), names[0] != "*", self.count)
        for name, value in properties.items():
            declared = self.rules.setdefault(names[-1], {}).setdefault(frozenset(names), {})
            declared[name] = priority, name, value

    def has_rule_for(self, classes: str, identifier: str) -> bool:
        for name in classes.lower().split():
            if f".{name}" in self.rules:
                return True
        return bool(identifier) and f"#{identifier.lower()}" in self.rules

    def properties(self, tag: str, classes: str, identifier: str) -> dict[str, str]:
        names = {"*", tag, f"#{identifier.lower()}", *[f".{c}" for c in classes.lower().split()]}
        declared: list[tuple] = []
        for name in names:
            for needs, properties in self.rules.get(name, {}).items():
                declared += properties.values() if needs <= names else ()
        found = {name: value for _, name, value in sorted(declared)}
        if found.pop("shown", None) and found.get("display") == "none":
            del found["display"]
        return found
