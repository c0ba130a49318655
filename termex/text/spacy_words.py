"""Cut and class the words of another language, by a spaCy pipeline and the language's grammar."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import chain, groupby, pairwise
from typing import Any

from termex.languages.grammars import Grammar
from termex.text.classes import CLASS_NAMES
from termex.text.tagger import WordRole

Passage = tuple[str, list[tuple[int, int]]]  # a text, and the start and end of each token
Piece = tuple[int, int, int]  # a token's number, how many bytes into it a word starts, its tag

# A letter for each word: Noun, naMe, Adjective, Participle, Link, Verb, Infinitive, Other or Small.
_LETTERS = {"NOUN": "N", "PROPN": "M", "ADJ": "A", "VERB": "V"}
_TAGS = {"I": WordRole.VERB, "O": WordRole.ADVERB, "L": 0, "S": 0}
_TAGS |= dict.fromkeys("PV", WordRole.VERB | WordRole.ADVERB)  # Like an adverb, it may judge.
_TAGS |= zip("NMA", map(CLASS_NAMES.index, ("noun", "proper noun", "adjective")), strict=True)
_TRAITS = ["IDX", "LENGTH", "POS", "MORPH", "IS_STOP"]
_ELISION = re.compile(r"(?<=\w['’])(?<!\bO.)(?=\w)")
_ENGLISH = {"the", "and", "you", "with", "that", "this", "which"}
_PATH = re.compile(r"(?<![\w/])/[!-~]+")
# A pipeline refuses a long text, so it gets stretches that end with a sentence or a word.
_STRETCH = re.compile(r".{1,2000}(?:\Z|[.!?]\s|[。！？])|.{1,2000}\s|.{1,2000}", re.S)


def pieces_of(nlp: Any, passages: list[Passage], grammar: Grammar, tags: bool) -> list[list[Piece]]:
    """Return the words of each passage. `nlp` is not needed if they have spaces and no `tags`."""
    stretches = [_STRETCH.findall(text) if nlp else [] for text, _ in passages]
    texts = chain.from_iterable(stretches)
    docs = _tagged(nlp, texts) if tags else (nlp.make_doc(text) for text in texts)
    found = []
    for (text, spans), own in zip(passages, stretches, strict=True):
        starts, letters, offset = [], [], 0
        for stretch, doc in zip(own, docs, strict=False):
            for start, size, *kind in doc.to_array(_TRAITS).tolist():
                starts.append(offset + start)
                letters.append(_letter(nlp.vocab, *kind, stretch[start + size - 1] == "."))
            offset += len(stretch)
        words = [*_cut(text, spans, starts, grammar)]
        overlaps = (
            letters[bisect_right(starts, a) - 1 : bisect_left(starts, b)] for *_, a, b in words
        )
        blanked = _PATH.sub(lambda path: " " * len(path[0]), text.replace("’", "'"))
        spelled = [blanked[start:end].lower().strip() for *_, start, end in words]
        classes = _tags(spelled, overlaps, grammar) if tags else [0] * len(words)
        found.append([(*word[:2], tag) for word, tag in zip(words, classes, strict=True)])
    return found


def _tagged(nlp: Any, texts: Iterator[str]) -> Iterator[Any]:
    # A morphologizer gives universal tags by itself. Without one, rules map the tagger's.
    unused = ["tagger", "attribute_ruler"] if nlp.has_pipe("morphologizer") else []
    # Every word of a shouted text would be a name. Only İ grows in lower case.
    calm = (text.replace("İ", "I").lower() if text.isupper() else text for text in texts)
    return nlp.pipe(calm, batch_size=128, disable=["lemmatizer", *unused])


@cache
def _letter(vocab: Any, pos: int, morph: int, is_stop: int, has_period: bool) -> str:
    letter, features = _LETTERS.get(vocab.strings[pos], "O"), vocab.strings[morph]
    if has_period if letter == "N" else is_stop:
        return "S"
    if letter == "V" and "VerbForm=Part" in features and "Tense=Pres" not in features:
        return "P"
    return "I" if letter == "V" and "VerbForm=Inf" in features else letter


def _cut(
    text: str, spans: list[tuple[int, int]], starts: list[int], grammar: Grammar
) -> Iterator[tuple[int, int, int, int]]:
    """Yield each word's token, the bytes before it in that, and its start and end in the text."""
    for number, (first, last) in enumerate(spans):
        cuts: list[int] = []
        if not grammar.has_spaces:
            inner = starts[bisect_right(starts, first) : bisect_left(starts, last)]
            cuts = [at for at in inner if not text[at - 1 : at + 1].isascii()]
        elif grammar.elides:
            end = first + len(text[first:last].partition("-")[0])  # not in "main-d'œuvre"
            cuts = [match.start() for match in _ELISION.finditer(text, first + 1, end)]
        size = 0
        for start, end in pairwise([first, *cuts, last]):
            yield number, size, start, end
            size += len(text[start:end].encode())


def _tags(words: list[str], overlaps: Iterator[list[str]], grammar: Grammar) -> list[int]:
    """Return the tagger's byte for each word, from the letters of the pipeline's tokens in it."""
    links = grammar.links.split()
    letters = "".join(
        "L" if word in links else "S" if is_small else next((n for n in own if n in "NM"), own[-1])
        for word, own, is_small in zip(words, overlaps, _are_small(words, grammar), strict=True)
    )
    # No finite verb follows "de", so a pipeline that has one in "mot de passe" is wrong.
    letters = re.sub(
        "(?<=NL)V", lambda v: "N" if words[v.start() - 1] == links[0] else "V", letters
    )
    tags = [_TAGS[letter] for letter in letters]
    nouns = "(?:M+|N)" if grammar.capital_nouns else "[NM]+"
    follows = rf"A*{nouns}[AP]*(?:L{nouns}[AP]*){{0,2}}"
    for phrase in re.finditer(follows if grammar.adjectives_follow else f"[AP]*{nouns}", letters):
        for place in range(*phrase.span()):
            tag = _TAGS["A"] if letters[place] == "P" else tags[place]
            is_half = letters[place] == "M" and words[place + 1 : place + 2] == ["/"]  # GNU/Linux
            tags[place] = tag | WordRole.JOINS * (place > phrase.start() and not is_half)
    negations = grammar.negations.split()
    return [tag | WordRole.NEGATION * (w in negations) for tag, w in zip(tags, words, strict=True)]


def _are_small(words: list[str], grammar: Grammar) -> Iterator[bool]:
    """Yield for each word whether it is in no term, whatever the pipeline makes of it."""
    from spacy.lang.en import STOP_WORDS

    listed = {"", *grammar.not_nouns.split(", ")}
    if not _ENGLISH.isdisjoint(words):  # Longer ones, such as "name", may be the language's own.
        listed |= {word for word in words if len(word) < 4 and word in STOP_WORDS}
    neighbours = zip(["", *words], [*words[1:], ""], strict=False)
    for may_be_english, group in groupby(words, STOP_WORDS.__contains__):
        run = list(group)
        is_english = may_be_english and not _ENGLISH.isdisjoint(run)
        for word, (before, after) in zip(run, neighbours, strict=False):
            forms = word, f"{before} {word}", f"{before} {word} {after}"
            yield is_english or word.endswith("'") or not listed.isdisjoint(forms)
