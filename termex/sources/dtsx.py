"""Read the settings of a Term Extraction or Term Lookup component from an SSIS package."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, parse

from termex.errors import AmbiguousError, InputError, NotFoundError, unreadable
from termex.run.notes import note
from termex.sources.addresses import Address
from termex.sources.columns import find_name_or_number, listed

_MODES = {"0": "nouns", "1": "phrases", "2": "both"}
_SCORES = {"0": "frequency", "1": "tfidf"}
_BOOLEANS = {"true": True, "false": False, "1": True, "-1": True, "0": False}
# Whether an input column is (looked up, passed through), by its InputColumnType.
_COLUMN_USES = {"0": (False, True), "1": (True, False), "2": (True, True)}
# The properties by which Data Conversion and Copy Column name the column that they take.
_COPIES = ("sourceinputcolumnlineageid", "copycolumnid")


class Settings(NamedTuple):
    """What a component says.

    `options` are those of `termex.extract` or `termex.lookup`. `keep` maps each column that passes
    through to its name in the output. `reference` is the table and column of the term list.
    """

    options: dict[str, Any]
    columns: list[str]
    keep: dict[str, str] | None
    term_column: str | None
    score_column: str | None
    reference: tuple[str | None, str | None] | None


NO_SETTINGS = Settings({}, [], None, None, None, None)


def read_extraction(path: Address, name: str | None = None) -> Settings:
    """Return the settings of the package's Term Extraction component, or of the one named."""
    component = _Component(path, name, title="Term Extraction", mark="WordOrPhrase")
    options = {
        "mode": component.choice("WordOrPhrase", _MODES),
        "score": component.choice("ScoreType", _SCORES),
        "threshold": component.number("FrequencyThreshold"),
        "max_length": component.number("MaxLengthOfTerm"),
        "case_sensitive": component.choice("IsCaseSensitive", _BOOLEANS),
    }
    columns = [component.name_of(column) for column in component.inputs]
    reference = component.text("OutTermTable"), component.text("OutTermColumn")
    is_excluding = component.choice("NeedReferenceData", _BOOLEANS)
    return component.settings(options, columns, None, reference if is_excluding else None)


def read_lookup(path: Address, name: str | None = None) -> Settings:
    """Return the settings of the package's Term Lookup component, or of the one named."""
    component = _Component(path, name, title="Term Lookup", mark="RefTermTable")
    aliases = {_source_of(column): column.get("name") for column in component.outputs}
    columns, keep = [], {}
    for column in component.inputs:
        uses = component.choice("InputColumnType", _COLUMN_USES, of=column) or _COLUMN_USES["0"]
        name = component.name_of(column)
        if uses[0]:
            columns.append(name)
        if uses[1]:
            keep[name] = aliases.get(column.get("lineageId", "")) or name
    options = {"case_sensitive": component.choice("IsCaseSensitive", _BOOLEANS)}
    reference = component.text("RefTermTable"), component.text("RefTermColumn")
    return component.settings(options, columns, keep, reference)


class _Component:
    """Found by a property that only its kind has, since class IDs vary by version."""

    def __init__(self, path: Address, name: str | None, *, title: str, mark: str) -> None:
        self._path, self._package = path, _parse(path)
        found = [c for c in self._package.iter("component") if mark in _properties(c)]
        if not found:
            raise NotFoundError(f"{path} has no {title} component. Choose another package.")
        self._element = _choose(found, name, owner=str(path), title=title)
        self.inputs = self._element.findall("inputs/input/inputColumns/inputColumn")
        self.outputs = [
            column
            for output in self._element.iterfind("outputs/output")
            if not _BOOLEANS.get(output.get("isErrorOut", "").lower())
            for column in output.iterfind("outputColumns/outputColumn")
        ]

    def settings(self, options: dict[str, Any], columns: Any, keep: Any, terms: Any) -> Settings:
        names = [column.get("name") for column in self.outputs if not _source_of(column)]
        term_column, score_column = [*names, None, None][:2]
        given = {key: value for key, value in options.items() if value is not None}
        self._note_expressions()
        return Settings(given, columns, keep, term_column, score_column, terms)

    def text(self, name: str) -> str | None:
        return _properties(self._element).get(name) or None

    def number(self, name: str) -> int | None:
        value = self.text(name)
        if value is not None and not re.fullmatch("[0-9]{1,10}", value):
            raise self._refusal(name, value, "a whole number")
        # A threshold of 0 keeps every term, as 1 does.
        return None if value is None else max(1, int(value))

    def choice(self, name: str, codes: dict[str, Any], *, of: Element | None = None) -> Any:
        value = _properties(self._element if of is None else of).get(name, "")
        if value and value.lower() not in codes:
            raise self._refusal(name, value, " or ".join(codes))
        return codes.get(value.lower())

    def name_of(self, column: Element) -> str:
        """Return the name that an input column has in the source, before any conversion.

        Before SQL Server 2012, an input column has only the ID of the output that feeds it.
        """
        flow = next(f for f in self._package.iter("components") if self._element in list(f))
        feeds = {c.get("lineageId"): c for c in flow.iter("outputColumn") if c.get("lineageId")}
        feed = feeds.pop(column.get("lineageId"), None)
        name = column.get("cachedName") or (column if feed is None else feed).get("name")
        while feed is not None and (feed := feeds.pop(_source_of(feed, _COPIES), None)) is not None:
            name = feed.get("name")
        if not name:
            raise InputError(f"{self._path} has an input column with no name. Save it again.")
        return name

    def _note_expressions(self) -> None:
        prefix = f"[{self._element.get('name')}]."
        for expression in self._package.iterfind(".//{*}PropertyExpression"):
            for value in expression.attrib.values():
                if value.startswith(prefix):
                    name = value.removeprefix(prefix)
                    note(f"{self._path} sets {name} by an expression. Its saved value is used.")

    def _refusal(self, name: str, value: str, allowed: str) -> InputError:
        return InputError(f'{self._path} sets {name} to "{value}". Make it {allowed}.')


def _parse(path: Address) -> Element:
    try:
        package = parse(path).getroot()
    except OSError as error:
        raise unreadable(path, error) from None
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path} is not an SSIS package ({error}). Give a .dtsx file.") from None
    if package.tag.endswith("EncryptedData"):
        raise InputError(
            f"{path} is encrypted. Save it with the protection level DontSaveSensitive."
        )
    return package


def _choose(found: list[Element], name: str | None, *, owner: str, title: str) -> Element:
    """A component goes by its name, by its path where names repeat, or by its number."""
    names = [component.get("name", "") for component in found]
    if len(set(names)) < len(names):
        names = [component.get("refId", str(n)) for n, component in enumerate(found, 1)]
    if name is not None:
        return found[find_name_or_number(name, names, owner=owner, noun=f"{title} component")]
    if len(found) > 1:
        raise AmbiguousError(
            f"{owner} has {len(found)} {title} components: {listed(names)}. "
            "Choose one with --component."
        )
    return found[0]


def _properties(element: Element) -> dict[str, str]:
    properties = element.iterfind("properties/property")
    return {item.get("name", ""): (item.text or "").strip() for item in properties}


def _source_of(column: Element, links: Sequence[str] = ("customlineageid",)) -> str | None:
    """Return the lineage ID of the input that an output column copies."""
    found = (value for name, value in _properties(column).items() if name.lower() in links)
    source = next(found, "").removeprefix("#{").removesuffix("}")
    return None if source in ("", "0", "-1") else source
