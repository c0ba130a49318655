# cython: boundscheck=False, wraparound=False, cdivision=True
"""Tell a row that is plainly in another language, by its first few hundred words."""

import cython
from cython.cimports.termex.languages.english.dictionary import LOWER_CASE
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.text.scanner import OPENING_TOKENS, Mark, Passage, Scanner, Token
from cython.cimports.termex.text.spellings import Trait, spelling_at

# A row is English once this many more of its small words are English than not.
SURE_LEAD = cython.declare(cython.int, 5)


def opens_foreign_row(scanner: Scanner) -> cython.bint:
    """Call this on a row's first passage. The scanner holds those that follow it too."""
    passages = cython.cast(cython.pointer[Passage], scanner.passages.data)
    total: cython.int = scanner.passages.size // cython.sizeof(Passage)
    tokens = cython.cast(cython.pointer[Token], scanner.memory.data)
    left: cython.int = OPENING_TOKENS
    words: cython.int = 0
    english: cython.int = 0  # small words, such as "the"
    foreign: cython.int = 0  # and such as "der"
    unknown: cython.int = 0  # other words that English lacks, but for names
    other_script: cython.int = 0
    passage: Passage
    token: Token
    for passage in passages[scanner.taken - 1 : total]:
        if passage.row != scanner.row_index or left <= 0:
            break
        for token in tokens[passage.first : passage.first + min(passage.count, left)]:
            spelling = spelling_at(scanner.spellings, token.slot)
            if token.marks & (Mark.NO_WORD | Mark.PIECE) or spelling.traits & Trait.NUMERAL:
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
