"""Score and time the finding of noun phrases by termex, spaCy and NLTK.

DATA_FOLDER holds a Universal Dependencies treebank as untuned/NAME.conllu.gz. NLTK_DATA holds the
reuters and movie_reviews corpora and averaged_perceptron_tagger_eng. The peers also need
en_core_web_sm and en_core_web_lg. Each peer's parse, and the treebank's, become spans by one rule.
A span is right if both of its ends are.
"""

import argparse
import re
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

import termex
from benchmarks import corpus
from benchmarks.measure import best_time, print_table
from lexicon.penn import PennToken, spacy_tokens, token_class, word_tags
from lexicon.treebank import hyphenated_words, read_treebank
from termex.languages.english.dictionary import Dictionary, EntryBits
from termex.text.tagger import WordRole

# A treebank splits "well-known" and keeps "3.5" whole, and the SSIS rules do the reverse.
OTHER_IDEA_OF_A_WORD = re.compile(r"\w[-_]|[-_]\w|\w[./@:,&]+\w")
IN_NO_PHRASE = re.compile(r"countless|enough|multiple|numerous|various|(mrs?|ms|dr|prof)\.?|\W+")
LETTERS = ".NNNNAAAD"  # for each class: noun, adjective or digits. W is a number in words.
PHRASE = re.compile(r"(?:[AD][ADW]*)?N(?:[NADW]*[NDW])?")
DICTIONARY = Dictionary()
WORDS = 3_000_000  # that termex and CountVectorizer are timed on
WORDS_FOR_PEERS = 30_000


def letter(word, word_class):
    kind = LETTERS[word_class]
    if kind == "D":
        return "W" if word.isalpha() else kind
    entry = DICTIONARY[word.lower()]
    is_acronym = entry & EntryBits.ALSO_ACRONYM and word.isupper()
    return "." if entry & EntryBits.FUNCTION_WORD and not is_acronym else kind


def tagged_spans(_, tokens):
    """Return each noun and each longest run of nouns, adjectives and numbers."""
    letters = "".join(letter(t.text, token_class(t) * t.text.isalnum()) for t in tokens)
    matches = [*re.finditer("N", letters), *PHRASE.finditer(letters)]
    return {(tokens[match.start()].start, tokens[match.end() - 1].end) for match in matches}


