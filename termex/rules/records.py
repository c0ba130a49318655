"""Apply rules to one document, and keep the evidence for each value."""

from typing import TYPE_CHECKING, Any, NamedTuple

from termex.documents.blocks import lines_of
from termex.documents.document import Document
from termex.errors import AmbiguousError, InputError, NotFoundError
from termex.rules.hits import FoundText
from termex.rules.readings import quoted
from termex.rules.rule_file import DOCUMENT, ERROR, Fact, Rules, ValuePlace
from termex.rules.values import TYPES, Reading, Value, read_value
from termex.sources.columns import Column

if TYPE_CHECKING:
    from termex.rules.finding import FactFinder

FOUND, MISSING, AMBIGUOUS, UNREADABLE = STATUSES = ("found", "missing", "ambiguous", "unreadable")

_LONGEST_SOURCE = 1000  # characters
_MOST_RIVALS = 5


class FactEvidence(NamedTuple):
    """Where a value came from, or why there is none."""

    document: Any
    fact: str
    status: str
    source_text: str | None = None
    scale: int | None = None
    currency: str | None = None
    section: str | None = None
    reason: str | None = None


EVIDENCE_COLUMNS = [
    Column(name, "integer" if name == "scale" else "text") for name in FactEvidence._fields
]


class Record(dict[str, Any]):
    """One document's name, its facts in the rules' order, and why it could not be read, if so."""

    evidence: list[FactEvidence]


def fact_columns(rules: Rules) -> list[Column]:
    """Return the name and kind of each of a record's values, in order."""
    facts = [Column(fact.name, TYPES[fact.type].kind) for fact in rules.facts]
    return [Column(DOCUMENT), *facts, Column(ERROR)]


def extract_facts(document: Document, rules: Rules, name: Any = "") -> Record:
    """Return the record of one document. A fact that is missing or ambiguous is None."""
    if next(lines_of(document.blocks), None) is None:
        return failed_record(rules, name, "The document has no text. A scan needs OCR first.")
    unread = "".join(f" An embedded file was not read: {cause}" for cause in document.left_out[:1])
    unread += "".join(f" {note}" for note in document.notes)
    if rules.mapping is not None:
        document = document.with_mapping(rules.mapping)
    from termex.rules.finding import FactFinder  # Only workers need it, and it is slow to load.

    finder = FactFinder(document, rules)
    return _record(name, [_find(finder, fact, name, unread) for fact in rules.facts], None)


def failed_record(rules: Rules, name: Any, error: str) -> Record:
    unread = [FactEvidence(name, fact.name, UNREADABLE, reason=error) for fact in rules.facts]
    return _record(name, [(None, evidence) for evidence in unread], error)


def renamed(record: Record, name: Any) -> Record:
    record[DOCUMENT] = name
    record.evidence = [FactEvidence(name, *evidence[1:]) for evidence in record.evidence]
    return record


def _record(
    name: Any, results: list[tuple[Value | None, FactEvidence]], error: str | None
) -> Record:
    facts = {evidence.fact: value for value, evidence in results}
    record = Record({DOCUMENT: name, **facts, ERROR: error})
    record.evidence = [evidence for _, evidence in results]
    return record


def _find(
    finder: "FactFinder", fact: Fact, name: Any, unread: str
) -> tuple[Value | None, FactEvidence]:
    """Return a fact's value and evidence. Only a missing value leads on to the next place."""
    blank = FactEvidence(name, fact.name, MISSING)
    failures = []
    for place in fact.places:
        try:
            hits = finder.find(place, fact.type)
        except NotFoundError as error:
            failures.append(blank._replace(reason=str(error)))
            continue
        value, evidence = _decide(hits, fact, place, blank)
        if evidence.status in (FOUND, AMBIGUOUS):
            return value, evidence
        failures.append(evidence)
    nearest = next(
        (failure for failure in failures if failure.section or failure.source_text), blank
    )
    failures.sort(key=lambda failure: failure is not nearest)
    reason = " ".join(str(failure.reason) for failure in failures)
    return None, nearest._replace(reason=reason + unread)


def _decide(
    hits: list[FoundText], fact: Fact, place: ValuePlace, blank: FactEvidence
) -> tuple[Value | None, FactEvidence]:
    """Return the value on which all the readable hits agree."""
    readings: dict[Value, tuple[Reading, FoundText]] = {}
    failure = None
    for hit in reversed(hits) if place.pick == "last" else hits:
        if not hit.text:
            continue
        try:
            reading = read_value(hit, fact.type, fact.conventions)
        except AmbiguousError as error:
            return None, _cite(blank, hit, AMBIGUOUS, str(error))
        except InputError as error:
            failure = failure or _cite(blank, hit, UNREADABLE, str(error))
        else:
            value = reading.value
            readings.setdefault(value.lower() if isinstance(value, str) else value, (reading, hit))
        if place.pick or len(readings) > _MOST_RIVALS:
            break
    if not readings:
        return None, failure or _cite(blank, hits[0], MISSING, "The place for the value is blank.")
    reading, hit = next(iter(readings.values()))
    if len(readings) > 1:
        return None, _cite(blank, hit, AMBIGUOUS, _rivals([hit for _, hit in readings.values()]))
    found = _cite(blank, hit, FOUND, None)
    return reading.value, found._replace(scale=reading.scale, currency=reading.currency)


def _cite(blank: FactEvidence, hit: FoundText, status: str, reason: str | None) -> FactEvidence:
    source = " ".join((hit.source or hit.text)[:_LONGEST_SOURCE].split()) or None
    return blank._replace(status=status, source_text=source, section=hit.path, reason=reason)


def _rivals(hits: list[FoundText]) -> str:
    listed = []
    for hit in hits[:_MOST_RIVALS]:
        where = ", ".join(filter(None, (hit.path, *hit.headers)))
        text = hit.text if hit.in_prose else hit.source or hit.text
        listed.append(quoted(text) + (f" ({where})" if where else ""))
    more = " and more" if hits[_MOST_RIVALS:] else ""
    return f"The rule matches {', '.join(listed)}{more}. Narrow it, or set pick."
