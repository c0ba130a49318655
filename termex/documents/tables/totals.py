"""Tell a subtotal by its figures, where its label does not say that it is one."""

import re
from decimal import Decimal

_MOST_TERMS = 40
_COLUMNS = 3  # enough to rule out chance
_FIGURE = re.compile(r"[^\d.]*(\d[\d,]*(?:\.\d+)?)\D*")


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
        if "%" not in entry.text and (match := _FIGURE.fullmatch(entry.text)):
            sign = -1 if re.match(r"\D*[(−-]", entry.text) else 1
            figures[entry.start] = sign * Decimal(match[1].replace(",", ""))
    return figures
