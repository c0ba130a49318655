"""Read a length of time, in its own unit: `thirty (30) days`, `a five-year term`, `annually`."""

import re

from termex.languages.english import word_lists as lists
from termex.rules.numbers import SPELLED_OUT, parse_number
from termex.rules.readings import only

_SHORT = {"yr": "year", "mo": "month", "mth": "month", "wk": "week", "hr": "hour", "min": "minute"}
_UNIT = "|".join([*lists.TIME_UNITS.split(), *_SHORT])
_FIGURE = r"(?<![\w.,/$€£])(?!(?:19|20)\d\d)\d[\d.,/]*+(?: \d/\d)?"
_COUNT = rf"(?:{SPELLED_OUT} ?)?\(\d+\)|{SPELLED_OUT}|{_FIGURE}"
_SECOND = r"(?:[-–](?=\d)| to | or | [x×] )"  # A second count makes the first doubtful.
DURATION = re.compile(
    rf"""
    (?: (?P<count>(?-x:(?:(?:{_COUNT}){_SECOND})?(?:{_COUNT}))) (?:\ \([a-z -]+\))?
      | (?:\A|(?<=\bis\ |\bof\ )(?<!half\ of\ )|(?<=for\ ))an?\b  |  \b(?:year|month)[ -]to )
    [ ~-]{{0,2}} (?:(?:calendar|consecutive|successive|additional|further|full)\ ){{0,2}}
    (?P<kind>business\ |working\ )? (?P<unit>{_UNIT})s?\b (?!\ and\ a\ half)
    | (?<![\w-]) (?<!twice\ ) (?P<each>annually|(?:annual|yearly|monthly)(?=\ (?:period|term)s\b)
        | \A(?:annual|yearly|monthly)\Z )
    """,
    re.I | re.X,
)


def parse_duration(text: str, decimal: str | None = None) -> str:
    """Return the one length of time in the text, such as `30 days` or `1 year`."""
    return only((_spelled(match, decimal) for match in DURATION.finditer(text)), text, "duration")


def _spelled(match: re.Match[str], decimal: str | None) -> str:
    if match["each"]:
        return "1 month" if match["each"].lower() == "monthly" else "1 year"
    count, unit = parse_number(match["count"] or "1", decimal), match["unit"].lower()
    return f"{count} {(match['kind'] or '').lower()}{_SHORT.get(unit, unit)}{'s' * (count != 1)}"
