# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""What a short form looks like, which words it stands for, and when two forms are the same."""

import cython
from cython.cimports.termex.native.buffer import Text
from cython.cimports.termex.native.hash_map import HashMap, table_of

from termex.languages.english import word_lists as lists

# The most that the letters may cost.
STRICT = 0.55  # where little else says that this is a definition
LOOSE = 1.5  # where a sign such as "=" does
# Allowances.
NAME = 1.6  # of a short word with one capital, which is more often a name than a short form
ACRONYM = 2.0  # the least of a word with two capitals

QUOTES = cython.declare(str, " \t\r\n\xa0\"“”‘’'*_")
ROMAN_NUMERALS = cython.declare(
    list, f"{lists.ROMAN_NUMERALS} {lists.ROMAN_NUMERALS.upper()} I V X".split()
)

NO_FIT = cython.declare(cython.double, 1000)
HOPELESS = cython.declare(cython.double, 4.1)  # above any allowance

NEXT_LETTER = cython.declare(cython.double, 0.25)  # the "a" of "Na"
LATER_LETTER = cython.declare(cython.double, 0.5)  # the "C" of "ECG"
LETTER_OF_UNUSED_WORD = cython.declare(cython.double, 1.7)
UNUSED_WORD = cython.declare(cython.double, 1.1)
UNUSED_LAST_WORD = cython.declare(cython.double, 1.2)
UNUSED_SMALL_WORD = cython.declare(cython.double, 0.2)  # "of", a number, or a compound's part
UNUSED_CLAUSE_WORD = cython.declare(cython.double, 3)
COMMA = cython.declare(cython.double, 0.3)
MISSING_LETTER = cython.declare(cython.double, 2.1)
MISSING_DIGIT = cython.declare(cython.double, 0.9)
OTHER_ORDER = cython.declare(cython.double, 1.4)  # "Coordinated Universal Time (UTC)"

# No long form starts with one of these.
LINK = cython.declare(cython.uint, 1)
CLAUSE_WORD = cython.declare(cython.uint, 2)
WEAK_WORDS = cython.declare(
    HashMap,
    table_of(
        dict.fromkeys(lists.LONG_FORM_LINKS.split(), LINK)
        | dict.fromkeys(lists.CLAUSE_WORDS.split(), CLAUSE_WORD)
    ),
)


def is_alphanumeric(character: cython.Py_UCS4) -> cython.bint:
    code: cython.uint = character
    if code < 128:
        return ord("a") <= code | 32 <= ord("z") or ord("0") <= code <= ord("9")
    return character.isalnum()


def trimmed(part: str) -> str:
    """Return a form without quotes, emphasis or a possessive's ending."""
    part = part.strip(QUOTES)
    return part[: len(part) - 2] if len(part) > 3 and part.endswith(("'s", "’s")) else part


def allowance(short_form: str) -> cython.double:
    """Return the most that its letters may cost, which is below 0 if it can be no short form.

    The more it looks like one, the worse the fit that is believed.
    """
    capitals: cython.int = 0
    small: cython.int = 0
    digits: cython.int = 0
    spaces: cython.int = 0
    if not 0 < len(short_form) <= LONGEST_SHORT or not is_alphanumeric(short_form[0]):
        return -1
    for character in short_form:
        if character.isupper():
            capitals += 1
        elif character.isalpha():
            small += 1
        elif character.isdigit():
            digits += 1
        elif character.isspace():
            spaces += 1
        elif character in "=<>%$:;≤≥±@":
            return -1
    letters: cython.int = capitals + small
    if not letters or spaces > 2 or digits > max(letters + 1, 4 * (capitals > 1)):
        return -1
    if short_form[0] in "IVXiv" and short_form in ROMAN_NUMERALS:
        return 0.5 if capitals > 1 else 0
    if letters == 1:
        return 1.45 if capitals and digits else 0.1 if capitals else -1
    if spaces:
        return 2.6 if capitals > 1 else 1.6 if capitals and not digits else -1
    if capitals > 1:
        return 1.8 + 0.45 * min(letters, 5) if letters > 2 else 2.6 if digits else 2
    if capitals and not short_form[0].isupper():
        return 1.8
    return -1 if letters > 6 else 1.6 if capitals else 0.8


