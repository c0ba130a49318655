# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""List the words of some rows that can bear on a theme: all but the small words of grammar."""

import cython
from cython.cimports.termex.languages.english.dictionary import (
    ALSO_ACRONYM,
    FUNCTION_WORD,
    GENERIC,
    ZIPF_SHIFT,
    ZIPF_STEPS,
)
from cython.cimports.termex.languages.english.word_kinds import WordKind, kinds_of
from cython.cimports.termex.native.buffer import decode, grow
from cython.cimports.termex.native.hash_map import HashMap, hash_text, table_of
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.themes.word_reader import WordFlag
from cython.cimports.termex.text.scanner import Token, TokenMark, Usage, spelling_of
from cython.cimports.termex.text.spellings import FOLDED, KEY, SINGULAR, Trait, WordClass, is_noun
from cython.cimports.termex.text.tagger import WordRole

from termex.languages.english import word_lists as lists

_small: dict[str, int] = {}  # a word that is in two lists gets the later kind
for _kind, _words in (
    (SmallWord.SMALL, f"{lists.GRAMMAR_WORDS} {lists.FORMS_OF_BE} {lists.AUXILIARIES}"),
    (SmallWord.SMALL, "' \" / # @ * $ %"),
    (SmallWord.CLAUSE_END, f"{lists.SUBORDINATORS} but although though however"),
    (SmallWord.SMALL, "so as"),
    (SmallWord.CONJUNCTION, "and &"),
    (SmallWord.NEGATION, f"{lists.NEGATIONS} {lists.NEGATED_AUXILIARIES} 't"),
):
    _small.update(dict.fromkeys(_words.split(), _kind))
SMALL_WORDS = cython.declare(HashMap, table_of(_small))
GENERAL_WORDS = cython.declare(HashMap, table_of(dict.fromkeys(lists.OF_ANY_SUBJECT.split(), 1)))
WIDEST_GAP = cython.declare(cython.int, 4)  # small words and marks inside a phrase


