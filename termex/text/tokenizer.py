# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Give the scanner's tokens, after the merges that the user's dictionary asks for."""

import re
from array import array
from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.termex.languages.english.dictionary import TAGGER_FLAGS
from cython.cimports.termex.native.buffer import ROW_END, address, decode, encode, view
from cython.cimports.termex.text.matcher import LONGEST_ENTRY, ListMatch, Matcher, TermList
from cython.cimports.termex.text.scanner import Scanner, Token, TokenMark, tagger_context
from cython.cimports.termex.text.spellings import FOLDED, WRITTEN, Spellings, spelling_at
from cython.cimports.termex.text.wording import Wording

from termex.errors import OptionError
from termex.options import Options
from termex.text.classes import spacy_pieces

INNER_HYPHEN = re.compile(rb"(?<=\w)-(?=\w)")


@cython.cfunc
def _as_row(entry: str) -> bytes:
    if not entry.isprintable():
        entry = " ".join(entry.replace("\ufeff", "").split())
    return entry.encode("utf-8", "surrogatepass")


class Tokenizer:
    """Leaves a passage's tokens in `scanner.tokens`. It belongs to one thread at a time."""

    def __init__(self, options: Any = None, tags: bool = False, merges: bool = True) -> None:
        """With `tags`, a spaCy pipeline that the options name gives each token its tag too."""
        options = options or Options()
        dictionary = options.dictionary if merges else None
        language, outside = options.other_language, None
        if language is not None:
            outside = partial(language.words, tags=tags)
        elif tags and options.tagger is not None:
            outside = partial(spacy_pieces, options.tagger)
        spellings = Spellings(dictionary and dictionary.words, options.ssis, language)
        self.scanner = Scanner(spellings, options.ascii_only, outside)
        if dictionary and dictionary.merges:
            variants = Tokenizer(options, merges=False).term_list(dictionary.merges)
            self.merges = Matcher(variants, self.scanner)
            self.replacements = [encode(spelling) for spelling in dictionary.merges.values()]

    def term_list(
        self, entries: Iterable[str], *, case_sensitive: bool = False, numbers: str = "all"
    ) -> TermList:
        """Return the entries, numbered from 0 and tokenized as text is.

        `numbers` says which words keep their number: "all", "none", or all but the "last".
        """
        terms: TermList = TermList(case_sensitive=case_sensitive, numbers=numbers)
        rows = [_as_row(str(entry)) for entry in entries]
        owners = list(range(len(rows)))
        if not self.scanner.ssis:  # "in-app" and "in app" have different keys
            owners += [number for number, row in enumerate(rows) if b"-" in row]
            rows += [INNER_HYPHEN.sub(b" ", rows[number]) for number in owners[len(rows) :]]
        text: bytes = bytes([ROW_END]).join(rows) + encode("")
        ends = array("q", accumulate([len(row) + 1 for row in rows], initial=-1))[1:]
        self.scanner.open_rows(text, cython.cast(cython.p_Py_ssize_t, address(ends)), len(rows))
        self.scanner.keeps_rows_whole = True
        while self.next_passage():
            number = owners[self.scanner.row_index]
            if self.scanner.count <= LONGEST_ENTRY:
                terms.add(self.scanner, number)
            elif number == self.scanner.row_index:
                raise OptionError(
                    f"Entry {number + 1} of the term list has over {LONGEST_ENTRY} words and "
                    f"symbols: {decode(self.scanner.row)[:40]!r}... Is this the right column?"
                )
        terms.finish()
        return terms

    def wording(self, case_sensitive: bool) -> Wording:
        return Wording(self.scanner, case_sensitive)

    def open(self, text: str) -> cython.int:
        """Start on one string. Batches of rows go to `scanner.open`."""
        self.row = encode(text)
        return self.scanner.open(view(self.row))

    def read_ahead(self) -> cython.int:
        megabytes: cython.Py_ssize_t = self.scanner.position >> 20
        tokens: cython.int = self.scanner.read_ahead()
        if self.merges is not None:
            while self.scanner.next_passage():
                self.merge()
            self.scanner.taken = 0
        if self.scanner.position >> 20 > megabytes:  # let Ctrl-C stop a long row
            with cython.gil:
                PyErr_CheckSignals()
        return tokens

    def next_passage(self) -> cython.int:
        """Return the number of tokens, which is 0 when the rows have no more."""
        return self.scanner.next_passage() or (self.read_ahead() and self.scanner.next_passage())

    def merge(self) -> cython.int:
        self.merges.find_starts()
        tokens: cython.pointer[Token] = self.scanner.tokens
        kept: cython.int = 0
        index: cython.int = 0
        while index < self.scanner.count:
            match: ListMatch = self.merges.longest(index)
            token: Token = tokens[index]
            if match.entry >= 0:
                token.end = tokens[match.end - 1].end
                token.marks = (
                    token.marks & (TokenMark.GLUED | TokenMark.OPENING) | TokenMark.REPLACED
                )
                with cython.gil:
                    token.slot = self.scanner.spellings.intern(view(self.replacements[match.entry]))
            tokens[kept] = token
            kept += 1
            index = max(match.end, index + 1)
        self.scanner.shorten(kept)

    def tagger_input(self, text: str) -> list[list[tuple[str, str, int, int, int]]]:
        """Return each passage's tokens for training: spelling, folded, flags, start and end."""
        scanner: Scanner = self.scanner
        slot = cython.declare(cython.int)
        passages = []
        self.open(text)
        while self.next_passage():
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
