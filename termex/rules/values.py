"""Turn the text that a rule found into a value of the rule's type."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from termex.errors import AmbiguousError, InputError
from termex.languages.english.figures import CURRENCY
from termex.rules.booleans import parse_boolean
from termex.rules.dates import parse_date
from termex.rules.durations import parse_duration
from termex.rules.hits import FoundText
from termex.rules.numbers import Amount, amounts_in, without_marks
from termex.rules.readings import only, quoted

Value = str | int | Decimal | date | bool

# Only one end of a range may have the sign of its type: "$5 to 10 million", "5-7%".
_RANGE = re.compile(
    rf"{CURRENCY} ?[\d,.]+(?:[-–]| (?:to|or|×) )(?!\d+[ -]?(?:day|week|month|year|%))\d"
    rf"|{CURRENCY} ?[\d,.]+ [-–] [\d,.]+ ?(?:[mb]illion|[kmb]n?\b|\Z)"
    r"|\d ?(?:[-–]|to|or) ?[\d.]+ ?(?:%|per ?cent)",
    re.I,
)
_ONE_PLACE = re.compile(r"\(?[$£] ?\(?\d{1,3}\.\d\)?")  # Cents would have two.
_PER_PERIOD = re.compile(r"p[amw]|pcm|ea", re.I)


@dataclass(frozen=True)
class Conventions:
    """How the documents write things. `scale` overrules the scale that a table states."""

    dates: str | None = None
    decimal: str | None = None
    abbreviations: dict[str, str] = field(default_factory=dict)
    scale: int | None = None
    short_years: str | None = None

    def expand(self, text: str) -> str:
        """Spell out each abbreviation that stands as a word, in its own letter case."""
        present = [short for short in self.abbreviations if short in text]
        if not present:
            return text
        # A figure may touch its unit, as in "30d".
        words = "|".join(
            r"(?<![^\W\d])" * short[0].isalpha()
            + re.escape(short)
            + r"(?!\w)" * short[-1].isalnum()
            for short in sorted(present, key=len, reverse=True)
        )
        return re.sub(words, lambda match: self.abbreviations[match[0]], text)


class Reading(NamedTuple):
    value: Value
    scale: int | None = None
    currency: str | None = None


class Type(NamedTuple):
    kind: str  # of the column that stores it
    read: Callable[[FoundText, Conventions], Reading]


def read_value(hit: FoundText, type_name: str, conventions: Conventions) -> Reading:
    """Raise an InputError if the text holds no such value, and an AmbiguousError if several."""
    text = conventions.expand(hit.text)
    if type_name != "text" and not text.isascii():
        text = without_marks(text)
    return TYPES[type_name].read(replace(hit, text=text), conventions)


def _decimal(hit: FoundText, conventions: Conventions) -> Reading:
    amounts = amounts_in(hit.text, conventions.decimal)
    value = only((amount.scaled() for amount in amounts), hit.text, "number")
    return Reading(value, amounts[0].scale, amounts[0].currency)


def _integer(hit: FoundText, conventions: Conventions) -> Reading:
    reading = _decimal(hit, conventions)
    assert isinstance(reading.value, Decimal)
    if reading.value != int(reading.value):
        raise InputError(f'{quoted(hit.text)} is not a whole number. Set type = "decimal".')
    return Reading(int(reading.value), reading.scale, reading.currency)


def _money(hit: FoundText, conventions: Conventions) -> Reading:
    amounts = [
        amount for amount in amounts_in(hit.text, conventions.decimal) if not amount.is_percent
    ]
    if len(amounts) > 1 and _RANGE.search(hit.text):
        raise AmbiguousError(f"{quoted(hit.text)} holds more than one amount of money.")
    if any(amount.currency for amount in amounts):  # A bare figure is a rival if it has cents.
        amounts = [each for each in amounts if each.currency or each.value.as_tuple()[2] == -2]
    for amount in amounts:
        if amount.unit and not _PER_PERIOD.fullmatch(amount.unit):
            raise AmbiguousError(
                f'In {quoted(hit.text)}, "{amount.unit}" may be a scale or a misread figure. '
                "Spell it out under [abbreviations]."
            )
    scale = conventions.scale or hit.scale
    if hit.in_prose and scale == 1 and not conventions.scale and _ONE_PLACE.fullmatch(hit.text):
        raise AmbiguousError(f"{quoted(hit.text)} may have lost its scale. Set scale in the fact.")
    value = only((amount.scaled(scale) for amount in amounts), hit.text, "amount of money")
    return Reading(value, amounts[0].scale or scale, amounts[0].currency)


def _percent(hit: FoundText, conventions: Conventions) -> Reading:
    amounts = [
        amount for amount in amounts_in(hit.text, conventions.decimal) if not amount.currency
    ]
    if len(amounts) > 1 and not _RANGE.search(hit.text):
        amounts = [amount for amount in amounts if amount.is_percent] or amounts
    return Reading(only(map(Amount.scaled, amounts), hit.text, "percentage"))


def _date(hit: FoundText, conventions: Conventions) -> Reading:
    return Reading(parse_date(hit.text, conventions.dates, conventions.short_years))


def _duration(hit: FoundText, conventions: Conventions) -> Reading:
    return Reading(parse_duration(hit.text, conventions.decimal))


TYPES = {
    "text": Type("text", lambda hit, _: Reading(hit.text)),
    "integer": Type("integer", _integer),
    "decimal": Type("decimal", _decimal),
    "money": Type("decimal", _money),
    "percent": Type("decimal", _percent),
    "date": Type("date", _date),
    "duration": Type("text", _duration),
    "boolean": Type("boolean", lambda hit, _: Reading(parse_boolean(hit.text))),
}
