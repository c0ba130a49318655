"""A language other than English: its words, their lemmas, and how common they are."""

import re
from contextlib import suppress
from functools import cache, cached_property
from math import log10
from typing import Any

from termex.extras import require
from termex.languages.grammars import GRAMMARS, Grammar
from termex.languages.pipelines import installed_name, with_pipeline
from termex.text.spacy_words import Passage, Piece, pieces_of

_HYPHEN = re.compile(r"-(?=.)")
_FAR_COMMONER = 0.3  # twice
_NO_ACCENTS = str.maketrans("äöüáéíóú", "aouaeiou")
_MUCH_RARER = 0.5  # a third
_REAL_LEAD = 1.5  # 30 times as common
_MOST_KNOWN = 500_000  # lemmas, after which they are found afresh


@cache
def open_language(language: str) -> "Language":
    return Language(installed_name(language))


class Language:
    """A word's lemma is found for the word alone, and not in its sentence.

    So a spelling counts under one term wherever it stands, and the entries of a list match it.
    """

    def __init__(self, name: str) -> None:
        self.name, self.code = name, name.partition("_")[0]
        self.grammar = GRAMMARS.get(self.code, Grammar())
        self._lemmas: dict[bool, dict[str, str]] = {False: {}, True: {}}

    def words(self, passages: list[Passage], tags: bool = True) -> list[list[Piece]]:
        if self.grammar.has_spaces and not tags:
            return pieces_of(None, passages, self.grammar, False)
        return with_pipeline(self.name, pieces_of, passages, self.grammar, tags)

    def keys(self, words: list[str], for_themes: bool = False) -> list[tuple[str, str, bool]]:
        """Return what each word counts as inside a phrase and at its end, and if it is inflected.

        For themes, the first is its lemma as a verb or an adjective.
        """
        inner = nouns = self._lemmas_of(words, as_nouns=True)
        if for_themes:
            inner = self._lemmas_of(words, as_nouns=False)
        elif self.grammar.endings:  # The hyphen keeps an adjective's key apart from any noun's.
            inner = [
                re.sub(f"(?<=...)(?:{self.grammar.endings})?$", "-", w, count=1) for w in words
            ]
        # A plural that is far commoner than its singular may be shown: Daten, données.
        inflected = (
            word != noun and self.commonness(word) < self.commonness(noun) + _FAR_COMMONER
            for word, noun in zip(words, nouns, strict=True)
        )
        keys = zip(inner, nouns, inflected, strict=True)
        return [(_HYPHEN.sub("", one), _HYPHEN.sub("", other), flag) for one, other, flag in keys]

    def _lemmas_of(self, words: list[str], as_nouns: bool) -> list[str]:
        if len(known := self._lemmas[as_nouns]) > _MOST_KNOWN:
            known = self._lemmas[as_nouns] = {}
        new = [word for word in set(words) - known.keys() if word.replace("-", "").isalpha()]
        if new and (self.grammar.has_spaces or not as_nouns):
            lemmas = with_pipeline(self.name, _lemmatize, new, self.grammar, as_nouns)
            known.update(zip(new, map(self._mended, lemmas), strict=True))
        return [known.get(word, word) for word in words]

    def _mended(self, lemma: str) -> str:
        """Undo a pipeline's usual slips, unless the word is commoner as it is: país, Kurs."""
        for pattern, replacement in self.grammar.repairs:
            mended = re.sub(pattern, replacement, lemma)
            if self.commonness(mended) + _MUCH_RARER > self.commonness(lemma):
                lemma = mended
        plain = lemma.translate(_NO_ACCENTS)  # The plural's accent may be left: Passwört, órden.
        return plain if self.commonness(lemma) + _REAL_LEAD < self.commonness(plain) else lemma

    def commonness(self, word: str) -> float:
        """Return log10 of a word's uses in a billion words of the language, or 0."""
        return log10(self._frequencies.get(word.casefold(), 1e-9)) + 9

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        with suppress(LookupError):  # wordfreq lacks a few of spaCy's languages.
            return require("wordfreq", extra="languages").get_frequency_dict(self.code)
        return {}


def _lemmatize(nlp: Any, words: list[str], grammar: Grammar, as_nouns: bool) -> list[str]:
    from spacy.tokens import Doc

    lead = grammar.before_noun.split() if as_nouns else []
    spell = str.capitalize if as_nouns and grammar.capital_nouns else str
    lone = (Doc(nlp.vocab, [*lead, spell(word)]) for word in words) if grammar.has_spaces else words
    lemmatizer, lemmas = dict(nlp.pipeline).get("lemmatizer"), []
    has_rules = hasattr(lemmatizer, "mode")  # Those need a word's class, and a learnt one does not.
    unused = ["tagger", "morphologizer", "attribute_ruler"] if hasattr(lemmatizer, "model") else []
    if has_rules:
        unused = ["lemmatizer"] if as_nouns else []
    for word, doc in zip(words, nlp.pipe(lone, batch_size=1000, disable=unused), strict=True):
        if as_nouns and has_rules:
            doc[-1].pos_, doc[-1].lemma = "NOUN", 0
            doc = nlp.get_pipe("lemmatizer")(doc)
        lemmas.append("".join(token.lemma_ for token in doc[len(lead) :]).lower() or word)
    return lemmas
