# cython: boundscheck=False, wraparound=False, cdivision=True
"""Sentences as a reader sees them. Those of the tokenizer also end at quotes, colons and dashes."""

import cython
from cython.cimports.termex.native.buffer import Text
from cython.cimports.termex.native.hash_map import hash_text
from cython.cimports.termex.terms.details.sentences import READABLE, SENTENCE_HASH, TIDY, Sentence
from cython.cimports.termex.text.scanner import Scanner, Token, TokenMark

FEWEST_TOKENS = cython.declare(cython.int, 6)
LONGEST_WHOLE = cython.declare(cython.int, 300)  # bytes; a longer sentence is quoted in part
CONTEXT = cython.declare(cython.int, 120)  # bytes on each side of the term, or twice that after it


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_abbreviation(text: cython.p_const_uchar, word: Token) -> cython.bint:
    """Mr, Dr, No or an initial."""
    length: cython.Py_ssize_t = word.end - word.start
    capital: cython.bint = ord("A") <= text[word.start] <= ord("Z")
    return capital and (length == 1 or (length == 2 and text[word.start + 1] >= ord("a")))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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
