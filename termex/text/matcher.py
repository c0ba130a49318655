# cython: boundscheck=False, cdivision=True, infer_types=True
"""Hold a list of terms, and find them among tokens at a cost that does not grow with the list."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.termex.languages.english.dictionary import ALSO_ACRONYM, LOWER_CASE
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.native.hash_map import hash_text
from cython.cimports.termex.text.scanner import TokenMark, spelling_of
from cython.cimports.termex.text.spellings import FOLDED, KEY, SINGULAR, WRITTEN, Trait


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
            conditions, self.inner_number = conditions & Condition.TAKES_PIECES, WRITTEN
            if not spelling.traits & Trait.CAPITAL:  # It may be a German adjective.
                self.add_key(scanner, count, entry, conditions, WRITTEN)
            return self.add_key(scanner, count, entry, conditions, SINGULAR)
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
        self.sieve.pad_to(4 << bits)
        for number in range(self.keys.count):
            key: Text = self.keys.key(number)
            for length in range(1, key.length + 1):
                self.may_have(Text(key.data, length), True)

    def may_have(self, start: Text, add: cython.bint) -> cython.bint:
        """Does the sieve let these bytes be a key, or the start of one? With `add`, it will."""
        hash: cython.ulonglong = hash_text(start)
        one: cython.uint = 1  # A signed 1 cannot be moved to the top bit.
        bits = one << (hash >> 30 & 31) | one << (hash >> 25 & 31) | one << (hash >> 20 & 31)
        word = cython.cast(cython.p_uint, self.sieve.data) + (hash >> self.sieve_shift)
        if add:
            word[0] |= bits
        return word[0] & bits == bits


class Matcher:
    """Finds the entries of a `TermList` in one thread's passages.

    `opens` says for each spelling whether an entry may start with it.
    """

    def __init__(self, terms: TermList, scanner: Scanner) -> None:
        self.terms = terms
        self.scanner = scanner
        self.opens, self.starts, self.key = Buffer(), Buffer(), Buffer()
        self.key.extend(terms.longest_key + 1)

    def may_open(self, slot: cython.int) -> cython.bint:
        is_small: cython.bint = spelling_at(self.scanner.spellings, slot).kinds & WordKind.GRAMMAR
        for form in range(KEY):
            word: Text = self.scanner.spellings.form(slot, KEY | form | self.terms.case)
            if word.length > self.terms.longest_key or not self.terms.may_have(word, False):
                continue
            if not is_small or self.terms.has_grammar_before_symbol:
                return True
            # "theory" should not start a walk at each "the".
            memcpy(self.key.data, word.data, word.length)
            self.key.data[word.length] = ord(" ")
            goes_on = self.terms.may_have(Text(self.key.data, word.length + 1), False)
            if goes_on or self.terms.keys.find(word) >= 0:
                return True
        return False

    def find_starts(self) -> cython.int:
        """List in `starts` the passage's tokens that an entry may start with. Return how many."""
        if self.generation != self.scanner.spellings.generation:
            self.generation, self.opens.size = self.scanner.spellings.generation, 0
        for slot in range(self.opens.size, self.scanner.spellings.table.count):
            self.opens.extend(1)[0] = self.may_open(slot)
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
        self.walk(TokenPath(start, start, self.terms.case, 0, 0), cython.address(found))
        token: cython.pointer[Token] = self.scanner.tokens + start
        if self.terms.case == WRITTEN and token.marks & TokenMark.OPENING:
            traits: cython.int = spelling_at(self.scanner.spellings, token.slot).traits
            if traits & (Trait.CAPITAL | Trait.LATER_CAPITAL) == Trait.CAPITAL:
                self.walk(TokenPath(start, start, FOLDED, 0, 0), cython.address(found))
        return found

    def walk(self, path: TokenPath, found: cython.pointer[ListMatch]) -> cython.void:
        """Keep any longer match. A singular entry matches both numbers, unless both are listed."""
        while path.end < self.scanner.count:
            singular: TokenPath = path
            entry: cython.int = -1
            traits: cython.int = spelling_of(self.scanner, path.end).traits
            is_plural: cython.bint = traits & (Trait.KNOWN_PLURAL | Trait.GUESSED_PLURAL) != 0
            if is_plural and self.extend(cython.address(singular), SINGULAR):
                entry = self.entry_of(singular)
                following: cython.int = min(singular.end, self.scanner.count - 1)
                if spelling_of(self.scanner, following).kinds & WordKind.PREPOSITION:
                    self.walk(singular, found)  # conflicts of interest
            goes_on: cython.bint = self.extend(cython.address(path), WRITTEN)
            exact: cython.int = self.entry_of(path) if goes_on else -1
            if path.end > found.end and max(exact, entry) >= 0:
                found[0] = ListMatch(exact if exact >= 0 else entry, path.end)
            if not goes_on:
                break

    def mark_exclusions(self) -> cython.int:
        """Set each token's `excluded` to the length of the shortest entry that starts there."""
        total: cython.int = self.find_starts()
        for start in cython.cast(cython.p_int, self.starts.data)[:total]:
            case: cython.int = self.terms.case | self.scanner.tokens[start].form & FOLDED
            path: TokenPath = TokenPath(start, start, case, 0, 0)
            while self.next_exclusion(cython.address(path)) >= 0:
                self.exclude(start, path.end)

    def next_exclusion(self, path: cython.pointer[TokenPath]) -> cython.int:
        """Extend a path to the next entry, with words in any number. Return that entry, or -1."""
        while path.end < self.scanner.count:
            before: TokenPath = path[0]
            goes_on: cython.bint = self.extend(path, SINGULAR)
            entry: cython.int = self.entry_of(path[0]) if goes_on else -1
            if entry < 0 and self.scanner.spellings.language is not None:  # as an adjective
                path[0] = before
                goes_on = self.extend(path, WRITTEN)
                entry = self.entry_of(path[0]) if goes_on else -1
            if entry >= 0 or not goes_on:
                return entry
        return -1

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

    def extend(self, path: cython.pointer[TokenPath], number: cython.int) -> cython.bint:
        """Add a token, which `number` may make SINGULAR. Say if some key may start so."""
        if path.end > path.start:
            self.key.data[path.size] = ord(" ")
            path.size += has_space_before(self.scanner, path.end)
            path.spaced |= spaced_bit(self.scanner, path.end, path.size)
        slot: cython.int = self.scanner.tokens[path.end].slot
        word: Text = self.scanner.spellings.form(slot, KEY | path.case | number)
        path.end, path.case = path.end + 1, self.terms.case
        if path.size + word.length > self.terms.longest_key:
            return False
        memcpy(self.key.data + path.size, word.data, word.length)
        path.size += word.length
        return self.terms.may_have(Text(self.key.data, path.size), False)

    def entry_of(self, path: TokenPath) -> cython.int:
        """Return the entry that these tokens are, or -1."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        number: cython.int = self.terms.keys.find(Text(self.key.data, path.size))
        if number < 0:
            return -1
        listed = listed_at(self.terms, number)
        marks: cython.int = tokens[path.start].marks | tokens[path.end - 1].marks
        if path.spaced & ~listed.spaced or (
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
