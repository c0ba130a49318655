# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="has-type"
"""Find what a sentence says of a noun: its modifiers, its predicate, and the verb that takes it."""

import cython
from cython.cimports.libc.string import memcmp, memset, strlen
from cython.cimports.termex.native.buffer import Buffer, Text
from cython.cimports.termex.native.hash_map import HashMap, table_of
from cython.cimports.termex.terms.describe.statements import FARTHEST, Cue, Statement
from cython.cimports.termex.text.scanner import Scanner, Token, TokenMark
from cython.cimports.termex.text.spellings import FOLDED, WordClass, is_noun
from cython.cimports.termex.text.tagger import WordRole

from termex.languages.english import word_lists as lists

_cues: dict[str, int] = {}  # a word that is in two lists gets the later cue
for _cue, _words in (
    (Cue.BE, lists.FORMS_OF_BE),
    (Cue.AUXILIARY, lists.AUXILIARIES),
    (Cue.LINKING_VERB, lists.COPULAR_VERBS),
    (Cue.EMPTY_VERB, lists.EMPTY_VERBS),
    (Cue.EMPTY_ADJECTIVE, lists.EMPTY_ADJECTIVES),
    (Cue.CONJUNCTION, lists.CONJUNCTIONS),
    (Cue.COMMA, ", - ( :"),
    (Cue.STOP, ". ? ! ;"),
    (Cue.DETERMINER, lists.DETERMINERS),
    (Cue.PREPOSITION, lists.DESCRIBING_PREPOSITIONS),
    (Cue.RELATIVE, lists.RELATIVES),
    (Cue.PRONOUN, lists.PRONOUNS),
    (Cue.SUBORDINATOR, lists.SUBORDINATORS),
    (Cue.PARTICLE, lists.PARTICLES),
    (Cue.MANNER, lists.MANNERS),
    (Cue.TO, "to"),
    (Cue.OF, "of"),
    (Cue.TOO, "too"),
    (Cue.ENOUGH, "enough"),
):
    _cues.update(dict.fromkeys(_words.split(), _cue))
LISTED = cython.declare(HashMap, table_of(_cues))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_verb(cue: Cue) -> cython.bint:
    return Cue.BE <= cue <= Cue.VERB


