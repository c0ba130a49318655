"""Match the titles and labels that users ask for against those that documents print."""

import re
from enum import IntEnum

from termex.documents.raised import MARKS, RAISED
from termex.errors import OptionError

Wanted = str | re.Pattern[str]

_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_PUNCTUATION = re.compile(r"[^\w\0]|_")
_NOTE_MARKS = re.compile(
    rf"(?: ?[(\[](?:\w\w?|notes? \d+)[)\]],?){{1,5}}\W{{0,9}}$|{MARKS.pattern}", re.I
)


class Fit(IntEnum):
    NONE = 0
    PART = 1  # whole words inside the text
    NEAR = 2  # all of it but a footnote mark
    SAME = 3  # all of it, apart from case and punctuation
    EXACT = 4  # all of it, apart from case


def key_of(text: str) -> str:
    """Keep letters and digits, and the gaps between digits: 1.1 is not 11."""
    return _PUNCTUATION.sub("", _BETWEEN_DIGITS.sub("\0", text.casefold()))


def letters_of(text: str) -> str:
    return _PUNCTUATION.sub("", text.casefold())


class Label:
    """A text or a regular expression to look for."""

    def __init__(self, wanted: Wanted, name: str) -> None:
        self.letters = ""  # which any text that fits must hold, as `letters_of` gives them
        if isinstance(wanted, re.Pattern):
            self._pattern, self._text, self._key = wanted, None, ""
            return
        if not isinstance(wanted, str) or not wanted.strip():
            raise OptionError(f"{name} must be text or a compiled pattern, not {wanted!r}.")
        self._text = " ".join(wanted.casefold().split())
        self._key = key_of(wanted)
        self.letters = letters_of(wanted)
        letters = r"[\W_]*".join(map(re.escape, self.letters))
        before = r"(?<!\d)" if self._key[:1].isdigit() else r"(?<![^\W\d])"
        after = r"(?!\d)" if self._key[-1:].isdigit() else rf"(?![^\W\d{RAISED}])"
        self._pattern = re.compile(before + letters + after if letters else re.escape(self._text))

    def fit(self, text: str) -> Fit:
        if self._text is None:
            return Fit.SAME if self._pattern.search(text) else Fit.NONE
        folded = text.casefold()
        found = self._pattern.search(folded)
        if not found or key_of(found[0]) != self._key:
            return Fit.NONE
        if " ".join(folded.split()) == self._text:
            return Fit.EXACT
        if self._key and key_of(folded) == self._key:
            return Fit.SAME
        return Fit.NEAR if key_of(_NOTE_MARKS.sub("", folded)) == self._key else Fit.PART


def labels(wanted: Wanted | list[Wanted] | tuple[Wanted, ...], name: str) -> list[Label]:
    """Return a label for one text, or for each of a list."""
    several = wanted if isinstance(wanted, list | tuple) and wanted else [wanted]
    return [Label(one, name) for one in several]  # type: ignore[arg-type]


def quoted(wanted: object) -> str:
    if isinstance(wanted, list | tuple):
        return " > ".join(map(quoted, wanted))
    return f'"{wanted.pattern if isinstance(wanted, re.Pattern) else wanted}"'
