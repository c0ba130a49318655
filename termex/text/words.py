# cython: boundscheck=False, wraparound=False, cdivision=True
"""Tokens as Python objects, for training the tagger."""

import threading

import cython
from cython.cimports.termex.languages.english.dictionary import TAGGER_FLAGS
from cython.cimports.termex.native.buffer import decode
from cython.cimports.termex.text.scanner import Scanner, Token, tagger_context
from cython.cimports.termex.text.spellings import FOLDED, WRITTEN, spelling_at
from cython.cimports.termex.text.tokenizer import Tokenizer

_thread = threading.local()


def tagger_input(text: str, ssis: bool = False) -> list[list[tuple[str, str, int, int, int]]]:
    """Return each passage's tokens as the tagger sees them: spelling, folded, flags, start, end."""
    if not hasattr(_thread, "tokenizers"):
        _thread.tokenizers = Tokenizer(), Tokenizer(ssis=True)
    tokenizer: Tokenizer = _thread.tokenizers[ssis]
    scanner: Scanner = tokenizer.scanner
    token: Token
    slot = cython.declare(cython.int)
    passages = []
    tokenizer.open(text)
    while tokenizer.next_passage():
        passage = []
        for token in scanner.tokens[: scanner.count]:
            if tagger_context(cython.address(token), 1, cython.address(slot)):
                passage.append(
                    (
                        decode(scanner.spellings.form(slot, WRITTEN)),
                        decode(scanner.spellings.form(slot, FOLDED)),
                        spelling_at(scanner.spellings, slot).entry & TAGGER_FLAGS,
                        scanner.offset(token.start, False),
                        scanner.offset(token.end, True),
                    )
                )
        passages.append(passage)
    return passages
