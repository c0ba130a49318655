# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Give each token its class, and choose the form in which it enters a term."""

import cython
from cython.cimports.termex.languages.english.dictionary import (
    ADJECTIVE,
    ALSO_ACRONYM,
    CAPITALISED,
    FUNCTION_WORD,
    LOWER_CASE,
    NOUN,
    PLURAL_FORM,
    SINGULAR_NAME,
    VERB_FORM,
)
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.native.buffer import prefetch
from cython.cimports.termex.text.chunker import short_word
from cython.cimports.termex.text.neighbours import bar, bind_or_bar, join_neighbours
from cython.cimports.termex.text.scanner import (
    LONGEST_PASSAGE,
    OPENING_TOKENS,
    PassageRange,
    Token,
    TokenMark,
    Usage,
    Verdict,
    spelling_of,
    tagger_context,
)
from cython.cimports.termex.text.spellings import (
    FOLDED,
    SINGULAR,
    WRITTEN,
    Trait,
    WordClass,
    is_noun,
    is_proper,
    spelling_at,
)
from cython.cimports.termex.text.tagger import WordRole

# A row is English once this many more of its small words are English than not.
SURE_LEAD = cython.declare(cython.int, 5)

DER = cython.declare(cython.uint, 0x726564)  # as `short_word` gives them
DAS = cython.declare(cython.uint, 0x736164)
FIRST_WIDE = cython.declare(cython.uchar, 0xE3)  # Chinese and Japanese signs start so in UTF-8
LONGEST_NAME = cython.declare(cython.int, 6)

AHEAD = cython.declare(cython.int, 48)  # how far prefetching runs before the work


def opens_foreign_row(scanner: Scanner) -> cython.bint:
    """Is the row plainly in another language, to judge by its first few hundred words?

    Call this on a row's first passage. The scanner holds those that follow it too.
    """
    passages = cython.cast(cython.pointer[PassageRange], scanner.passages.data)
    total: cython.int = scanner.passages.size // cython.sizeof(PassageRange)
    tokens = cython.cast(cython.pointer[Token], scanner.memory.data)
    left: cython.int = OPENING_TOKENS
    words: cython.int = 0
    english: cython.int = 0  # small words, such as "the"
    foreign: cython.int = 0  # and such as "der"
    unknown: cython.int = 0  # other words that English lacks, but for names
    other_script: cython.int = 0
    for passage in passages[scanner.taken - 1 : total]:
        if passage.row != scanner.row_index or left <= 0:
            break
        for token in tokens[passage.first : passage.first + min(passage.count, left)]:
            spelling = spelling_at(scanner.spellings, token.slot)
            if (
                token.marks & (TokenMark.NO_WORD | TokenMark.PIECE)
                or spelling.traits & Trait.NUMERAL
                or spelling.kinds & WordKind.PLACEHOLDER
            ):
                continue
            words += 1
            if spelling.traits & Trait.OTHER_SCRIPT:
                other_script += 1 + (token.end - token.start) // 15  # some scripts have no spaces
            elif spelling.kinds & WordKind.FOREIGN:
                foreign += not spelling.traits & Trait.LATER_CAPITAL
            elif spelling.kinds & WordKind.GRAMMAR:
                english += token.end - token.start > 2  # other languages have "a", "in" and "no"
                if english >= foreign + other_script + SURE_LEAD:
                    return False
            else:
                unknown += not spelling.entry & LOWER_CASE and not spelling.traits & Trait.CAPITAL
        left -= passage.count
    if other_script:
        return other_script > max(3 * english, 1) and 2 * other_script > words
    return (
        foreign + unknown >= 3
        and foreign > 2 * english
        and 5 * (foreign + unknown) >= 2 * words
        and (foreign >= 2 or unknown >= 3)
        and (unknown > 0 or foreign >= 4)
    )


def is_common_word_with_capital(spelling: cython.pointer[cython.const[Spelling]]) -> cython.bint:
    capitals: cython.int = spelling.traits & (Trait.CAPITAL | Trait.LATER_CAPITAL)
    listed: cython.bint = spelling.entry & LOWER_CASE or spelling.traits & Trait.USERS_OWN
    return capitals == Trait.CAPITAL and listed


