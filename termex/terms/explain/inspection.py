# cython: boundscheck=False, wraparound=False, cdivision=True
"""A pipeline's tokens and candidates as Python objects, for people to look at."""

from typing import NamedTuple

import cython
from cython.cimports.termex.native.buffer import decode
from cython.cimports.termex.terms.pipeline import Pipeline
from cython.cimports.termex.text.chunker import Candidate
from cython.cimports.termex.text.scanner import Scanner, TokenMark, Verdict
from cython.cimports.termex.text.spellings import WRITTEN


class InspectedToken(NamedTuple):
    """A word or a symbol."""

    text: str
    start: int
    end: int
    word_class: int
    stem: str
    is_word: bool
    is_piece: bool  # of an address, of markup, of a number or of a contraction
    barred: int  # the verdict that keeps it out of all terms, or 0


class InspectedCandidate(NamedTuple):
    term: str
    start: int
    end: int
    verdict: int


def inspect(
    pipeline: Pipeline, text: str
) -> tuple[list[list[InspectedToken]], list[InspectedCandidate]]:
    """Return the tokens of each passage, and every candidate, kept or not."""
    scanner: Scanner = pipeline.scanner
    candidate: Candidate
    passages, judged = [], []
    pipeline.chunker.worst = Verdict.OTHER_LANGUAGE
    pipeline.analyzer.tokenizer.open(text)
    while pipeline.next_passage():
        seen = [
            InspectedToken(
                decode(scanner.spellings.form(token.slot, WRITTEN)),
                scanner.offset(token.start, False),
                scanner.offset(token.end, True),
                token.tag | token.barred & 15,
                decode(scanner.spellings.form(token.slot, token.form)),
                not token.marks & TokenMark.NO_WORD,
                token.marks & TokenMark.PIECE != 0,
                token.barred >> 4,
            )
            for token in scanner.tokens[: scanner.count]
        ]
        passages.append(seen)
        found = cython.cast(cython.pointer[Candidate], pipeline.chunker.found.data)
        for candidate in found[: pipeline.candidates]:
            term = decode(pipeline.wording.shown(candidate)[0])
            start, end = seen[candidate.start].start, seen[candidate.end - 1].end
            judged.append(InspectedCandidate(term, start, end, candidate.verdict))
    return passages, judged
