# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Count the definitions and uses of abbreviations. Counts merge in any order to the same result."""

from __future__ import annotations

import cython
from cython.cimports.termex.native.buffer import decode
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.abbreviations.definitions import DefinitionFinder
from cython.cimports.termex.terms.abbreviations.forms import is_alphanumeric, long_key, singular

LONGEST_USE = cython.declare(cython.int, 12)  # characters
MOST_DIGITS = cython.declare(cython.int, 3)  # more make it an ID, of which there may be millions
MOST_COMPARED = cython.declare(cython.int, 50)  # meanings of one short form

_idle = cython.declare(list, [])  # finders, which are too large to make for each text


@cython.cfunc
def add(counts: dict, key: object, count: cython.Py_ssize_t) -> None:
    counts[key] = counts.get(key, 0) + count


@cython.final
@cython.auto_pickle(True)
@cython.cclass
class AbbreviationCounts:
    """The definitions and uses of abbreviations in some rows, by meaning.

    A meaning is a short form in the singular, a line break and the key of a long form.
    A use belongs to the meaning that its row last gave it. Any other goes to the commonest one.
    """

    wordings: dict  # (meaning, short form, long form): definitions
    uses: dict  # meaning, or the short form alone where the row has not defined it: uses

    def __init__(self) -> None:
        self.wordings, self.uses = {}, {}

    def add_batch(self, batch: Batch) -> None:
        for index in range(batch.count):
            self.add_text(decode(batch.row(index)))

    def add_definitions(self, batch: Batch) -> None:
        """Count definitions in place of uses, which is enough to give a term its short form."""
        finder: DefinitionFinder = DefinitionFinder()
        for index in range(batch.count):
            self.define(finder, decode(batch.row(index)))

    @cython.ccall
    def add_text(self, text: str) -> None:
        finder: DefinitionFinder = _idle.pop() if _idle else DefinitionFinder()
        defined: list = self.define(finder, text)
        defined.reverse()
        self.count_uses(finder.text, defined)
        finder.text = ""
        _idle.append(finder)

    @cython.cfunc
    def define(self, finder: DefinitionFinder, text: str) -> list:
        """Count a row's definitions, and return the place, form and meaning of each."""
        defined: list = []
        for place, short_form, long_form in finder.find(text):
            form: str = singular(short_form)
            meaning: str = f"{form}\n{long_key(long_form)}"
            add(self.wordings, (meaning, short_form, long_form), 1)
            defined.append((place, form, meaning))
        return defined

    @cython.cfunc
    def count_uses(self, text: str, defined: list) -> None:
        """Count each word with a capital after its first character, or a capital and a digit."""
        meanings: dict = {}
        length: cython.Py_ssize_t = len(text)
        end: cython.Py_ssize_t = 0
        for place in range(length):
            if not "A" <= text[place] <= "Z" or place < end:
                continue
            start: cython.Py_ssize_t = place
            is_inner: cython.bint = place > end and is_alphanumeric(text[place - 1])
            if not (is_inner or (place + 1 < length and "&" <= text[place + 1] <= "9")):
                continue
            while start > end and is_alphanumeric(text[start - 1]):
                start -= 1
            end = start + 1
            digits: cython.int = 0
            while end < length and (is_alphanumeric(text[end]) or joins(text, end)):
                digits += "0" <= text[end] <= "9"
                end += 1
            if 1 < end - start <= LONGEST_USE and digits <= MOST_DIGITS:
                while defined and defined[len(defined) - 1][0] <= start:
                    _, form, meaning = defined.pop()
                    meanings[form] = meaning
                word: str = singular(text[start:end])
                add(self.uses, meanings.get(word, word), 1)

    def absorb(self, other: AbbreviationCounts) -> None:
        for key, count in other.wordings.items():
            add(self.wordings, key, count)
        for key, count in other.uses.items():
            add(self.uses, key, count)

    @cython.ccall
    def listed(self, threshold: cython.Py_ssize_t = 1) -> tuple:
        """Return the short forms, long forms and frequencies, the most used first."""
        if not self.wordings:
            return [], [], []
        wordings: dict = {}
        for (meaning, short_form, long_form), count in self.wordings.items():
            is_singular = short_form == singular(short_form)
            wordings.setdefault(meaning, []).append((is_singular, count, long_form, short_form))
        by_form: dict = {}
        for meaning, own in wordings.items():
            sense: Sense = Sense(meaning, self.uses.get(meaning, 0), own)
            by_form.setdefault(sense.form, []).append(sense)
        found: list = []
        for form, meanings in by_form.items():
            loose: cython.Py_ssize_t = self.uses.get(form, 0)
            for sense in meanings if len(meanings) == 1 else distinct(meanings):
                frequency: cython.Py_ssize_t = max(sense.uses, sense.definitions) + loose
                loose = 0
                if frequency >= threshold:
                    found.append((-frequency, sense.wording[3], sense.wording[2]))
        found.sort()
        return [row[1] for row in found], [row[2] for row in found], [-row[0] for row in found]


@cython.final
@cython.cclass
class Sense:
    """A meaning, with its sums and the wording that is shown."""

    form: str
    key: str
    uses: cython.Py_ssize_t
    definitions: cython.Py_ssize_t
    wording: tuple

    def __init__(self, meaning: str, uses: cython.Py_ssize_t, wordings: list) -> None:
        self.form, _, self.key = meaning.partition("\n")
        self.uses, self.definitions = uses, sum([wording[1] for wording in wordings])
        self.wording = max(wordings)  # the singular, the commonest, then the one in small letters


@cython.cfunc
def distinct(senses: list) -> list:
    """Return the commonest first. One that only has more or fewer words joins a commoner one."""
    sense: Sense
    other: Sense
    kept: list = []
    order = [(-sense.definitions, len(sense.key), sense.key, sense) for sense in senses]
    for _, _, _, sense in sorted(order):
        for other in kept[:MOST_COMPARED]:
            if sense.key in other.key or other.key in sense.key:
                other.uses += sense.uses
                other.definitions += sense.definitions
                break
        else:
            kept.append(sense)
    return kept


@cython.cfunc
def joins(text: str, place: cython.Py_ssize_t) -> cython.bint:
    """Is this the sign in "R&D" or "IL-6", and not the one in "HF-related"?"""
    if place + 1 == len(text):
        return False
    following: cython.Py_UCS4 = text[place + 1]
    return text[place] in "&-" and ("A" <= following <= "Z" or "0" <= following <= "9")
