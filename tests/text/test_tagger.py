import re
import string
import subprocess
import sys
from pathlib import Path

import pytest

import termex
from lexicon.penn import CLASSES, OTHER, PennToken, word_tags
from termex.text.tagger import MODEL, WordRole

LINES = Path(__file__).with_name("tagged.txt").read_text(encoding="utf-8").splitlines()[1:]


def tags(text):
    return [word.tag for word in termex.tag(text)]


@pytest.mark.parametrize(
    ("recase", "floor"), [(str, 98), (str.lower, 97), (str.upper, 97), (string.capwords, 96)]
)
def test_f1_of_nouns_and_adjectives(recase, floor):
    right = total = 0
    for line in LINES:
        wanted = re.findall(r"\w+(?:/([NA]))?", line)
        found = [
            "N" if "noun" in tag else "A" if "adjective" in tag else ""
            for tag in tags(recase(re.sub("/[NA]", "", line)))
        ]
        right += sum(ours == theirs != "" for ours, theirs in zip(found, wanted, strict=True))
        total += len("".join(found + wanted))
    assert 200 * right / total >= floor


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("She sold the violin", "noun"),
        ("She sold the violins", "plural noun"),
        ("She moved to Denver", "proper noun"),
        ("She spoke to the Americans", "plural proper noun"),
        ("The room is narrow", "adjective"),
        ("The room is getting colder", "comparative adjective"),
        ("That room is the largest", "superlative adjective"),
        ("She counted to twelve", "number"),
        ("She wants to leave", "other"),
    ],
)
def test_each_class(text, tag):
    assert tags(text)[-1] == tag


def test_a_tag_depends_on_its_window_alone():
    """The repeats fall at every place among the tokens that are decided together."""
    sentence = "They plan to water the plants and the plan needs water . "
    expected = tags(3 * sentence)[11:22]
    assert tags(300 * sentence)[11:-11] == 298 * expected


def test_known_spellings_keep_their_tags_while_memory_grows():
    sentence = "She books flights and reads books."
    codes = " ".join(f"x{number}" for number in range(30_000))
    assert tags(f"{sentence}\n\n{codes}\n\n{sentence}")[-6:] == tags(sentence)


def test_tags_do_not_depend_on_what_was_read_before():
    """Far more spellings than the hidden layer keeps, so that they take each other's places."""
    rows = [re.sub("/[NA]", "", line) for line in LINES]
    fresh = list(termex.Extractor(threads=1).locate(rows))
    used = termex.Extractor(threads=1)
    used.locate([f"a w{number} test plans" for number in range(32_700)] + rows[::-1])
    assert list(used.locate(rows)) == fresh


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("I posted the tax form yesterday.", ["tax form"]),
        ("They sent the customer flowers.", []),
        ("We handed the nurse flowers.", []),
        ("Despite the storm roads stayed open.", []),
        ("We packed 25 glass jars.", ["glass jar"]),
        ("We moved to Fedora 39.", ["Fedora 39"]),
        ("The garage door creaks.", ["garage door"]),
    ],
)
def test_where_a_phrase_ends(text, phrases):
    assert termex.locate(text, mode="phrases").terms == phrases


def test_a_tree_gives_the_roles():
    parse = [
        ("Staff", "NNS", "nsubj", 2),
        ("never", "RB", "neg", 2),
        ("gave", "VBD", "ROOT", 2),
        ("new", "JJ", "amod", 4),
        ("guests", "NNS", "dative", 2),
        ("two", "CD", "nummod", 6),
        ("keys", "NNS", "dobj", 2),
    ]
    tokens = [PennToken(word, 10 * n, *rest) for n, (word, *rest) in enumerate(parse)]
    roles = [tag & ~15 for tag in word_tags(tokens, [(t.start, t.end) for t in tokens])]
    assert roles == [0, WordRole.ADVERB | WordRole.NEGATION, WordRole.VERB, 0, WordRole.JOINS, 0, 0]


def test_the_model_is_small():
    assert MODEL.stat().st_size < 6_000_000


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([("VBN", "amod")], CLASSES["JJ"]),
        ([("VBN", "ROOT")], OTHER),
        ([("JJ", "amod"), ("HYPH", "punct"), ("NNS", "dobj")], CLASSES["NNS"]),
        ([("RB", "advmod"), ("HYPH", "punct"), ("VBN", "amod")], CLASSES["JJ"]),
        ([("VB", "compound"), ("HYPH", "punct"), ("RP", "prt")], CLASSES["NN"]),
        ([("NNP", "nsubj"), ("HYPH", "punct"), ("CD", "nummod")], CLASSES["NNP"]),
        ([("CD", "nummod"), ("NN", "dobj")], CLASSES["NN"]),
    ],
)
def test_a_word_that_a_treebank_splits_gets_one_class(parts, expected):
    tokens = [PennToken("x", start, *part, start) for start, part in enumerate(parts)]
    assert word_tags(tokens, [(0, len(parts))])[0] & WordRole.CLASS_BITS == expected


FIRST_CALLS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from termex import extract

sys.setswitchinterval(1e-6)
rows = 64 * [["The fuel pumps leak.", "We ordered a fuel pump."]]
found = list(ThreadPoolExecutor(8).map(extract, rows))
assert all(list(terms) == list(extract(rows[0])) != [] for terms in found)
"""


@pytest.mark.parametrize("attempt", range(4))
def test_threads_may_race_to_load_the_data(attempt):
    subprocess.run([sys.executable, "-c", FIRST_CALLS], check=True)