def phrase_spans(text, tokens):
    """Return each run of two or more words that the tree ties to one noun."""
    words = hyphenated_words(tokens)
    letters = ""  # two for each word, of which the first is + if it goes on with the last
    for (start, end), tag in zip(words, word_tags(tokens, words), strict=True):
        word = text[start:end]
        word_class = 0 if IN_NO_PHRASE.fullmatch(word.lower()) else tag & WordRole.CLASS_BITS
        letters += ("+" if tag & WordRole.JOINS else " ") + letter(word, word_class)
    runs = re.finditer(r"[NAD](?:\+[NAD])*\+[ND]", letters)
    return {(words[r.start() // 2][0], words[r.end() // 2 - 1][1]) for r in runs if "N" in r[0]}


# For each measure: its spans in a parse, and the options with which termex finds them.
MEASURES = {"phrases": (phrase_spans, {"mode": "phrases"}), "tags": (tagged_spans, {"ssis": True})}


def with_termex(texts):
    found = {measure: [set() for _ in texts] for measure in MEASURES}
    for measure, (_, options) in MEASURES.items():
        for hit in termex.locate(texts, max_length=99, threads=1, **options):
            found[measure][hit.row].add((hit.start, hit.end))
    return found


def with_parser(parse, texts):
    pairs = list(zip(texts, parse(texts), strict=True))
    return {measure: [spans(*pair) for pair in pairs] for measure, (spans, _) in MEASURES.items()}


def load_spacy(name):
    import spacy

    pipeline = spacy.load(name, exclude=["ner", "lemmatizer"])
    return lambda texts: list(map(spacy_tokens, pipeline.pipe(texts, batch_size=32)))


def load_nltk(nltk_data):
    import nltk

    nltk.data.path.insert(0, str(nltk_data.resolve()))
    tokenizer, tagger = nltk.NLTKWordTokenizer(), nltk.PerceptronTagger()

    def parse(text):
        places = list(tokenizer.span_tokenize(text))
        tagged = zip(places, tagger.tag([text[start:end] for start, end in places]), strict=True)
        return [PennToken(word, start, tag, "", 0) for (start, _), (word, tag) in tagged]

    return lambda texts: list(map(parse, texts))


def f1(found, wanted):
    right = sum(len(ours & theirs) for ours, theirs in zip(found, wanted, strict=True))
    return 200 * right / sum(map(len, found + wanted))


def score(find, sentences, recase):
    """Return the F1 of each measure. That of tags leaves out sentences with disputed words."""
    texts = [sentence.text for sentence in sentences]
    wanted = with_parser(lambda _: [sentence.tokens for sentence in sentences], texts)
    found = find(list(map(recase, texts)))
    kept = [number for number, text in enumerate(texts) if not OTHER_IDEA_OF_A_WORD.search(text)]
    for spans in (wanted, found):
        spans["tags"] = [spans["tags"][number] for number in kept]
    return {measure: f1(found[measure], wanted[measure]) for measure in MEASURES}


def words_a_second(job, texts):
    """Time a first pass, since termex would remember the spellings in a second."""
    job(["The first call loads the model."])
    return corpus.word_count(texts) / best_time(partial(job, texts), runs=1)


def draw(path, speeds, scores, counting_speed):
    """Chart each system's speed against its F1, with a panel for each treebank."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5 * len(scores), 3.6), layout="constrained")
    panels = figure.subplots(1, len(scores), squeeze=False)[0]
    for axes, (treebank, by_system) in zip(panels, scores.items(), strict=True):
        axes.set(title=treebank.upper(), xscale="log", xlabel="Words a second", ylabel="F1")
        axes.axvline(counting_speed, color="grey", linestyle=":", label="CountVectorizer")
        for name, score in by_system.items():
            axes.scatter(speeds[name], score, s=60, label=name)
        axes.margins(0.1)
    panels[0].legend(loc="lower right", fontsize="small", framealpha=1)
    figure.savefig(path)


def main():
    from sklearn.feature_extraction.text import CountVectorizer

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("nltk_data", type=Path, metavar="NLTK_DATA")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    options = parser.parse_args()
    paths = sorted(options.data.glob("untuned/*.conllu.gz"))
    if not paths:
        parser.error(f"{options.data} has no untuned/NAME.conllu.gz.")
    treebanks = {path.name.partition(".")[0]: list(read_treebank(path)) for path in paths}

    rows = corpus.rows(options.nltk_data, WORDS)
    speeds = {"termex": words_a_second(partial(termex.extract, threads=1), rows)}
    counting_speed = words_a_second(CountVectorizer().fit_transform, rows)
    peers = {
        "spaCy en_core_web_sm": load_spacy("en_core_web_sm"),
        "spaCy en_core_web_lg": load_spacy("en_core_web_lg"),
        "NLTK": load_nltk(options.nltk_data),
    }
    sample = corpus.rows(options.nltk_data, WORDS_FOR_PEERS)
    with threadpool_limits(1):
        speeds |= {name: words_a_second(find, sample) for name, find in peers.items()}

    systems = {"termex": with_termex} | {n: partial(with_parser, p) for n, p in peers.items()}
    cases = {"": str, " in lower case": str.lower, " in capitals": str.upper}
    scores = {
        treebank + suffix: {name: score(find, sentences, recase) for name, find in systems.items()}
        for suffix, recase in cases.items()
        for treebank, sentences in treebanks.items()
    }
    for measure, title in (("phrases", "whole phrases"), ("tags", "the tagger alone")):
        table = [
            [name, f"{speeds[name]:,.0f}", *(f"{by[name][measure]:.2f}" for by in scores.values())]
            for name in systems
        ]
        table.append(["CountVectorizer", f"{counting_speed:,.0f}", *[""] * len(scores)])
        print_table(f"F1 of {title}", ["", "Words a second", *scores], table)
    if options.chart:
        phrases = {bank: {n: scores[bank][n]["phrases"] for n in systems} for bank in treebanks}
        draw(options.chart, speeds, phrases, counting_speed)


if __name__ == "__main__":
    main()
