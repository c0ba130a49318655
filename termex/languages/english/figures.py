"""What a number looks like as documents print it, with its sign, currency and brackets."""

import re
from math import isfinite
from numbers import Number
from typing import Any

CURRENCY_SIGNS = "$€£¥₹₩₽₺₪"
CURRENCY = (
    rf"(?:(?-i:\b(?:US|AU?|CA?|HK|NZ|S|R))?\$|[{CURRENCY_SIGNS[1:]}]"
    r"|(?<![a-z])(?-i:USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|RMB|HKD|SGD|INR|SEK|NOK|DKK|ZAR|NIS|Rs\.?)"
    r"(?![a-z]))"
)
_DIGITS = r"\d[\d,]*+(?:\.\d{3}(?=[.,]\d))*+(?:[.,]\d++)?|\.\d++"
# 1,332 or $ (4.5) or 1.234,50 or 12%, and then a note's mark, or the x of a ratio.
FIGURE = rf"(?:[-−–(]?[{CURRENCY_SIGNS}]? *[-−(]?(?:{_DIGITS})(?: ?[)%]){{0,2}}(?:\(\w\)|\*+|x)?)"
_FIGURES = re.compile(rf"(?:\s*+(?:[-−(]?{CURRENCY})?\s*+{FIGURE})++\s*")
# A cell's number may have a currency before it, and a scale or words after it: 4/5, 4 stars.
_CELL = re.compile(
    rf"([-+]?)(?:{CURRENCY})? ?(?:([1-9]\d{{0,2}}(?:,\d{{3}}){{1,9}}(?:\.\d+)?)"
    rf"|(\d{{0,30}}[.,]?\d{{1,30}}))"
    rf"(?: ?(?:%|/ ?\d+|{CURRENCY})| (?:out of \d+|[-–:(]? ?[^\W\d])\D*)?"
)


def as_number(cell: Any) -> float | None:
    """Return the number in a table's cell, if it has one."""
    if isinstance(cell, Number):
        return float(cell) if isfinite(cell) else None  # type: ignore[arg-type]
    if not (isinstance(cell, str) and (match := _CELL.fullmatch(" ".join(cell.split())))):
        return None
    sign, grouped, plain = match.groups()
    return float(sign + (grouped.replace(",", "") if grouped else plain.replace(",", ".")))


def is_figure(text: str) -> bool:
    """Tell whether a text is a figure and no more. Spaces may part it, as in `812 745`."""
    return _FIGURES.fullmatch(text) is not None
