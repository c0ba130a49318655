"""Mappings: the TOML files that say which lines are headings, and how they nest."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from termex.documents.blocks import Block, lines_of
from termex.documents.settings import TomlTable
from termex.errors import OptionError

SHIPPED = ("10-K", "10-Q", "8-K", "20-F")
SIGNALS = (
    *("levels", "size", "bold", "italics", "underline", "capitals", "centering"),
    *("run-in", "styles", "numbers"),
)
_ORDERS = ("any", "rising", "restarting")
_COVER_LINES = 120
_FORM = re.compile(r"form\s+\d")


@dataclass(frozen=True, eq=False)
class HeadingRule:
    """One `[[heading]]` of a mapping."""

    name: str
    kind: str
    pattern: re.Pattern[str]
    level: int
    order: str
    spellings: dict[str, str]
    titles: re.Pattern[str] | None


@dataclass(frozen=True)
class Mapping:
    name: str = "none"
    rules: tuple[HeadingRule, ...] = ()
    ignore: frozenset[str] = frozenset()
    cover: re.Pattern[str] | None = None


MappingSource = str | os.PathLike[str] | Mapping


def load_mapping(source: MappingSource) -> Mapping:
    """Return a shipped mapping by its name, the empty one for `none`, or that of a TOML file."""
    if isinstance(source, Mapping):
        return source
    if not isinstance(source, str | os.PathLike):
        raise OptionError(f"mapping must be a name or a path, not {source!r}.")
    name = os.fspath(source)
    if name.lower() == "none":
        return Mapping()
    for form in SHIPPED:
        if name.upper().replace("-", "").removesuffix("/A") == form.replace("-", ""):
            return _shipped(form)
    if not (Path(name).suffix or Path(name).is_file()):
        raise OptionError(
            f'There is no mapping "{name}". Give {", ".join(SHIPPED)}, none or a .toml file.'
        )
    return _parse(TomlTable.load(name), Path(name).name)


def mapping_for_cover(blocks: Iterable[Block]) -> Mapping:
    """Return the shipped mapping whose form is named first on the cover."""
    cover = "\n".join([line.text[:2000] for line in islice(lines_of(blocks), _COVER_LINES)])
    if not _FORM.search(cover.lower()):
        return Mapping()
    named = [
        (match.start(), mapping)
        for mapping in map(_shipped, SHIPPED)
        if mapping.cover and (match := mapping.cover.search(cover))
    ]
    return min(named, key=lambda pair: pair[0])[1] if named else Mapping()


@cache
def _shipped(form: str) -> Mapping:
    settings = TomlTable.load(Path(__file__).with_name("mappings") / f"{form}.toml")
    return _parse(settings, form)


def _parse(settings: TomlTable, name: str) -> Mapping:
    settings.allow(("extends", "ignore", "cover", "heading"))
    extends = settings.choice("extends", SHIPPED, None)
    ignore = settings.get("ignore", list, [])
    for signal in ignore:
        if signal not in SIGNALS:
            raise settings.error("ignore", f"lists {signal!r}. It may list: {', '.join(SIGNALS)}.")
    rules = tuple(
        _parse_rule(entry, f"{name} heading[{number}]")
        for number, entry in enumerate(settings.tables("heading"), 1)
    )
    return Mapping(
        name,
        rules + (_shipped(extends).rules if extends else ()),
        frozenset(ignore),
        settings.pattern("cover", None, re.IGNORECASE | re.MULTILINE),
    )


def _parse_rule(entry: TomlTable, name: str) -> HeadingRule:
    entry.allow(("class", "pattern", "level", "order", "spellings", "titles"))
    kind, level = entry.get("class", str), entry.get("level", int)
    if not kind.strip():
        raise entry.error("class", 'is empty. Name the kind of section, such as "article".')
    if level < 0:
        raise entry.error("level", f"is {level}. The top level is 0.")
    pattern = entry.pattern("pattern")
    if pattern.match(""):
        raise entry.error("pattern", "matches every line. Make it match some text.")
    spellings = entry.table("spellings")
    return HeadingRule(
        name,
        kind,
        pattern,
        level,
        entry.choice("order", _ORDERS, "any"),
        {key.lower(): spellings.get(key, str) for key in spellings.values},
        entry.pattern("titles", None),
    )
