"""The openly licensed text that the teacher labels. README.md says where each comes from."""

import bz2
import html
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import lxml.etree
import lxml.html
import mwparserfromhell

from lexicon.patterns import fill, read_patterns

SENTENCE_END = re.compile(r"(?<=[a-z0-9)\"'”]{2}[.?!])(?<!Mrs\.)\s+(?=[\"“]?[A-Z])")
LOOSE_SPACE = re.compile(r" (?=[,.;:?!%)\]]|n't|'(?:s|re|ve|ll|d|m)\b)|(?<=[(\[$]) ")
QUOTED = re.compile(r'" ([^"]*) "')
MARKUP = re.compile(r"[{}|<>=\\\[\]_*]")
UTF8_HTML = lxml.html.HTMLParser(encoding="utf-8")
LONGEST = 50  # words in a sentence


def rejoin(tokenized: str) -> str:
    """Undo the spaces that a corpus put around punctuation."""
    text = re.sub(r"``|''|`", '"', " ".join(tokenized.split()))
    return QUOTED.sub(r'"\1"', LOOSE_SPACE.sub("", text))


def word_count(sentence: str) -> int:
    return sentence.count(" ") + 1


def corpus_files(data: Path, pattern: str) -> Iterator[tuple[str, str]]:
    """Yield the name and text of each matching file of NLTK's corpora."""
    for path in sorted((data / "nltk_data" / "corpora").glob(pattern)):
        yield path.name, path.read_text(encoding="utf-8", errors="replace")


def masc(data: Path) -> Iterator[str]:
    for name, text in corpus_files(data, "masc_tagged/*/*.txt"):
        # The Wall Street Journal is the Penn Treebank's text, and EWT draws on Enron's mail.
        if not re.match(r"wsj|enron|\d+\.txt", name, re.IGNORECASE):
            yield from (rejoin(re.sub(r"_\S+", "", line)) for line in text.splitlines())


def wordnet(data: Path) -> Iterator[str]:
    """Yield the examples, and one in two of the definitions, which are much alike."""
    for _, text in corpus_files(data, "wordnet/data.*"):
        for number, gloss in enumerate(re.findall(r"\| (.*)", text)):
            yield from re.findall(r'"([^"]+)"', gloss)
            if number % 2 == 0:
                yield gloss.split(";")[0]


def speeches(data: Path) -> Iterator[str]:
    # Not the inaugural addresses, some of which are in GUM.
    for _, text in corpus_files(data, "state_union/*.txt"):
        yield from text.splitlines()


def fiction(data: Path) -> Iterator[str]:
    for name, text in corpus_files(data, "gutenberg/*.txt"):
        if name.startswith(("bryant", "burgess", "carroll", "chesterton")):
            yield from text.split("\n\n")


def pros_and_cons(data: Path) -> Iterator[str]:
    for _, text in corpus_files(data, "pros_cons/Integrated*.txt"):
        yield from map(html.unescape, re.findall(r">(.*)</", text))


def plots(data: Path) -> Iterator[str]:
    for _, text in corpus_files(data, "subjectivity/plot.*"):
        yield from map(rejoin, text.splitlines())


def abstracts(data: Path) -> Iterator[str]:
    for _, text in corpus_files(data, "biocreative_ppi/bc_sentences.xml"):
        for sentence in re.findall(r"<sentence .*", text):
            yield rejoin(html.unescape(re.sub(r"<[^>]*>", " ", sentence)))


def manuals(data: Path) -> Iterator[str]:
    for path in sorted((data / "manuals").rglob("*")):
        if path.suffix == ".html" or (path.suffix == ".page" and "C" in path.parts):
            page = lxml.html.fromstring(path.read_bytes(), parser=UTF8_HTML)
            yield from (element.text_content() for element in page.iter("p", "title"))


def wikipedia(data: Path) -> Iterator[str]:
    for path in sorted((data / "wikipedia").glob("*.bz2")):
        with bz2.open(path) as dump:
            for _, article in lxml.etree.iterparse(dump, tag="{*}text"):
                markup = re.sub(r"(?s)<ref[^>]*/>|<ref.*?</ref>", "", article.text or "")
                yield from mwparserfromhell.parse(markup).strip_code().splitlines()


def messages(_: Path) -> Iterator[str]:
    choices, chance = read_patterns("messages.toml"), random.Random(0)
    for _attempt in range(40_000):
        text = fill("message", choices, chance)
        yield text[0].upper() + text[1:]


# Each source, and the most words that are taken from it.
SOURCES: dict[Callable[[Path], Iterator[str]], int] = {
    wordnet: 800_000,
    manuals: 600_000,
    wikipedia: 600_000,
    masc: 500_000,
    speeches: 350_000,
    pros_and_cons: 250_000,
    fiction: 200_000,
    plots: 110_000,
    messages: 70_000,
    abstracts: 100_000,
}


def sentences(data: Path, chance: random.Random) -> list[str]:
    """Return distinct sentences from every source, shuffled, so that any prefix is a fair mix."""
    chosen = []
    for source, budget in SOURCES.items():
        found = dict.fromkeys(
            sentence
            for paragraph in source(data)
            for sentence in SENTENCE_END.split(" ".join(paragraph.split()))
            if _is_prose(sentence)
        )
        if not found:
            raise FileNotFoundError(f"{data} has no {source.__name__} text. See lexicon/README.md.")
        for sentence in chance.sample(list(found), len(found)):
            budget -= word_count(sentence)
            if budget < 0:
                break
            chosen.append(sentence)
    chosen = list(dict.fromkeys(chosen))
    chance.shuffle(chosen)
    return chosen


def _is_prose(sentence: str) -> bool:
    return (
        word_count(sentence) <= LONGEST
        and len(sentence) < 8 * LONGEST
        and sum(map(str.isalpha, sentence)) > 0.6 * len(sentence)
        and sentence.isprintable()
        and "\ufffd" not in sentence
        and not MARKUP.search(sentence)
    )
