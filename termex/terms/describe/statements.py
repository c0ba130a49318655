# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Find what a sentence asserts of a noun: its modifiers, its predicate, the verb that takes it."""

import cython
from cython.cimports.libc.string import memcmp, strlen
from cython.cimports.termex.languages.english.dictionary import ADJECTIVE, COMMONEST_SHIFT, NOUN
from cython.cimports.termex.native.buffer import Buffer, Text
from cython.cimports.termex.native.hash_map import HashMap, table_of
from cython.cimports.termex.text.neighbours import Surroundings, token_at, word_at
from cython.cimports.termex.text.scanner import Scanner, Token, TokenMark, Verdict
from cython.cimports.termex.text.spellings import FOLDED, WordClass, is_noun
from cython.cimports.termex.text.tagger import WordRole

from termex.languages.english import word_lists as lists
from termex.terms.describe.tones import ToneBits

FARTHEST = cython.declare(cython.int, 32)  # tokens from a term to what is said of it
AFFIRMED = cython.declare(cython.int, -1)  # these two stand in place of a token that denies
NEITHER = cython.declare(cython.int, -2)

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
    (Cue.LIMITER, lists.LIMITERS),
    (Cue.NONE, "no none nothing nobody false"),
    (Cue.ADVERB, "there itself themselves most many however non"),
    (Cue.TO, "to"),
    (Cue.OF, "of"),
    (Cue.TOO, "too"),
    (Cue.ENOUGH, "enough"),
):
    _cues.update(dict.fromkeys(_words.split(), _cue))
for _force, _words in (
    (Force.UNASSERTING, lists.UNASSERTING),
    (Force.ABILITY, lists.ABILITIES),
    (Force.CONDITION, lists.CONDITIONS),
    (Force.PASSING_ON, lists.PASSING_ON),
    (Force.PRESUPPOSING, lists.PRESUPPOSING),
    (Force.CLAUSE_OPENER, lists.CLAUSE_OPENERS),
):
    _cues.update({word: _cues.get(word, Cue.NO_CUE) + CUES * _force for word in _words.split()})
for _word in [phrase.rpartition("_")[2] for phrase in _cues if "_" in phrase]:
    if _cues.setdefault(_word, Cue.NO_CUE) < CUES:
        _cues[_word] += CUES * Force.ENDS_PHRASE
LISTED = cython.declare(HashMap, table_of(_cues))
NOUN_BITS = cython.declare(cython.int, NOUN | 3 << COMMONEST_SHIFT)  # are NOUN if it mostly is one
HANDLE = cython.declare(cython.int, TokenMark.AS_ADDRESS | TokenMark.HIDDEN)  # "@" and a name
TONED = cython.declare(cython.uint, ToneBits.GOOD | ToneBits.BAD)


