"""Splice the phrases of labelled sentences together, so that two of them meet with no word between.

Edited text seldom does that: it has "gave him flowers", and a comma after "despite the storm". Each
piece keeps the labels that the teacher gave it in its own sentence.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nltk.corpus.reader import WordNetCorpusReader

from lexicon.penn import PennToken
from lexicon.treebank import Tagged

EACH_KIND = 4000  # sentences
TWO_OBJECTS = 14  # WordNet's verb frame, "Somebody ----s somebody something"
OFTEN, SELDOM = 8, 25  # one use in so many
COMMON_NOUNS = ("NN", "NNS")
MODIFIERS = ("det", "poss", "amod", "compound")
COMPLEMENTS = {"dobj", "attr", "acomp", "ccomp", "xcomp", "oprd", "prt"}
STOP = [PennToken(".", 0, ".", "punct", 0)]


class Piece(NamedTuple):
    """Some tokens of a sentence."""

    tokens: Sequence[PennToken]
    start: int
    stop: int


def splice(*pieces: Piece) -> Tagged:
    text, spliced = "", list[PennToken]()
    for tokens, start, stop in pieces:
        shift = len(spliced) - start
        for index, token in enumerate(tokens[start:stop], start):
            is_glued = tokens[index - 1].end == token.start if index > start else tokens is STOP
            text += " " * (bool(text) and not is_glued)
            head = token.head if start <= token.head < stop else index
            word = token.text if text else token.text[0].upper() + token.text[1:]
            if text and index == 0 and token.tag != "NNP" and word != "I":
                word = word.lower()
            spliced.append(PennToken(word, len(text), token.tag, token.relation, head + shift))
            text += word
    return Tagged(text, spliced)


def phrase_start(tokens: Sequence[PennToken], noun: int) -> int:
    """Return where the words that modify a noun start."""
    start = noun
    while (
        start
        and tokens[start - 1].relation in MODIFIERS
        and start <= tokens[start - 1].head <= noun
    ):
        start -= 1
    return start


class Pools:
    """The pieces that some parsed sentences offer, by their kind and then by their main word."""

    def __init__(self, sentences: Iterable[Tagged], wordnet: WordNetCorpusReader) -> None:
        self.wordnet = wordnet
        self.pieces: defaultdict[str, defaultdict[str, list[Piece]]]
        self.pieces = defaultdict(lambda: defaultdict(list))
        self.datives: Counter[str] = Counter()
        for sentence in sentences:
            for index, token in enumerate(sentence.tokens):
                if token.relation == "dative":
                    self.datives[self.verb(sentence.tokens[token.head])] += 1
                if (token.tag in COMMON_NOUNS and token.text.isalpha()) or (
                    token.relation == "npadvmod" and token.tag == "NNP"
                ):
                    self.add_noun(sentence.tokens, index)

    def verb(self, token: PennToken) -> str:
        return self.wordnet.morphy(token.text.lower(), "v") or ""

    def add_noun(self, tokens: Sequence[PennToken], index: int) -> None:
        noun, start = tokens[index], phrase_start(tokens, index)
        head, word, stop = tokens[noun.head], noun.text.lower(), index + 1
        is_determined = tokens[start].tag in ("DT", "PRP$")
        is_bare = tokens[start].tag in (*COMMON_NOUNS, "JJ")
        if not (is_determined or is_bare or noun.tag == "NNP"):
            return
        if is_determined and noun.tag == "NN":
            self.pieces["singular"][word].append(Piece(tokens, start, stop))
        if noun.relation == "npadvmod" and noun.tag != "NNS" and noun.head < index:
            self.pieces["time"][word].append(Piece(tokens, start, stop))
        elif noun.relation == "pobj" and noun.head == start - 1 == 0 and is_determined:
            if tokens[stop:] and tokens[stop].text == ",":
                self.pieces["opener"][head.text].append(Piece(tokens, 0, stop))
        elif noun.relation == "dobj" and noun.head == start - 1:
            if is_bare or noun.tag == "NNS":
                self.pieces["things"][word].append(Piece(tokens, start + is_determined, stop))
            if 0 < noun.head < 8 and head.relation == "ROOT":
                self.pieces["clause"][word].append(Piece(tokens, 0, stop))
        elif noun.relation.startswith("nsubj") and start == 0 and (is_bare or noun.tag == "NNS"):
            self.pieces["bare subject"][word].append(Piece(tokens, is_determined, len(tokens)))
        if noun.relation == "dobj" and 0 < noun.head < 8 and head.tag.startswith("VB"):
            self.pieces["verb"][self.verb(head)].append(Piece(tokens, 0, noun.head + 1))
        if noun.relation == "nsubj" and self.verb(head) not in ("", "be"):
            relations = {token.relation for token in tokens if token.head == noun.head}
            between = {token.relation for token in tokens[stop : noun.head]}
            is_finite = noun.head >= stop and tokens[stop].tag in ("VBZ", "VBP", "VBD", "MD")
            if is_finite and between <= {"aux", "neg"} and not relations & COMPLEMENTS:
                self.pieces["happening"][head.text].append(Piece(tokens, start, noun.head + 1))
                if noun.tag == "NN" and tokens[stop].tag != "VBP":
                    self.pieces["happens"][head.text].append(Piece(tokens, stop, noun.head + 1))

    def keep(self, kind: str, words: Iterable[str], name: str) -> None:
        self.pieces[name].update({word: self.pieces[kind][word] for word in words})

    def has_first_sense(self, word: str, file: str) -> bool:
        return any(sense.lexname() == file for sense in self.wordnet.synsets(word, "n")[:1])

    def gives(self, verb: str) -> bool:
        """Has it two objects often in the text, or by WordNet and not too seldom?"""
        is_listed = any(TWO_OBJECTS in each.frame_ids() for each in self.wordnet.lemmas(verb, "v"))
        datives, uses = self.datives[verb], len(self.pieces["verb"][verb])
        return datives + 1 > uses / SELDOM if is_listed else datives - 1 > uses / OFTEN

    def draw(self, kind: str, chance: random.Random) -> list[Piece]:
        """Draw a word by the square root of its uses, and then one of those."""
        uses = [each for each in self.pieces[kind].values() if each]
        drawn = chance.choices(uses, [(len(each) - 0.9) ** 0.5 for each in uses], k=EACH_KIND)
        return list(map(chance.choice, drawn))


def spliced(sentences: Iterable[Tagged], wordnet: WordNetCorpusReader) -> Iterator[Tagged]:
    pools, chance, stop = Pools(sentences, wordnet), random.Random(0), Piece(STOP, 0, 1)
    nouns, verbs, times = (list(pools.pieces[kind]) for kind in ("singular", "verb", "time"))
    pools.keep("singular", (n for n in nouns if pools.has_first_sense(n, "noun.person")), "person")
    pools.keep("time", (n for n in times if pools.has_first_sense(n, "noun.time")), "when")
    pools.keep("verb", filter(pools.gives, verbs), "giving")
    for kinds in (
        ("giving", "person", "things"),  # She lent | the neighbour | tools.
        ("clause", "when"),  # We paid the bill | last week.
        ("happening",),  # Prices rose.
        ("singular", "happens"),  # The roof | won't open.
        ("clause",),  # We mended the roof leaks.
    ):
        for pieces in zip(*(pools.draw(kind, chance) for kind in kinds), strict=True):
            yield splice(*pieces, stop)
    # In the morning | prices fell.
    yield from map(splice, pools.draw("opener", chance), pools.draw("bare subject", chance))
