# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""What the domain score and keywords weigh: a mention's cues, a term's words, a text's field."""

import re

import cython
from cython.cimports.cpython.buffer import PyBUF_READ
from cython.cimports.cpython.memoryview import PyMemoryView_FromMemory
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memchr, memcmp, memset
from cython.cimports.termex.languages.characters import is_capital
from cython.cimports.termex.languages.english.dictionary import (
    CAPITALISED,
    GENERALITY_STEPS,
    GENERIC,
    LOWER_CASE,
    PLURAL_FORM,
    VECTOR_LENGTH,
    ZIPF_SHIFT,
    ZIPF_STEPS,
)
from cython.cimports.termex.languages.english.word_forms import ends_with
from cython.cimports.termex.languages.english.word_kinds import (
    DETERMINER,
    GRAMMAR,
    PREPOSITION,
    SMALL_IN_HEADING,
    kinds_of,
)
from cython.cimports.termex.native.buffer import decode
from cython.cimports.termex.native.hash_map import hash_text
from cython.cimports.termex.terms.counts import (
    CONTEXT,
    DEFINED,
    LISTED,
    NAMES,
    SOURCES,
    WHOLE,
    WIDE_SUMS,
    count_of,
)
from cython.cimports.termex.text.chunker import (
    AND,
    ARE,
    ET,
    IS,
    OF,
    OR,
    goes_on,
    has_own_capital,
    short_word,
)
from cython.cimports.termex.text.scanner import Token, TokenMark, spelling_of
from cython.cimports.termex.text.spellings import (
    FOLDED,
    SINGULAR,
    Spelling,
    Trait,
    WordClass,
    is_noun,
    spelling_at,
)

from termex.terms.scores.weights import DOMAIN_CUES

# A list of references runs from its heading for as long as one year soon follows another.
REFERENCE_LIST = re.compile(
    rb"(?s)(?:(?=[RB])(?i:references|bibliography)|(?i:(?<=rks |ure )cited))[ *:\r]*\n"
    rb"(?:.{0,600}?\b(?:19|20)\d\d[a-z]?\b){3,}+[^\n]{0,200}"
)
YEAR_REACH = cython.declare(cython.int, 16)  # tokens
ELLIPSIS = cython.declare(cython.uint, 0xA680E2)  # in UTF-8; it may have cut a word short

RAREST = cython.declare(cython.float, 2.5)  # any rarer word counts as this common
USUAL = cython.declare(cython.float, 4)
LEAST_GENERAL = cython.declare(cython.float, -4)
MOST_KNOWN = cython.declare(cython.int, 100_000)  # words, after which the reader starts afresh

KEYS = cython.declare(cython.p_const_uchar, b" 0 1 2 3 4 5 6 padding to read past")

# As the dictionary's frequencies are: a commoner word has no weight, and a rarer one no more.
NO_WEIGHT = cython.declare(cython.int, round(5.3 * ZIPF_STEPS))
FULL_WEIGHT = cython.declare(cython.int, 3 * ZIPF_STEPS)


def cue_points(weights: dict[str, float]) -> list[float]:
    """Return the weight of each `MentionCue`, by its bit."""
    return [weights.get(cue.name.lower(), 0) for cue in MentionCue if cue != MentionCue.CUES]


