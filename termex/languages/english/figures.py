"""What a number looks like as documents print it, with its sign, currency and brackets."""

import re

CURRENCY_SIGNS = "$€£¥₹₩₽₺₪₱₫₴₦฿"
_CODES = (
    "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|RMB|HKD|SGD|INR|SEK|NOK|DKK|ZAR|NIS|PLN|CZK|HUF|RON|BGN"
    "|MXN|BRL|RUB|UAH|KRW|THB|MYR|IDR|AED|SAR|ILS|TWD|ISK|TRY|VND|PKR|NGN|KES|EGP|ARS|CLP|QAR"
    r"|zł|Kč|(?:Rs|[Kk]r)\.?"
)
UNREAD = "\ufffd"  # in place of a glyph, which may have been a sign or a digit
CURRENCY = (
    rf"(?:(?-i:\b(?:US|AU?|CA?|HK|NZ|S|R))?\$|[{CURRENCY_SIGNS[1:]}]"
    rf"|(?<![a-z])(?-i:{_CODES})(?![a-z]))"
)
_DIGITS = r"\d[\d,]*+(?:\.\d{3}(?=[.,]\d))*+(?:[.,]\d++)?|\.\d++"
# 1,332 or $ (4.5) or 1.234,50 or 12%, and then a note's mark, or the x of a ratio.
FIGURE = rf"(?:[-−–(]?[{CURRENCY_SIGNS}]? *[-−(]?(?:{_DIGITS})(?: ?[)%]){{0,2}}(?:\(\w\)|\*+|x)?)"
_FIGURES = re.compile(rf"(?:\s*+(?:[-−(]?{CURRENCY})?\s*+{FIGURE})++\s*")


def is_figure(text: str) -> bool:
    """Tell whether a text is a figure and no more. Spaces may part it, as in `812 745`."""
    return _FIGURES.fullmatch(text) is not None
