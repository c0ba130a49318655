# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Choose the spelling in which a term is shown."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.libc.string import memchr
from cython.cimports.termex.languages.characters import is_capital
from cython.cimports.termex.native.buffer import Buffer, Text, compare_texts, decode
from cython.cimports.termex.native.hash_map import BLOCK, HashMap
from cython.cimports.termex.terms.counts import PRIORITY_SHIFT, UNSPACED, Priority, count_of


def add_to_count(
    count: cython.pointer[SpellingCount], variant: cython.pointer[Variant]
) -> cython.void:
    count.place = min(count.place, variant.place) if count.mentions else variant.place
    count.mentions += variant.mentions
    count.sure += variant.sure


class Speller:
    """Chooses each term's spelling from the variants in some counts.

    `spellings` and `letters` count the mentions of the term in hand, as written and as folded.
    `strings` has the spellings that `spell` has given, by their terms' numbers.
    """

    def __init__(self, counts: Counts, mode: str = "both") -> None:
        self.counts = counts
        self.nouns, self.phrases = mode != "phrases", mode != "nouns"
        self.strings: list = []

    def spelling(self, number: int) -> str:
        out: Buffer = Buffer()
        self.write(number, out)
        return decode(Text(out.data, out.size))

    def spell(self, keys: list[str]) -> list[str]:
        """Return the spelling for each of these keys, which must all have been counted."""
        numbers = cython.declare(cython.int[BLOCK])
        spelled: list = []
        self.strings += [None] * (self.counts.terms.count - len(self.strings))
        for first in range(0, len(keys), BLOCK):
            block: list = keys[first : first + BLOCK]
            self.find_keys(block, numbers)
            for number in numbers[: len(block)]:
                if number >= len(self.strings):
                    raise KeyError(keys[len(spelled)])
                if self.strings[number] is None:
                    self.strings[number] = self.spelling(number)
                spelled.append(self.strings[number])
        return spelled

    def find_keys(self, keys: list, numbers: cython.p_int) -> cython.int:
        texts = cython.declare(Text[BLOCK])
        joined: Buffer = Buffer()
        for index in range(len(keys)):
            data = PyUnicode_AsUTF8AndSize(keys[index], cython.address(texts[index].length))
            joined.append(data, texts[index].length)
        start: cython.p_const_uchar = joined.data
        for index in range(len(keys)):
            texts[index].data = start
            start += texts[index].length
        self.counts.terms.add_block(texts, len(keys), numbers)

    def variants(self, number: int) -> list[tuple[str, int]]:
        """Return a term's spellings with their mentions, the commonest first."""
        self.collect(number, Priority.LOW)
        found = []
        for index in range(self.spellings.count):
            count: cython.pointer[SpellingCount] = self.count_in(self.spellings, index)
            found.append((-count.mentions, count.place, decode(self.spellings.key(index))))
        return [(spelling, -mentions) for mentions, _, spelling in sorted(found)]

    def write(self, number: cython.int, out: Buffer) -> cython.bint:
        """Append the commonest spelling, and of equals the first. Say if the mode takes it."""
        first: cython.pointer[Variant] = cython.address(count_of(self.counts, number).first)
        start: cython.Py_ssize_t = out.size
        best: cython.int = 0
        if first.next:
            priority: cython.int = self.highest_priority(number)
            self.collect(number, priority)
            for index in range(1, self.spellings.count):
                best = index if self.beats(index, best, priority != Priority.LOW) else best
            out.append(self.spellings.key(best).data, self.spellings.key(best).length)
        else:
            self.counts.write(number, first, out)
        is_phrase: cython.bint = memchr(out.data + start, ord(" "), out.size - start) != cython.NULL
        is_phrase |= count_of(self.counts, number).marks & UNSPACED != 0
        return self.phrases if is_phrase else self.nouns

    def highest_priority(self, number: cython.int) -> cython.int:
        variant: cython.pointer[Variant] = cython.address(count_of(self.counts, number).first)
        priority: cython.int = Priority.LOW
        while variant:
            priority = max(priority, cython.cast(cython.int, variant.pattern >> PRIORITY_SHIFT))
            variant = self.counts.next_variant(variant)
        return priority

    def collect(self, number: cython.int, least_priority: cython.int) -> cython.int:
        if self.text is None:  # most short texts have no term with two spellings
            with cython.gil:
                self.text = Buffer()
                self.spellings = HashMap(cython.sizeof(SpellingCount))
                self.letters = HashMap(cython.sizeof(SpellingCount))
        self.spellings.clear()
        self.letters.clear()
        variant: cython.pointer[Variant] = cython.address(count_of(self.counts, number).first)
        while variant:
            if cython.cast(cython.int, variant.pattern >> PRIORITY_SHIFT) >= least_priority:
                self.text.size = 0
                self.counts.write(number, variant, self.text)
                spelling: cython.int = self.spellings.add(Text(self.text.data, self.text.size))
                text: cython.p_uchar = self.text.data
                for index in range(self.text.size):
                    text[index] += 32 * is_capital(text[index])
                letters: cython.int = self.letters.add(Text(self.text.data, self.text.size))
                self.count_in(self.spellings, spelling).letters = letters
                add_to_count(self.count_in(self.spellings, spelling), variant)
                add_to_count(self.count_in(self.letters, letters), variant)
            variant = self.counts.next_variant(variant)

    def beats(self, one: cython.int, other: cython.int, by_count: cython.bint) -> cython.bint:
        """Is one spelling better? All mentions choose the letters, and sure ones the capitals."""
        mine: cython.pointer[SpellingCount] = self.count_in(self.spellings, one)
        theirs: cython.pointer[SpellingCount] = self.count_in(self.spellings, other)
        if by_count and mine.letters != theirs.letters:
            mine = self.count_in(self.letters, mine.letters)
            theirs = self.count_in(self.letters, theirs.letters)
        elif by_count and mine.sure != theirs.sure:
            return mine.sure > theirs.sure
        if by_count and mine.mentions != theirs.mentions:
            return mine.mentions > theirs.mentions
        if mine.place != theirs.place:
            return mine.place < theirs.place
        return compare_texts(self.spellings.key(one), self.spellings.key(other)) < 0

    def count_in(self, table: HashMap, number: cython.int) -> cython.pointer[SpellingCount]:
        return cython.cast(cython.pointer[SpellingCount], table.records.data) + number
