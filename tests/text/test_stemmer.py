import pytest

import termex

SINGULARS = {
    "bicycles": "bicycle",
    "stories": "story",
    "boxes": "box",
    "caches": "cache",
    "toes": "toe",
    "corpses": "corpse",
    "statuses": "status",
    "knives": "knife",
    "children": "child",
    "criteria": "criterion",
    "analyses": "analysis",
    "movies": "movie",
    "ads": "ad",
    "cafés": "café",
    "top-ups": "top-up",
    "log_files": "log_file",
    "garbage-men": "garbage-man",
    "APIs": "API",
    "MICE": "MOUSE",
    "BATTERIES": "BATTERY",
    "chargebacks": "chargeback",
    "onesies": "onesie",
    "blorpies": "blorpie",
    "blorpabilities": "blorpability",
    "nanobodies": "nanobody",
    "PDFS": "PDF",
    "SKUS": "SKU",
    "gpus": "gpu",
}


@pytest.mark.parametrize(("plural", "singular"), SINGULARS.items())
def test_stemmed_words(plural, singular):
    assert termex.locate(f"All of these {plural} were sold.").terms == [singular]


@pytest.mark.parametrize(
    "word",
    [
        "news",
        "series",
        "physics",
        "status",
        "analysis",
        "lens",
        "gas",
        "earnings",
        "media",
        "analytics",
        "blorponomics",
        "kubernetes",
    ],
)
def test_nouns_with_no_everyday_singular_stay(word):
    assert termex.locate(f"We looked at the {word} again.").terms == [word]


@pytest.mark.parametrize("name", ["Texas", "Paris", "Roberts", "Las Vegas", "the United States"])
def test_names_stay_whole(name):
    assert name.removeprefix("the ") in termex.locate(f"They went to {name} again.").terms


@pytest.mark.parametrize(
    ("british", "american"),
    [("colours", "colors"), ("organised", "organized"), ("centre", "center"), ("grey", "gray")],
)
def test_a_british_spelling_has_its_american_one(british, american):
    assert termex.lookup(f"We like the {british}.", [american]).terms == [american]


@pytest.mark.parametrize(
    ("word", "other"),
    [
        ("cheque", "check"),
        ("tyre", "tire"),
        ("storey", "story"),
        ("metre", "meter"),
    ],
)
def test_other_words_keep_their_spelling(word, other):
    assert termex.lookup(f"We like the {word}.", [other, word]).terms == [word]
