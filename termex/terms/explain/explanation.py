"""Say how a text was read: its words and sentences, and what became of each candidate."""

import re
from typing import Any, NamedTuple

from termex.terms.pipeline import Pipeline
from termex.text.classes import CLASS_NAMES
from termex.text.scanner import Verdict  # type: ignore[attr-defined]

# After these, 's stands for "is", "has" or "us". After any other word it is a possessive.
BEFORE_CONTRACTED_S = re.compile(
    "s?he|it|that|t?here|what|who|where|when|why|how|let", re.IGNORECASE
)
REASONS = {
    Verdict.INSIDE: "it is inside a phrase, and counts if it stands whole somewhere",
    Verdict.EXCLUDED: "it contains an exclusion",
    Verdict.TOO_LONG: "it has more words than the maximum length",
    Verdict.NO_NOUN: 'it has no noun, or is an adjective that "not" denies',
    Verdict.LEADING_NUMBER: "a number word is cut from the start of a phrase",
    Verdict.TRAILING_ADJECTIVE: "an adjective is cut from the end of a phrase",
    Verdict.NOT_IN_MODE: "the mode leaves it out",
    Verdict.NOT_A_TERM_ALONE: "it is a letter, a placeholder, a unit or only the start of a name",
    Verdict.DATE_OR_AMOUNT: "it is a count, a date, a time or a price",
    Verdict.NO_SUBJECT: "it is a quantifier, a title, a greeting or a word such as yesterday",
    Verdict.OTHER_LANGUAGE: "the text is not in English",
}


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


class CandidateOutcome(NamedTuple):
    candidate: str
    kept: bool
    reason: str


class Explanation(NamedTuple):
    words: Any  # as `explain` gives them, a list for each field of a word
    outcomes: list[CandidateOutcome]


def explain(pipeline: Pipeline, text: str) -> Explanation:
    tokens, candidates = pipeline.inspect(text)
    passages = [list(map(InspectedToken._make, passage)) for passage in tokens]
    outcomes = []
    for term, start, verdict in candidates:
        reason = REASONS.get(verdict, "it is a noun phrase" if " " in term else "it is a noun")
        outcomes.append((start, CandidateOutcome(term, verdict == Verdict.KEPT, reason)))
    outcomes += [
        (
            token.start,
            CandidateOutcome(token.text, False, "it is a mask, or in an address, markup or number"),
        )
        for passage in passages
        for token, following in zip(passage, [*passage[1:], None], strict=True)
        if token.is_word and token.is_piece and not (following and following.text.lower() == "'t")
    ]
    outcomes += [
        (token.start, CandidateOutcome(token.text, False, REASONS[Verdict(token.barred)]))
        for passage in passages
        for token in passage
        if token.barred
    ]
    outcomes.sort(key=lambda placed: placed[0])
    columns = map(list, zip(*_words(passages, text), strict=True))
    return Explanation(list(columns), [outcome for _, outcome in outcomes])


def _words(passages: list[list[InspectedToken]], text: str) -> list[tuple]:
    words: list[tuple] = []
    sentence = -1
    for passage in passages:
        ended = True
        for token in passage:
            is_clitic = token.text.startswith("'") and len(token.text) > 1
            if token.is_word or (is_clitic and not _is_possessive(token, words)):
                sentence += ended
                ended = False
                tag = "number" if token.text.isdigit() else CLASS_NAMES[token.word_class]
                words.append((token.text, token.start, token.end, tag, token.stem, sentence))
            elif not is_clitic:
                ended = ended or _is_boundary(token, text)
    return words


def _is_possessive(clitic: InspectedToken, before: list[tuple]) -> bool:
    contracted = bool(before) and BEFORE_CONTRACTED_S.fullmatch(before[-1][0])
    return clitic.text.lower() == "'s" and not contracted


def _is_boundary(symbol: InspectedToken, text: str) -> bool:
    """Every symbol is one, except a single hyphen or underscore that has a letter beside it."""
    if symbol.text not in ("-", "_") or text[symbol.start] > "~":
        return True
    beside = text[max(symbol.start - 1, 0) : symbol.start] + text[symbol.end : symbol.end + 1]
    return "-" in beside or not any(map(str.isalpha, beside))
