"""Read yes and no, as words or as ticked boxes."""

import re

from termex.errors import AmbiguousError, InputError
from termex.rules.readings import only, quoted

# Without their font, the boxes of Wingdings show as þ, ý and ¨.
TICKED = r"[☒☑✅✓✔⊠⌧▣◉🗹🗷]|\[ ?[xX✓✔] ?\]|(?<!\S)(?:/[xX]/|\|[xX]\||\( ?[xX] ?\)|[þý])(?!\w)"
_EMPTY = r"[☐□❑❒◻⬜▢]|\[[ _\xa0]{0,3}\]|(?<!\S)(?:/[ _]/|\|[ _]\||\([ _\xa0]{1,3}\)|¨)(?!\w)"
BOX = f"(?:{TICKED}|{_EMPTY})"

_BOX = re.compile(BOX)
_TICKED = re.compile(TICKED)
_PAIR = r"\W*?(?:{0}\W*?({box})\W*?{1}\W*?({box})|({box})\s*{0}\W*?({box})\s*{1}\b)"
_YES_NO = re.compile(_PAIR.format("yes", "no", box=BOX), re.I)
_NO_YES = re.compile(_PAIR.format("no", "yes", box=BOX), re.I)
_WORD = re.compile(r"\s*(yes|no|true|false|y|n|x|✗|✘)\s*(?:[.,;(–—]|- |\Z)(?! ?\d)", re.I)


def parse_boolean(text: str) -> bool:
    """Read `Yes`, `no`, `☒`, `[ ]`, or a pair of boxes such as `Yes ☐ No ☒`."""
    if pair := yes_and_no(text):
        yes, no = pair
        if yes and no:
            raise AmbiguousError(f"{quoted(text)} has both boxes ticked.")
        if not (yes or no):
            raise InputError(f"{quoted(text)} has neither box ticked.")
        return yes
    if word := _WORD.match(text):
        if word[1] in "✗✘":
            raise AmbiguousError(f"{quoted(text)} is a cross, which may mean yes or no.")
        return word[1].lower() in ("yes", "true", "y", "x")
    if re.search(r"\b(?:no|not)\b", text, re.I) and _BOX.search(text):
        raise AmbiguousError(f"The box in {quoted(text)} may stand for yes or for no.")
    return only(map(is_ticked, _BOX.findall(text)), text, "yes or no")


def is_ticked(box: str) -> bool:
    return _TICKED.match(box) is not None


def yes_and_no(text: str) -> tuple[bool, bool] | None:
    """If the text opens with a box for yes and a box for no, return whether each is ticked."""
    for pair, step in ((_YES_NO, 1), (_NO_YES, -1)):
        if match := pair.match(text, 0, 60):
            yes, no = [is_ticked(box) for box in match.groups() if box][::step]
            return yes, no
    return None