class Capitals:
    """Tells the capitals of names from those of a sentence's start, a heading or shouting.

    Set `casing_end` to 0 for each passage, and then give it the capitalised words in order.
    """

    def __init__(self, scanner: Scanner, case_sensitive: bool) -> None:
        self.scanner = scanner
        self.case_sensitive = case_sensitive

    def lower_opening(self, index: cython.int) -> cython.void:
        """The specification's rule: lower a capital that is due to a word's place alone."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        if token.marks & TokenMark.OPENING and not is_proper(token.tag):
            # In a title such as "Printer Error", the capital is not due to its place.
            in_title: cython.bint = (
                not self.case_sensitive
                and self.has_capital(index + 1)
                and is_common_word_with_capital(spelling_of(self.scanner, index + 1))
            )
            token.form |= FOLDED * (is_common_word_with_capital(spelling) and not in_title)

    def continue_name(self, index: cython.int) -> cython.void:
        """Join a capitalised word to the name before it, in prose: Google Pay, Xbox One."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        is_number: cython.bint = token.barred & WordRole.CLASS_BITS == WordClass.NUMBER
        if not index or token.marks & TokenMark.OPENING or spelling.kinds & WordKind.GRAMMAR:
            return
        if token.barred and not is_number:
            return
        index -= 1 + (index > 1 and token[-1].tag == WordClass.NUMBER)  # iPhone 8 Plus
        name: Token = self.scanner.tokens[index]
        inflected: cython.bint = spelling.entry & (VERB_FORM | PLURAL_FORM)  # Date Opened
        if (
            (is_proper(name.tag) or (is_noun(name.tag) and not inflected))
            and spelling_of(self.scanner, index).traits & (Trait.CAPITAL | Trait.LATER_CAPITAL)
            and is_common_word_with_capital(spelling)
            and not spelling.traits & Trait.USERS_OWN
            and self.casing_at(index) == Casing.PROSE
        ):
            token.usage |= Usage.NOT_ALONE * (not token.role & WordRole.VERB)
            token.tag, token.role, token.barred = WordClass.PROPER_NOUN, WordRole.JOINS, 0

    def choose_form(self, index: cython.int) -> cython.void:
        """The default rules: choose the form to show, and say how far to trust it."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        casing: Casing = Casing.PROSE if self.case_sensitive else self.casing_at(index)
        listed: cython.int = spelling.entry & (LOWER_CASE | CAPITALISED)
        proper: cython.bint = is_proper(token.tag)
        if casing == Casing.SHOUTING or self.is_shouted(index):
            token.usage |= Usage.UNSURE_CAPITAL
            doubtful: cython.bint = listed & CAPITALISED or token.end - token.start <= 3
            token.form |= FOLDED * (listed & LOWER_CASE != 0 and not (proper and doubtful))
            return
        if casing == Casing.HEADING:  # its words are lowered together, unless they end as a name
            proper = self.ends_as_name(index) or (proper and listed != LOWER_CASE)
        opens: cython.bint = token.marks & TokenMark.OPENING and (
            self.case_sensitive or not self.has_capital(index + 1)
        )
        if (opens or casing == Casing.HEADING) and not spelling.traits & Trait.LATER_CAPITAL:
            token.usage |= Usage.UNSURE_CAPITAL * (listed != CAPITALISED)
            common: cython.bint = is_common_word_with_capital(spelling) or (
                not listed and spelling.traits & Trait.HYPHENATED
            )
            token.form |= FOLDED * (common and not proper)
        if not token.form & FOLDED:
            self.keep_plural(index, casing)

    def keep_plural(self, index: cython.int, casing: Casing) -> cython.void:
        """Show a name in its plural, as Google Maps is, and count it with its singular."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        proper: cython.bint = is_proper(token.tag)
        if spelling.traits & Trait.GUESSED_PLURAL:
            # Chromebooks is a plural only if Chromebook is there too, and Kubernetes is none.
            acronym: cython.bint = self.scanner.row.data[token.end - 1] != ord("s")
            if not acronym and (proper or spelling.entry or not token.marks & TokenMark.OPENING):
                token.form &= ~SINGULAR
                token.usage |= Usage.KEEPS_PLURAL | Usage.UNSURE_FORM
        elif token.form & SINGULAR and not spelling.traits & Trait.LATER_CAPITAL:
            in_name: cython.bint = self.has_capital(index - 1)
            before: cython.pointer[Token] = token - (index > 0)
            counted: cython.bint = before.barred & WordRole.CLASS_BITS == WordClass.NUMBER
            alone: cython.bint = proper and not token.marks & TokenMark.OPENING and not counted
            if spelling.entry & LOWER_CASE and (in_name or alone):
                token.form &= ~SINGULAR
                token.usage |= Usage.KEEPS_PLURAL | Usage.UNSURE_FORM * (casing != Casing.PROSE)

    def ends_as_name(self, index: cython.int) -> cython.bint:
        tokens: cython.pointer[Token] = self.scanner.tokens
        last: cython.int = min(index + LONGEST_NAME, self.scanner.count - 1)
        while index < last and tokens[index + 1].tag and tokens[index + 1].role & WordRole.JOINS:
            index += 1
        return is_proper(tokens[index].tag)

    def is_shouted(self, index: cython.int) -> cython.bint:
        """Are there two common words in capitals here, one of them too long for an acronym?"""
        tokens: cython.pointer[Token] = self.scanner.tokens
        if self.case_sensitive or spelling_of(self.scanner, index).traits & Trait.LOWER_LETTER:
            return False
        words: cython.int = 0
        longest: cython.Py_ssize_t = 0
        for token in tokens[max(index - 1, 0) : min(index + 2, self.scanner.count)]:
            spelling = spelling_at(self.scanner.spellings, token.slot)
            letters: cython.int = spelling.traits & (Trait.LOWER_LETTER | Trait.LATER_CAPITAL)
            if spelling.entry & LOWER_CASE and letters == Trait.LATER_CAPITAL:
                words += 1
                longest = max(longest, token.end - token.start)
        return words > 1 and longest > 4

    def has_capital(self, index: cython.int) -> cython.bint:
        """Is there a capitalised word here that may be in a term?"""
        if not 0 <= index < self.scanner.count or self.scanner.tokens[index].tag == WordClass.OTHER:
            return False
        return spelling_of(self.scanner, index).traits & Trait.CAPITAL != 0

    def casing_at(self, index: cython.int) -> Casing:
        """Return whether the sentence around a word is prose, a heading or shouting."""
        if index < self.casing_end:
            return self.casing
        tokens: cython.pointer[Token] = self.scanner.tokens
        start: cython.int = index
        while start > self.casing_end and not tokens[start].marks & TokenMark.OPENING:
            start -= 1
        traits: cython.int = 0
        longest: cython.Py_ssize_t = 0
        # What was passed on the way back is the rest of a sentence that proved to be prose.
        prose: cython.bint = start > 0 and not tokens[start].marks & TokenMark.OPENING
        end: cython.int = start
        while (
            not prose
            and end < self.scanner.count
            and (end == start or not tokens[end].marks & TokenMark.OPENING)
        ):
            if not tokens[end].marks & (TokenMark.NO_WORD | TokenMark.PIECE):
                spelling = spelling_of(self.scanner, end)
                traits |= spelling.traits * (not spelling.traits & Trait.DIGIT_FIRST)
                longest = max(longest, tokens[end].end - tokens[end].start)
                small: cython.bint = (
                    spelling.traits
                    & (Trait.CAPITAL | Trait.LATER_CAPITAL | Trait.NUMERAL | Trait.LOWER_LETTER)
                    == Trait.LOWER_LETTER
                )
                prose = small and not spelling.kinds & WordKind.SMALL_IN_HEADING
            end += 1
        self.casing_end = max(end, index + 1)
        shouted: cython.bint = not traits & Trait.LOWER_LETTER and longest > 3
        self.casing = Casing.PROSE if prose else Casing.SHOUTING if shouted else Casing.HEADING
        return self.casing


