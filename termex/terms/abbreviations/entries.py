"""Read the entries of a list of abbreviations, and definitions that are put in words.

Such places are few, so this is not compiled. `finder` is the `DefinitionFinder` that calls.
"""

import re
from typing import Any

from termex.terms.abbreviations.forms import ACRONYM, LOOSE, NAME, STRICT, allowance, trimmed

LONGEST_ENTRY = 200  # characters
MOST_STRAY_LINES = 2  # in a row, such as a table's header, before a list is over

HEADING = re.compile(
    r"(?i)[\W\d]*(?:(?:list|table|glossary) of |non-?standard )?(?:\w+ (?:and|&) )?"
    r"(?:abbreviations|acronyms)(?: (?:and|&) \w+| used)?\W*"
)
LINE = re.compile(r"\S[^\n]*")
ENTRY = re.compile(
    r"[ •*|-]*(\S+?(?: \S+?)??)\**(\s*[=|\t–—]\s*|\s*[:,]\s+|\s+-\s+|\s*\.{3,}\s*|  +)(\S.*)"
)
ENTRY_END = re.compile(r"[;\t|]|\.(?:\s|$)|\s[(\[–—-]|:\s|, (?=\S+ ?[=:])")
STANDS_FOR = re.compile(r" (?:stands|is short|is an (?:abbreviation|acronym)) for (?:the )?")


def read_list(finder: Any, text: str, start: int) -> int:
    """Read the lines under a heading such as "Abbreviations", and return where they end."""
    stray = 0
    end = start
    while stray <= MOST_STRAY_LINES and (line := LINE.search(text, start)):
        start = line.end()
        short, long, is_marked = _split(line[0][:LONGEST_ENTRY])
        if not long and (cell := LINE.search(text, start)):  # cells are read one to a line
            long, is_marked = _cut(cell[0][:LONGEST_ENTRY]), not cell[0].rstrip().endswith(".")
        else:
            cell = line
        most = allowance(short)
        # The list vouches for a symbol, or for letters that come from another language.
        is_marked |= not stray and short.isupper() and not line[0].rstrip().endswith(".")
        is_vouched = is_marked and (most >= ACRONYM or (most > 0 and not short.isalpha()))
        is_vouched &= not (stray and line[0].rstrip().endswith("."))
        if ";" in line[0]:
            return line.start() - 1  # entries that run on are read as they are in any text
        if most > 0 and (
            finder.whole(line.start(), short, long, LOOSE)
            or (is_vouched and not long.isupper() and finder.keep(line.start(), short, long, True))
        ):
            stray, start, end = 0, cell.end(), cell.end()
        elif line[0].rstrip().endswith(".") or len(line[0]) > LONGEST_ENTRY:
            break
        else:
            stray += 1
    return end


def read_line(finder: Any, text: str, start: int, end: int) -> None:
    """Read a line that looks like an entry, and has no heading to vouch for it."""
    short, long, is_marked = _split(text[start:end])
    if not long:
        long = _cut(text[end : end + LONGEST_ENTRY].lstrip().partition("\n")[0])
    if allowance(short) > NAME and (is_marked or len(short) > 2 or ";" in text[start:end]):
        finder.whole(start, short, long, LOOSE if is_marked else STRICT)


def read_inline_entry(finder: Any, text: str, start: int, is_listed: bool) -> bool:
    """Read one entry of "HF, heart failure; LV = left ventricle"."""
    entry = ENTRY.match(text, start, start + LONGEST_ENTRY)
    if not entry or allowance(entry[1]) <= NAME:
        return False
    long = _cut(entry[3])
    if long.count(")") > long.count("("):
        long = long.partition(")")[0]
    return bool(
        finder.whole(start, entry[1], long, LOOSE if is_listed or "=" in entry[2] else STRICT)
    )


def read_statement(finder: Any, text: str, start: int, end: int) -> None:
    """Read "HF stands for heart failure", given where the short form is."""
    if verb := STANDS_FOR.match(text, end):
        short = trimmed(text[start:end])
        words = _cut(text[verb.end() : verb.end() + LONGEST_ENTRY]).split()[: 2 * len(short)]
        phrases = (" ".join(words[: count + 1]).rstrip(",") for count in range(len(words)))
        long = min(phrases, key=lambda phrase: finder.cost(short, phrase), default="")
        finder.whole(start, short, long, allowance(short))


def _split(line: str) -> tuple[str, str, bool]:
    """Return a line's short and long form, and whether more than a space or comma is between."""
    if entry := ENTRY.match(line.rstrip()):
        return trimmed(entry[1]), _cut(entry[3]), "," not in entry[2]
    short, _, long = line.strip().partition(" ")
    return short, _cut(long), False


def _cut(rest: str) -> str:
    return ENTRY_END.split(rest, 1)[0].rstrip().removeprefix("the ")