def cues_of(scanner: Scanner, candidate: cython.pointer[cython.const[Candidate]]) -> cython.uint:
    """Return a bit for each `MentionCue`."""
    start: cython.int = candidate.start
    end: cython.int = candidate.end
    last: cython.pointer[Token] = scanner.tokens + end - 1
    place: cython.Py_ssize_t = scanner.tokens[start].start
    before: cython.uint = short_word(scanner, start - 1)
    after: cython.uint = short_word(scanner, end)
    modifies: cython.bint = (
        not candidate.whole and goes_on(scanner, end) and not starts_afresh(scanner, end)
    )
    named: cython.bint = has_own_capital(scanner, end - 1)
    part_named: cython.bint = end - start > 1 and (
        not spelling_of(scanner, start).traits & Trait.CAPITAL
        if named
        else has_own_capital(scanner, start)
    )
    adjective: cython.bint = last.tag == WordClass.PLAIN_ADJECTIVE
    whole: cython.bint = candidate.whole or not (
        modifies or adjective or is_narrowed(scanner, start)
    )
    stops: cython.bint = after in (ord("."), ord(","), AND, OR) or end == scanner.count
    cues: cython.uint = (
        whole << MentionCue.STANDS_WHOLE
        | modifies << MentionCue.MODIFIES
        | (after == OF) << MentionCue.BEFORE_OF
        | (after in (IS, ARE)) << MentionCue.BEFORE_IS
        | stops << MentionCue.BEFORE_STOP
        | (after == ord("(")) << MentionCue.BEFORE_BRACKET
        | (start > 0 and spelling_of(scanner, start - 1).kinds & PREPOSITION != 0)
        << MentionCue.AFTER_PREPOSITION
        | (before in (ord(","), AND, OR)) << MentionCue.IN_LIST
        | (is_operator(before) or is_operator(after) or after == ELLIPSIS)
        << MentionCue.AMONG_SYMBOLS
        | named << MentionCue.NAMED
        | (place > 0 and scanner.row.data[place - 1] == ord("#")) << MentionCue.HASHTAG
        | part_named << MentionCue.PART_NAMED
        | (last.form & SINGULAR != 0) << MentionCue.AS_PLURAL
    )
    if spelling_of(scanner, end - 1).traits & Trait.CAPITAL:
        cues |= is_cited(scanner, start, end) << MentionCue.CITED
        cues |= leads_to_year(scanner, end) << MentionCue.IN_REFERENCE
    if after == ord("(") and is_short_form(scanner, end + 1):
        cues |= (initial(scanner, start) == initial(scanner, end + 1)) << MentionCue.ABBREVIATED
    elif before == ord("(") and end - start == 1 and is_short_form(scanner, start):
        cues |= follows_its_words(scanner, start) << MentionCue.ABBREVIATED
    return cues


def initial(scanner: Scanner, index: cython.int) -> cython.int:
    return scanner.row.data[scanner.tokens[index].start] | 32


def is_operator(word: cython.uint) -> cython.bint:
    """Is it a formula's sign? The last three are minus, times and "at most", in UTF-8."""
    return word in (ord("="), ord("+"), ord("<"), ord(">"), ord("^"), 0x9288E2, 0x97C3, 0xA489E2)


def starts_afresh(scanner: Scanner, index: cython.int) -> cython.bint:
    """Is it a common word with a capital, after a noun with none, as after a title?"""
    spelling: cython.pointer[Spelling] = spelling_of(scanner, index)
    return (
        spelling.traits & (Trait.CAPITAL | Trait.LATER_CAPITAL) == Trait.CAPITAL
        and spelling.entry & LOWER_CASE != 0
        and is_noun(scanner.tokens[index - 1].tag)
        and not spelling_of(scanner, index - 1).traits & Trait.CAPITAL
    )


def is_narrowed(scanner: Scanner, start: cython.int) -> cython.bint:
    """Has its phrase a word before it that says more than "new" or "larger" does?"""
    while goes_on(scanner, start) and not starts_afresh(scanner, start):
        start -= 1
        token: cython.pointer[Token] = scanner.tokens + start
        spelling: cython.pointer[Spelling] = spelling_at(scanner.spellings, token.slot)
        if is_noun(token.tag) or (
            token.tag == WordClass.PLAIN_ADJECTIVE and not spelling.entry & GENERIC
        ):
            return True
    return False


def is_year(scanner: Scanner, index: cython.int) -> cython.bint:
    token: cython.pointer[Token] = scanner.tokens + index
    digits: cython.p_const_uchar = scanner.row.data + token.start
    return token.end - token.start == 4 and (
        memcmp(digits, b"19", 2) == 0 or memcmp(digits, b"20", 2) == 0
    )


def leads_to_year(scanner: Scanner, end: cython.int) -> cython.bint:
    """Does it go on as "INFOCOM, pages 12-19, May 2004" does?"""
    commas: cython.int = 0
    for index in range(end, min(end + YEAR_REACH, scanner.count)):
        first: cython.uchar = scanner.row.data[scanner.tokens[index].start]
        if ord("a") <= first <= ord("z") and first != ord("p"):
            small: cython.int = spelling_of(scanner, index).kinds & (SMALL_IN_HEADING | DETERMINER)
            if scanner.tokens[index].tag or small != SMALL_IN_HEADING:
                return False
        elif is_year(scanner, index):
            return commas > 0 or index == end
        elif first in b"012" and scanner.row.data[scanner.tokens[index].start + 2] == ord(")"):
            return scanner.tokens[index - 1].tag != WordClass.OTHER  # (INFOCOM 04)
        commas += first in b",("
    return False


