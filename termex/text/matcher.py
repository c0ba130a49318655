# cython: boundscheck=False, cdivision=True, infer_types=True
# mypy: disable-error-code="name-defined, attr-defined, has-type"
"""Hold a list of terms, and find them among tokens at a cost that does not grow with the list."""

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.termex.languages.english.dictionary import ALSO_ACRONYM, LOWER_CASE
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.native.buffer import Buffer, Text
from cython.cimports.termex.native.hash_map import HashMap
from cython.cimports.termex.text.scanner import Scanner, Token, TokenMark, spelling_of
from cython.cimports.termex.text.spellings import FOLDED, KEY, SINGULAR, WRITTEN, Trait, spelling_at


def rolling_hash(text: Text) -> RollingHash:
    rolling: RollingHash = RollingHash(0, 1)
    for index in range(text.length):
        rolling = RollingHash(rolling.hash * BASE + text.data[index], rolling.power * BASE)
    return rolling


def spaced_bit(scanner: Scanner, index: cython.int, place: cython.Py_ssize_t) -> cython.ulonglong:
    """Mark a space beside a symbol, so that ".NET" is not found in "the end. Net income"."""
    token: cython.pointer[Token] = scanner.tokens + index
    spaced: cython.ulonglong = (token[-1].marks | token.marks) & TokenMark.NO_WORD != 0
    return (spaced & (token.marks & TokenMark.GLUED == 0)) << (place & 63)


class TermList:
    """A list of terms, under the keys that their variants share. Threads may share it.

    `sieve` is a Bloom filter of the keys and of their every start, so that a walk along the text
    stops at once where no entry can follow, whatever the length of the list.
    """

    def __init__(self, *, case_sensitive: bool, numbers: str) -> None:
        self.keys = HashMap(cython.sizeof(ListedKey))
        self.key, self.sieve = Buffer(), Buffer()
        self.case = WRITTEN if case_sensitive else FOLDED
        self.inner_number = SINGULAR * (numbers == "none")
        self.last_number = SINGULAR * (numbers != "all")

    def add(self, scanner: Scanner, entry: cython.int) -> cython.int:
        """Add the scanner's passage. Of two entries with the same key, the first stays."""
        tokens: cython.pointer[Token] = scanner.tokens
        count: cython.int = scanner.count
        conditions: cython.int = 0
        grammar: cython.bint = False
        if count > 1 and not scanner.ssis and scanner.row.data[tokens[count - 1].start] == ord("."):
            count -= (
                tokens[count - 1].marks & TokenMark.NO_WORD
            )  # the period of "Inc." comes and goes
        for token in tokens[:count]:
            spelling = spelling_at(scanner.spellings, token.slot)
            conditions |= Condition.TAKES_PIECES * (token.marks & TokenMark.NO_WORD)
            grammar |= spelling.kinds & WordKind.GRAMMAR != 0
        if count > 1 and tokens[1].marks & TokenMark.NO_WORD:
            first: cython.int = spelling_of(scanner, 0).kinds
            self.has_grammar_before_symbol |= first & WordKind.GRAMMAR != 0
        if count == 1 and not scanner.ssis and not spelling.traits & Trait.LOWER_LETTER:
            word: cython.uint = scanner.spellings.dictionary.entry(
                scanner.spellings.form(tokens[0].slot, KEY | FOLDED)
            )
            is_word: cython.bint = word & LOWER_CASE and spelling.traits & Trait.DOTTED
            conditions |= Condition.NEEDS_CAPITALS * (is_word or word & ALSO_ACRONYM != 0)
        if scanner.spellings.language is not None:  # Only lemmas are compared.
            return self.add_key(
                scanner, count, entry, conditions & Condition.TAKES_PIECES, SINGULAR
            )
        self.add_key(scanner, count, entry, conditions, self.last_number)
        if self.last_number != self.inner_number:  # United States has no singular
            self.add_key(scanner, count, entry, conditions, WRITTEN)
        if count > 1 and (grammar or self.inner_number) and not scanner.ssis:
            self.add_key(
                scanner, count, entry, conditions | Condition.NEEDS_HYPHEN, self.last_number
            )

    def add_key(
        self,
        scanner: Scanner,
        count: cython.int,
        entry: cython.int,
        conditions: cython.int,
        last_number: cython.int,
    ) -> cython.int:
        """With NEEDS_HYPHEN, add the key that the words would have as one hyphenated word."""
        as_one: cython.bint = conditions & Condition.NEEDS_HYPHEN
        spaced: cython.ulonglong = 0
        self.key.size = 0
        for index in range(count):
            if index and not as_one and has_space_before(scanner, index):
                self.key.append(b" ", 1)
            spaced |= spaced_bit(scanner, index, self.key.size) if index else 0
            number: cython.int = (
                last_number if index + 1 == count else self.inner_number * (not as_one)
            )
            form: cython.int = KEY | self.case | number
            word: Text = scanner.spellings.form(scanner.tokens[index].slot, form)
            self.key.append(word.data, word.length)
        place: cython.int = self.keys.add(Text(self.key.data, self.key.size))
        self.longest_key = max(self.longest_key, self.key.size)
        listed = listed_at(self, place)
        if not listed.entry or (listed.conditions & Condition.NEEDS_HYPHEN and not as_one):
            listed.entry, listed.conditions = entry + 1, conditions
        listed.spaced |= spaced

    def finish(self) -> cython.int:
        bits: cython.int = 8
        while 4 << bits < self.keys.keys.size and bits < 28:
            bits += 1
        self.sieve_shift = 64 - bits
        memset(self.sieve.extend(4 << bits), 0, 4 << bits)
        for number in range(self.keys.count):
            key: Text = self.keys.key(number)
            hash: cython.uint = 0
            for index in range(key.length):
                hash = hash * BASE + key.data[index]
                is_whole: cython.bint = index + 1 == key.length
                part: KeyPart = KeyPart.WHOLE_KEY if is_whole else KeyPart.START_OF_KEY
                sieve_word(self, hash)[0] |= sieve_bits(sieve_mix(hash, part))


