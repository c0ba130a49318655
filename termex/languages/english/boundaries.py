# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Where a word ends, which symbols belong to it, and which periods and line breaks end a phrase.

`text` is a row, and each function looks a bounded way around a place in it.
"""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.characters import (
    BYTE_KINDS,
    Character,
    Kind,
    character_at,
    is_alphanumeric,
    is_capital,
    is_digit,
    is_letter,
    is_one_of,
    is_small,
)
from cython.cimports.termex.languages.english.dictionary import CAPITALISED, LOWER_CASE, PLURAL_FORM
from cython.cimports.termex.languages.english.word_kinds import (
    WordKind,
    kinds_in_any_case,
    peek_word,
    run_length,
    run_start,
)
from cython.cimports.termex.native.buffer import ROW_END

# In bytes. Prose is wrapped at some width between these.
NARROWEST = cython.declare(cython.int, 40)
WIDEST = cython.declare(cython.int, 160)
LONGEST_LABEL = cython.declare(cython.int, 24)


def word_end(
    text: cython.p_const_uchar, position: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Pass letters, digits and accents, and the hyphens and the like that join them."""
    while True:
        while BYTE_KINDS[text[position]] >= Kind.DIGIT:
            position += 1
        here: Character = character_at(text + position, ascii_only)
        after: cython.Py_ssize_t = position + here.width
        if here.kind < Kind.MARK:
            joins: cython.bint = text[position] == ord("-") or text[position] == ord("_")
            if not joins and here.kind != Kind.APOSTROPHE:
                return position
            following: Kind = character_at(text + after, ascii_only).kind
            after_letter: cython.bint = not is_digit(text[position - 1])
            if joins:
                joins = following == Kind.LETTER or (following == Kind.DIGIT and after_letter)
            else:
                joins = (
                    following == Kind.LETTER
                    and after_letter
                    and not clitic_end(text, after, ascii_only)
                )
            if not joins:
                return position
        position = after