def is_initial(scanner: Scanner, index: cython.int) -> cython.bint:
    if not 0 <= index < scanner.count or not spelling_of(scanner, index).traits & Trait.CAPITAL:
        return False
    token: cython.pointer[Token] = scanner.tokens + index
    return scanner.row.data[token.start + 1] == ord(".") and token.end - token.start <= 6


def is_cited(scanner: Scanner, start: cython.int, end: cython.int) -> cython.bint:
    """Is it as in "M. Hansen", "Hansen, M.", "Hansen et al", "Hansen [3]" or "Hansen (2008)"?"""
    if not spelling_of(scanner, end - 1).traits & Trait.LOWER_LETTER:
        return False
    after: cython.uint = short_word(scanner, end)
    if after == ET or (after == ord("[") and end - start == 1) or is_initial(scanner, start - 1):
        return True
    if end - start > 1 and is_initial(scanner, end - 2):
        return initial(scanner, end - 2) != ord("u")  # as in "U.S. Army"
    end += after in (ord(","), ord("("))
    if is_initial(scanner, end):
        return True
    if end >= scanner.count or after not in (ord(","), ord("(")) or end - start > 2:
        return False
    return is_year(scanner, end)


def is_short_form(scanner: Scanner, index: cython.int) -> cython.bint:
    """Has it a capital inside, and does its bracket end after it?"""
    closes: cython.bint = short_word(scanner, index + 1) == ord(")")
    return closes and spelling_of(scanner, index).traits & Trait.LATER_CAPITAL != 0


def follows_its_words(scanner: Scanner, short_form: cython.int) -> cython.bint:
    for index in range(short_form - 2, max(short_form - 10, -1), -1):
        if scanner.tokens[index].marks & TokenMark.NO_WORD:
            break
        if scanner.tokens[index].tag and initial(scanner, index) == initial(scanner, short_form):
            return True
    return False


def is_code(word: Text) -> cython.bint:
    """Is it very short, or has it a digit, a Greek letter (0xCE, 0xCF) or a sign (0xE2)?"""
    for index in range(word.length):
        byte: cython.uchar = word.data[index]
        if ord("0") <= byte <= ord("9") or byte in (ord("_"), 0xCE, 0xCF, 0xE2):
            return True
    return word.length < 3


