"""Read numbers as documents print them: `(1,332)`, `$1.2 million`, `thirty (30) days`."""

import re
from decimal import Context, Decimal, Inexact
from typing import NamedTuple

from termex.documents.raised import MARKS, RAISED
from termex.errors import AmbiguousError, InputError, OptionError
from termex.languages.english import word_lists as lists
from termex.languages.english.figures import CURRENCY, CURRENCY_SIGNS, UNREAD
from termex.rules.readings import only, quoted

DECIMAL_MARKS = ("point", "comma")
SCALES = {"units": 1, "thousands": 10**3, "millions": 10**6, "billions": 10**9, "trillions": 10**12}
SCALES |= {"lakhs": 10**5, "crores": 10**7}
SCALE_WORD = "|".join(name[:-1] for name, factor in SCALES.items() if factor > 1)
# These stand for a scale only beside a currency, since "5m" may be metres.
SHORT_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
SHORT_SCALES |= {"mln": 10**6, "mil": 10**6, "mio": 10**6, "bln": 10**9, "bil": 10**9, "tn": 10**12}
_COUNTRY = r"U\.?S\.?|United\ States|Canadian|Australian|Hong\ Kong|Singapore|Swiss|Japanese"
CURRENCY_NAME = rf"(?:(?:{_COUNTRY}) )?(?:dollar|euro|pound|yen|franc|rupee|yuan)s?\b"

# Every output format can hold a number within these limits.
_LARGEST, _MOST_PLACES = 2**63 - 1, 18
_EXACT = Context(prec=40, traps=[Inexact])

