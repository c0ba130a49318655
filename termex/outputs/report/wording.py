"""Say in plain words what was read and how it was scored."""

from typing import NamedTuple

from termex.options import DEFAULT_THRESHOLD, EARLIER, REST, Options
from termex.results import Subject
from termex.terms.scores.score import FEWEST_ROWS


class Measure(NamedTuple):
    title: str
    gist: str
    account: str


_CONTRAST = Measure(
    "Contrast score",
    "how much they stand out from {other}",
    "The score is Dunning’s log-likelihood ratio, which sets the share of rows that have a term "
    f"against its share in {{other}}. If a side has under {FEWEST_ROWS} rows, it compares mentions "
    "per word. It grows with the gap and with the amount of evidence. Above about 11, chance is an "
    "unlikely cause. A term that is no more common than in {other} is left out.",
)
_SIDE_NAMES = {REST: "the other groups", EARLIER: "the earlier periods"}
_KINDS = {"both": "nouns and noun phrases", "nouns": "nouns", "phrases": "noun phrases"}


def other_side(against: str | None) -> str | None:
    return _SIDE_NAMES.get(against or "", against)


def measure_of(options: Options, against: str | None) -> Measure:
    if against is None:
        return Measure(options.scoring.title, options.scoring.gist, options.scoring.account)
    return Measure(*(text.format(other=other_side(against)) for text in _CONTRAST))


def overall_measure(options: Options, subject: Subject) -> Measure:
    """All rows together have no other groups to be set against."""
    return measure_of(options, None if subject.against in _SIDE_NAMES else subject.against)


def title(subject: Subject, options: Options, of_themes: bool = False) -> str:
    source, by, against = subject.source, options.every or subject.by, subject.against
    if against == REST:
        return f"What sets each {by} apart in {source}"
    if against == EARLIER:
        return f"What is new each {by} in {source}"
    topic = f"Top themes in {source}" if of_themes else f"Key terms in {source}"
    topic = topic if against is None else f"What sets {source} apart from {against}"
    return topic if by is None else f"{topic}, by {by}"


def summary(options: Options, subject: Subject) -> str:
    owner = "The text’s" if subject.by is None else f"Each {options.every or 'group'}’s"
    return f"{owner} {_KINDS[options.mode]}, ranked by {measure_of(options, subject.against).gist}."


def method(options: Options, subject: Subject, has_sources: bool) -> list[tuple[str, str]]:
    """Return headings and their paragraphs."""
    measures = [measure_of(options, subject.against), overall_measure(options, subject)]
    parts = {measure.title: measure.account for measure in measures}
    parts["Terms"] = _terms(options, subject)
    if options.every:
        parts["What is rising"] = (
            "For each term, the latest periods are set against all before them. It is listed if "
            "its share of rows grew by more than chance would explain. Each small line has its own "
            "scale, from zero."
        )
    parts["Examples"] = (
        "Each term has a few, drawn from the whole text, with definitions and sentences of a "
        "readable length first. Rows count from "
        + ("1, without the header and blank lines." if has_sources else "0.")
    )
    return list(parts.items())


def _terms(options: Options, subject: Subject) -> str:
    threshold = options.threshold or DEFAULT_THRESHOLD
    times = {1: "once", 2: "twice"}.get(threshold, f"{threshold:,} times")
    sentences = [
        f"These are the {_KINDS[options.mode]} that occur at least {times}"
        + f", in {options.min_rows:,} rows or more" * (options.min_rows > 1)
        + ("." if subject.by is None else " in a group."),
        f"A phrase has at most {options.max_length:,} words." * (options.mode != "nouns"),
        "Capitals make a different term." if options.case_sensitive else "Capitals do not matter.",
        "Terms on an exclusion list were left out."
        * bool(options.exclude or options.exclude_exact),
        "Quoted replies, signatures and repeated paragraphs were left out." * subject.is_cleaned,
        "Words are classed automatically, so a few will be wrong.",
    ]
    return " ".join(filter(None, sentences))
