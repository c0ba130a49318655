# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Find the sentence around a term, and judge it as an example: a definition is best.

These are sentences as a reader sees them. The tokenizer's also end at quotes, colons and dashes.
"""

import cython
from cython.cimports.termex.native.hash_map import hash_text
from cython.cimports.termex.text.chunker import short_word
from cython.cimports.termex.text.scanner import TokenMark
from cython.cimports.termex.text.spellings import WordClass, is_noun

from termex.languages.english import word_lists

WIDE_STOP = cython.declare(cython.uint, 0x8280E3)  # 。 in UTF-8
FEWEST_TOKENS = cython.declare(cython.int, 6)
LONGEST_WHOLE = cython.declare(cython.int, 300)  # bytes; a longer sentence is quoted in part
CONTEXT = cython.declare(cython.int, 120)  # bytes on each side of the term, or twice that after it
# "X means ...", "An X is a ..."; "The X is a ...", "... is called X", "X: ..."; "X is a key ..."
CLEARLY = cython.declare(cython.uint, 3)
PROBABLY = cython.declare(cython.uint, 2)
PERHAPS = cython.declare(cython.uint, 1)
FEWEST_DEFINING_TOKENS = cython.declare(cython.int, 3)
LONGEST_ASIDE = cython.declare(cython.int, 6)  # tokens in brackets
_praise = cython.declare(bytes, " ".join(word_lists.PRAISE.split()).encode())
PRAISE = cython.declare(cython.p_const_char, _praise)


def is_abbreviation(text: cython.p_const_uchar, word: Token) -> cython.bint:
    """Mr, Dr, No or an initial."""
    length: cython.Py_ssize_t = word.end - word.start
    capital: cython.bint = ord("A") <= text[word.start] <= ord("Z")
    return capital and (length == 1 or (length == 2 and text[word.start + 1] >= ord("a")))


def end_of_sentence(scanner: Scanner, start: cython.int) -> cython.int:
    tokens: cython.pointer[Token] = scanner.tokens
    text: cython.p_const_uchar = scanner.row.data
    index: cython.int = start + 1
    while index < scanner.count:
        before: Token = tokens[index - 1]
        symbol: Token = tokens[index]
        index += 1
        if symbol.marks & (TokenMark.NO_WORD | TokenMark.PIECE) != TokenMark.NO_WORD:
            continue
        is_period: cython.bint = text[symbol.start] == ord(".")
        if short_word(scanner, index - 1) == WIDE_STOP:
            break
        if text[symbol.start] in b"?!" or (is_period and not is_abbreviation(text, before)):
            # Closing quotes and brackets belong to it.
            closer: cython.int = TokenMark.NO_WORD | TokenMark.GLUED
            while index < scanner.count and tokens[index].marks & ~TokenMark.HIDDEN == closer:
                index += 1
            following: cython.int = tokens[index].marks if index < scanner.count else 0
            if not following & TokenMark.GLUED or following & TokenMark.PIECE:
                break
    return index


def sentence_at(scanner: Scanner, start: cython.int) -> Sentence:
    """Return the sentence that starts at a token, with its merit as an example.

    Those of a readable length go first, and then those with a capital and a stop. Among equals a
    hash decides, which gives a fair sample of the whole input, the same with any number of threads.
    """
    end: cython.int = end_of_sentence(scanner, start)
    text: Text = text_between(scanner, start, end)
    merit: cython.uint = hash_text(text) >> 36 & SENTENCE_HASH | 1
    if end - start >= FEWEST_TOKENS and text.length <= LONGEST_WHOLE:
        merit |= READABLE
    if ord("A") <= text.data[0] <= ord("Z") and text.data[text.length - 1] in b".?!":
        merit |= TIDY
    return Sentence(start, end, text, merit)


def text_between(scanner: Scanner, start: cython.int, end: cython.int) -> Text:
    first: cython.Py_ssize_t = scanner.tokens[start].start
    return Text(scanner.row.data + first, scanner.tokens[end - 1].end - first)


def part_to_quote(sentence: Text, term: Text) -> Text:
    """Return the whole sentence or, of a long one, the words near a term."""
    if sentence.length <= LONGEST_WHOLE:
        return sentence
    term_start: cython.Py_ssize_t = term.data - sentence.data
    term_end: cython.Py_ssize_t = term_start + term.length
    start: cython.Py_ssize_t = max(term_start - CONTEXT, 0)
    end: cython.Py_ssize_t = min(term_end + 2 * CONTEXT - (term_start - start), sentence.length)
    while 0 < start < term_start and sentence.data[start - 1] > ord(" "):
        start += 1
    while term_end < end < sentence.length and sentence.data[end] > ord(" "):
        end -= 1
    return Text(sentence.data + start, end - start)


def is_among(scanner: Scanner, index: cython.int, words: cython.p_const_char) -> cython.bint:
    """Is the token one of these words, which are in lower case and separated by spaces?"""
    if index >= scanner.count:
        return False
    text: cython.p_const_uchar = scanner.row.data + scanner.tokens[index].start
    length: cython.Py_ssize_t = scanner.tokens[index].end - scanner.tokens[index].start
    while True:
        same: cython.int = 0
        while same < length and words[same] > ord(" ") and words[same] == text[same] | 32:
            same += 1
        if same == length and words[same] <= ord(" "):
            return True
        while words[0] > ord(" "):
            words += 1
        if not words[0]:
            return False
        words += 1


def is_quotation_mark(scanner: Scanner, index: cython.int) -> cython.bint:
    token: Token = scanner.tokens[index]
    return token.marks & TokenMark.NO_WORD and scanner.row.data[token.start] in b"\"'\xe2"


def after_asides(scanner: Scanner, index: cython.int, last: cython.int) -> cython.int:
    """Pass a closing quote and a short bracket, as in: a "wind turbine" (WT) is."""
    if index < last and scanner.tokens[index].marks & TokenMark.GLUED:
        index += is_quotation_mark(scanner, index)
    if is_among(scanner, index, b"("):
        for close in range(index + 1, min(last, index + LONGEST_ASIDE)):
            if is_among(scanner, close, b")"):
                return close + 1
    return index


def as_subject(
    scanner: Scanner, verb: cython.int, last: cython.int, is_general: cython.bint
) -> cython.uint:
    if last - verb <= FEWEST_DEFINING_TOKENS:
        return 0
    if is_among(scanner, verb, b"means denotes refers refer"):
        return 0 if is_among(scanner, verb + 1, b"that") else CLEARLY
    if is_among(scanner, verb, b"shall"):
        return CLEARLY if is_among(scanner, verb + 1, b"mean") else 0
    if is_among(scanner, verb, b"consists consist comprises"):
        return PERHAPS
    if is_among(scanner, verb, b":"):
        return PROBABLY if is_general and is_among(scanner, verb + 1, b"a an the") else 0
    if is_among(scanner, verb, b"can may") and is_among(scanner, verb + 2, b"defined"):
        return CLEARLY
    if not is_among(scanner, verb, b"is are"):
        return 0
    if is_among(scanner, verb + 1, b"defined") or is_among(scanner, verb + 2, b"defined"):
        return CLEARLY
    head: cython.int = verb + 1
    if is_among(scanner, head, b"a an the any"):
        head += 1
    else:  # "Nacelles are large housings", but not "Nacelles are large."
        while head < last - 1 and scanner.tokens[head].tag == WordClass.PLAIN_ADJECTIVE:
            head += 1
        if not is_noun(scanner.tokens[head].tag):
            return 0
        head = verb + 1
    if is_among(scanner, head, PRAISE):
        return PERHAPS
    return CLEARLY if is_general else PROBABLY


def defining(
    scanner: Scanner, term: cython.pointer[Candidate], first: cython.int, last: cython.int
) -> cython.uint:
    """Return 0 to 3 for a term in the sentence from token `first` to `last`."""
    before: cython.int = term.start - 1
    end: cython.int = term.end
    if not term.whole and not (before >= first and is_among(scanner, before, b"term")):
        return 0
    if before >= first and is_quotation_mark(scanner, before):
        before -= 1
    is_general: cython.bint = True
    if before >= first and is_among(scanner, before, b"a an the"):
        is_general = scanner.tokens[before].end - scanner.tokens[before].start < 3
        before -= 1
    if before < first or scanner.tokens[before].marks & TokenMark.NO_WORD:
        # After a comma or a list's number, too, a term may be the subject.
        return as_subject(scanner, after_asides(scanner, end, last), last, is_general)
    if scanner.tokens[before].tag != WordClass.OTHER:
        if is_among(scanner, before, b"term"):
            return as_subject(scanner, after_asides(scanner, end, last), last, True)
        return 0
    if is_among(scanner, before, b"as") and before - first > 1:
        is_named: cython.bint = is_among(scanner, before - 2, b"referred")
        return PROBABLY if is_named or is_among(scanner, before - 1, b"known") else 0
    # "It is called a nacelle", but not "I called the bank".
    if is_among(scanner, before, b"called termed") and before > first:
        return PROBABLY if is_among(scanner, before - 1, b"is are also often ,") else 0
    return 0