_WORDS = {word: number for number, word in enumerate(["zero", *lists.CARDINALS.split()])}
_WORDS |= {word: 10 * number for number, word in enumerate(lists.TENS.split(), 2)} | {"nil": 0}
NUMBER_WORD = "|".join(_WORDS)
_TENS = rf"(?:{NUMBER_WORD})(?:(?<=ty)[ -](?:one|two|three|four|five|six|seven|eight|nine))?\b"
_HUNDREDS = rf"{_TENS}(?:[ -]hundred\b(?: (?:and )?{_TENS})?)?"
_IN_WORDS = re.compile(
    rf"\s*{_HUNDREDS}(?:[ -](?:{SCALE_WORD})\b(?:,? (?:and )?{_HUNDREDS})?)*", re.I | re.A
)
_MORE_WORDS = re.compile(rf"\b(?:{NUMBER_WORD}|hundred|point|dozen|half|third|quarter|fifth)", re.I)
_SPELLED = rf"{NUMBER_WORD}|hundred|{SCALE_WORD}|half|\w\w/100\w*|per ?cent|cents|{CURRENCY_NAME}"
SPELLED_OUT = rf"\b(?:{NUMBER_WORD}|half)\b(?:[ ,-]+(?:and )?(?:a )?(?:{_SPELLED})\b){{0,20}}"
_REPEATED = re.compile(rf"({SPELLED_OUT}) ?\(([^()]*\d[^()]*)\)", re.I)
_FOOTNOTE_MARKS = re.compile(r"(?<=[\w%)])(?: ?[(\[][1-9][)\]]){1,4}(?=\W{0,2}\Z)")
NUMBER = re.compile(
    rf"""
    (?P<before> (?: (?: \( | {CURRENCY}
        | (?<![\w%)])[-−–](?!\s\d) (?:(?!{CURRENCY})[^\W\d]{{1,3}}\.?(?=\s?\d))? ) \s? ){{1,3}} )?
    (?(before) | (?<![\w.]) (?<!\d,) )
    (?P<figure>
        [0-9]{{1,3}} (?: [\s'’][0-9]{{3}}(?![0-9]) )++ (?:[.,][0-9]++)*+
        | [0-9]++ (?:[.,][0-9]++)*+
        | \.[0-9]++ )
    (?P<after> (?: \s?(?: \) | % | ¢ | {CURRENCY}(?!\s?[\d(])
        | (?-x:{CURRENCY_NAME}|per ?cent\b|basis points?\b|bps?\b|cents?\b|pence\b)
        | (?:(?<=\d)|(?=p))(?-i:[pc])\b(?![./]\s?\w)
        | (?a:-?(?:{SCALE_WORD})s?|{"|".join(SHORT_SCALES)})\b(?!\.\w) ) ){{0,4}} )
    (?P<minus> -(?=\s*{CURRENCY}?\Z) )?
    """,
    re.I | re.X,
)
ANY_CURRENCY = re.compile(
    rf"{CURRENCY}|{CURRENCY_NAME}|¢|(?<!per )(?<!per)cents?|pence|(?<![a-z])[pc]\b", re.I
)
_HUNDREDTHS = ("¢", "cent", "cents", "c", "p", "pence")
_UNIT = re.compile(r"[^\W\d_]+|,[Ol]\w*| (?i:hundred|thous?|ths|grand|mill|bill|trn|cr)\b")
# A space that may have strayed into a figure, or may stand between two.
_BROKEN = re.compile(
    r"(?<![\d.,])\d{1,3}(?:,\d{3})*(?:, | ,)\d{3}(?!\d)"
    rf"|[{CURRENCY_SIGNS}] ?(?:[\d,]+(?:\. | \.)\d\d?(?![\w.,)]| \w)|[lIO],\d{{3}})"
    r"|\d,\d\d? \d\d?(?!\d)|\d;\d{3}\b|\d\. \d [mb]illion"
    rf"|(?<![\w,.)%]),\d+|(?<![\w$€£,.])\d[\d.,]* ?{CURRENCY} \d+"  # Whose is the currency?
    r"|\A[-−–] \d[\d.,]*"  # A bullet, or a minus?
)
_POWER = re.compile(rf"(?:[x×·*] ?|(?<![\d.,$€£]))10[{RAISED[:13]}]|√|\d[\^₀-₉]")
_SCALE = re.compile(rf"({SCALE_WORD})|(?<![a-z])({'|'.join(SHORT_SCALES)})\b", re.I | re.A)
PERCENT = re.compile(r"%|per ?cent|(basis|bp)", re.I)
_FRACTION = re.compile(r"[¼-¾⅐-⅞]|\d[eE][-+]?\d|\d[ -]\d\d?[/⁄]\d\d?(?![\d/])|\d[/⁄]\d+ ?%")
_REFERENCE = re.compile(
    r"\b(?:see|refer to|under|in|on|per) (?:section|clause|article|paragraph|page|note|item|part"
    r"|schedule|exhibit|appendix|table|endorsement)s? \d[\d.]*+\w?(?:\(\w+\))*",
    re.I,
)
_ANGLED = re.compile(r"<(\$?\d[\d,.]*)>")  # as some ledgers print a loss
_SPELLINGS = {
    "point": re.compile(r"(\d*|[1-9]\d{0,2}(?:,\d\d)*(?:[, ]\d{3})+)(?:\.(\d+))?"),
    "comma": re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,(\d+))?"),
}
_GROUP_GAP = re.compile(r"[\s'’]")
_COMMA_OUT_OF_PLACE = re.compile(r"\d+,(?:\d\d?|\d{4,})")
_EUROS_EITHER_WAY = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class Amount(NamedTuple):
    """A number with what is printed around it. `value` is before the scale."""

    value: Decimal
    scale: int | None = None
    currency: str | None = None
    is_percent: bool = False
    unit: str = ""  # letters that touch the figure, and are not known as a scale or a currency

    def scaled(self, scale: int | None = None) -> Decimal:
        """Return the value at its own scale, or else at the given one."""
        factor = self.scale or scale or 1
        try:
            value = _EXACT.multiply(self.value, factor)
            fits = abs(value) <= _LARGEST and int(value.as_tuple().exponent) >= -_MOST_PLACES
        except Inexact:
            fits = False
        if not fits:
            raise InputError(f"{quoted(str(self.value))} has too many digits to store.")
        return Decimal(int(value)) if factor > 1 and value == int(value) else value


def parse_number(text: str, decimal: str | None = None) -> Decimal:
    """Return the one number in the text. A percentage stays as printed: `12.5%` is 12.5.

    `decimal` is "point" or "comma". Without it, a comma is a decimal mark only where it cannot
    part thousands. No number raises an InputError, and several an AmbiguousError.
    """
    return only((amount.scaled() for amount in amounts_in(text, decimal)), text, "number")


def amounts_in(text: str, decimal: str | None = None) -> list[Amount]:
    """Return each number in the text, in order."""
    if decimal is not None and decimal not in DECIMAL_MARKS:
        raise OptionError(f'decimal cannot be {decimal!r}. Give "point" or "comma".')
    text = _REPEATED.sub(lambda both: _repeated(both, decimal), without_marks(text))
    if broken := _BROKEN.search(text):
        raise AmbiguousError(
            f"{quoted(broken[0])} may be one number with a stray character, or two."
        )
    if _FRACTION.search(text):
        raise InputError(f"{quoted(text)} holds a fraction or an exponent, not a plain number.")
    text = _ANGLED.sub(r"(\1)", _REFERENCE.sub("elsewhere", text))
    matches = list(NUMBER.finditer(text))
    if len(matches) != 1:
        unmarked = _FOOTNOTE_MARKS.sub("", text)
        matches = list(NUMBER.finditer(unmarked))
        if not matches:
            return _in_words(unmarked, decimal)
    return [_amount(match, decimal) for match in matches]


