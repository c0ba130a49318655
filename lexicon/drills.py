"""Make up labelled sentences from drills.toml, with words of each kind from WordNet."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexicon.dictionary import open_wordnet, zipf
from lexicon.patterns import fill, read_patterns
from lexicon.treebank import Tagged
from termex.languages.english.dictionary import Dictionary, EntryBits
from termex.text.penn import PennToken

COUNT = 15_000
TAGS = {"s": "NNS", "p": "NNP", "a": "JJ", "d": "CD", "v": "VB", "r": "RB"}
LISTS = {  # of the nouns in each of WordNet's files
    "artifact": ("thing", "noun"),
    "person": ("person",),
    "event": ("event", "noun"),
    "act": ("event", "noun"),
    **dict.fromkeys(("communication", "food", "possession", "substance", "attribute"), ("noun",)),
}
SOMETHING_HAPPENS, SOMEBODY_DOES_SOMETHING = 1, 8  # WordNet's verb frames
COMMON, IN_USE = 3.2, 2.3  # Zipf frequencies of a word and of its inflection


def _inflected(word: str, ending: str) -> str | None:
    """Return the regular form in -s or -ed, if people write it."""
    if re.search("[^aeiou]y$", word):
        forms = [word[:-1] + ("ies" if ending == "s" else "ied")]
    elif ending == "s":
        forms = [word + ("es" if word.endswith(("x", "z", "ch", "sh")) else "s")]
    else:
        forms = [word.removesuffix("e") + "ed", word + word[-1] + "ed"]
    form = max(forms, key=zipf)
    return form if zipf(form) > IN_USE else None


def word_lists(nltk_data: Path) -> dict[str, list[str]]:
    wordnet, dictionary = open_wordnet(nltk_data), Dictionary()
    lists = defaultdict(list)
    for word in sorted(wordnet.all_lemma_names()):
        entry = dictionary[word]
        if not word.isalpha() or len(word) < 3 or word.endswith("s") or zipf(word) < COMMON:
            continue
        if entry & EntryBits.FUNCTION_WORD or not entry & EntryBits.LOWER_CASE:
            continue
        usually = "nvar"[entry >> EntryBits.COMMONEST_SHIFT & 3]
        with_s, past = _inflected(word, "s"), _inflected(word, "ed")
        if usually == "a" and not entry & EntryBits.VERB_FORM:
            lists["adjective"].append(f"{word}/a")
        if (nouns := wordnet.synsets(word, "n")) and with_s and not entry & EntryBits.VERB_FORM:
            kinds = LISTS.get(nouns[0].lexname().removeprefix("noun."), ())
            for kind in kinds if usually == "n" else ():
                lists[kind].append(word)
            if usually == "n" and "noun" in kinds:
                lists["plural"].append(f"{with_s}/s")
                if entry & EntryBits.VERB:
                    lists["doubtful"].append(f"{with_s}/s")
            if entry & EntryBits.ADJECTIVE and kinds:
                lists["substantive"].append(word)
        verbs = wordnet.synsets(word, "v")[: 3 if usually == "v" else 1]
        frames = {frame for verb in verbs for frame in verb.frame_ids()}
        if SOMETHING_HAPPENS in frames and with_s and past:
            lists["happen"].append(f"{word}/v")
            lists["happens"].append(f"{with_s}/v")
            lists["happened"].append(f"{past}/v")
        if SOMEBODY_DOES_SOMETHING in frames and usually == "v" and past:
            lists["act"].append(f"{word}/v")
            lists["acted"].append(f"{past}/v")
    return lists


def _labelled(marked: str) -> Tagged:
    text, tokens = "", list[PennToken]()
    for phrase, single in re.findall(r"\[(.*?)\]|(\S+)", marked):
        words = (phrase or single).split()
        head = len(tokens) + len(words) - 1
        for word, _, mark in (word.partition("/") for word in words):
            text += " " * (bool(text) and word not in ".?")
            tag = TAGS.get(mark, "NN" if phrase else "IN")
            # In "Android 12" the number modifies the name.
            owner = head - (len(words) > 1 and words[-1].endswith("/d"))
            relation = "dep" if len(tokens) == owner else "compound"
            shown = word if text else word[0].upper() + word[1:]
            tokens.append(PennToken(shown, len(text), tag, relation, owner))
            text += shown
    return Tagged(text, tokens)


def drills(data: Path) -> Iterator[Tagged]:
    choices = read_patterns("drills.toml") | word_lists(data / "nltk_data")
    chance = random.Random(0)
    return (_labelled(fill("drill", choices, chance)) for _ in range(COUNT))
