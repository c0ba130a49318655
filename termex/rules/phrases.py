"""A sentence as termex's tagger reads it: noun phrases, and the words and marks between them."""

import re
from functools import cached_property
from itertools import chain

from termex.documents.raised import MARKS
from termex.languages.english import word_lists as lists
from termex.languages.english.sentences import first_sentence, sentence_ends
from termex.options import Options
from termex.terms.job import PipelineJob
from termex.text.classes import CLASS_NAMES

DETERMINERS = {*lists.DETERMINERS.split(), "such"}
VERBS = {*lists.LINKING_VERBS.split(), *lists.CHANGE_WORDS.split()}
REACH = 400  # characters either side of a label

_PIPELINES = PipelineJob(Options()).workers
_SIGNS = {"pound": "£", "euro": "€", "yen": "¥"}
_SPELLED_SIGN = re.compile(r"\((pound|euro|yen)\)(?= ?\d)", re.I)  # as in EDGAR's plain text
# Whatever their tags, the first stand in a noun phrase and the second do not.
_INSIDE = {*lists.SAME_THING.split(), *lists.ANOTHER_THING.split(), "advance", "'s", "'", "-"}
_OUTSIDE = {*lists.GRAMMAR_WORDS.split(), *VERBS} - {"equal"}


class Token(str):
    """A word or a mark in lower case, with its place and its tag."""

    def __new__(cls, text: str, *_: object) -> "Token":
        return super().__new__(cls, text.lower())

    def __init__(self, text: str, start: int, end: int, tag: int, stem: str) -> None:
        self.start, self.end, self.stem, self.tag = start, end, stem.lower(), CLASS_NAMES[tag]
        self.has_capital, self.is_noun = text[:1].isupper(), "noun" in self.tag
        self.is_nominal = self in _INSIDE or (self.tag != "other" and self not in _OUTSIDE)


class Sentence:
    """The sentence around a label, cut short at any of the `breaks`. It is tagged on demand."""

    def __init__(self, text: str, start: int, end: int, breaks: str = "[\n\t;]") -> None:
        before = re.split(breaks, _plain(text[max(start - REACH, 0) : start]))[-1]
        before = before[max((stop.end() for stop in sentence_ends(before)), default=0) :]
        after = first_sentence(re.split(breaks, _plain(text[end : end + REACH]))[0])
        self.text = before + text[start:end] + after
        self.start, self.end = len(before), len(self.text) - len(after)

    @cached_property
    def tokens(self) -> list[Token]:
        """All its words and marks, but for quotation marks."""
        pipeline = _PIPELINES.borrow()
        passages, _ = pipeline.inspect(self.text)
        _PIPELINES.give_back(pipeline)
        return [Token(*token[:5]) for token in chain.from_iterable(passages) if token[0] != '"']

    @cached_property
    def label(self) -> list[Token]:
        return [token for token in self.tokens if token.end > self.start and token.start < self.end]

    @cached_property
    def modifiers(self) -> list[Token]:
        """The words of the label's own phrase that stand before it."""
        return phrases_of(self.between(0, self.start) + self.label[-1:])[-1][:-1]

    def between(self, start: int, end: int = 3 * REACH) -> list[Token]:
        return [token for token in self.tokens if start <= token.start < end]


def _plain(text: str) -> str:
    return _SPELLED_SIGN.sub(lambda name: _SIGNS[name[1].lower()], MARKS.sub("", text))


def phrases_of(tokens: list[Token]) -> list[list[Token]]:
    """Return each noun phrase with its determiner, and every other token alone."""
    phrases: list[list[Token]] = []
    for place, token in enumerate(tokens):
        is_open = phrases and (phrases[-1][0].is_nominal or phrases[-1][0] in DETERMINERS)
        is_pair = token == "and" and any(each.is_nominal for each in tokens[place + 1 :][:1])
        if is_open and (token.is_nominal or is_pair):
            phrases[-1].append(token)
        else:
            phrases.append([token])
    return phrases


def without_asides(tokens: list[Token]) -> list[Token]:
    """Leave out what stands in brackets or between two commas, and any other bracket."""
    kept: list[Token] = []
    for token in tokens:
        opener = {")": "(", ",": ","}.get(token)
        opened = [place for place, each in enumerate(kept) if each == opener] if opener else []
        kept = kept[: opened[-1]] if opened else [*kept, token]
    return [token for token in kept if token not in ("(", ")")]
