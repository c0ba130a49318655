"""Say in plain words what was read and how it was scored."""

from collections.abc import Sequence
from typing import NamedTuple

from termex.options import DEFAULT_THRESHOLD, EARLIER, REST, Options
from termex.results import Subject
from termex.terms.periods.trends import THIN_ROWS, Trend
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
_THEMES = (
    "A theme is a list of words and phrases. Each row goes to the one list that it fits best, or "
    "to Other, so the shares add up to 100%. Complaints and praise are what its rows say of a noun."
)
_TRENDS = (
    "A share rises or falls where its level changed by a quarter or more, beyond chance, and has "
    f"not gone back. Each small line has its own scale, from zero. Periods of under {THIN_ROWS} "
    "rows, and short ones, are joined to their neighbours in it."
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


def summary(options: Options, subject: Subject, has_themes: bool) -> str:
    if has_themes and subject.against is None:
        return "The reasons that people write, and then the text’s terms."
    owner = "The text’s" if subject.by is None else f"Each {options.every or 'group'}’s"
    return f"{owner} {_KINDS[options.mode]}, ranked by {measure_of(options, subject.against).gist}."


def trend_words(trend: Trend, periods: Sequence[str]) -> str:
    """Return what follows a subject's present share."""
    before = f"{trend.before:.{1 if trend.before >= 0.001 else 2}%}" if trend.before else "none"
    if trend.gain > 0:
        until = f" before {periods[trend.start]}" * (trend.start < trend.settled)
        return f"since {periods[trend.settled]}, up from {before}{until}"
    peak = dict.fromkeys([periods[trend.earlier], periods[trend.start - 1]])
    return f"since {periods[trend.settled]}, down from {before} in {' to '.join(peak)}"


def method(
    options: Options, subject: Subject, has_sources: bool, has_themes: bool
) -> list[tuple[str, str]]:
    """Return headings and their paragraphs."""
    measures = [measure_of(options, subject.against), overall_measure(options, subject)]
    parts = {"Themes": _THEMES} if has_themes else {}
    parts |= {measure.title: measure.account for measure in measures}
    parts["Terms"] = _terms(options, subject)
    if options.every:
        parts["Trends"] = _TRENDS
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