class PhraseReader:
    """Gives the features of a term's words. `words` caches them; `folded` is the last phrase."""

    def __init__(self, language: object = None) -> None:
        self.dictionary, self.topics, self.language = Dictionary(), Topics(), language
        self.words = HashMap(cython.sizeof(WordFeatures))
        self.folded = Buffer()

    def read(self, spelling: Text, phrase: cython.pointer[PhraseFeatures]) -> cython.int:
        memset(phrase, 0, cython.sizeof(PhraseFeatures))
        self.folded.size = 0
        folded: cython.p_uchar = self.folded.extend(spelling.length)
        capitals: cython.int = 0
        for end in range(spelling.length):
            folded[end] = spelling.data[end] + 32 * is_capital(spelling.data[end])
            capitals += is_capital(spelling.data[end])
        start: cython.Py_ssize_t = 0
        while start < spelling.length:
            space = cython.cast(cython.p_uchar, memchr(folded + start, 32, spelling.length - start))
            end = space - folded if space else spelling.length
            word: cython.pointer[WordFeatures] = self.word(Text(folded + start, end - start))
            if word.is_link and start and space:
                phrase.has_link = True
            else:
                if not phrase.words:
                    phrase.first = word[0]
                phrase.head = word[0]
                phrase.stems[min(phrase.words, MOST_WORDS - 1)] = word.stem
                phrase.words += 1
                phrase.generality += word.generality
                phrase.affinity += word.affinity
                phrase.unknown += word.is_unknown
                phrase.has_code |= word.is_code
            start = end + 1
        phrase.is_acronym = phrase.words == 1 and capitals > 1
        phrase.generality /= max(phrase.words, 1)
        phrase.affinity /= max(phrase.words, 1)
        phrase.unknown /= max(phrase.words, 1)

    def is_compound(self, phrase: cython.pointer[cython.const[PhraseFeatures]]) -> cython.bint:
        """Has the dictionary the phrase that was read last? Few have three words but with "of"."""
        if phrase.words != 2 or phrase.unknown or phrase.has_code:
            return False
        return self.dictionary.entry(Text(self.folded.data, self.folded.size)) != 0

    def word(self, folded: Text) -> cython.pointer[WordFeatures]:
        if self.words.count >= MOST_KNOWN:
            self.words.clear()
        known: cython.int = self.words.count
        number: cython.int = self.words.add(folded)
        word = cython.cast(cython.pointer[WordFeatures], self.words.records.data) + number
        if number == known and self.language is None:
            self.describe(folded, word)
        elif number == known:
            with cython.gil:
                self.describe_other(folded, word)
        if word.field_number != self.field_number and word.topic:
            product: cython.int = 0
            for index in range(DIMENSIONS):
                product += self.field[index] * word.topic.vector[index]
            word.affinity = product / cython.cast(cython.float, FIELD_LENGTH * VECTOR_LENGTH)
            word.field_number = self.field_number
        return word

    def describe(self, folded: Text, word: cython.pointer[WordFeatures]) -> cython.void:
        entry: cython.uint = self.dictionary.entry(folded)
        word.is_hyphenated = memchr(folded.data, ord("-"), folded.length) != cython.NULL
        if word.is_hyphenated and not entry:
            entry = self.entry_of_parts(folded)
        word.commonness = entry >> ZIPF_SHIFT
        word.commonness = max(word.commonness / ZIPF_STEPS, RAREST)
        word.is_unknown = not entry
        word.is_link = word.commonness > 5 and kinds_of(folded) & GRAMMAR != 0
        word.is_code = is_code(folded)
        word.is_generic = entry & GENERIC != 0
        word.is_name = entry & (CAPITALISED | LOWER_CASE) == CAPITALISED
        rest: Text = Text(folded.data + 2, folded.length - 2)  # a stem has three letters or more
        word.is_activity = ends_with(rest, b"ing")
        word.is_participle = ends_with(rest, b"ed") and not ends_with(rest, b"eed")
        word.is_abstract = (
            ends_with(rest, b"ion")
            or ends_with(rest, b"ity")
            or ends_with(rest, b"ics")
            or ends_with(rest, b"sis")
            or ends_with(rest, b"ment")
        )
        stem: Text = self.dictionary.infinitive(folded) if word.is_activity else folded
        stem.length -= entry & PLURAL_FORM != 0 and stem.data[stem.length - 1] == ord("s")
        word.stem = hash_text(stem) >> 32

        word.topic = self.topics.nearest(folded)
        word.generality = word.topic.generality if word.topic else LEAST_GENERAL * GENERALITY_STEPS
        word.generality = max(word.generality / GENERALITY_STEPS, LEAST_GENERAL)

    def describe_other(self, folded: Text, word: cython.pointer[WordFeatures]) -> cython.int:
        """Of a word in another language, only its frequency there is known."""
        commonness: cython.float = self.language.commonness(decode(folded).rpartition("'")[2])
        word.commonness, word.is_unknown = max(commonness, RAREST), not commonness
        word.generality = word.commonness - USUAL
        word.is_generic, word.is_link = commonness > USUAL + 1, commonness > USUAL + 2.5
        word.is_code, word.stem = is_code(folded), hash_text(folded) >> 32

    def entry_of_parts(self, folded: Text) -> cython.uint:
        """Return an entry for a hyphenated word: ten times rarer than its last part, if known."""
        start: cython.Py_ssize_t = folded.length
        while folded.data[start - 1] != ord("-"):
            start -= 1
        entry: cython.uint = self.dictionary.entry(Text(folded.data + start, folded.length - start))
        steps: cython.int = entry >> ZIPF_SHIFT
        return LOWER_CASE | max(steps - ZIPF_STEPS, 0) << ZIPF_SHIFT if entry else 0


