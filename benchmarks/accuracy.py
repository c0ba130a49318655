"""Score the nouns and noun phrases that termex, spaCy and NLTK find in raw text.

DATA_FOLDER holds Universal Dependencies treebanks as NAME/dev.conllu.gz. The peers need
en_core_web_sm, en_core_web_lg and NLTK's averaged_perceptron_tagger_eng. Each peer's tags, and
the treebank's, become spans by one rule. A span is right if both of its ends are.
"""

import argparse
import re
import time
from functools import partial
from pathlib import Path

import termex
from benchmarks.measure import print_table
from lexicon.treebank import read_treebank
from termex.english.dictionary import Dictionary, Entry
from termex.english.penn import token_class

# A treebank splits "well-known" and keeps "3.5" whole, and termex does the reverse.
OTHER_IDEA_OF_A_WORD = re.compile(r"\w[-_]|[-_]\w|\w[./@:,&]+\w")
LETTERS = ".NNNNAAAD"  # for each class: noun, adjective or digits. W is a number in words.
PHRASE = re.compile(r"(?:[AD][ADW]*)?N(?:[NADW]*[NDW])?")
DICTIONARY = Dictionary()


def letter(word, tag, relation):
    if not word.isalnum():
        return "."
    kind = LETTERS[token_class(tag, relation)]
    if kind == "D":
        return "W" if word.isalpha() else kind
    entry = DICTIONARY[word.lower()]
    is_acronym = entry & Entry.ALSO_ACRONYM and word.isupper()
    return "." if entry & Entry.FUNCTION_WORD and not is_acronym else kind


def term_spans(text, tokens):
    """Return the start and end of each noun and each longest phrase."""
    letters = "".join(letter(text[start:end], *labels) for start, end, *labels in tokens)
    matches = [*re.finditer("N", letters), *PHRASE.finditer(letters)]
    return {(tokens[match.start()][0], tokens[match.end() - 1][1]) for match in matches}


def load_termex():
    def find(texts):
        spans = [set() for _ in texts]
        for hit in termex.locate(texts, max_length=99, threads=1):
            spans[hit.row].add((hit.start, hit.end))
        return spans

    return find


def load_spacy(name):
    import spacy

    pipeline = spacy.load(name, exclude=["ner", "lemmatizer"])
    return lambda texts: [
        term_spans(doc.text, [(t.idx, t.idx + len(t), t.tag_, t.dep_) for t in doc])
        for doc in pipeline.pipe(texts)
    ]


def load_nltk():
    import nltk

    tokenizer, tagger = nltk.NLTKWordTokenizer(), nltk.PerceptronTagger()

    def find(text):
        places = list(tokenizer.span_tokenize(text))
        tagged = tagger.tag([text[start:end] for start, end in places])
        tokens = [(*place, tag, "") for place, (_, tag) in zip(places, tagged, strict=True)]
        return term_spans(text, tokens)

    return lambda texts: [find(text) for text in texts]


SYSTEMS = {
    "termex": load_termex,
    "spaCy en_core_web_sm": partial(load_spacy, "en_core_web_sm"),
    "spaCy en_core_web_lg": partial(load_spacy, "en_core_web_lg"),
    "NLTK": load_nltk,
}
CASES = {"as written": str, "in lower case": str.lower, "in capitals": str.upper}


def f1(found, wanted):
    right = sum(len(ours & theirs) for ours, theirs in zip(found, wanted, strict=True))
    return 200 * right / sum(map(len, found + wanted))


def read_sentences(path):
    """Return the texts that can be compared, and the right spans of each."""
    kept = [
        sentence
        for sentence in read_treebank(path)
        if not OTHER_IDEA_OF_A_WORD.search(sentence.text)
    ]
    return [text for text, *_ in kept], [term_spans(text, tokens) for text, tokens, _ in kept]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    paths = sorted(parser.parse_args().data.glob("*/dev.conllu.gz"))
    if not paths:
        parser.error("DATA_FOLDER has no NAME/dev.conllu.gz.")
    treebanks = {path.parent.name: read_sentences(path) for path in paths}
    words = len(CASES) * sum(len(text.split()) for texts, _ in treebanks.values() for text in texts)
    rows = []
    for name, load in SYSTEMS.items():
        find = load()
        find(["The first call loads the model."])
        start = time.process_time()
        scores = [
            f"{f1(find(list(map(recase, texts))), wanted):.2f}"
            for recase in CASES.values()
            for texts, wanted in treebanks.values()
        ]
        rows.append([name, *scores, f"{words / (time.process_time() - start):,.0f}"])
    columns = [f"{treebank} {case}" for case in CASES for treebank in treebanks]
    print_table("F1 of nouns and noun phrases", ["", *columns, "Words a second"], rows)


if __name__ == "__main__":
    main()
