"""Tell praise from blame, by the tones that lexicon/tones.py has put in the dictionary."""

from enum import IntFlag
from functools import lru_cache

from termex.languages.english.dictionary import TONE_MARK, Dictionary, EntryBits  # type: ignore[attr-defined]
from termex.languages.english.word_lists import PARTICLES

ADJECTIVE = 2  # as the commonest part of speech
TONES = {-1: "negative", 0: "neutral", 1: "positive"}


class ToneBits(IntFlag):
    """Three pairs of opposites. The tone of "high" or "low" depends on what is high or low."""

    GOOD, BAD = 1, 2
    MUCH, LITTLE = 4, 8
    WANTED, UNWANTED = 16, 32  # said of nouns: "quality", "price"


def _sign(word: str, first: ToneBits) -> int:
    """Return 1 if a word has the first bit of a pair, -1 if it has the second, or else 0."""
    bits = Dictionary()[word + chr(TONE_MARK)]
    return bool(bits & first) - bool(bits & first << 1)


@lru_cache(maxsize=4096)
def tone_of(term: str, said: str, key: str) -> str:
    """Return the tone of what is said of a term. `key` is the same, with verbs as infinitives."""
    is_denied = key.startswith("not ")
    words, stems = said.split()[is_denied:], key.split()[is_denied:]
    wanted = _sign(term.lower().rpartition(" ")[2], ToneBits.WANTED)
    signs = [wanted * _sign(w, ToneBits.MUCH) or _sign(w, ToneBits.GOOD) for w in words]
    sign = _sign(" ".join(stems), ToneBits.GOOD) if words[1:] else 0  # "timed out"
    # "Broke easily" is no praise, nor is "top up".
    sign = sign or (
        -1 if signs[0] < 0 else signs[-1] or signs[0] * (words[-1] not in PARTICLES.split())
    )
    if "enough" in words or (words[0] == "too" and not (is_denied and sign > 0)):
        sign = -1 if words[0] == "too" else 1
    elif stems[0] in ("stop", "quit") and words[1:]:
        is_denied, sign = not is_denied, signs[-1] or 1
    elif is_denied and not sign:  # What did not happen was expected to: "not arrived".
        entry = Dictionary()[stems[0]]
        sign = bool(entry & EntryBits.VERB) and entry >> EntryBits.COMMONEST_SHIFT & 3 != ADJECTIVE
    return TONES[-sign if is_denied else sign]
