"""What users wrote for an earlier release, and what it wrote for them, still opens whole."""

import csv
from pathlib import Path

import pytest

import termex as library
from tests.cli.running import termex_fixture  # noqa: F401

HERE = Path(__file__).parent
STORED, EXAMPLES = HERE / "stored", HERE / "examples"
TERMS = [line.split("\t")[0] for line in (STORED / "terms.txt").read_text("utf-8").splitlines()[1:]]


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("path", sorted(STORED.glob("terms.*")), ids=lambda path: path.name)
def test_saved_terms_are_a_term_list(path):
    assert len(TERMS) > 10
    assert library.read_terms(path) == TERMS


@pytest.mark.parametrize("name", ["text.csv", "text.parquet"])
def test_saved_text_is_an_input(termex, name):
    rows = termex("lookup", STORED / name, "--term", "policy", "--keep", "file_path").rows
    assert [Path(path).stem for *_, path in rows[1:]] == ["bakery", "foundry", "shipyard"]


def test_rules_give_the_same_facts(termex):
    termex("facts", EXAMPLES / "policies.toml", EXAMPLES / "policies", "-o", "facts.csv")
    assert [row[1:] for row in table("facts.csv")] == [r[1:] for r in table(STORED / "facts.csv")]
    header = table(STORED / "facts_evidence.csv")[0]
    assert table("facts_evidence.csv")[0][: len(header)] == header


@pytest.mark.parametrize(
    ("document", "mapping"),
    [(STORED / "lease.html", "articles.toml"), (EXAMPLES / "annual-report.html", "own-10-K.toml")],
)
def test_a_mapping_gives_the_same_outline(termex, document, mapping):
    outline = termex("outline", document, "--mapping", STORED / mapping, "--format", "tree").out
    assert outline == (STORED / f"{document.stem}.txt").read_text("utf-8")


@pytest.mark.parametrize("ssis", [False, True])
def test_each_kind_of_line_in_a_dictionary_holds(ssis):
    text = (
        "The wifi is slow. I lost the wi fi. We set a geofence. I bent the antennae. Many thanks."
    )
    terms = library.extract(text, dictionary=EXAMPLES / "dictionary.txt", ssis=ssis)
    assert dict(terms) == {"Wi-Fi": 2, "geofence": 1, "antenna": 1}


@pytest.mark.parametrize("name", ["codebook.csv", "codebook.xlsx"])
def test_a_codebook_opens_whole(name):
    rows = ["The parcel never arrived.", "I was charged twice.", "I can't log in.", "A volcano."]
    themes = library.themes(rows, codebook=STORED / name)
    assert themes.labels == ["Delivery", "Billing", "Access", "Other"]
    assert {line.theme: line.terms for line in themes} == {
        "Delivery": "parcel, not arrived, courier",
        "Billing": "invoice, charged twice | refund",
        "Access": "log in, password",
        "Other": "",
    }