class Matcher:
    """Finds the entries of a `TermList` in one thread's passages.

    `word_keys` has a `WordKey` for each form of each spelling. If case is ignored it holds only the
    folded forms, so FOLDED, which is the lowest bit of a form's number, is shifted away. `opens`
    says for each spelling whether an entry may start with it.
    """

    def __init__(self, terms: TermList, scanner: Scanner) -> None:
        self.terms = terms
        self.scanner = scanner
        self.word_keys, self.opens, self.starts, self.key = Buffer(), Buffer(), Buffer(), Buffer()
        self.forms = 2 if terms.case == FOLDED else 4
        self.key.extend(terms.longest_key + 1)
        self.generation = 0

    def catch_up(self) -> cython.int:
        """Look up the spellings that are new since the last passage."""
        if self.generation != self.scanner.spellings.generation:
            self.generation = self.scanner.spellings.generation
            self.word_keys.size = self.opens.size = 0
        for slot in range(self.opens.size, self.scanner.spellings.table.count):
            room: cython.p_uchar = self.word_keys.extend(self.forms * cython.sizeof(WordKey))
            opens: cython.bint = False
            for index in range(self.forms):
                form: cython.int = index << self.terms.case | self.terms.case
                key: Text = self.scanner.spellings.form(slot, KEY | form)
                word_key: WordKey = self.look_up(
                    key, spelling_at(self.scanner.spellings, slot).kinds
                )
                opens |= word_key.listed >= 0 or word_key.goes_on
                cython.cast(cython.pointer[WordKey], room)[index] = word_key
            self.opens.extend(1)[0] = opens

    def look_up(self, key: Text, kinds: cython.int) -> WordKey:
        word_key: WordKey = WordKey(rolling_hash(key), -1, False)
        start: cython.uint = word_key.rolling.hash
        if kinds & WordKind.GRAMMAR and not self.terms.has_grammar_before_symbol:
            start = start * BASE + ord(" ")  # so that "theory" does not start a walk at each "the"
        word_key.goes_on = may_have(self.terms, start, KeyPart.START_OF_KEY)
        if may_have(self.terms, word_key.rolling.hash, KeyPart.WHOLE_KEY):
            word_key.listed = self.terms.keys.find(key)
        return word_key

    def find_starts(self) -> cython.int:
        """List in `starts` the passage's tokens that an entry may start with. Return how many."""
        self.catch_up()
        self.starts.size = 0
        room: cython.p_uchar = self.starts.extend(self.scanner.count * cython.sizeof(cython.int))
        starts: cython.p_int = cython.cast(cython.p_int, room)
        total: cython.int = 0
        for index in range(self.scanner.count):
            starts[total] = index
            total += self.opens.data[self.scanner.tokens[index].slot]
        return total

    def longest(self, start: cython.int) -> ListMatch:
        """Return the longest entry that starts at a token. Call `find_starts` first."""
        found: ListMatch = ListMatch(-1, start)
        self.walk(TokenPath(start, start, 0, self.terms.case, 0), cython.address(found))
        token: cython.pointer[Token] = self.scanner.tokens + start
        if self.terms.case == WRITTEN and token.marks & TokenMark.OPENING:
            traits: cython.int = spelling_at(self.scanner.spellings, token.slot).traits
            if traits & (Trait.CAPITAL | Trait.LATER_CAPITAL) == Trait.CAPITAL:
                self.walk(TokenPath(start, start, 0, FOLDED, 0), cython.address(found))
        return found

    def walk(self, path: TokenPath, found: cython.pointer[ListMatch]) -> cython.void:
        """Keep any longer match. A singular entry matches both numbers, unless both are listed."""
        last: cython.int = min(self.scanner.count, path.start + LONGEST_ENTRY)
        while path.end < last:
            path = self.spaced(path)
            exact: TokenPath = self.extended(path, WRITTEN)
            singular: TokenPath = self.extended(path, SINGULAR)
            plural: cython.bint = singular.hash != exact.hash
            if exact.end > found.end:
                entry: cython.int = self.entry_of(exact)
                entry = self.entry_of(singular) if entry < 0 and plural else entry
                if entry >= 0:
                    found[0] = ListMatch(entry, exact.end)
            inner: cython.bint = plural and exact.end < last and self.goes_on(singular)
            if inner and spelling_of(self.scanner, exact.end).kinds & WordKind.PREPOSITION:
                self.walk(singular, found)  # conflicts of interest
            if not self.goes_on(exact):
                break
            path = exact

    def mark_exclusions(self) -> cython.int:
        """Set each token's `excluded` to the length of the shortest entry that starts there."""
        total: cython.int = self.find_starts()
        for start in cython.cast(cython.p_int, self.starts.data)[:total]:
            case: cython.int = self.terms.case | self.scanner.tokens[start].form & FOLDED
            path: TokenPath = TokenPath(start, start, 0, case, 0)
            while self.next_exclusion(cython.address(path)) >= 0:
                self.exclude(start, path.end)

    def next_exclusion(self, path: cython.pointer[TokenPath]) -> cython.int:
        """Extend a path to the next entry, with words in any number. Return that entry, or -1."""
        entry: cython.int = -1
        last: cython.int = min(self.scanner.count, path.start + LONGEST_ENTRY)
        while entry < 0 and path.end < last and (path.end == path.start or self.goes_on(path[0])):
            path[0] = self.extended(self.spaced(path[0]), SINGULAR)
            entry = self.entry_of(path[0])
        return entry

    def exclude(self, start: cython.int, end: cython.int) -> cython.void:
        """Mark an exclusion. One with a symbol, as "salt & pepper" has, excludes each word."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        marks: cython.int = 0
        for index in range(start, end):
            marks |= tokens[index].marks
        if marks & TokenMark.NO_WORD:
            for index in range(start, end):
                tokens[index].excluded = 1
        elif not tokens[start].excluded:
            tokens[start].excluded = end - start

    def goes_on(self, path: TokenPath) -> cython.bint:
        """May some key start with these tokens?"""
        if path.end - path.start == 1:
            return self.word_key(path.start, self.form_in(path, path.start)).goes_on
        return may_have(self.terms, path.hash, KeyPart.START_OF_KEY)

    def spaced(self, path: TokenPath) -> TokenPath:
        """Return the path with the space, if any, that comes before its next token."""
        space: cython.uint = path.end > path.start and has_space_before(self.scanner, path.end)
        path.hash += space * (path.hash * (BASE - 1) + ord(" "))
        return path

    def extended(self, path: TokenPath, number: cython.int) -> TokenPath:
        """Return the path with one more token, which `number` may make SINGULAR."""
        step: cython.int = path.end - path.start
        path.singulars |= cython.cast(cython.ulonglong, number == SINGULAR) << min(step, 63)
        word_key: cython.pointer[WordKey] = self.word_key(path.end, self.form_in(path, path.end))
        path.hash = path.hash * word_key.rolling.power + word_key.rolling.hash
        path.end += 1
        return path

    def form_in(self, path: TokenPath, index: cython.int) -> cython.int:
        case: cython.int = path.first_case if index == path.start else self.terms.case
        return case | SINGULAR * (path.singulars >> min(index - path.start, 63) & 1)

    def word_key(self, index: cython.int, form: cython.int) -> cython.pointer[WordKey]:
        first: cython.int = self.forms * self.scanner.tokens[index].slot
        return (
            cython.cast(cython.pointer[WordKey], self.word_keys.data)
            + first
            + (form >> self.terms.case)
        )

    def entry_of(self, path: TokenPath) -> cython.int:
        """Return the entry that these tokens are, or -1."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        spaced: cython.ulonglong = 0
        number: cython.int = -1
        if path.end - path.start == 1:
            number = self.word_key(path.start, self.form_in(path, path.start)).listed
        elif may_have(self.terms, path.hash, KeyPart.WHOLE_KEY):
            number = self.find_key(path, cython.address(spaced))
        if number < 0:
            return -1
        listed = listed_at(self.terms, number)
        marks: cython.int = tokens[path.start].marks | tokens[path.end - 1].marks
        if spaced & ~listed.spaced or (
            marks & TokenMark.PIECE and not listed.conditions & Condition.TAKES_PIECES
        ):
            return -1
        if listed.conditions & (Condition.NEEDS_HYPHEN | Condition.NEEDS_CAPITALS):
            traits: cython.int = 0
            for index in range(path.start, path.end):
                traits |= spelling_of(self.scanner, index).traits
            if listed.conditions & Condition.NEEDS_HYPHEN and not traits & Trait.HYPHENATED:
                return -1
            if (
                listed.conditions & Condition.NEEDS_CAPITALS
                and traits & (Trait.LOWER_LETTER | Trait.DOTTED) == Trait.LOWER_LETTER
            ):
                return -1
        return listed.entry - 1

    def find_key(self, path: TokenPath, spaced: cython.p_ulonglong) -> cython.int:
        """Return the number of these tokens' key, or -1, and mark the spaces beside symbols."""
        size: cython.Py_ssize_t = 0
        for index in range(path.start, path.end):
            if index > path.start:
                self.key.data[size] = ord(" ")
                size += has_space_before(self.scanner, index)
                spaced[0] |= spaced_bit(self.scanner, index, size)
            form: cython.int = KEY | self.form_in(path, index)
            word: Text = self.scanner.spellings.form(self.scanner.tokens[index].slot, form)
            if size + word.length > self.terms.longest_key:
                return -1
            memcpy(self.key.data + size, word.data, word.length)
            size += word.length
        return self.terms.keys.find(Text(self.key.data, size))
