"""Know the lines of a signature by their shape: a name, a title, a firm and ways to reach them."""

import re
from functools import lru_cache

from termex.languages.english.dictionary import Dictionary, EntryBits  # type: ignore[attr-defined]

LONGEST_LINE = 120
LONGEST_NAME = 5  # words
COMMON = 4 * EntryBits.ZIPF_STEPS  # a word that is used ten times in a million

_CONTACT = re.compile(
    r"\w@\w|\d{3}\)?[ ./-]{1,2}\d{3}[ .-]\d{4}|\+\d[\d ().-]{7}"
    r"|\b(?:tel|(?:tele)?phone|ph|fax|mob(?:ile)?|cell|office|direct|[tmpf])\b"
    r"\W{1,5}\d[\d ().-]{6}",
    re.IGNORECASE,
)
_SHORT_NUMBER = re.compile(r"\d{3}-\d{4}\b")  # of a phone, or of a part
_LINK = re.compile(r"www\.|https?://")
_TITLE = re.compile(
    r"\b(?:manager|director|president|officer|engineer|analyst|assistant|coordinator|specialist"
    r"|consultant|counsel|attorney|administrator|supervisor|representative|executive|associate"
    r"|architect|developer|professor|founder|head of|support|team|c[eft]o|vp|department|dept)\b",
    re.IGNORECASE,
)
_FIRM = re.compile(r"\b(?:inc|ltd|llc|llp|plc|corp|corporation|gmbh)\b", re.IGNORECASE)
_LEADS_LIST = re.compile(r":$|\b(?:the following|these)\b[^.!?]*\.?$", re.IGNORECASE)
_SENTENCE = re.compile(
    r"(?<![\w@./-])(?:i|my|we|our|you|your|they|this|that|is|are|was|were|has|have|had|not"
    r"|no(?= [a-z])|still|but|also|please|again|\w+n['’]t)(?![\w@/-]|\.\w)"
    r"|^(?:p\.? ?){1,2}s\b|^n\.?b\b|[!?:]$",
    re.IGNORECASE,
)
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’*-])*")
_SMALL_WORDS = frozenset(["and", "for", "the", "van", "von", "der", "den", "del"])
_DICTIONARY = Dictionary()


@lru_cache(1024)
def is_signature_line(line: str) -> bool:
    """Could it be a name, a title, a firm or an address, and is it no sentence?"""
    if len(line) > LONGEST_LINE or _SENTENCE.search(line):
        return False
    plain = sum(map(_is_plain, line.split()))
    if _CONTACT.search(line) or _SHORT_NUMBER.search(line) or _LINK.search(line):
        return plain <= 3
    if (_TITLE.search(line) or _FIRM.search(line)) and not line.endswith("."):
        return plain <= 2
    return not plain and ": " not in line


@lru_cache(1024)
def may_sign(line: str) -> bool:
    """Could it be the first line below a sign-off, and not the first of a list?"""
    is_named = any(map(_may_be_name, filter(_NAME_WORD.fullmatch, re.split(r"[ ,/*]", line))))
    return is_named or any(sign.search(line) for sign in (_CONTACT, _LINK, _TITLE, _FIRM))


def signature_start(lines: list[str]) -> int:
    """Return where a signature with no sign-off starts in a message's last lines, or their number.

    It opens with a person's name. The first line is only the one above, which may lead in a list.
    """
    top = len(lines)
    while top > 1 and (not lines[top - 1] or is_signature_line(lines[top - 1])):
        top -= 1
    if _LEADS_LIST.search(lines[top - 1]):
        return len(lines)
    for start in range(top, len(lines)):
        above = lines[start - 1]
        stands_apart = not above or above[-1] in ".!?)" or " " not in above
        if stands_apart and (name := _name_in(lines[start])):
            # The signs are in the name's paragraph, or in the next if the name stands alone.
            rest = "\n".join(lines[start:]).partition(name)[2].lstrip().partition("\n\n")[0]
            signs = sum(bool(sign.search(rest)) for sign in (_TITLE, _FIRM, _SHORT_NUMBER))
            signs += " " in name and all(map(_may_be_name, name.split()))
            if _CONTACT.search(rest) or (signs >= 2 and not lines[start].endswith(".")):
                return start
    return len(lines)


def _name_in(line: str) -> str:
    """Return the person's name that a line opens with, if nothing runs on from it."""
    words = re.split(r" ?[,|(•]| [-–/] ", line.lstrip("-* "), maxsplit=1)[0].split()
    is_name = 0 < len(words) <= LONGEST_NAME and all(map(_NAME_WORD.fullmatch, words))
    if not (is_name and words[0][0].isupper() and _may_be_name(words[0])):
        return ""
    others = [_DICTIONARY[word.lower()] for word in words if not _may_be_name(word)]
    return (
        "" if any(entry >> EntryBits.ZIPF_SHIFT >= COMMON for entry in others) else " ".join(words)
    )


def _may_be_name(word: str) -> bool:
    """Does the dictionary list it with a capital, or not at all? Initials and "van" count too."""
    entry = _DICTIONARY[word.lower().strip(".*")]
    is_ordinary = entry & EntryBits.LOWER_CASE and not entry & EntryBits.CAPITALISED
    return len(word) < 3 or word in _SMALL_WORDS or not is_ordinary


def _is_plain(word: str) -> bool:
    word = word.rstrip(".,")
    return len(word) > 2 and word.isalpha() and word.islower() and word not in _SMALL_WORDS
