"""What a spreadsheet's number means by its format: a date, a code, a percentage or an amount."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import Any

from termex.documents.readers.package import Element

_BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"}
_BUILT_IN |= dict.fromkeys([5, 6], "$#,##0") | dict.fromkeys([7, 8, 44], "$#,##0.00")
_BUILT_IN |= dict.fromkeys([37, 38, 41], "#,##0") | dict.fromkeys([39, 40, 43], "#,##0.00")
_BUILT_IN |= dict.fromkeys([*range(14, 18), *range(27, 32), 36, *range(50, 59)], "y")
_BUILT_IN |= dict.fromkeys([*range(18, 22), *range(32, 36), 45, 47], "h") | {22: "y h", 46: "[h]"}
_TOKEN = re.compile(r'"[^"]*"?|\[[^\]]*\]|[\\_*].|general|.', re.I | re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.I)
_PLACES = ("0", "#", "?")
_MILLISECONDS_A_DAY = 86_400_000
_DIGITS = 15  # what Excel keeps of a number
_EXACT_INTEGERS = 2**53
_LONGEST_CODE = 255


def plain(value: Any) -> Any:
    """Return a whole float as an int, since a workbook stores both alike."""
    is_whole = type(value) is float and value.is_integer() and abs(value) < _EXACT_INTEGERS
    return int(value) if is_whole else value


def shown(value: Any) -> str:
    """Spell a value that has no format. Dates are year first, so that they have one reading."""
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            return f"{value:.{_DIGITS}g}"
        case datetime() | time():
            return str(value.replace(microsecond=0))
        case timedelta():
            minutes, seconds = divmod(abs(round(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(value)


class NumberFormat:
    """A format code, in sections: for numbers above, below and at zero, unless they say."""

    def __init__(self, code: str, from_1904: bool) -> None:
        self._from_1904 = from_1904
        self._sections: list[list[str]] = [[]]
        for token in _TOKEN.findall(code[:_LONGEST_CODE]):
            if token == ";":
                self._sections.append([])
            else:
                self._sections[-1].append(token)
        first = self._sections[0]
        self._bare = "".join(token for token in first if len(token) == 1).lower()
        self._is_elapsed = any(map(_ELAPSED.fullmatch, first))
        self._has_time = self._is_elapsed or "h" in self._bare or "s" in self._bare
        self._has_date = bool({*self._bare} & {*("yd" if self._has_time else "ydm")})
        self.is_moment = self._has_date or self._has_time

    @cached_property
    def for_tables(self) -> Callable[[float], Any] | None:
        """Return how a table converts a format's numbers: only dates, times and padded codes."""
        if self.is_moment:
            return self._moment
        is_code = "00" in self._bare and not {*self._bare} & {*".,%e/"}
        return self._code if is_code else None

    @cached_property
    def for_documents(self) -> Callable[[float], str] | None:
        if self.is_moment:
            return self._shown_moment
        is_general = [token.lower() for token in self._sections[0]] in ([], ["general"], ["@"])
        return None if is_general else self._shown_number

    def _moment(self, number: float) -> Any:
        with suppress(OverflowError, ValueError):
            span = timedelta(milliseconds=round(number * _MILLISECONDS_A_DAY))
            if self._is_elapsed:
                return span
            # Excel counts a 29 February 1900.
            epoch = (
                datetime(1904, 1, 1) if self._from_1904 else datetime(1899, 12, 30 + (number < 60))
            )
            moment = epoch + span
            if 0 <= number < 1:
                return moment.time()
            return moment if moment.time() != time() else moment.date()
        return plain(number)

    def _shown_moment(self, number: float) -> str:
        moment = self._moment(number + 0.4999 / 86_400 * (not self._is_elapsed))
        if isinstance(moment, date):
            moment = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
            if not (self._has_date and self._has_time):
                moment = moment.date() if self._has_date else moment.time()
        return shown(moment)

    def _code(self, number: float) -> Any:
        return self._shown_number(number) if number.is_integer() and number >= 0 else plain(number)

    def _shown_number(self, number: float) -> str:
        tokens, is_signed = self._section_for(number)
        places = [n for n, token in enumerate(tokens) if token in _PLACES]
        # Fractions and powers of ten read better as they are stored.
        if not abs(number) < 1e21 or (places and {"/", "e", "E"} & {*tokens[places[0] :]}):
            return shown(number)
        if not places:
            general = shown(abs(number))
            text = "".join(
                general if t.lower() in ("general", "@") else _literal(t) for t in tokens
            )
            return "-" * (is_signed and number < 0 and general in text) + text.strip()
        point = tokens.index(".") if "." in tokens else len(tokens)
        whole, decimals = [n for n in places if n < point], [n for n in places if n > point]
        commas = [n for n, token in enumerate(tokens) if token == "," and n > places[0]]
        is_grouped = bool(whole) and any(n < whole[-1] for n in commas)
        thousands = sum(n > (whole or places)[-1] for n in commas)
        scale = 2 * tokens.count("%") - 3 * thousands
        amount = abs(Decimal(shown(number))).scaleb(scale + len(decimals))
        digits = f"{amount.to_integral_value(ROUND_HALF_UP):f}".rjust(len(decimals) + 1, "0")
        front, back = digits[: len(digits) - len(decimals)], digits[len(digits) - len(decimals) :]
        front = front.lstrip("0").rjust(max(sum(tokens[n] == "0" for n in whole), 1), "0")
        back = back.rstrip("0").ljust(sum(tokens[n] == "0" for n in decimals), "0")
        written = ["" if n in commas else _literal(token) for n, token in enumerate(tokens)]
        for n, digit in zip(decimals, back.ljust(len(decimals)), strict=True):
            written[n] = digit.strip()
        front = f"{int(front):,}" if is_grouped else front
        for n in reversed(whole[1:]):
            written[n], front = front[-1:], front[:-1]
        if point < len(tokens):
            written[point] = "." * bool(back)
        first = whole[0] if whole else point
        written[first] = front + ("" if whole else written[point])
        sign = "-" * (is_signed and number < 0 and bool(digits.strip("0")))
        return sign + " ".join("".join(written).split())

    def _section_for(self, number: float) -> tuple[list[str], bool]:
        """Return the section, and whether it leaves the minus sign to be added."""
        sections = self._sections[:3]
        tests = [next(filter(None, map(_CONDITION.fullmatch, s)), None) for s in sections]
        if any(tests):
            fits = (s for s, t in zip(sections, tests, strict=True) if not t or _holds(t, number))
            tokens = next(fits, ["general"])
            return tokens, "-" not in map(_literal, tokens)
        if number < 0 and sections[1:]:
            # A section may show the sign by colour alone, which text cannot.
            return sections[1], not {*"".join(map(_literal, sections[1]))} & {*"-−(△▲"}
        return sections[2] if number == 0 and sections[2:] else sections[0], True


def _holds(test: re.Match[str], number: float) -> bool:
    bound = float(test[2])
    return ("<" if number < bound else ">" if number > bound else "=") in test[1]


def _literal(token: str) -> str:
    """Return what a token prints. `_)` only leaves room, and `[$R$-416]` is a currency."""
    if len(token) == 1 or token[0] == "\\":
        return token[-1]
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return token.strip('"') if token[0] == '"' else ""


def cell_formats(styles: Element, from_1904: bool) -> list[NumberFormat]:
    codes = {
        entry.get("numFmtId"): entry.get("formatCode", "")
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = [xf.get("numFmtId") for xf in styles.iterfind("{*}cellXfs/{*}xf")]
    return formats_of(codes, used, from_1904)


def formats_of(own: dict[Any, str], used: list[Any], from_1904: bool) -> list[NumberFormat]:
    """Return the format that each number in `used` stands for: the workbook's own, or Excel's."""
    codes = {str(number): code for number, code in (*_BUILT_IN.items(), *own.items())}
    formats = {number: NumberFormat(codes.get(str(number), ""), from_1904) for number in set(used)}
    return [formats[number] for number in used]
