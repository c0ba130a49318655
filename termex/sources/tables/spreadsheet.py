"""The `'` that keeps a spreadsheet from running a CSV cell as a formula."""

import re

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_ANY_START = re.compile(r"\0[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-](\d+(,\d{3})*(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def disarm(cells: list[str]) -> list[str]:
    """Prefix the cells that would be formulas."""
    if not _ANY_START.search("\0" + "\0".join(cells)):
        return cells
    return [
        "'" + cell if cell.startswith(_FORMULA_START) and not _NUMBER.fullmatch(cell) else cell
        for cell in cells
    ]


def rearm(cell: str) -> str:
    """Undo `disarm`."""
    return cell[1:] if cell.startswith("'") and cell.startswith(_FORMULA_START, 1) else cell