def overrule(
    tag: cython.int, spelling: cython.pointer[Spelling], capital_is_proper: cython.bint
) -> cython.int:
    """Return a word's class after the rules that go before the tagger's opinion."""
    if spelling.fixed_class != WordClass.ANY_CLASS:
        return spelling.fixed_class
    if spelling.entry & FUNCTION_WORD:
        acronym: cython.bint = (
            spelling.entry & ALSO_ACRONYM and not spelling.traits & Trait.LOWER_LETTER
        )
        return tag if acronym or tag == WordClass.NUMBER else WordClass.OTHER
    if capital_is_proper and spelling.traits & Trait.CAPITAL:
        plural: cython.bint = tag == WordClass.PLURAL_NOUN or tag == WordClass.PLURAL_PROPER_NOUN
        return WordClass.PLURAL_PROPER_NOUN if plural else WordClass.PROPER_NOUN
    return tag


def is_stemmed(tag: cython.int, spelling: cython.pointer[Spelling]) -> cython.bint:
    """Is the word made singular? A name is only if the dictionary has it as a plain plural."""
    guessed: cython.bint = (spelling.traits & Trait.GUESSED_PLURAL != 0) & (
        tag == WordClass.PLURAL_NOUN
    )
    named: cython.bint = (spelling.entry & SINGULAR_NAME != 0) & (
        spelling.traits & Trait.CAPITAL != 0
    )
    known: cython.bint = (spelling.traits & Trait.KNOWN_PLURAL != 0) & is_noun(tag)
    return guessed | (known & (not (named & (tag == WordClass.PROPER_NOUN))))


