"""Make a word that was hyphenated at the end of a line whole again."""

import re
from itertools import pairwise
from string import punctuation

from termex.documents.blocks import Block, Line, lines_of
from termex.languages.english.dictionary import Dictionary

# Stands for a hyphen at the end of a line until the whole document is read. It is no character.
BREAK = "\ufdd0"

_PUNCTUATION = punctuation + "“”‘’"
_LAST_WORD = re.compile(r"(?<![\w-])[\w-]*\Z")
_FIRST_WORD = re.compile(r"\w*")
_LONGEST_WORD = 60


def ends_in_hyphen(text: str) -> bool:
    return text[-1] in "-‐" and text[-2:-1].isalnum()


def open_ended(line: str) -> str:
    """Return a line ready for the next to be added. `mend_hyphens` settles a hyphen at its end."""
    return line[:-1] + BREAK if ends_in_hyphen(line) else line + " "


def mend_hyphens(blocks: list[Block]) -> list[Block]:
    """Drop each line's last hyphen, unless it belongs to a compound such as `long-term`."""
    lines = list(lines_of(blocks))
    if broken := [line for line in lines if BREAK in line.text]:
        spellings = set(" ".join([line.text for line in lines]).lower().split())
        words = {spelling.strip(_PUNCTUATION) for spelling in spellings}
        for line in broken:
            _mend(line, words)
    return blocks


def _mend(line: Line, words: set[str]) -> None:
    pieces = line.text.split(BREAK)
    mended, length = [pieces[0]], len(pieces[0])
    for before, after in pairwise(pieces):
        head = _LAST_WORD.findall(before[-_LONGEST_WORD:].rpartition(" ")[2])[0]
        joint = _joint(head, _FIRST_WORD.findall(after[:_LONGEST_WORD])[0], words)
        if line.run_in > length:
            line.run_in += len(joint) - len(BREAK)
        mended += joint, after
        length += len(joint) + len(after)
    line.text = "".join(mended)


def _joint(head: str, tail: str, words: set[str]) -> str:
    """Return what stands between the halves, by the document's own usage or the dictionary."""
    solid = (head + tail).lower()
    if f"{head}-{tail}".lower() in words:
        return "-"
    if solid in words:
        return ""
    if not solid.isalpha() or (tail[:1].isupper() and not head.isupper()):
        return "-"
    if is_word(solid):
        return ""
    if tail in ("and", "or"):  # "short- and long-term"
        return "- "
    halves = (head.lower(), tail.lower())
    return "-" if all(half in words or is_word(half) for half in halves) else ""


def is_word(folded: str) -> bool:
    return Dictionary()[folded] != 0
