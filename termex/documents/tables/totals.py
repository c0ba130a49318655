"""Tell a subtotal by its figures, where its label does not say that it is one."""

import re
from decimal import Decimal

_MOST_TERMS = 40
_COLUMNS = 3  # enough to rule out chance
_AMOUNT = re.compile(r"[^\d.]*(\d[\d,]*(?:\.\d+)?)\D*")
_WORD = re.compile(r"[a-z]{2,}")
# What divides a balance sheet's assets or liabilities into groups.
_PARTS = {"non", "noncurrent", "current", "long", "short", "fixed", "other", "intangible"}
_EQUITY = ("equity", "deficit", "capital", "deficiency")


def adds_up(rows: list, number: int, first: int) -> bool:
    """Tell whether a row's figures are the sums, or the differences, of the rows just above it."""
    last = rows[number][: _COLUMNS + 1][-1].start
    totals = _figures(rows[number], last)
    if not any(totals.values()):
        return False
    sums = dict.fromkeys(totals, Decimal())
    terms = 0
    for row in reversed(rows[max(first, number - _MOST_TERMS) : number]):
        if len(row) == 1:
            continue
        figures = _figures(row, last)  # A row of dashes is a term too.
        less = {column: figures.get(column, 0) - sums[column] for column in totals}
        sums = {column: figures.get(column, 0) + sums[column] for column in totals}
        terms += 1
        if terms > 1 and totals in (sums, less):
            return True
    return False


def _figures(row: list, last: int) -> dict[int, Decimal]:
    """Return a row's amounts by column, up to the last. Percentages often do not add up."""
    figures = {}
    for entry in row[1:]:
        if entry.start > last:
            break
        if "%" not in entry.text and (match := _AMOUNT.fullmatch(entry.text)):
            sign = -1 if re.match(r"\D*[(−-]", entry.text) else 1
            figures[entry.start] = sign * Decimal(match[1].replace(",", ""))
    return figures


def is_own_total(label: str, group: str) -> bool:
    """Tell whether a label is that of a group with "Total" added."""
    return _words(label) - {"total"} == _words(group) and "total" in _words(label)


def sums_more(total: str, group: str) -> bool:
    """Tell whether a total is wider than a group, as "Total assets" is than "Current assets"."""
    own, others = _words(total) - {"total"}, _words(group)
    if not own:
        return False
    is_both_sides = "liabilities" in own and not own.isdisjoint(_EQUITY)
    if is_both_sides and ("liabilities" not in others or others.isdisjoint(_EQUITY)):
        return True
    return not own.isdisjoint(("assets", "liabilities")) and bool((others - own) & _PARTS)


def _words(label: str) -> set[str]:
    return set(_WORD.findall(label.lower()))