class StatementFinder:
    """Reads the scanner's tagged passage, and lists in `found` the statements on one mention."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.cues, self.found = Buffer(), Buffer()

    def find(self, start: cython.int, end: cython.int) -> cython.int:
        """Return the number of statements on the tokens from `start` to `end`."""
        if self.generation != self.scanner.spellings.generation:
            self.generation = self.scanner.spellings.generation
            self.cues.size = 0
        unseen: cython.Py_ssize_t = self.scanner.spellings.table.count - self.cues.size
        memset(self.cues.extend(unseen), Cue.UNSEEN, unseen)
        self.found.size = 0
        self.first = max(start - FARTHEST, 0)
        self.last = min(end + FARTHEST, self.scanner.count)

        if is_verb(self.at(start)) and self.at(end - 1) != Cue.NOUN:
            if self.at(start - 1) == Cue.TO and self.at(start - 2) == Cue.ADJECTIVE:
                self.add_adjective(start - 2, self.negation_before(start - 2))  # "easy to use"
            elif self.is_manner(end):
                self.add(self.negation_before(start), -1, end, -1)
        elif not (self.at(end) == Cue.NOUN and self.joins(end)):  # "card fee" is not of a card
            self.add_modifiers(start)
            before: cython.int = self.list_start(start) - 1
            governed: cython.bint = self.at(before) in (Cue.PREPOSITION, Cue.OF, Cue.TO)
            is_object: cython.bint = Cue.LINKING_VERB <= self.at(before) <= Cue.VERB
            following: cython.int = end + (self.at(end) == Cue.COMMA)
            known: cython.Py_ssize_t = self.found.size
            if self.at(following) == Cue.RELATIVE:
                self.add_predicate(following + 1, -1)
            if not governed:
                # In a question the negation comes first: "Why hasn't my card arrived?"
                negation: cython.int = before if self.is_negation(before) else -1
                self.add_predicate(end if is_object else self.verb_of_subject(end), negation)
            if self.found.size == known and self.at(end) not in (Cue.BE, Cue.AUXILIARY):
                self.add_governor(before)
        return self.found.size // cython.sizeof(Statement)

    def add_modifiers(self, start: cython.int) -> cython.int:
        """Take the adjectives before a noun: "a fast, quiet and very small printer".

        That of "direct debit payment" may belong to the noun between, and is left.
        """
        index: cython.int = start - 1
        while self.at(index) in (Cue.ADJECTIVE, Cue.EMPTY_ADJECTIVE):
            self.add_adjective(index, self.negation_before(index))
            index -= 1
            while self.at(index) == Cue.ADVERB:
                index -= 1
            index -= self.at(index) == Cue.CONJUNCTION
            index -= self.at(index) == Cue.COMMA
        return 0

    def add_governor(self, index: cython.int) -> cython.int:
        """Take the word of which a noun is the object: "lost my card", "happy with the food"."""
        if self.listed(index) == Cue.PARTICLE and self.at(index - 1) == Cue.VERB:
            self.add(self.negation_before(index - 1), -1, index - 1, index)
        elif self.at(index) == Cue.VERB:
            self.add(self.negation_before(index), -1, index, -1)
        elif self.at(index) == Cue.PREPOSITION and self.at(index - 1) == Cue.ADJECTIVE:
            self.add_adjective(index - 1, self.negation_before(index - 1))
        return 0

    def add_predicate(self, index: cython.int, negation: cython.int) -> cython.int:
        """Take what follows a subject, and its conjuncts: "was not cheap but works well"."""
        linked: cython.bint = False
        while True:
            cue: Cue = self.at(index)
            if self.is_negation(index):
                negation = index
            if cue == Cue.VERB:
                index = self.add_verb(index, negation)
            elif cue == Cue.ADJECTIVE and (linked or self.phrase_end(index) == index):
                self.add_adjective(index, negation)
                index = max(self.phrase_end(index), index + 1)
            elif linked and cue in (Cue.DETERMINER, Cue.NOUN) and not self.starts_clause(index):
                index = self.add_complement(index, negation)
            elif Cue.ADVERB <= cue <= Cue.LINKING_VERB or (linked and cue == Cue.TO):
                linked |= cue in (Cue.BE, Cue.LINKING_VERB)
                index += 1
                continue
            else:
                return 0
            while self.at(index) == Cue.ADVERB:
                index += 1
            start: cython.int = index
            index += self.at(index) == Cue.COMMA
            index += self.at(index) == Cue.CONJUNCTION
            if index == start or self.at(index) == Cue.DETERMINER or self.starts_clause(index):
                return 0
            if not self.ends_in(index - 1, b"or"):
                negation = -1
            linked = False

    def add_complement(self, index: cython.int, negation: cython.int) -> cython.int:
        """Take "a bit slow", "a great value" or "a joke". Return where it ends."""
        known: cython.Py_ssize_t = self.found.size
        is_indefinite: cython.bint = self.ends_in(index, b"a") or self.ends_in(index, b"an")
        while self.at(index) in (Cue.DETERMINER, Cue.NOUN, Cue.ADVERB, Cue.ADJECTIVE):
            if self.at(index) == Cue.ADJECTIVE:
                self.add_adjective(index, negation)
            index += 1
        if self.found.size == known and is_indefinite and self.at(index - 1) == Cue.NOUN:
            self.add(negation, -1, index - 1, -1)
        return index

    def add_verb(self, index: cython.int, negation: cython.int) -> cython.int:
        """Take a verb with the word that completes it, and return where they end."""
        after: cython.int = index + 1
        if self.listed(after) == Cue.PARTICLE or (
            self.at(after) == Cue.VERB and self.ends_in(after, b"ing")  # "stopped working"
        ):
            return self.add(negation, -1, index, after) + after + 1
        while self.at(after) == Cue.ADVERB and not self.is_manner(after):
            after += 1
        if self.is_manner(after):
            return self.add(negation, -1, index, after) + after + 1
        return self.add(negation, -1, index, -1) + index + 1

    def add_adjective(self, index: cython.int, negation: cython.int) -> cython.int:
        """Keep "too" and "enough", which change the sense. "Very" and its like do not."""
        token: Token = self.scanner.tokens[index]
        if self.at(index) != Cue.ADJECTIVE or token.end - token.start == 1:
            return 0
        if self.listed(index - 1) == Cue.TOO:
            return self.add(negation, index - 1, index, -1)
        enough: cython.bint = negation >= 0 and self.listed(index + 1) == Cue.ENOUGH
        return self.add(negation, -1, index, index + 1 if enough else -1)

    def add(
        self, negation: cython.int, before: cython.int, head: cython.int, after: cython.int
    ) -> cython.int:
        statement: Statement = Statement(negation, before, head, after)
        self.found.append(cython.address(statement), cython.sizeof(Statement))
        return 0

    def phrase_start(self, start: cython.int) -> cython.int:
        """Return where a noun's modifiers and determiners start."""
        while self.at(start - 1) in (Cue.NOUN, Cue.NUMBER) and self.joins(start):
            start -= 1
        while self.at(start - 1) in (Cue.ADJECTIVE, Cue.EMPTY_ADJECTIVE, Cue.NUMBER):
            start -= 1
            while self.at(start - 1) == Cue.ADVERB and not self.is_negation(start - 1):
                start -= 1
        while self.at(start - 1) == Cue.DETERMINER:
            start -= 1
        return start

    def phrase_end(self, index: cython.int) -> cython.int:
        """Return the end of the noun phrase that starts here, or `index` if none does."""
        end: cython.int = index
        while self.at(end) in (Cue.DETERMINER, Cue.ADJECTIVE, Cue.EMPTY_ADJECTIVE, Cue.NUMBER):
            end += 1
        if self.at(end) != Cue.NOUN:
            return index
        while self.at(end) in (Cue.NOUN, Cue.NUMBER):
            end += 1
        return end

    def list_start(self, start: cython.int) -> cython.int:
        """Return where "the food and the wine" starts, unless "the wine" starts a clause."""
        first: cython.int = self.phrase_start(start)
        if not self.starts_clause(first):
            while self.at(first - 1) == Cue.CONJUNCTION and self.at(first - 2) == Cue.NOUN:
                first = self.phrase_start(first - 2)
        return first

    def verb_of_subject(self, end: cython.int) -> cython.int:
        """Pass the rest of a subject: "the screen (and keys of the laptop that I got) are"."""
        index: cython.int = end
        while self.at(index) in (Cue.CONJUNCTION, Cue.COMMA, Cue.PREPOSITION, Cue.OF):
            start: cython.int = index + 1 + (self.at(index + 1) == Cue.CONJUNCTION)
            if self.phrase_end(start) == start:
                break
            index = self.phrase_end(start)
        if self.at(index) in (Cue.RELATIVE, Cue.PRONOUN, Cue.PREPOSITION, Cue.OF):
            seen_verb: cython.bint = self.at(index) in (Cue.PREPOSITION, Cue.OF)
            while self.at(index) not in (Cue.STOP, Cue.CONJUNCTION, Cue.SUBORDINATOR, Cue.COMMA):
                if self.at(index) == Cue.BE and seen_verb and self.at(index - 1) != Cue.PRONOUN:
                    return index
                seen_verb |= self.at(index) != Cue.BE and is_verb(self.at(index))
                index += 1
            return -1
        if index > end and not is_verb(self.at(index + (self.at(index) == Cue.ADVERB))):
            return -1
        return index + (self.at(index) == Cue.COMMA and self.at(index + 1) != Cue.VERB)

    def negation_before(self, index: cython.int) -> cython.int:
        """Find that of "not a very good", "do not really like" or "can't I activate"."""
        index -= 1
        while not self.is_negation(index):
            if self.at(index) not in (Cue.ADVERB, Cue.DETERMINER, Cue.PRONOUN, Cue.BE):
                return -1
            index -= 1
        return index

    def starts_clause(self, index: cython.int) -> cython.bint:
        end: cython.int = self.phrase_end(index)
        return end > index and is_verb(self.at(end))

    def is_manner(self, index: cython.int) -> cython.bint:
        """Does this word say how something is done: "works well", "runs hot", "loads slowly"?"""
        if self.at(index) == Cue.ADJECTIVE:
            return self.phrase_end(index) == index
        if self.at(index) != Cue.ADVERB or self.at(index + 1) in (Cue.ADVERB, Cue.ADJECTIVE):
            return False
        return self.listed(index) == Cue.MANNER or self.ends_in(index, b"ly")

    def is_negation(self, index: cython.int) -> cython.bint:
        return self.at(index) != Cue.STOP and self.scanner.tokens[index].role & WordRole.NEGATION

    def joins(self, index: cython.int) -> cython.bint:
        return self.scanner.tokens[index].role & WordRole.JOINS

    def ends_in(self, index: cython.int, ending: cython.p_const_char) -> cython.bint:
        word: Text = self.scanner.spellings.form(self.scanner.tokens[index].slot, FOLDED)
        size: cython.Py_ssize_t = strlen(ending)
        return word.length >= size and memcmp(word.data + word.length - size, ending, size) == 0

    def listed(self, index: cython.int) -> Cue:
        """Return the list that a token's spelling is in."""
        if not self.first <= index < self.last:
            return Cue.STOP
        slot: cython.int = self.scanner.tokens[index].slot
        if self.cues.data[slot] == Cue.UNSEEN:
            word: Text = self.scanner.spellings.form(slot, FOLDED)
            self.cues.data[slot] = (
                LISTED.value(word)
                or LISTED.value(self.scanner.spellings.dictionary.infinitive(word))
                or Cue.NO_CUE
            )
        return cython.cast(Cue, self.cues.data[slot])

    def at(self, index: cython.int) -> Cue:
        """Return what a token is to the patterns. All that is out of reach is a STOP."""
        cue: Cue = self.listed(index)
        if cue == Cue.STOP:
            return cue
        token: cython.pointer[Token] = self.scanner.tokens + index
        if token.marks & TokenMark.AS_STOP:
            return Cue.STOP
        if is_noun(token.tag):
            return Cue.NOUN
        if token.tag == WordClass.NUMBER:
            return Cue.NUMBER
        if token.tag != WordClass.OTHER:
            return cue if cue == Cue.EMPTY_ADJECTIVE else Cue.ADJECTIVE
        if token.role & WordRole.VERB:
            if token.marks & TokenMark.PIECE and cue != Cue.BE:  # the "won" of "won't"
                return Cue.AUXILIARY
            return cue if is_verb(cue) else Cue.VERB
        if token.role & WordRole.ADVERB or token.role & WordRole.NEGATION:
            return Cue.ADVERB
        return Cue.NO_CUE if is_verb(cue) else cue
