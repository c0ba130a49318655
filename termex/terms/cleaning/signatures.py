"""Know the lines of a signature by their shape: a name, a title, a firm and ways to reach them."""

import re
from functools import lru_cache

LONGEST_LINE = 120
LONGEST_NAME = 5  # words

_CONTACT = re.compile(
    r"\w@\w|\d{3}\)?[ ./-]{1,2}\d{3}[ .-]\d{4}|\d{3}-\d{4}\b|\+\d[\d ().-]{7}"
    r"|\b(?:tel|(?:tele)?phone|ph|fax|mob(?:ile)?|cell|office|direct|[tmpf])\b"
    r"\W{1,5}\d[\d ().-]{6}",
    re.IGNORECASE,
)
_LINK = re.compile(r"www\.|https?://")
_TITLE = re.compile(
    r"\b(?:manager|director|president|officer|engineer|analyst|assistant|coordinator|specialist"
    r"|consultant|counsel|attorney|administrator|supervisor|representative|executive|associate"
    r"|architect|developer|professor|founder|head of|support|team"
    r"|ceo|cfo|cto|vp|department|dept"
    r"|inc|ltd|llc|llp|plc|corp|corporation|gmbh)\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"(?<![\w@./-])(?:i|my|we|our|you|your|they|this|that|is|are|was|were|has|have|had|not"
    r"|no(?= [a-z])|still|but|also|please|again|\w+n['’]t)(?![\w@/-]|\.\w)"
    r"|^(?:p\.? ?){1,2}s\b|^n\.?b\b|[!?:]$",
    re.IGNORECASE,
)
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’*-])*")
_SMALL_WORDS = frozenset(["and", "for", "the", "van", "von", "der", "den", "del"])


@lru_cache(1024)
def is_signature_line(line: str) -> bool:
    """Could it be a name, a title, a firm or an address, and is it no sentence?"""
    if len(line) > LONGEST_LINE or _SENTENCE.search(line):
        return False
    plain = sum(map(_is_plain, line.split()))
    if _CONTACT.search(line) or _LINK.search(line):
        return plain <= 3
    if _TITLE.search(line) and not line.endswith("."):
        return plain <= 2
    return not plain and ": " not in line


def signature_start(lines: list[str]) -> int:
    """Return where a signature with no sign-off starts in a message's last lines, or their number.

    It opens with a name, and has a title, a phone number or a mailbox. The first line is only the
    one above: if it ends in a colon, what follows is part of the message.
    """
    top = len(lines)
    while top > 1 and (not lines[top - 1] or is_signature_line(lines[top - 1])):
        top -= 1
    if lines[top - 1].endswith(":"):
        return len(lines)
    for start in range(top, len(lines)):
        above = lines[start - 1]
        stands_apart = not above or above[-1] in ".!?)" or " " not in above
        if stands_apart and (name := _name_in(lines[start])):
            # The signs are in the name's paragraph, or in the next if the name stands alone.
            rest = "\n".join(lines[start:]).partition(name)[2].lstrip().partition("\n\n")[0]
            has_title = " " in name and _TITLE.search(rest) and not lines[start].endswith(".")
            if has_title or _CONTACT.search(rest):
                return start
    return len(lines)


def _name_in(line: str) -> str:
    """Return the capitalised words that a line opens with, if nothing runs on from them."""
    words = re.split(r" ?[,|(•]| [-–/] ", line.lstrip("-* "), maxsplit=1)[0].split()
    is_name = 0 < len(words) <= LONGEST_NAME and all(map(_NAME_WORD.fullmatch, words))
    return " ".join(words) if is_name and words[0][0].isupper() and "the" not in words else ""


def _is_plain(word: str) -> bool:
    word = word.rstrip(".,")
    return len(word) > 2 and word.isalpha() and word.islower() and word not in _SMALL_WORDS