def read_field(counts: Counts, field: cython.p_short) -> cython.void:
    """Give the field's vector, scaled to FIELD_LENGTH."""
    sums = cython.declare(cython.double[DIMENSIONS])
    squares: cython.double = 0
    for index in range(DIMENSIONS):
        record: cython.int = counts.terms.find(Text(KEYS + index // WIDE_SUMS * 2, 2))
        sums[index] = counts.wide_sum(record, index % WIDE_SUMS) if record >= 0 else 0
        squares += sums[index] * sums[index]
    for index in range(DIMENSIONS):
        field[index] = cython.cast(cython.short, FIELD_LENGTH * sums[index] / sqrt(squares or 1))


class FieldCounter:
    """Adds up what the domain score needs beside frequency: each term's cues, and the text's field.

    The field is the sum of the vectors of the text's nouns and adjectives, the rare ones counting
    most. It is held in the wide sums of a few records whose keys no term can have, so that it
    merges and travels as terms do.
    """

    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.topics = Topics()
        self.weights = Buffer()
        bit: cython.int
        for bit, points in enumerate(cue_points(DOMAIN_CUES)):
            step: cython.int = round(points * CONTEXT_STEPS)
            for cues in range(512):
                self.points[bit // 9][cues] += step * (cues >> bit % 9 & 1)

    def count(
        self, found: cython.pointer[cython.const[Candidate]], size: cython.int, counts: Counts
    ) -> cython.int:
        """Take a passage's candidates, once they have their numbers."""
        self.count_topics(counts)
        wide: cython.p_longlong = counts.wide_sums(0)
        self.find_references()
        for index in range(size):
            cues: cython.uint = cues_of(self.scanner, found + index)
            place: cython.Py_ssize_t = self.scanner.tokens[found[index].start].start
            in_list: cython.bint = self.list_start <= place < self.list_end
            whole: cython.bint = cues >> MentionCue.STANDS_WHOLE & 1
            sums = wide + cython.cast(cython.Py_ssize_t, found[index].number) * WIDE_SUMS
            sums[WHOLE] += whole
            sums[NAMES] += cues >> MentionCue.NAMED & ~cues >> MentionCue.CITED & 1
            sums[SOURCES] += in_list | cues >> MentionCue.IN_REFERENCE & 1
            sums[CONTEXT] += self.points[0][cues & 511] + self.points[1][cues >> 9]
            defines: cython.bint = cues >> MentionCue.ABBREVIATED & 1
            count_of(counts, found[index].number).marks |= LISTED * whole | DEFINED * defines

    def find_references(self) -> cython.int:
        """Note where a list of references starts and ends, if the passage has its heading."""
        row: cython.p_char = cython.cast(cython.p_char, self.scanner.row.data)
        self.list_end *= not self.scanner.opens_row
        for token in self.scanner.tokens[: self.scanner.count]:
            is_new: cython.bint = token.start >= self.list_end  # or a list is read many times
            if is_new and row[token.start] in b"RBCc" and row[token.start + 2] in b"fFbBtT":
                with cython.gil:
                    text = PyMemoryView_FromMemory(row, self.scanner.row.length, PyBUF_READ)
                    if found := REFERENCE_LIST.match(text, token.start):
                        self.list_start, self.list_end = found.span()

    def count_topics(self, counts: Counts) -> cython.int:
        if self.stamp != counts.stamp:
            for index in range(FIELD_RECORDS):
                self.records[index] = counts.terms.add(Text(KEYS + 2 * index, 2))
            self.stamp = counts.stamp
        if self.generation != self.scanner.spellings.generation:
            self.generation, self.weights.size = self.scanner.spellings.generation, 0
        self.weights.pad_to(self.scanner.spellings.table.count * cython.sizeof(FieldWeight))
        # Whole records are added, since the compiler does best with 32 numbers.
        total = cython.declare(cython.int[32])  # the longest passage cannot overflow it
        memset(total, 0, cython.sizeof(total))
        for token in self.scanner.tokens[: self.scanner.count]:
            if not WordClass.SINGULAR_NOUN <= token.tag <= WordClass.PLAIN_ADJECTIVE:
                continue
            weight = cython.cast(cython.pointer[FieldWeight], self.weights.data) + token.slot
            if not weight.topic:
                self.weigh(token.slot, weight)
            numbers = cython.cast(cython.p_schar, weight.topic)
            for index in range(32):
                total[index] += cython.cast(cython.short, weight.strength * numbers[index])
        wide: cython.p_longlong = counts.wide_sums(0)
        for index in range(FIELD_RECORDS):
            sums = wide + cython.cast(cython.Py_ssize_t, self.records[index]) * WIDE_SUMS
            for part in range(WIDE_SUMS):
                sums[part] += total[32 - DIMENSIONS + index * WIDE_SUMS + part]

    def weigh(self, slot: cython.int, weight: cython.pointer[FieldWeight]) -> cython.void:
        word: Text = self.scanner.spellings.form(slot, FOLDED | SINGULAR)
        weight.topic = self.topics.nearest(word)
        if not weight.topic:
            weight.topic = self.topics.topics  # any will do, with no strength
        elif weight.topic.generality < 0:
            steps: cython.int = self.scanner.spellings.dictionary.entry(word) >> ZIPF_SHIFT
            weight.strength = max(NO_WEIGHT - max(steps, FULL_WEIGHT), 0)