def singular(short_form: str) -> str:
    """Return it without the "s" of a plural."""
    size: cython.Py_ssize_t = len(short_form)
    if size > 2 and short_form[size - 1] == "s" and short_form[size - 2].isupper():
        return short_form[: size - 1]
    return short_form


def long_key(long_form: str) -> str:
    """Return what is the same in any case, with any hyphens and spaces, and in the plural."""
    letters = cython.declare(cython.uchar[256])
    size: cython.int = 0
    for character in long_form.replace("&", "and"):
        if size < 256 and is_alphanumeric(character):
            code: cython.uint = character
            letters[size] = ord("s") if code | 32 == ord("z") else code | 32  # "organization"
            size += 1
    while size > 3 and letters[size - 1] in b"seiy":
        size -= 1
    return letters[:size].decode("latin-1")


def folded(character: cython.Py_UCS4) -> cython.uint:
    code: cython.uint = character
    return code | 32 if code < 128 else ord(character.lower()[0])


class LetterMatcher:
    """Finds the words that a short form stands for, by the cheapest way to take its letters.

    A word's first letter is free. An inner letter costs a little, and so does a word that gives
    none. After `fit`, `start` is where the long form starts in the text.
    """

    def fit(
        self,
        short_form: str,
        text: str,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        whole: cython.bint,
    ) -> cython.double:
        """Return the cost of the best long form that ends at `end`, and starts at `start` or,
        unless it must be `whole`, later."""
        self.start = 0
        if end - start > LONGEST_LONG or not self.read_short(short_form):
            return NO_FIT
        self.read_words(text, start, end)
        cost: cython.double = self.take_letters(whole)
        if cost > OTHER_ORDER and self.has_initials_in_any_order(whole):
            cost = OTHER_ORDER
        self.start += start
        return cost

    def read_short(self, short_form: str) -> cython.bint:
        count: cython.int = 0
        self.missing[0] = 0
        for character in singular(short_form):
            if is_alphanumeric(character):
                if count == LONGEST_SHORT:
                    return False
                self.letters[count] = folded(character)
                cost: cython.double = MISSING_DIGIT if "0" <= character <= "9" else MISSING_LETTER
                self.missing[count + 1] = self.missing[count] + cost
                count += 1
        self.letter_count = count
        return count > 0

    def read_words(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Split the text into words, and add up in `before` what it costs to pass over them."""
        count: cython.int = 0
        token: cython.int = 0
        passed: cython.double = 0
        place: cython.int = 0
        self.length = end - start
        while start + place < end:
            character: cython.Py_UCS4 = text[start + place]
            if not is_alphanumeric(character):
                self.characters[place] = 0
                place += 1
                if character.isspace():
                    token = place
                    passed += COMMA * (place > 1 and text[start + place - 2] == ",")
                elif place == token + 1 and character in "(\"“‘'*":
                    token = place
                continue
            word: cython.pointer[LetterRun] = self.words + count
            word[0] = LetterRun(place, token, UNUSED_WORD, passed, False)
            while True:
                self.word_at[place] = count
                self.characters[place] = folded(character)
                place += 1
                if start + place == end or ends_word(character, text[start + place]):
                    break
                character = text[start + place]
            if "0" <= character <= "9" or word.start > token:
                word.unused = UNUSED_SMALL_WORD
            elif place - word.start <= 7 and not "A" <= character <= "Z":  # as in "vitamin A"
                hyphenated: cython.bint = start + place < end and text[start + place] == "-"
                if not hyphenated:
                    weigh(word, self.characters + word.start, place - word.start)
            passed += word.unused
            count += 1
        self.words[count].before = passed
        self.word_count = count

    def take_letters(self, whole: cython.bint) -> cython.double:
        """Work from the last letter back, keeping the cheapest way on from each place."""
        best: cython.double = NO_FIT
        count: cython.int = 0
        for letter in range(self.letter_count - 1, -1, -1):
            later: cython.int = count
            for place in range(self.length - 1, -1, -1):
                if self.characters[place] != self.letters[letter] or count == MOST_STEPS:
                    continue
                step: Step = Step(letter, place, self.cost_to_end(letter, place))
                for index in range(later):
                    if self.steps[index].place > place:
                        step.cost = min(step.cost, self.cost_through(step, self.steps[index]))
                if step.cost >= min(best, HOPELESS):
                    continue
                self.steps[count] = step
                count += 1
                cost: cython.double = step.cost + self.cost_to_open(step, whole)
                if cost < best:
                    best = cost
                    self.start = 0 if whole else self.opening(step)
        return best

    def opening(self, step: Step) -> cython.int:
        """Return where the long form starts. A first letter that fits nothing has a word too."""
        word: cython.int = self.word_at[step.place]
        token: cython.int = self.words[word].token
        while word >= 0 and self.words[word].token == token:
            word -= 1
        if self.missing[step.letter] >= MISSING_LETTER and word >= 0 and not self.words[word].weak:
            return self.words[word].token
        return token

    def cost_to_end(self, letter: cython.int, place: cython.int) -> cython.double:
        cost: cython.double = self.missing[self.letter_count] - self.missing[letter + 1]
        for index in range(self.word_at[place] + 1, self.word_count):
            unused: cython.double = self.words[index].unused
            cost += UNUSED_LAST_WORD if unused == UNUSED_WORD else unused
        return cost

    def cost_through(self, step: Step, later: Step) -> cython.double:
        cost: cython.double = later.cost + self.missing[later.letter]
        cost -= self.missing[step.letter + 1]
        here: cython.int = self.word_at[step.place]
        there: cython.int = self.word_at[later.place]
        if here == there:
            return cost + (NEXT_LETTER if later.place == step.place + 1 else LATER_LETTER)
        word: LetterRun = self.words[there]
        cost += word.before - self.words[here].before - self.words[here].unused
        if later.place == word.start:
            return cost + (word.unused if word.weak else 0)
        return cost + (LETTER_OF_UNUSED_WORD if word.start == word.token else 2 * LATER_LETTER)

    def cost_to_open(self, step: Step, whole: cython.bint) -> cython.double:
        word: LetterRun = self.words[self.word_at[step.place]]
        cost: cython.double = self.missing[step.letter] + NEXT_LETTER * (step.letter > 0)
        if word.weak:
            return NO_FIT
        if step.place != word.start:
            cost += LETTER_OF_UNUSED_WORD + LATER_LETTER
        elif word.start != word.token:
            cost += NEXT_LETTER
        return cost + word.before * whole

    def has_initials_in_any_order(self, whole: cython.bint) -> cython.bint:
        if self.letter_count < 3:
            return False
        taken: cython.uint = 0
        for index in range(self.word_count - 1, -1, -1):
            word: LetterRun = self.words[index]
            if word.weak and word.unused == UNUSED_SMALL_WORD:
                continue
            for letter in range(self.letter_count):
                if self.letters[letter] == self.characters[word.start] and not taken >> letter & 1:
                    taken |= 1 << letter
                    break
            else:
                return False
            if word.weak:
                return False
            if taken + 1 == 1 << self.letter_count:
                if whole and index:
                    return False
                self.start = word.token
                return True
        return False


@cython.cfunc
def ends_word(character: cython.Py_UCS4, following: cython.Py_UCS4) -> cython.bint:
    if "a" <= following <= "z":
        return character <= "9"
    if "0" <= following <= "9":
        return character > "9"
    return (
        not following.isalpha()
        or "0" <= character <= "9"
        or (character.islower() and following.isupper())
    )


@cython.cfunc
@cython.exceptval(check=False)
def weigh(word: cython.pointer[LetterRun], letters: cython.p_uint, size: cython.int) -> cython.void:
    """Mark a word with which no long form starts."""
    room = cython.declare(cython.uchar[16])  # hashing reads past the end
    for index in range(size):
        room[index] = min(letters[index], 255)
    kind: cython.uint = WEAK_WORDS.value(Text(cython.address(room[0]), size))
    if kind:
        word.weak, word.unused = True, UNUSED_SMALL_WORD if kind == LINK else UNUSED_CLAUSE_WORD
