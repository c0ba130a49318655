"""The numbers that a word processor puts before the items of a list. Bullets are left out."""

import re
from collections.abc import Hashable, Mapping
from typing import NamedTuple

_PLACE = re.compile("%([1-9])")
_ROMAN = {
    1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x",
    9: "ix", 5: "v", 4: "iv", 1: "i",
}  # fmt: skip
_MOST_SPELLED = 4000


class Level(NamedTuple):
    """How one level of a list is numbered.

    `template` is such as `%1.%2.`, and `form` shows how it writes one: 1, 01, a, A, i or I.
    """

    template: str = ""
    form: str = "1"
    start: int = 1
    is_legal: bool = False  # It writes the outer levels in digits too.


class Counters:
    def __init__(self) -> None:
        self._counts: dict[Hashable, dict[int, int]] = {}

    def label(
        self, key: Hashable, levels: Mapping[int, Level], depth: int, restart: int | None = None
    ) -> str:
        """Count an item of the list, at a depth from 0, and return what stands before it."""
        level = levels.get(depth, Level())
        counts = {d: count for d, count in self._counts.get(key, {}).items() if d <= depth}
        counts[depth] = counts.get(depth, level.start - 1) + 1 if restart is None else restart
        self._counts[key] = counts

        def number(place: re.Match[str]) -> str:
            outer = levels.get(int(place[1]) - 1, level)
            count = counts.setdefault(int(place[1]) - 1, outer.start)
            return spelled(count, "1" if level.is_legal else outer.form)

        return _PLACE.sub(number, level.template)


def spelled(number: int, form: str) -> str:
    if form not in ("a", "A", "i", "I") or not 0 < number < _MOST_SPELLED:
        return f"{number:0{len(form)}}" if form else ""
    if form in "aA":
        return chr(ord(form) + (number - 1) % 26) * ((number + 25) // 26)
    numeral = ""
    for value, letters in _ROMAN.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral if form == "i" else numeral.upper()
