# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""Choose the spelling in which a term is shown."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.termex.languages.characters import is_capital
from cython.cimports.termex.native.buffer import Buffer, Text, compare_texts, decode
from cython.cimports.termex.native.hash_map import BLOCK, HashMap
from cython.cimports.termex.terms.counts import (
    OTHER_MODE_BIT,
    VOICE_SHIFT,
    Counts,
    Variant,
    Voice,
    count_of,
)
from cython.cimports.termex.terms.speller import Votes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_votes(votes: cython.pointer[Votes], variant: cython.pointer[Variant]) -> cython.void:
    votes.place = min(votes.place, variant.place) if votes.mentions else variant.place
    votes.mentions += variant.mentions
    votes.sure += variant.sure
    votes.other_mode += variant.mentions * (variant.pattern >> OTHER_MODE_BIT & 1)


class Speller:
    """`spellings` and `letters` hold the `Votes` of the term in hand, as written and as folded.

    `strings` has the spellings that `spell` has given, by their terms' numbers.
    """

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self.strings: list = []

    def spelling(self, number: int) -> str:
        out: Buffer = Buffer()
        self.write(number, out)
        return decode(Text(out.data, out.size))

    def spell(self, keys: list[str]) -> list[str]:
        """Return the spelling for each of these keys, which must all have been counted."""
        numbers = cython.declare(cython.int[BLOCK])
        spelled: list = []
        first: cython.Py_ssize_t
        number: cython.int
        self.strings += [None] * (self.counts.terms.count - len(self.strings))
        for first in range(0, len(keys), BLOCK):
            block: list = keys[first : first + BLOCK]
            self.find_keys(block, numbers)
            for number in numbers[: len(block)]:
                if number < 0:
                    raise KeyError(keys[len(spelled)])
                if self.strings[number] is None:
                    self.strings[number] = self.spelling(number)
                spelled.append(self.strings[number])
        return spelled

    def find_keys(self, keys: list, numbers: cython.p_int) -> cython.int:
        texts = cython.declare(Text[BLOCK])
        joined: Buffer = Buffer()
        index: cython.Py_ssize_t
        for index in range(len(keys)):
            data = PyUnicode_AsUTF8AndSize(keys[index], cython.address(texts[index].length))
            joined.append(data, texts[index].length)
        start: cython.p_const_uchar = joined.data
        for index in range(len(keys)):
            texts[index].data = start
            start += texts[index].length
        self.counts.terms.find_block(texts, len(keys), numbers)
        return 0

    def variants(self, number: int) -> list[tuple[str, int]]:
        """Return a term's spellings with their mentions, the commonest first."""
        self.collect(number, Voice.SILENT)
        found = sorted(
            [
                (
                    -self.votes(self.spellings, index).mentions,
                    self.votes(self.spellings, index).place,
                    decode(self.spellings.key(index)),
                )
                for index in range(self.spellings.count)
            ]
        )
        return [(spelling, -mentions) for mentions, _, spelling in found]

    def write(self, number: cython.int, out: Buffer) -> cython.bint:
        """Append the commonest spelling, and of equals the first. Say if the mode takes it."""
        first: cython.pointer[Variant] = cython.address(count_of(self.counts, number).first)
        if not first.next:
            self.counts.write(number, first, out)
            return not first.pattern >> OTHER_MODE_BIT & 1
        voice: cython.int = self.loudest_voice(number)
        self.collect(number, voice)
        best: cython.int = 0
        index: cython.int
        for index in range(1, self.spellings.count):
            best = index if self.beats(index, best, voice != Voice.SILENT) else best
        out.append(self.spellings.key(best).data, self.spellings.key(best).length)
        votes: cython.pointer[Votes] = self.votes(self.spellings, best)
        return 2 * votes.other_mode <= votes.mentions

    def loudest_voice(self, number: cython.int) -> cython.int:
        variant: cython.pointer[Variant] = cython.address(count_of(self.counts, number).first)
        voice: cython.int = Voice.SILENT
        while variant:
            voice = max(voice, cython.cast(cython.int, variant.pattern >> VOICE_SHIFT))
            variant = self.counts.next_variant(variant)
        return voice

    def collect(self, number: cython.int, least_voice: cython.int) -> cython.int:
        if self.text is None:  # most short texts have no term with two spellings
            with cython.gil:
                self.text = Buffer()
                self.spellings = HashMap(cython.sizeof(Votes))
                self.letters = HashMap(cython.sizeof(Votes))
        self.spellings.clear()
        self.letters.clear()
        variant: cython.pointer[Variant] = cython.address(count_of(self.counts, number).first)
        index: cython.Py_ssize_t
        while variant:
            if cython.cast(cython.int, variant.pattern >> VOICE_SHIFT) >= least_voice:
                self.text.size = 0
                self.counts.write(number, variant, self.text)
                spelling: cython.int = self.spellings.add(Text(self.text.data, self.text.size))
                text: cython.p_uchar = self.text.data
                for index in range(self.text.size):
                    text[index] += 32 * is_capital(text[index])
                letters: cython.int = self.letters.add(Text(self.text.data, self.text.size))
                self.votes(self.spellings, spelling).letters = letters
                add_votes(self.votes(self.spellings, spelling), variant)
                add_votes(self.votes(self.letters, letters), variant)
            variant = self.counts.next_variant(variant)
        return 0

    def beats(self, one: cython.int, other: cython.int, by_count: cython.bint) -> cython.bint:
        """All mentions choose the letters, and those whose capitals count choose the capitals."""
        mine: cython.pointer[Votes] = self.votes(self.spellings, one)
        theirs: cython.pointer[Votes] = self.votes(self.spellings, other)
        if by_count and mine.letters != theirs.letters:
            mine, theirs = (
                self.votes(self.letters, mine.letters),
                self.votes(self.letters, theirs.letters),
            )
        elif by_count and mine.sure != theirs.sure:
            return mine.sure > theirs.sure
        if by_count and mine.mentions != theirs.mentions:
            return mine.mentions > theirs.mentions
        if mine.place != theirs.place:
            return mine.place < theirs.place
        return compare_texts(self.spellings.key(one), self.spellings.key(other)) < 0

    def votes(self, table: HashMap, number: cython.int) -> cython.pointer[Votes]:
        return cython.cast(cython.pointer[Votes], table.records.data) + number
