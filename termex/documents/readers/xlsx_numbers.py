"""Show a spreadsheet's number as its cell does: as a date, a percentage or an amount."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from typing import NamedTuple

from termex.documents.readers.package import Element

_BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    22: "y h",
    46: "[h]",
}
_BUILT_IN |= dict.fromkeys([5, 6], "$#,##0") | dict.fromkeys([7, 8, 44], "$#,##0.00")
_BUILT_IN |= dict.fromkeys([37, 38, 41], "#,##0") | dict.fromkeys([39, 40, 43], "#,##0.00")
_BUILT_IN |= dict.fromkeys([*range(14, 18), *range(27, 32), 36, *range(50, 59)], "y")
_BUILT_IN |= dict.fromkeys([*range(18, 22), *range(32, 36), 45, 47], "h")
_NOT_CODE = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general', re.I)
_CURRENCY = re.compile(r"(?<!\[)\$|[€£¥₹]")
_SECONDS_A_DAY = 86400
_DIGITS = 15  # what Excel keeps of a number


class NumberFormat(NamedTuple):
    """Dates are always shown year first, so that they have one reading."""

    epoch: datetime | None = None  # set for a date
    has_time: bool = False
    decimals: int | None = None
    grouping: str = ""
    prefix: str = ""
    suffix: str = ""

    def show(self, stored: str) -> str:
        if self == GENERAL and len(stored) <= _DIGITS:
            return stored.removesuffix(".0")
        try:
            number = float(stored)
            if self.epoch or self.has_time:
                return self._moment(round(number * _SECONDS_A_DAY))
            general = f"{number:.{_DIGITS}g}"
            if self.decimals is None:
                return general
            exact = Decimal(general) * (100 if self.suffix else 1)
            amount = abs(exact).quantize(Decimal(1).scaleb(-self.decimals), ROUND_HALF_UP)
        except (ValueError, OverflowError, InvalidOperation):
            return stored
        sign = "-" if exact < 0 and amount else ""
        return f"{sign}{self.prefix}{amount:{self.grouping}f}{self.suffix}"

    def _moment(self, seconds: int) -> str:
        if self.epoch is None:
            return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        moment = self.epoch + timedelta(seconds=seconds)
        return moment.isoformat(" ") if self.has_time else moment.date().isoformat()


GENERAL = NumberFormat()


def cell_formats(styles: Element, from_1904: bool) -> list[NumberFormat]:
    """Return the number format of each cell style."""
    codes = _BUILT_IN | {
        int(entry.get("numFmtId")): entry.get("formatCode", "")
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    formats = {number: _format(code, epoch) for number, code in codes.items()}
    return [
        formats.get(int(style.get("numFmtId", 0)), GENERAL)
        for style in styles.iterfind("{*}cellXfs/{*}xf")
    ]


def _format(code: str, epoch: datetime) -> NumberFormat:
    bare = _NOT_CODE.sub("", code).partition(";")[0].lower()
    has_time = "h" in bare or "s" in bare or "[h" in code.lower()
    if "y" in bare or "d" in bare or ("m" in bare and not has_time):
        return NumberFormat(epoch, has_time)
    if has_time or "e" in bare or "/" in bare or "0" not in bare:
        return NumberFormat(None, has_time)
    currency = _CURRENCY.search(code)
    return NumberFormat(
        decimals=sum(map(bare.partition(".")[2].count, "0#")),
        grouping="," if ",#" in bare or ",0" in bare else "",
        prefix=currency[0] if currency else "",
        suffix="%" if "%" in bare else "",
    )
