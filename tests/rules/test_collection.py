import io
from datetime import date

import pandas
import polars
import pyarrow
import pytest

import termex
from termex.errors import RowTypeError

RULES = {"facts": {"fee": {"label": "Fée", "type": "integer"}}}
PAGES = ['<meta charset="windows-1252"><p>Fée: 5</p>', None, "Fée: 7"]


def fees(records):
    return [(record["document"], record["fee"]) for record in records]


@pytest.mark.parametrize("column", [pandas.Series, polars.Series, pyarrow.array])
def test_a_column_holds_the_documents(column):
    assert fees(termex.facts(column(PAGES), RULES)) == [(0, 5), (1, None), (2, 7)]


def test_text_in_a_column_opens_no_file(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Fée: 5", "utf-8")
    assert fees(termex.facts({"a": str(path)}, RULES)) == [("a", None)]
    assert fees(termex.facts({"a": path}, RULES)) == [("a", 5)]


def test_a_list_may_mix_every_kind_and_keeps_its_order(tmp_path):
    (tmp_path / "a.txt").write_text("Fée: 1", "utf-8")
    page = "<p>Fée: {}</p>".format
    documents = [
        str(tmp_path),
        termex.read(page(2).encode("utf-8-sig")),
        page(3),
        io.StringIO(page(4)),
    ]
    assert fees(termex.facts(documents, RULES)) == [
        (str(tmp_path / "a.txt"), 1),
        (1, 2),
        (2, 3),
        (3, 4),
    ]


def test_a_bad_document_gets_its_row_and_stops_nothing():
    bad, empty, good = termex.facts([b"%PDF-1.4 cut", b"", "<p>Fée: 5</p>"], RULES)
    assert "truncated" in bad["error"]
    assert (bad.evidence[0].status, bad.evidence[0].reason) == ("unreadable", bad["error"])
    assert "no text" in empty["error"]
    assert good == {"document": 2, "fee": 5, "error": None}


def test_a_pattern_that_never_ends_costs_one_document():
    rules = {"facts": {"it": {"pattern": "(a+)+$"}}}
    slow, quick = termex.facts([b"a" * 60 + b"!", b"aa"], rules, timeout=2, workers=1)
    assert slow["error"]
    assert quick["it"] == "aa"


def test_a_whole_table_is_refused_with_its_columns():
    with pytest.raises(RowTypeError, match="id, html"):
        termex.facts(pandas.DataFrame({"id": [1], "html": ["<p>"]}), RULES)


def test_pandas_gets_typed_columns():
    types = {"n": "integer", "m": "money", "d": "date", "b": "boolean"}
    rules = {"facts": {name: {"label": name, "type": kind} for name, kind in types.items()}}
    page = b"<p>n: 9007199254740993<p>m: $1.50<p>d: 1 May 2016<p>b: yes"
    result = termex.facts([termex.read(page), termex.read(b"<p>Nothing")], rules)
    frame = result.to_pandas()
    assert [frame[name].dtype.kind for name in types] == ["i", "f", "M", "b"]
    assert (frame.n[0], frame.m[0], frame.d[0].date()) == (9007199254740993, 1.5, date(2016, 5, 1))
    assert frame[list(types)].iloc[1].isna().all()
    assert [evidence.status for evidence in result.evidence] == ["found"] * 4 + ["missing"] * 4
