"""Turn the tags and trees of a treebank or of spaCy into termex's classes and roles."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from termex.languages.english import word_lists
from termex.text.classes import PENN_CLASSES
from termex.text.tagger import WordRole

OTHER = 0
CLASSES = PENN_CLASSES
NOUN, ADJECTIVE, NUMBER = CLASSES["NN"], CLASSES["JJ"], CLASSES["CD"]
PARTICIPLES = ("VBN", "VBG")
NOMINAL_RELATIONS = ("compound", "nsubj", "nsubjpass", "obj", "dobj", "pobj")
MODIFYING_RELATIONS = ("amod", "compound", "flat", "goeswith", "nmod:desc")
NEGATIONS = word_lists.NEGATIONS.split()
MONTHS = word_lists.MONTHS.split()


class PennToken(NamedTuple):
    text: str
    start: int
    tag: str  # as in the Penn Treebank
    relation: str  # to its head, or empty if there is no tree
    head: int  # the index of a token

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def spacy_tokens(doc: Any) -> list[PennToken]:
    """Return the tokens of a spaCy Doc, with relations that Universal Dependencies would give."""
    tokens = []
    for token in doc:
        naming = "nmod" if token.i < token.head.i else "nummod"  # "Windows 11"
        relation = "compound" if token.dep_ == naming else token.dep_
        tokens.append(PennToken(token.text, token.idx, token.tag_, relation, token.head.i))
    return tokens


def word_tags(tokens: Sequence[PennToken], words: Sequence[tuple[int, int]]) -> list[int]:
    """Return what `Tagger.tag` should give each (start, end) of `words`, which are in order."""
    tags = []
    previous = None
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    for start, end in words:
        # The other tokenizer may have split the word.
        indices = range(bisect_right(ends, start), bisect_left(starts, end))
        parts = tokens[indices.start : indices.stop]
        word_class = _word_class(parts)
        phrase = _phrase(tokens, indices, word_class) if word_class else None
        joins = phrase is not None and phrase == previous
        tags.append(word_class | WordRole.JOINS * joins if word_class else _roles(parts, end))
        previous = phrase
    return tags


def token_class(token: PennToken) -> int:
    """A participle that modifies a noun is an adjective."""
    if token.tag in PARTICIPLES and token.relation == "amod":
        return ADJECTIVE
    return CLASSES.get(token.tag, OTHER)


def _word_class(parts: Sequence[PennToken]) -> int:
    if not parts:
        return OTHER
    first, last, tag = token_class(parts[0]), token_class(parts[-1]), parts[-1].tag
    if not any(part.tag == "HYPH" for part in parts[1:]):
        # "5kg" is a noun, and so is the "dogs" of "dogs'".
        return last or first
    if tag == "CD":  # "COVID-19", "twenty-one"
        return first or last
    if last:
        return last
    # "well-known", "built-in" and "follow-up" end in a word of no class, so their role decides.
    relations = {part.relation for part in parts}
    if relations & {"amod", "acomp"}:
        return ADJECTIVE
    if parts[0].tag.startswith("NN") and not tag.startswith("VB"):
        return first
    return NOUN if tag in ("RP", "IN") and relations.intersection(NOMINAL_RELATIONS) else OTHER


def _roles(parts: Sequence[PennToken], end: int) -> int:
    # The "won" of "won't" has a letter of "n't", and is no negation.
    roles = WordRole.NEGATION * any(
        part.end <= end and part.text.lower() in NEGATIONS for part in parts
    )
    if any(part.tag.startswith(("VB", "MD")) for part in parts):
        return roles | WordRole.VERB
    return roles | WordRole.ADVERB * any(part.tag.startswith(("RB", "RP")) for part in parts)


def _phrase(tokens: Sequence[PennToken], word: range, word_class: int) -> int | None:
    """Return the index of the noun whose phrase a word is in. A count or a date is in none."""
    index = next((i for i in reversed(word) if tokens[i].head not in word), word[-1])
    token = tokens[index]
    if not token.relation:
        return -1  # with no tree, a run of words is one phrase
    if word_class == NUMBER and (
        not _modifies(tokens, index)
        or not token.text[0].isdigit()
        or tokens[token.head].text.rstrip(".").lower() in MONTHS
    ):
        return None
    while _modifies(tokens, index):
        index = tokens[index].head
    return index


def _modifies(tokens: Sequence[PennToken], index: int) -> bool:
    """A conjunct or a number does as its head does: "red and blue cars", "3.5 mm jack"."""
    token = tokens[index]
    deciding = tokens[token.head] if token.relation in ("conj", "nummod") else token
    return deciding.relation in MODIFYING_RELATIONS and token.head != index
