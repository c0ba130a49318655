"""Match a rule's label as a document may print it."""

import re

from termex.documents.labels import Wanted
from termex.documents.raised import RAISED

_LOOKALIKES = {re.escape(mark): f"[{kind}]" for kind in ("'’‘", '"“”', "-‐‑–—") for mark in kind}


def pattern_of(*names: Wanted, may_go_on: bool = False) -> re.Pattern[str]:
    """Match the longest of the names as whole words, whatever their case, spacing and quotes."""
    if isinstance(names[0], re.Pattern):
        return names[0]
    texts = sorted((str(name).strip() for name in names), key=len, reverse=True)
    wholes = [_whole(text.rstrip(":") or text, may_go_on) for text in texts]
    if all(text[0].isascii() and text[0].isalnum() for text in texts):
        # A search skips ahead quickly only to a first letter that is matched in its own case.
        firsts = "".join(text[0].lower() + text[0].upper() for text in texts)
        rests = "|".join(f"(?<={whole[0]}){whole[1:]}" for whole in wholes)
        return re.compile(rf"[{firsts}](?<!\w.)(?i:{rests})")
    return re.compile("|".join(r"(?<!\w)" * whole[0].isalnum() + whole for whole in wholes), re.I)


def _whole(name: str, may_go_on: bool) -> str:
    words = (
        "".join(_LOOKALIKES.get(letter, letter) for letter in map(re.escape, word))
        for word in name.split()
    )
    end = rf"(?![^\W{RAISED}])" if name[-1].isalnum() and not may_go_on else ""
    return r"[^\S\n\t]+".join(words) + end