def without_marks(text: str) -> str:
    """Take out the raised marks of notes. A power of ten is none, and makes no plain number."""
    if UNREAD in text and any(map(str.isdigit, text)):
        raise AmbiguousError(f"{quoted(text)} has a character that could not be read.")
    if _POWER.search(text):
        raise InputError(f"{quoted(text)} holds a fraction or an exponent, not a plain number.")
    return MARKS.sub(lambda mark: " " * mark.string[mark.end() : mark.end() + 1].isalnum(), text)


def _repeated(both: re.Match[str], decimal: str | None) -> str:
    """Return the figure of `Ninety Dollars ($90)`, if its words agree."""
    said, printed = _in_words(both[1].split("/")[0], decimal), amounts_in(both[2], decimal)
    if said and printed and abs(said[0].scaled() - printed[0].scaled()) >= 1:
        raise AmbiguousError(f"The words and the figures of {quoted(both[0])} differ.")
    return both[2]


def _in_words(text: str, decimal: str | None) -> list[Amount]:
    """Read a text that opens with a whole number in words, such as `two years`."""
    match = _IN_WORDS.match(text)
    if not match or _MORE_WORDS.search(text, match.end()):
        return []
    done = number = 0
    largest = _LARGEST
    for word in re.findall("[a-z]+", match[0].lower()):
        if scale := SCALES.get(word + "s"):
            if scale >= largest:  # "two thousand million"
                return []
            done, number, largest = done + number * scale, 0, scale
        else:
            number = number * 100 if word == "hundred" else number + _WORDS.get(word, 0)
    amounts = amounts_in(f"{done + number}{text[match.end() :]}", decimal)
    # A table's scale is not for an amount that names its own.
    return [amount._replace(scale=amount.scale or 1) for amount in amounts] if done else amounts


def _amount(match: re.Match[str], decimal: str | None) -> Amount:
    before, figure, after = match["before"] or "", match["figure"], match["after"]
    value = _figure(figure, decimal)
    letters = None if after else _UNIT.match(match.string, match.end())
    unit = letters[0].strip() if letters else ""
    if match["minus"] or (before and _is_negative(match)):
        value = value.copy_negate() if value else value
    sign = ANY_CURRENCY.search(before) or ANY_CURRENCY.search(after)
    currency = sign[0] if sign else None
    scale = None
    if named := _SCALE.search(after):
        if named[1]:
            scale = SCALES[named[1].lower() + "s"]
        elif currency or named[2].lower() in ("k", "bn"):
            scale = SHORT_SCALES[named[2].lower()]
        else:
            unit = named[2]
    is_euros = currency in ("€", "EUR") and not scale and _EUROS_EITHER_WAY.fullmatch(figure)
    takes_point = currency in ("$", "US$", "£") and "$" not in after
    if (is_euros or (takes_point and _COMMA_OUT_OF_PLACE.fullmatch(figure))) and not decimal:
        raise AmbiguousError(
            f'{quoted(match[0])} has two readings. Set decimal = "point" or "comma".'
        )
    percent = PERCENT.search(after)
    if currency and currency.lower() in _HUNDREDTHS:
        value, scale = value.scaleb(-2), 1
    elif percent and percent[1]:
        value = value.scaleb(-2)
    return Amount(value, scale, currency, percent is not None, unit)


def _figure(figure: str, decimal: str | None) -> Decimal:
    spaced = _GROUP_GAP.sub(" ", figure)
    for mark in [decimal] if decimal else DECIMAL_MARKS:
        if parts := _SPELLINGS[mark].fullmatch(spaced):
            return Decimal(f"0{''.join(filter(str.isdigit, parts[1]))}.{parts[2] or ''}")
    how = f" with a decimal {decimal}" if decimal else ""
    raise InputError(f"{quoted(figure)} is not a number{how}.")


def _is_negative(match: re.Match[str]) -> bool:
    """Tell whether a figure is negative. Brackets make it so, but after words they may not."""
    if any(minus in match["before"] for minus in "-−–"):
        return True
    if "(" not in match["before"]:
        return False
    if ")" not in match["after"]:
        # Its closing bracket may have stayed in the next cell.
        return match[0].strip() == match.string.strip()
    if match[0].startswith("(") and any(map(str.isalpha, match.string[: match.start()])):
        raise AmbiguousError(f"The brackets in {quoted(match.string)} may or may not be a minus.")
    return True