def has_rules(
    tag: cython.int, spelling: cython.pointer[Spelling], is_short: cython.bint
) -> cython.bint:
    """Could a rule of neighbours.py apply to this word? For most words none can."""
    traits: cython.int = spelling.traits & (Trait.DIGIT_FIRST | Trait.DOTTED | Trait.LONE_LETTER)
    as_name: cython.bint = (tag == WordClass.PROPER_NOUN) & (spelling.entry & ADJECTIVE != 0)
    unlisted: cython.bint = is_short & is_noun(tag) & (spelling.entry & (NOUN | PLURAL_FORM) == 0)
    by_class: cython.bint = (tag == WordClass.NUMBER) | (tag == WordClass.OTHER)
    return (spelling.kinds | traits != 0) | by_class | as_name | unlisted


class Analyzer:
    """Tags a passage's `scanner.tokens`, and applies the rules. It belongs to one thread."""

    def __init__(self, tokenizer: Tokenizer, case_sensitive: bool = False) -> None:
        self.tokenizer = tokenizer
        self.scanner = tokenizer.scanner
        self.spellings = self.scanner.spellings
        self.case_sensitive = case_sensitive
        language = self.spellings.language
        self.capital_nouns = language is not None and language.grammar.capital_nouns
        self.has_case = language is None or language.grammar.has_spaces
        self.tagger = Tagger(self.spellings)
        self.near = Surroundings(self.scanner)
        self.capitals = Capitals(self.scanner, case_sensitive)
        self.context, self.tags = Buffer(), Buffer()
        self.context.extend(2 * LONGEST_PASSAGE * cython.sizeof(cython.int))
        self.tags.extend(LONGEST_PASSAGE)
        self.foreign_rows = 0

    def next_passage(self) -> cython.int:
        """Return the number of tokens, which is 0 when the scanner's rows have no more."""
        if not self.scanner.next_passage():
            if not self.tokenizer.read_ahead():
                return 0
            while self.spellings.language is None and self.scanner.next_passage():
                self.tag()
            self.scanner.taken = 0
            self.scanner.next_passage()
        if self.spellings.language is not None:
            return self.normalize_other()
        if self.scanner.opens_row:
            self.is_foreign = not self.scanner.ssis and opens_foreign_row(self.scanner)
            self.foreign_rows += self.is_foreign
        if self.is_foreign:
            self.bar_passage()
        else:
            self.normalize()
        return self.scanner.count

    def tag(self) -> cython.int:
        self.tagger.catch_up()
        tokens: cython.pointer[Token] = self.scanner.tokens
        count: cython.int = self.scanner.count
        slots: cython.p_int = cython.cast(cython.p_int, self.context.data)
        tags: cython.p_uchar = self.tags.data
        self.tagger.tag(slots, tagger_context(tokens, count, slots), tags)
        has_classes: cython.bint = self.scanner.outside is not None  # from a spaCy pipeline
        for index in range(count):
            own: cython.int = tags[0] & WordRole.CLASS_BITS
            tokens[index].role = tags[0] & ~WordRole.CLASS_BITS
            if not has_classes or tokens[index].tag == WordClass.ANY_CLASS:
                tokens[index].tag = own
            elif not (own and tokens[index].tag) and own != tokens[index].tag:
                tokens[index].role = WordRole.JOINS * (not own)
            tags += not tokens[index].marks & TokenMark.HIDDEN

    def normalize_other(self) -> cython.int:
        """Settle the words of another language, of which only the user's dictionary knows more."""
        inflected: cython.bint = False  # the phrase so far
        for index in range(self.scanner.count):
            token: cython.pointer[Token] = self.scanner.tokens + index
            spelling: cython.pointer[Spelling] = spelling_of(self.scanner, index)
            token.tag, token.form = overrule(token.tag, spelling, False), SINGULAR
            if token.marks & (TokenMark.NO_WORD | TokenMark.PIECE) or token.tag == WordClass.NUMBER:
                token.tag, token.role = WordClass.OTHER, 0
            joins: cython.bint = token.role & WordRole.JOINS != 0
            inflected &= joins
            if is_noun(token.tag) and not (joins and token[-1].tag == WordClass.OTHER):
                inflected |= spelling.traits & Trait.RESPELLED != 0
            elif self.capital_nouns and token.tag:  # "Neues Konto" can stand alone, "neue" cannot.
                inflected |= self.scanner.row.data[token.end - 1] in b"mn"
                inflected |= short_word(self.scanner, index - 1) | 32 in (DER, DAS)
            # One letter is no term, nor is one sign that ends a word, such as 化.
            is_suffix: cython.bint = joins and self.scanner.row.data[token.start] >= FIRST_WIDE
            is_short: cython.bint = token.end - token.start <= 1 + 2 * is_suffix
            token.usage = Usage.UNSURE_FORM * inflected | Usage.NOT_ALONE * is_short
            is_own: cython.bint = is_proper(token.tag) or (
                self.capital_nouns and is_noun(token.tag)
            )
            if token.marks & TokenMark.OPENING and not spelling.traits & Trait.LATER_CAPITAL:
                token.usage |= Usage.UNSURE_CAPITAL
                token.form |= FOLDED * (self.has_case and not is_own)
            elif self.capital_nouns and is_own and not spelling.traits & Trait.CAPITAL:
                token.usage |= Usage.UNSURE_CAPITAL  # typed in haste
        return self.scanner.count

    def select_words(self, chosen: cython.p_int) -> cython.int:
        """List the tokens that may enter a term, with no branch to mispredict. Return how many."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        spellings: cython.pointer[Spelling] = spelling_at(self.spellings, 0)
        any_word: cython.int = self.case_sensitive
        last: cython.int = self.scanner.tokens_end - tokens - 1  # the next passages follow this one
        total: cython.Py_ssize_t = 0
        for index in range(self.scanner.count):
            token: cython.pointer[Token] = tokens + index
            spelling: cython.pointer[Spelling] = spellings + token.slot
            prefetch(spellings + tokens[min(index + AHEAD, last)].slot)
            is_word: cython.bint = token.marks & (TokenMark.NO_WORD | TokenMark.PIECE) == 0
            reasons: cython.int = token.tag | spelling.fixed_class ^ WordClass.ANY_CLASS | any_word
            reasons |= spelling.kinds & (WordKind.TAKES_PARTICLE | WordKind.SET_NOUN)
            reasons |= spelling.traits & (Trait.DOTTED | Trait.CAPITAL)
            reasons |= spelling.entry & (NOUN | VERB_FORM | PLURAL_FORM) == NOUN | VERB_FORM
            token.tag *= is_word
            chosen[total] = index
            total += is_word & (reasons != 0)
        return total

    def normalize(self) -> cython.int:
        """Settle each word's class and number. Then apply the rules that few words come under."""
        chosen: cython.p_int = cython.cast(cython.p_int, self.context.data)
        total: cython.int = self.select_words(chosen)
        tokens: cython.pointer[Token] = self.scanner.tokens
        spellings: cython.pointer[Spelling] = spelling_at(self.spellings, 0)
        ssis: cython.bint = self.scanner.ssis
        ruled: cython.p_int = chosen + total
        names: cython.p_int = chosen  # each is written over a word that has been read
        rulings: cython.int = 0
        named: cython.int = 0
        for index in chosen[:total]:
            token: cython.pointer[Token] = tokens + index
            spelling: Spelling = spellings[token.slot]
            inside: cython.bint = not token.marks & TokenMark.OPENING
            tag: cython.int = overrule(
                token.tag, cython.address(spelling), self.case_sensitive & inside
            )
            # The tagger has no opinion on a phrase that it did not see.
            token.role |= WordRole.JOINS * (ssis | (token.tag == WordClass.OTHER))
            token.tag = tag
            token.form = SINGULAR * is_stemmed(tag, cython.address(spelling))
            is_short: cython.bint = token.end - token.start <= 3
            ruled[rulings] = names[named] = index
            rulings += has_rules(tag, cython.address(spelling), is_short) & (not ssis)
            named += (spelling.traits & Trait.CAPITAL != 0) | (is_proper(tag) & (token.form != 0))
        for index in ruled[:rulings]:
            bind_or_bar(self.near, index)
            self.bar_mask_or_time(index)
        for index in ruled[:rulings]:
            if tokens[index].tag != WordClass.OTHER:
                join_neighbours(self.near, index)
        self.capitals.casing_end = 0
        for index in names[:named]:
            if tokens[index].tag == WordClass.OTHER and not ssis:
                self.capitals.continue_name(index)
        self.capitals.casing_end = 0
        for index in names[:named]:
            if tokens[index].tag != WordClass.OTHER:
                self.choose_name_form(index)

    def bar_mask_or_time(self, index: cython.int) -> cython.int:
        """Make no word of XXXX, and bar the words of "2:30 p.m. (Eastern Time)"."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        word: cython.pointer[Spelling] = spelling_of(self.scanner, index)
        if word.kinds & WordKind.PLACEHOLDER and word.fixed_class == WordClass.OTHER:
            token.tag, token.role, token.marks = WordClass.OTHER, 0, token.marks | TokenMark.PIECE
        if not word.kinds & WordKind.SET_NOUN or token.tag == WordClass.OTHER:
            return 0
        kinds: cython.uint = self.near.kinds_together(index, index)
        if not index or not kinds & (WordKind.CLOCK | WordKind.ZONE):
            return 0
        index -= 1 + (index > 1 and self.near.reads(index - 1, b"("))
        before: cython.pointer[Token] = self.scanner.tokens + index
        times: cython.uint = WordKind.CLOCK | WordKind.ZONE * (before.barred != 0)
        timed: cython.bint = self.near.kinds_together(index, index) & times
        if spelling_of(self.scanner, index).kinds & WordKind.COUNT:  # 10:30 or 5pm, but not 2,000
            end: cython.p_const_uchar = self.scanner.row.data + before.end
            timed = end[-1] in b"mM" or (before.end - before.start > 3 and end[-3] == ord(":"))
        if kinds & WordKind.CLOCK:
            timed |= WordClass.NUMBER in (before.tag, before.barred & WordRole.CLASS_BITS)
            timed |= before.marks & TokenMark.PIECE or word.traits & Trait.DOTTED
        if timed:
            bar(token, Verdict.DATE_OR_AMOUNT)

    def choose_name_form(self, index: cython.int) -> cython.int:
        """Choose the form of a word that may be a name. United States has no singular."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        if (
            token.form
            and is_proper(token.tag)
            and self.near.compound_entry(index, ord(" ")) & SINGULAR_NAME
        ):
            token.form = WRITTEN
        if spelling_at(self.spellings, token.slot).traits & Trait.CAPITAL:
            if self.scanner.ssis:
                self.capitals.lower_opening(index)
            else:
                self.capitals.choose_form(index)

    def bar_passage(self) -> cython.void:
        for index in range(self.scanner.count):
            token: cython.pointer[Token] = self.scanner.tokens + index
            token.tag = token.role = 0
            token.barred = (Verdict.OTHER_LANGUAGE << 4) * (index == 0)