class WordReader:
    """Follows a pipeline, and belongs to one thread at a time."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline, self.scanner = pipeline, pipeline.scanner
        self.topics, self.language = Topics(), self.scanner.spellings.language
        self.scanner.spellings.for_themes = True
        self.known, self.found, self.joined = Buffer(), Buffer(), Buffer()

    def read(self, batch: Batch, are_terms: bool) -> bytes:
        """Return a `RowWord` for each word, in order. A term is never taken for a foreign row."""
        self.found.size, self.reads_terms = 0, are_terms
        batch.feed(self.scanner)
        with cython.nogil:
            while not self.pipeline.cancelled and self.pipeline.analyzer.next_passage():
                if self.reads_terms or not self.pipeline.analyzer.is_foreign:
                    self.read_passage()
        return self.found.data[: self.found.size] if self.found.size else b""

    def read_passage(self) -> cython.int:
        """A negation reaches to the next word of its clause that is no adverb."""
        if self.generation != self.scanner.spellings.generation:
            self.generation, self.known.size = self.scanner.spellings.generation, 0
        self.known.pad_to(self.scanner.spellings.table.count * cython.sizeof(RowWord))
        flags: cython.int = WordFlag.OPENS_CLAUSE
        denial: cython.int = -1
        previous: cython.int = -1
        index: cython.int = -1
        while (index := index + 1) < self.scanner.count:
            token: Token = self.scanner.tokens[index]
            word: RowWord = self.word_at(index)[0]
            if self.language is not None and self.take_other(index, previous, cython.address(word)):
                continue
            spelling = spelling_of(self.scanner, index)
            is_acronym: cython.bint = spelling.entry & ALSO_ACRONYM and (
                token.tag or (self.reads_terms and not spelling.traits & Trait.LOWER_LETTER)
            )
            is_small: cython.bint = word.small != SmallWord.NOT_SMALL and not is_acronym
            if is_small or token.marks & (TokenMark.NO_WORD | TokenMark.PIECE):
                if word.small == SmallWord.NEGATION:
                    denial = self.denial_start(index, index - 1 > previous)
                elif word.small == SmallWord.CONJUNCTION:
                    denial = -1
                elif word.small == SmallWord.CLAUSE_END or (
                    not is_small and token.marks & TokenMark.NO_WORD
                ):
                    flags, denial = WordFlag.OPENS_CLAUSE, -1
                continue
            word.row, word.tag = self.scanner.row_index, token.tag | token.role
            word.start = self.scanner.offset(token.start, False)
            flags |= WordFlag.OPENS_CLAUSE * (index - previous - 1 > WIDEST_GAP)
            if self.takes_particle(index, cython.address(word)):
                index += 1
            word.end = self.scanner.offset(self.scanner.tokens[index].end, True)
            is_vague: cython.bint = token.tag == WordClass.NUMBER or not (
                token.tag or token.role & WordRole.VERB
            )
            is_vague |= token.usage & Usage.NOT_ALONE and spelling.kinds & WordKind.PLACEHOLDER
            word.flags |= flags | WordFlag.VAGUE * (is_vague and not word.flags & WordFlag.GENERAL)
            word.flags |= WordFlag.OPENS_CLAUSE * (token.marks & TokenMark.OPENING != 0)
            if denial >= 0:
                word.flags, word.denial = word.flags | WordFlag.NEGATED, denial
                denial = (
                    denial
                    if token.role & (WordRole.ADVERB | WordRole.VERB) == WordRole.ADVERB
                    else -1
                )
            cython.cast(cython.pointer[RowWord], grow(self.found, cython.sizeof(RowWord)))[0] = word
            flags, previous = 0, index

    def take_other(
        self, index: cython.int, previous: cython.int, word: cython.pointer[RowWord]
    ) -> cython.bint:
        """Class a word of another language by its tag. Say if it denies the verb before it."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        if not is_noun(token.tag):
            word.stem = hash_text(self.scanner.spellings.form(token.slot, KEY | FOLDED))
        if token.role & WordRole.ADVERB:  # Its tone is unknown, and could be either.
            word.flags |= WordFlag.PRAISE | WordFlag.BLAME
        if token.role & WordRole.NEGATION:
            word.small = SmallWord.NEGATION
        elif not token.marks & TokenMark.NO_WORD:
            is_word: cython.bint = token.tag or token.role & (WordRole.VERB | WordRole.ADVERB)
            word.small = SmallWord.NOT_SMALL if is_word else SmallWord.SMALL
        if word.small != SmallWord.NEGATION or previous < 0:
            return False
        for between in self.scanner.tokens[previous : min(index + 2, self.scanner.count)]:
            if between.tag or (between.marks & TokenMark.NO_WORD and between.start < token.start):
                return False
        verb = cython.cast(cython.pointer[RowWord], self.found.data + self.found.size) - 1
        if not verb.flags & WordFlag.NEGATED:
            verb.flags, verb.denial = verb.flags | WordFlag.NEGATED, verb.start
        verb.end = self.scanner.offset(token.end, True)
        return True

    def denial_start(self, index: cython.int, follows_small: cython.bint) -> cython.int:
        """Return where a negation starts, with the auxiliary of "does not" or "doesn't"."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        if follows_small and not (token - 1).marks & TokenMark.NO_WORD:
            token -= (token - 1).role & WordRole.VERB | (token - 1).marks & TokenMark.PIECE != 0
        return self.scanner.offset(token.start, False)

    def word_at(self, index: cython.int) -> cython.pointer[RowWord]:
        """Return what is true of a token's spelling anywhere."""
        slot: cython.int = self.scanner.tokens[index].slot
        word = cython.cast(cython.pointer[RowWord], self.known.data) + slot
        if word.small == SmallWord.UNSEEN:
            spelling = spelling_of(self.scanner, index)
            word.small = SMALL_WORDS.value(self.scanner.spellings.form(slot, FOLDED)) or (
                SmallWord.SMALL if spelling.entry & FUNCTION_WORD else SmallWord.NOT_SMALL
            )
            self.look_up(self.singular(slot), self.stem_of(slot), word)
            word.small = SmallWord.NOT_SMALL if word.flags & WordFlag.GENERAL else word.small
        return word

    def takes_particle(self, index: cython.int, word: cython.pointer[RowWord]) -> cython.bint:
        """Make one word of "topped up", as of "top-up", if the next token is such a particle."""
        if index + 1 == self.scanner.count:
            return False
        if not spelling_of(self.scanner, index + 1).kinds & WordKind.PARTICLE:
            return False
        self.joined.size = 0
        for token in self.scanner.tokens[index : index + 2]:
            part: Text = self.stem_of(token.slot)
            self.joined.append(part.data, part.length)
        whole: Text = Text(self.joined.data, self.joined.size)
        if not kinds_of(whole) & WordKind.PHRASAL_NOUN:
            return False
        self.look_up(whole, whole, word)
        return True

    def singular(self, slot: cython.int) -> Text:
        return self.scanner.spellings.form(slot, KEY | FOLDED | SINGULAR)

    def stem_of(self, slot: cython.int) -> Text:
        infinitive: Text = self.scanner.spellings.dictionary.infinitive(self.singular(slot))
        return self.scanner.spellings.dictionary.american(infinitive)

    def look_up(self, folded: Text, stem: Text, word: cython.pointer[RowWord]) -> cython.int:
        if self.language is not None:
            word.stem, word.topic = hash_text(folded), -1
            with cython.gil:
                word.commonness = int(self.language.commonness(decode(folded)) * ZIPF_STEPS)
            return 0
        topic = self.topics.nearest(folded)
        word.stem, word.topic = hash_text(stem), topic - self.topics.topics if topic else -1
        entry: cython.uint = self.scanner.spellings.dictionary.entry(stem)
        word.commonness = entry >> ZIPF_SHIFT
        kinds: cython.uint = kinds_of(folded)
        vague: cython.uint = WordKind.NEVER_A_TERM | WordKind.MONTH | WordKind.WEEKDAY
        bland: cython.uint = WordKind.UNIT | WordKind.FRAGMENT
        word.flags = WordFlag.VAGUE * (kinds & vague != 0 or stem.length == 1)
        word.flags |= WordFlag.GENERAL * GENERAL_WORDS.value(stem)
        word.flags |= WordFlag.BLAND * (kinds & bland != 0 or entry & GENERIC != 0)
        entry = self.scanner.spellings.dictionary.tones(folded)
        word.flags |= WordFlag.PRAISE * (entry & 3)  # the ToneBits of praise and blame