def acronym_end(
    text: cython.p_const_uchar, start: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of single letters with periods between them, or 0."""
    end: cython.Py_ssize_t = start + 1
    while (
        BYTE_KINDS[text[end - 1]] == Kind.LETTER
        and text[end] == ord(".")
        and BYTE_KINDS[text[end + 1]] == Kind.LETTER
        and character_at(text + end + 2, ascii_only).kind < Kind.MARK
    ):
        end += 2
    if end == start + 1:
        return 0
    end += text[end] == ord(".")
    return word_end(text, end, ascii_only) if text[end] == ord("-") else end  # U.S.-based


def clitic_end(
    row: cython.p_const_uchar, position: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of the s, t, d, m, re, ve or ll that follows an apostrophe, or 0."""
    text: cython.p_const_uchar = row + position
    length: cython.int = 0
    if text[0] | 32 in b"stdm":
        length = 1
    elif text[0] | 32 in b"rv":
        length = 2 * (text[1] | 32 == ord("e"))
    elif text[0] | 32 == ord("l"):
        length = 2 * (text[1] | 32 == ord("l"))
    if length and character_at(text + length, ascii_only).kind < Kind.MARK:
        return position + length
    return 0


def split_number_end(
    text: cython.p_const_uchar, position: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of a number such as 3.5 or 10:30 whose first piece ends here, or 0."""
    end: cython.Py_ssize_t = position
    while is_digit(text[end - 1]) and text[end] in b".,:/-_" and is_digit(text[end + 1]):
        end = word_end(text, end + 1, ascii_only)
    return end if end > position else 0


def link_length(word: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.int:
    """Return how many of the symbols after a word's first `length` bytes are part of it."""
    symbol: cython.uchar = word[length]
    if symbol in b"'\xe2" and word[length - 1] | 32 != ord("n"):  # gov't, but not don't
        mark: Character = character_at(word + length, False)
        return mark.width * (mark.kind == Kind.APOSTROPHE and word[length + mark.width] in b"tT")
    if not is_one_of(symbol, b".,:/-_&+#("):
        return 0
    after: cython.p_const_uchar = word + length + 1
    left: cython.int = length - run_start(word, length)
    right: cython.int = run_length(after)
    before: cython.p_const_uchar = word + length - left
    if not left:
        return 0
    if is_digit(word[length - 1]) and is_digit(after[0]):
        return joins_digits(word, length)
    if symbol == ord("&") and right:  # R&D and AT&T, but not salt&pepper
        if min(left, right) == 1:
            return max(left, right) <= 3 and is_letter(before[0]) and is_letter(after[0])
        return max(left, right) <= 3 and has_no_small_letter(before, left + 1 + right)
    if symbol == ord("+") and is_letter(before[0]):
        if after[0] == ord("+"):
            return 2 * (after[1] != ord("+") and not is_letter(after[1]))
        return not right and is_capital(before[0])  # Disney+
    if symbol == ord("#"):
        return left == 1 and not right and is_letter(before[0])
    if symbol == ord("/") and right:
        if left == right == length == 1 and is_letter(before[0]) and is_letter(after[0]):
            return not is_one_of(after[1], b"+#")  # C/C++ is two
        return kinds_in_any_case(before, left + 1 + right) & WordKind.SLASHED_NAME != 0
    if symbol == ord(".") and right:
        if is_digit(after[0]):
            return left == 1 and (is_capital(before[0]) or before[0] == ord("v"))  # H.264
        if is_capital(after[0]):  # ASP.NET and Ph.D, but not a sentence that lacks its space
            if right == 3 and (memcmp(after, b"NET", 3) == 0 or memcmp(after, b"Net", 3) == 0):
                return has_no_small_letter(before, left)
            if length == 2 and right == 1:
                return memcmp(word, b"Ph.D", 4) == 0
            if is_small(after[1]):
                return 0
        return kinds_in_any_case(after, right) & WordKind.ENDING != 0
    if symbol == ord("(") and is_digit(word[0]):  # 401(k)
        return 3 * (is_small(after[0]) and after[1] == ord(")"))
    return 0


def joins_digits(word: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.bint:
    """Is this symbol inside one number, as in 3.5, 2,342, 10:30 or 1/2, but not in 1,2?"""
    after: cython.p_const_uchar = word + length + 1
    if word[length] == ord(","):
        in_threes: cython.bint = is_digit(after[1]) and is_digit(after[2])
        return is_digit(word[0]) and in_threes and not is_digit(after[3])
    return is_one_of(word[length], b".:/-_" if is_digit(word[0]) else b".-_")


def opens_dotted_name(text: cython.p_const_uchar, position: cython.Py_ssize_t) -> cython.bint:
    """Is this the period of .NET?"""
    name: cython.p_const_uchar = text + position + 1
    return (
        text[position] == ord(".")
        and (position == 0 or text[position - 1] <= ord(" ") or text[position - 1] in b"(/,")
        and name[0] | 32 == ord("n")
        and name[1] | 32 == ord("e")
        and name[2] | 32 == ord("t")
        and not is_alphanumeric(name[3])
    )


def has_no_small_letter(text: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.bint:
    for index in range(length):  # noqa: SIM110
        if is_small(text[index]):
            return False
    return True


def keeps_period(
    text: cython.p_const_uchar,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    dictionary: Dictionary,
) -> cython.bint:
    """Is the period after this word that of an abbreviation, in a sentence that goes on?"""
    initial: cython.bint = end - start == 1 and is_capital(text[start])
    kinds: cython.uint = kinds_in_any_case(text + start, end - start)
    if not initial and kinds < WordKind.BEFORE_NAME:
        return False
    following: cython.p_const_uchar = next_word(text + end + 1)
    if is_digit(following[0]):
        return kinds & WordKind.BEFORE_NUMBER != 0
    word: PeekedWord = peek_word(following, dictionary)
    if not word.length:
        return False
    if kinds & WordKind.ABBREVIATION:
        return is_small(following[0])
    if word.length == 1 and following[1] == ord("."):  # J. K. Rowling
        return is_capital(following[0])
    if word.kinds & WordKind.GRAMMAR:
        return False
    if not initial:
        named: cython.bint = is_capital(following[0]) or not is_common_word(word)
        return named and kinds & WordKind.BEFORE_NAME != 0
    if is_small(following[0]):  # E. coli
        return not word.entry & LOWER_CASE or (start > 0 and text[start - 1] == ord(" "))
    if start < 2 or text[start - 1] != ord(" "):  # as likely the letter of a list
        return not word.entry & LOWER_CASE
    # "vitamin C. Prices rose", but "Michael J. Fox"
    return not is_common_word(word) and (
        is_capital(text[run_start(text, start - 1)])
        or word.entry & (LOWER_CASE | CAPITALISED) != LOWER_CASE
    )


def acronym_ends_sentence(
    text: cython.p_const_uchar,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    dictionary: Dictionary,
) -> cython.bint:
    """Tell "in the U.S. Prices are high" from "the U.S. Army" and "U.S. Steel"."""
    following: cython.p_const_uchar = next_word(text + end)
    if not is_capital(following[0]) or is_capital(following[1]):
        return False
    word: PeekedWord = peek_word(following, dictionary)
    if word.kinds & WordKind.GRAMMAR:
        return following[word.length] != ord(".")
    if not word.entry & LOWER_CASE or word.kinds & WordKind.INSTITUTION:
        return False
    if is_small(text[start]):  # 5 p.m.
        return is_one_of(text[end - 2], b"mM")
    after: cython.p_const_uchar = next_word(following + word.length)
    if run_length(after) == 3 and after[0] == ord("a") and after[3] == ord(" "):
        after += 4  # U.S. Food and Drug Administration
    before: cython.Py_ssize_t = run_start(text, max(start - 1, 0))
    modifies: cython.bint = start == 0 or not (
        is_capital(text[before])
        or text[start - 2 * (start > 1)] == ord(",")
        or kinds_in_any_case(text + before, start - 1 - before) & WordKind.DETERMINER
    )
    opens: cython.bint = not modifies or (start > 0 and word.entry & PLURAL_FORM != 0)
    return opens and (is_small(after[0]) or after[0] == ord(","))


def is_wrapped(
    text: cython.p_const_uchar,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    following: cython.Py_ssize_t,
    dictionary: Dictionary,
) -> cython.bint:
    """Does the line from `start` to `end`, which stops at a word, go on at `following`?"""
    length: cython.Py_ssize_t = end - start
    small: cython.bint = is_small(text[following]) or text[following] >= 0x80
    if starts_with_label(text + following):
        return False
    if small and length >= NARROWEST:
        return True
    last: cython.Py_ssize_t = run_start(text, end)
    if is_small(text[last]) and kinds_in_any_case(text + last, end - last) & WordKind.GRAMMAR:
        return True
    this: LineShape = line_at(text + start)
    rest: LineShape = line_at(text + following)
    if small:
        return length > NARROWEST // 3 and rest.has_stop and not this.has_label
    if not NARROWEST <= length <= WIDEST or not (rest.has_stop or rest.length >= NARROWEST):
        return False
    if not is_capital(text[following]):  # a number, unless it is that of a list
        return not is_one_of(text[following + run_length(text + following)], b".)")
    word: PeekedWord = peek_word(text + following, dictionary)
    if not this.has_prose:  # shouting, but not a heading
        return not rest.has_prose and is_capital(text[following + 1]) and is_capital(text[end - 1])
    if word.kinds & WordKind.GRAMMAR:
        return False
    return is_capital(text[last]) or not is_common_word(word)


def is_common_word(word: PeekedWord) -> cython.bint:
    """Would it have a capital only at the start of a sentence?"""
    return word.entry & (LOWER_CASE | CAPITALISED) == LOWER_CASE


def starts_with_label(text: cython.p_const_uchar) -> cython.bint:
    spaces: cython.int = 0
    for index in range(LONGEST_LABEL):
        spaces += text[index] == ord(" ")
        if spaces > is_capital(text[0]) * 2 or not (
            is_alphanumeric(text[index]) or is_one_of(text[index], b" -")
        ):
            return text[index] == ord(":") and text[index + 1] <= ord(" ")
    return False


def line_at(text: cython.p_const_uchar) -> LineShape:
    line: LineShape = LineShape(0, False, starts_with_label(text), False)
    while line.length < WIDEST and text[0] != ROW_END and text[0] not in b"\r\n":
        if text[0] in b".?!;":
            line.has_stop |= not is_alphanumeric(text[1])
        elif text[0] == ord(" ") and is_small(text[1]):
            line.has_prose |= (
                run_length(text + 1) > 3
                or not kinds_in_any_case(text + 1, run_length(text + 1)) & WordKind.SMALL_IN_HEADING
            )
        line.length += 1
        text += 1
    return line


def next_word(text: cython.p_const_uchar) -> cython.p_const_uchar:
    """Pass a few spaces, and the break of a wrapped line."""
    breaks: cython.int = 0
    for _ in range(8):
        breaks += text[0] == ord("\n")
        if breaks > 1 or text[0] not in b" \r\n":
            break
        text += 1
    return text
