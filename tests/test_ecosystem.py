import pickle

import pytest
import spacy
from sklearn.feature_extraction.text import CountVectorizer
from spacy.tokens import Doc

import termex


def test_the_spacy_component_puts_terms_on_a_doc():
    nlp = spacy.blank("en")
    nlp.add_pipe("termex", config={"exclude": ["hose"]})
    doc = Doc(nlp.vocab).from_bytes(nlp("We sold the fuel pumps and a hose.").to_bytes())
    assert dict(doc._.terms) == {"fuel": 1, "fuel pump": 1, "pump": 1}
    assert (doc.spans["terms"][0].text, doc.spans["terms"][0].label_) == ("fuel pumps", "fuel pump")


def test_a_spacy_pipeline_gives_the_tags_and_termex_the_rest():
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    for word, tag in {"quickly": "JJ", "the": "NN", "mice": "NNS", "something": "NN"}.items():
        ruler.add([[{"LOWER": word}]], {"TAG": tag})
    found = termex.Extractor(tagger=nlp)("é\ud800 the pump.\n\nQuickly mice, the something")
    assert dict(found) == {"quickly mouse": 1, "mouse": 1}


def test_a_spacy_pipeline_without_tags_is_refused():
    with pytest.raises(termex.TermexError, match="sets no tags"):
        termex.extract("the pump", tagger=spacy.blank("en"))


@pytest.mark.parametrize("analyzer", [termex.extract, termex.Extractor()])
def test_pairs_are_refused_as_features(analyzer):
    with pytest.raises(termex.TermexError, match=r"Extractor\(\).analyzer"):
        CountVectorizer(analyzer=analyzer).fit(["a pump"])


def test_terms_as_scikit_learn_features():
    vectorizer = pickle.loads(pickle.dumps(CountVectorizer(analyzer=termex.Extractor().analyzer)))
    matrix = vectorizer.fit_transform(["the pumps and a pump", "a red hose"])
    assert list(vectorizer.get_feature_names_out()) == ["hose", "pump", "red hose"]
    assert matrix.toarray().tolist() == [[0, 2, 0], [1, 0, 1]]


def test_the_spacy_config_takes_each_option_or_refuses_it_by_name(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("termex", config={"threads": 1, "mode": "phrases"})
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)("We sold the fuel pumps.")._.terms == [("fuel pump", 1)]
    with pytest.raises(termex.TermexError, match="details= does not work in spaCy"):
        spacy.blank("en").add_pipe("termex", config={"details": True})


@pytest.mark.parametrize("options", [{}, {"ssis": True}, {"score": "domain"}, {"mode": "nouns"}])
def test_the_component_gives_the_terms_and_their_places(options):
    text = "Poor customer service again. The customer service of the web site lost my fuel pumps."
    nlp = spacy.blank("en")
    nlp.add_pipe("termex", config=options)
    doc, located = nlp(text), termex.locate(text, **options)
    assert doc._.terms == termex.extract(text, **options)
    assert [(s.label_, s.start_char, s.end_char) for s in doc.spans["terms"]] == [
        found[1:] for found in located
    ]