class StatementFinder:
    """Reads the scanner's tagged passage, and lists in `found` the statements on one mention."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner, self.near = scanner, Surroundings(scanner)
        self.cues, self.found = Buffer(), Buffer()

    def find(self, start: cython.int, end: cython.int) -> cython.int:
        """Return the number of statements on the tokens from `start` to `end`."""
        if self.generation != self.scanner.spellings.generation:
            self.generation = self.scanner.spellings.generation
            self.cues.size = 0
        self.cues.pad_to(self.scanner.spellings.table.count)  # with Cue.UNSEEN
        self.found.size, self.subject, self.predicate = 0, start, -1
        self.first = max(start - FARTHEST, 0)
        self.last = min(end + FARTHEST, self.scanner.count)
        if self.scanner.tokens[end - 1].barred >> 4 == Verdict.NO_SUBJECT:  # "good morning"
            return 0

        if is_verb(self.at(start)) and self.at(end - 1) != Cue.NOUN:
            if self.at(start - 1) == Cue.TO and self.at(start - 2) == Cue.ADJECTIVE:
                self.add(start - 2, -1)  # "easy to use"
            elif self.manner_after(end):
                self.predicate = self.manner_after(end)
                self.add(self.predicate, -1)
            elif self.at(start - 1) == Cue.ADVERB and self.has_tone(start - 1):
                self.add(start - 1, -1)  # "fairly priced"
        elif self.at(end) != Cue.NOUN or not self.joins(end):
            self.add_modifiers(start, end)
            before: cython.int = self.list_start(start, end) - 1
            governed: cython.bint = self.at(before) >= Cue.OF
            is_object: cython.bint = Cue.LINKING_VERB <= self.at(before) <= Cue.VERB
            known: cython.Py_ssize_t = self.found.size
            following: cython.int = end + (self.at(end) == Cue.COMMA)
            following += self.at(following) == Cue.CONJUNCTION
            is_it: cython.bint = following > end and self.near.reads(following, b"it")
            if self.at(following) == Cue.RELATIVE or (is_it and not governed):
                self.add_predicate(following + 1)  # "I had the soup, and it was cold."
            if not governed:
                self.predicate = end if is_object else self.verb_of_subject(end)
                self.add_predicate(self.predicate)
                self.predicate = -1
            if self.found.size == known and self.at(end) not in (Cue.BE, Cue.AUXILIARY):
                self.add_governor(before)
        elif self.has_tone(end):  # "card fee" is not of a card, but "card trouble" is
            self.add(end, -1)
        return self.found.size // cython.sizeof(Statement)

    def add_modifiers(self, start: cython.int, end: cython.int) -> cython.int:
        """Take the adjectives before a noun: "a fast, quiet and very small printer".

        Only praise and blame reach over other nouns, as in "great food and wine", or come from a
        word that is mostly a noun. "Direct debit payment" and "sound quality" say nothing.
        """
        index: cython.int = self.compound_start(start) - 1
        ends_item: cython.bint = self.at(end) in (Cue.STOP, Cue.COMMA, Cue.CONJUNCTION)
        while self.at(index) == Cue.OF or (
            ends_item and self.at(index) in (Cue.COMMA, Cue.CONJUNCTION)
        ):
            index = self.compound_start(index - (self.at(index - 1) == Cue.NOUN)) - 1
        is_next: cython.bint = index + 1 == start
        while self.at(index) in (Cue.ADJECTIVE, Cue.EMPTY_ADJECTIVE):
            is_mostly_noun: cython.bint = word_at(self.near, index).entry & NOUN_BITS == NOUN
            if self.has_tone(index) or (is_next and not is_mostly_noun):
                self.add(index, -1)
            index -= 1
            while self.at(index) == Cue.ADVERB:
                index -= 1
            index -= self.at(index) == Cue.CONJUNCTION
            index -= self.at(index) == Cue.COMMA

    def add_governor(self, index: cython.int) -> cython.int:
        """Take the word of which a noun is the object: "lost my card", "happy with the food"."""
        cue: Cue = self.at(index)
        if self.listed(index) == Cue.PARTICLE and self.at(index - 1) == Cue.VERB:
            self.add(index - 1, index)
        elif cue == Cue.VERB or (cue == Cue.ADJECTIVE and self.has_tone(index)):
            self.add(index, -1)  # "worth the price" too
        elif cue == Cue.PREPOSITION and self.at(index - 1) == Cue.ADJECTIVE:
            self.add(index - 1, -1)
        elif cue in (Cue.PREPOSITION, Cue.OF, Cue.BE) and self.has_tone(index - 1):
            self.add(index - 1, -1)  # "a problem with the lid", "the problem is the lid"
        is_linked: cython.bint = cue == Cue.BE or self.at(index - 1) == Cue.TO
        if is_linked and self.at(index - 2) == Cue.ADJECTIVE and self.has_tone(index - 2):
            self.add(index - 2, -1)  # "the best dish is the soup", "hard to find a seat"

    def add_predicate(self, index: cython.int) -> cython.int:
        """Take what follows a subject, and its conjuncts: "was not cheap but works well"."""
        linked: cython.bint = False
        while True:
            cue: Cue = self.at(index)
            is_filler: cython.bint = cue in (Cue.TO, Cue.RELATIVE)  # "seems to be not that good"
            if cue == Cue.VERB or self.is_failure(index):
                index = self.add_verb(index)
            elif cue == Cue.ADJECTIVE and (linked or self.phrase_end(index) == index):
                self.add(index, -1)
                index = max(self.phrase_end(index), index + 1)
            elif linked and cue in (Cue.DETERMINER, Cue.NOUN) and not self.starts_clause(index):
                index = self.add_complement(index)
            elif Cue.ADVERB <= cue <= Cue.LINKING_VERB or (linked and is_filler):
                linked |= cue in (Cue.BE, Cue.LINKING_VERB)
                index += 1
                continue
            else:  # "has a great feel", "has problems"
                is_had: cython.bint = self.at(index - 1) == Cue.AUXILIARY
                index += cue == Cue.DETERMINER
                return self.add(index, -1) if is_had and self.has_tone(index) else 0
            while self.at(index) == Cue.ADVERB and not self.near.reads(index, b"nor"):
                index += 1
            start: cython.int = index
            index += self.at(index) == Cue.COMMA
            index += self.listed(index) == Cue.CONJUNCTION
            if index == start or self.at(index) == Cue.DETERMINER or self.starts_clause(index):
                return 0
            linked = False

    def is_failure(self, index: cython.int) -> cython.bint:
        """Does a verb that says little end a denial, as in "never came" and "won't turn on"?"""
        after: Cue = self.at(index + 1 + (self.at(index + 1) == Cue.ADVERB))
        is_light: cython.bint = self.at(index) in (Cue.LINKING_VERB, Cue.EMPTY_VERB)
        return is_light and after in (Cue.STOP, Cue.COMMA) and self.negation_of(index) >= 0

    def add_complement(self, index: cython.int) -> cython.int:
        """Take "a bit slow", "a great value" or "a joke". Return where it ends."""
        known: cython.Py_ssize_t = self.found.size
        is_indefinite: cython.bint = self.ends_in(index, b"a") or self.ends_in(index, b"an")
        while self.at(index) in (Cue.DETERMINER, Cue.NOUN, Cue.ADVERB, Cue.ADJECTIVE):
            if self.at(index) == Cue.ADJECTIVE:
                self.add(index, -1)
            index += 1
        if self.found.size == known and is_indefinite and self.at(index - 1) == Cue.NOUN:
            self.add(index - 1, -1)
        return index

    def add_verb(self, index: cython.int) -> cython.int:
        """Take "stopped working", "turns on", "timed out" or "works well". Return its end."""
        after: cython.int = index + 1
        is_gerund: cython.bint = self.at(after) == Cue.VERB and self.ends_in(after, b"ing")
        is_on: cython.bint = self.at(after) == Cue.ADVERB and self.near.reads(after, b"on")
        if not (is_gerund or is_on or self.listed(after) == Cue.PARTICLE):
            after = self.manner_after(after) or -1
        self.add(index, after)
        return max(index, after) + 1

    def add(self, head: cython.int, after: cython.int) -> cython.int:
        """Keep "too" and "enough", which change the sense. "Very" and its like do not."""
        token: Token = self.scanner.tokens[head]
        is_only: cython.bint = self.listed(head) == Cue.LIMITER
        if is_only or self.at(head) == Cue.EMPTY_ADJECTIVE or token.end - token.start == 1:
            return 0
        found: Statement = Statement(self.negation_of(head), -1, head, after)
        if self.at(head) == Cue.ADJECTIVE and self.listed(head - 1) == Cue.TOO:
            found.before = head - 1
        elif self.at(head) == Cue.ADJECTIVE and self.listed(head + 1) == Cue.ENOUGH:
            found.after = head + 1
        if found.negation != NEITHER and not self.is_taken_back(head, found.negation):
            self.found.append(cython.address(found), cython.sizeof(Statement))

    def negation_of(self, head: cython.int) -> cython.int:
        """Return the token that denies a word, or AFFIRMED, or NEITHER if it is not asserted.

        Walk left from the word, out through each clause that holds its own.
        """
        has_verb: cython.bint = is_verb(self.at(head))
        is_action: cython.bint = has_verb and self.predicate < 0 and not self.is_inflected(head)
        has_subject: cython.bint = head == self.predicate
        is_own: cython.bint = True  # a negation here would be that of the word itself
        negation: cython.int = AFFIRMED
        index: cython.int = (self.subject if has_subject else head) - 1
        if self.is_order(head):
            return NEITHER
        while not self.opens_clause(index, has_subject):
            cue: Cue = self.at(index)
            if cue == Cue.DETERMINER and self.is_given(index, head):
                return negation
            if has_subject and self.takes_clause(index):
                if cue in (Cue.BE, Cue.AUXILIARY) and not self.ends_subject(index - 1):  # it asks
                    return negation if is_action or self.near.reads(index - 1, b"why") else NEITHER
                if cue not in (Cue.BE, Cue.AUXILIARY) and self.force(index) != Force.PASSING_ON:
                    return negation if self.force(index) == Force.PRESUPPOSING else NEITHER
                has_subject = is_own = False
            is_own &= has_verb or not self.starts_clause(index + 1)  # "Isn't the new app slow?"
            is_asked: cython.bint = cue == Cue.TO and is_action and self.is_in_question(head)
            if is_own and self.is_negation(index):
                negation, is_own = index, False
            elif not is_asked and self.unasserts(index, head, negation):
                return NEITHER
            is_or: cython.bint = self.near.reads(index, b"or") or self.near.reads(index + 1, b"or")
            is_own &= is_or or Cue.DETERMINER <= cue <= Cue.LINKING_VERB
            is_inverted: cython.bint = cue != Cue.NOUN and self.at(index - 1) == Cue.BE
            has_subject |= self.ends_subject(index) and (has_verb or is_inverted)
            if cue == Cue.NOUN and self.at(index + 1) in (Cue.DETERMINER, Cue.PRONOUN):
                has_verb = has_subject = False  # "When I opened the box the lid fell off"
            has_verb &= has_subject or cue not in (Cue.CONJUNCTION, Cue.COMMA, Cue.TO, Cue.RELATIVE)
            has_verb |= is_verb(cue) and not self.ends_in(index, b"ing")
            if index == self.predicate:
                index, has_subject = self.subject, True
            index -= 1
        if has_verb and self.at(index) == Cue.STOP and self.near.reads(head + 1, b"?"):
            return negation if self.near.reads(head + 2, b"yes") else NEITHER
        return NEITHER if self.is_conditional(index) else negation

    def is_conditional(self, index: cython.int) -> cython.bint:
        """Is the clause after this token yet to be: "if it is cheap and", "I will pay when"?"""
        is_when: cython.bint = self.near.reads(index, b"when")
        index -= is_when
        while self.at(index) not in (Cue.STOP, Cue.COMMA) and self.force(index) < Force.CONDITION:
            is_will: cython.bint = self.at(index) == Cue.AUXILIARY and self.ends_in(index, b"ll")
            if (is_when and is_will) or self.is_order(index):
                return True
            index -= 1
        return self.force(index - (self.at(index) == Cue.COMMA)) == Force.CONDITION

    def is_order(self, verb: cython.int) -> cython.bint:
        """Is it the verb of "Fix the app" or "Don't pay", but not of "Love the app"?"""
        if not Cue.LINKING_VERB <= self.at(verb) <= Cue.VERB:
            return False
        index: cython.int = verb - 1
        while self.at(index) == Cue.ADVERB:
            index -= 1
        is_do: cython.bint = self.near.reads(index, b"do") or self.near.reads(index, b"don")
        index -= is_do or self.near.reads(index, b"dont")
        is_address: cython.bint = token_at(self.near, index).marks & HANDLE
        if not (is_address or self.at(index) in (Cue.STOP, Cue.COMMA)) or self.is_inflected(verb):
            return False
        return self.force(verb) != Force.PRESUPPOSING and not self.near.reads(verb, b"recommend")

    def opens_clause(self, index: cython.int, has_subject: cython.bint) -> cython.bint:
        """Does a clause start after this token, which no negation before it reaches?"""
        cue: Cue = self.at(index)
        after: Cue = self.at(index + 1)
        if self.near.reads(index, b"but") or self.near.reads(index, b"which"):
            return self.force(index) != Force.UNASSERTING  # "anything but"
        if cue not in (Cue.CONJUNCTION, Cue.COMMA):
            return cue == Cue.STOP or (has_subject and self.force(index) == Force.CLAUSE_OPENER)
        if has_subject:  # "None of the towels and sheets were clean" is one clause.
            return cue == Cue.COMMA or not self.at(index - 1) == after == Cue.NOUN
        if is_verb(after) and not (is_verb(self.at(index - 1)) and self.is_inflected(index - 1)):
            return after <= Cue.AUXILIARY or self.is_inflected(index + 1)
        return self.at(index - 1) == Cue.COMMA and self.near.reads(index, b"and")

    def takes_clause(self, index: cython.int) -> cython.bint:
        """Is the clause after this word its own: "doubt it", "sure the", "no sign that"?"""
        cue: Cue = self.at(index)
        after: Cue = self.at(index + 1)
        if is_verb(cue):
            return after != Cue.PREPOSITION
        if cue in (Cue.ADJECTIVE, Cue.EMPTY_ADJECTIVE) or self.force(index) == Force.PRESUPPOSING:
            return Cue.DETERMINER <= after <= Cue.PRONOUN
        return cue == Cue.NOUN and after == Cue.RELATIVE

    def unasserts(self, index: cython.int, head: cython.int, negation: cython.int) -> cython.bint:
        """Does this token keep a later word from being asserted?"""
        after: Cue = self.at(index + 1)
        force: Force = self.force(index)
        if self.at(index) == Cue.TO and Cue.ADVERB <= after <= Cue.VERB:
            # A purpose leaves an adjective as it is: "a place to get cheap food".
            is_near: cython.bint = head - index <= 6 and self.at(index - 1) != Cue.NOUN
            is_passed: cython.bint = self.force(index - 1) in (Force.PASSING_ON, Force.PRESUPPOSING)
            return (is_near or self.at(head) == Cue.VERB) and not is_passed
        if self.is_order(index):  # a far adjective is not asked for: "Go to Volare for great food"
            return head - index <= 4 or self.at(head) == Cue.VERB
        if self.near.reads(index, b"from") or self.near.reads(index, b"before"):
            return is_verb(after) or force == Force.UNASSERTING  # "kept it from working"
        if force == Force.ABILITY and is_verb(self.at(head)):
            is_denied: cython.bint = index <= negation < head
            is_failed: cython.bint = is_denied and self.at(negation + 1) != Cue.AUXILIARY
            return not is_failed and not self.near.reads(head, b"recommend")
        if self.near.reads(index - 1, b"a") or (self.at(index) == Cue.NOUN and after < Cue.OF):
            return force == Force.CONDITION  # and not "a few" or "the wait staff"
        is_outer: cython.bint = self.is_negation(index) and not self.near.reads(negation, b"nor")
        return is_outer or Force.UNASSERTING <= force <= Force.CONDITION

    def is_given(self, index: cython.int, head: cython.int) -> cython.bint:
        """Is an adjective taken for granted, as in "I don't like the noisy fan"?"""
        is_definite: cython.bint = not self.force(index) and self.phrase_end(index) > head
        is_object: cython.bint = self.at(index - 1) in (Cue.VERB, Cue.PREPOSITION, Cue.OF)
        return is_definite and is_object and self.force(index - 1) != Force.PASSING_ON

    def is_taken_back(self, head: cython.int, negation: cython.int) -> cython.bint:
        """Tell "fixed nothing", "Cracked: No", "without spare keys", and a denial that is none."""
        index: cython.int = max(self.phrase_end(head + 1), head + 1)
        is_modifier: cython.bint = self.at(head) == Cue.ADJECTIVE and index > head + 1
        if is_modifier and (self.near.reads(negation, b"without") or self.is_wanted(head, index)):
            return True
        if negation >= 0 and self.at(head) == Cue.VERB:  # "cannot praise the staff enough"
            is_double: cython.bint = self.force(head) == Force.UNASSERTING  # "won't stop crashing"
            return self.listed(index) == Cue.ENOUGH or (is_double and is_verb(self.at(index)))
        if negation >= 0:  # "could not be better", "has never been so clean"
            is_so: cython.bint = self.near.reads(head - 1, b"so") and self.ends_in(negation, b"ver")
            is_more: cython.bint = is_so or self.near.reads(head - 1, b"more")
            return is_more or self.scanner.tokens[head].tag == WordClass.COMPARATIVE
        if self.at(index) == Cue.COMMA or self.near.reads(index, b"?"):
            return self.listed(index + 1) == Cue.NONE and self.at(index + 2) <= Cue.STOP
        return is_verb(self.at(head)) and self.listed(head + 1) == Cue.NONE

    def is_wanted(self, head: cython.int, index: cython.int) -> cython.bint:
        """Do the words from here say that a thing is lacking: "A bigger bed would be nice"?"""
        start: cython.int = self.phrase_start(head)
        if self.at(start) == Cue.DETERMINER and not self.force(start):
            return False
        is_judged: cython.bint = self.scanner.tokens[head].tag == WordClass.COMPARATIVE
        is_lacking: cython.bint = False
        while Cue.ADVERB <= self.at(index) <= Cue.AUXILIARY:
            is_judged |= self.at(index) == Cue.BE
            is_lacking |= self.unasserts(index, head, AFFIRMED)
            index += 1
        is_lacking |= self.force(index) == Force.UNASSERTING and not self.near.reads(index, b"than")
        return is_judged and is_lacking

    def is_in_question(self, index: cython.int) -> cython.bint:
        while self.at(index) != Cue.STOP:
            index += 1
        return self.near.reads(index, b"?")

    def ends_subject(self, index: cython.int) -> cython.bint:
        is_dummy: cython.bint = self.near.reads(index, b"there") or self.near.reads(index, b"this")
        return is_dummy or self.at(index) in (Cue.NOUN, Cue.PRONOUN)

    def has_tone(self, index: cython.int) -> cython.bint:
        """Is this word praise or blame here? It is not in "hard drive" or "a kind of"."""
        entry: cython.uint = word_at(self.near, index).entry
        if not entry or (is_noun(token_at(self.near, index).tag) and entry & ADJECTIVE):
            return False
        self.near.join(index, index, 0)
        word: Text = Text(self.near.joined.data, self.near.joined.size)
        is_toned: cython.bint = self.scanner.spellings.dictionary.tones(word) & TONED
        return is_toned and not self.near.compound_entry(index + 1, ord(" "))

    def compound_start(self, start: cython.int) -> cython.int:
        while self.at(start - 1) in (Cue.NOUN, Cue.NUMBER) and self.joins(start):
            start -= 1
        return start

    def phrase_start(self, start: cython.int) -> cython.int:
        """Return where a noun's modifiers and determiners start."""
        start = self.compound_start(start)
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

    def list_start(self, start: cython.int, end: cython.int) -> cython.int:
        """Return where "the food and the wine" starts, unless "the wine" starts a clause."""
        first: cython.int = self.phrase_start(start)
        is_list: cython.bint = self.at(end) in (Cue.COMMA, Cue.CONJUNCTION)
        while not self.starts_clause(first) and (
            self.at(first - 1) == Cue.CONJUNCTION or (is_list and self.at(first - 1) == Cue.COMMA)
        ):
            last: cython.int = first - 2 - (self.at(first - 2) == Cue.COMMA)
            if self.at(last) != Cue.NOUN:
                break
            first, is_list = self.phrase_start(last), True
        if self.at(first - 1) == Cue.OF and self.at(first - 2) in (Cue.DETERMINER, Cue.ADVERB):
            return self.phrase_start(first - 2)  # "most of the seats"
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
                    while Cue.ADVERB <= self.at(index - 1) <= Cue.AUXILIARY:  # "should not be"
                        index -= 1
                    return -1 if self.at(index - 1) == Cue.TO else index
                seen_verb |= self.at(index) != Cue.BE and is_verb(self.at(index))
                index += 1
            return -1
        if index > end and not is_verb(self.at(index + (self.at(index) == Cue.ADVERB))):
            return -1
        return index + (self.at(index) == Cue.COMMA and self.at(index + 1) != Cue.VERB)

    def starts_clause(self, index: cython.int) -> cython.bint:
        end: cython.int = self.phrase_end(index)
        return end > index and is_verb(self.at(end))

    def manner_after(self, index: cython.int) -> cython.int:
        """Pass "very" and its like. Return the word of manner that follows, or 0."""
        while self.at(index) == Cue.ADVERB and not self.is_manner(index):
            index += 1
        return index * self.is_manner(index)

    def is_manner(self, index: cython.int) -> cython.bint:
        """Does this word say how something is done: "works well", "runs hot", "loads slowly"?"""
        if self.at(index) == Cue.ADJECTIVE:
            return self.phrase_end(index) == index
        if self.at(index) != Cue.ADVERB or self.at(index + 1) in (Cue.ADVERB, Cue.ADJECTIVE):
            return False
        return self.ends_in(index, b"ly") or self.has_tone(index)

    def is_negation(self, index: cython.int) -> cython.bint:
        """It is none in "not only", or in "no the lid is loose"."""
        after: Cue = self.listed(index + 1)
        if self.listed(index) == Cue.NONE and after in (Cue.DETERMINER, Cue.PRONOUN):
            return False
        is_marked: cython.bint = token_at(self.near, index).role & WordRole.NEGATION
        return (is_marked or self.near.reads(index, b"non")) and after != Cue.LIMITER

    def is_inflected(self, index: cython.int) -> cython.bint:
        word: Text = self.scanner.spellings.form(self.scanner.tokens[index].slot, FOLDED)
        return self.scanner.spellings.dictionary.infinitive(word).data != word.data

    def joins(self, index: cython.int) -> cython.bint:
        return self.scanner.tokens[index].role & WordRole.JOINS

    def ends_in(self, index: cython.int, ending: cython.p_const_char) -> cython.bint:
        word: Text = self.scanner.spellings.form(self.scanner.tokens[index].slot, FOLDED)
        size: cython.Py_ssize_t = strlen(ending)
        return word.length >= size and memcmp(word.data + word.length - size, ending, size) == 0

    def listed(self, index: cython.int) -> Cue:
        return cython.cast(Cue, self.lists(index) % CUES)

    def force(self, index: cython.int) -> Force:
        """Return the force of a set phrase that ends here, or else that of the word."""
        own: cython.int = self.lists(index) // CUES
        first: cython.int = max(index - 2, self.first)
        while own and first < index:
            self.near.join(first, index, ord("_"))
            own = LISTED.value(Text(self.near.joined.data, self.near.joined.size)) // CUES or own
            first += 1
        return cython.cast(Force, own * (own != Force.ENDS_PHRASE))

    def lists(self, index: cython.int) -> cython.int:
        """Return the cue and the force of the lists that a token's spelling is in."""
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
        return self.cues.data[slot]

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
        if token.barred >> 4 == Verdict.NO_SUBJECT and cue == Cue.NO_CUE:  # "a bit", "today", "OK"
            return Cue.ADJECTIVE if self.has_tone(index) else Cue.ADVERB
        if token.tag != WordClass.OTHER:
            return cue if cue == Cue.EMPTY_ADJECTIVE else Cue.ADJECTIVE
        if token.role & WordRole.VERB:
            if token.marks & TokenMark.PIECE and cue != Cue.BE:  # the "won" of "won't"
                return Cue.AUXILIARY
            return cue if Cue.BE <= cue <= Cue.EMPTY_ADJECTIVE else Cue.VERB
        if token.role & (WordRole.ADVERB | WordRole.NEGATION):
            return Cue.ADVERB
        return Cue.NO_CUE if is_verb(cue) else cue
