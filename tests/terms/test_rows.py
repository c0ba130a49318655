from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import termex

ROWS = ["the café", None, "", "a café and a pump", "a text of more than twelve bytes, the pump"]
WANT = termex.locate(ROWS)

COLUMNS = {
    "tuple": tuple,
    "generator": lambda rows: (row for row in rows),
    "numpy": lambda rows: np.array([row or "" for row in rows]),
    "pandas": pd.Series,
    "pandas object": lambda rows: pd.Series(rows, dtype=object),
    "pandas string": lambda rows: pd.Series(rows, dtype="string[python]"),
    "pandas arrow": lambda rows: pd.Series(rows, dtype=pd.ArrowDtype(pa.string())),
    "pandas category": lambda rows: pd.Series(rows, dtype="category"),
    "pandas labelled": lambda rows: pd.Series(rows, index=["columns", "a", "b", "c", "d"]),
    "pandas index": pd.Index,
    "polars": pl.Series,
    "polars category": lambda rows: pl.Series(rows, dtype=pl.Categorical),
    "arrow": pa.array,
    "arrow slice": lambda rows: pa.array(["the hose"] * 9 + rows, pa.large_string())[9:],
    "arrow view": lambda rows: pa.array(rows, pa.string_view()),
    "arrow dictionary": lambda rows: pa.array(rows).dictionary_encode(),
    "arrow chunks": lambda rows: pa.chunked_array([rows[:2], [], rows[2:]], pa.string()),
}


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_every_kind_of_column_gives_the_same(make):
    assert termex.locate(make(ROWS)) == WANT
    assert WANT.rows[-1] == 4


def test_a_long_arrow_column_spans_batches():
    rows = ["the pump", None, "the hose"] * 20_000
    assert termex.locate(pa.array(rows)) == termex.locate(rows)


@pytest.mark.parametrize(
    "value", [None, float("nan"), pd.NA, pd.NaT, 7, 2.5, Decimal(3), np.int8(1)]
)
def test_missing_values_and_numbers_have_no_terms(value):
    assert termex.extract(value) == []
    assert termex.extract(value, score="tfidf") == []
    assert termex.extract([value, "the pump"], threshold=1) == [("pump", 1)]


@pytest.mark.parametrize("value", [b"the pump", ["the pump"], {"text": "the pump"}])
def test_another_type_of_row_is_named(value):
    with pytest.raises(TypeError, match=f"Row 20001 is {type(value).__name__}") as caught:
        termex.extract(["the pump"] * 20_001 + [value])
    assert isinstance(caught.value, termex.TermexError)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, dict])
def test_a_whole_table_names_its_columns(make):
    with pytest.raises(TypeError, match="one of its columns: id, text"):
        termex.extract(make({"id": [1], "text": ["the pump"]}))


@pytest.mark.parametrize("rows", [b"the pump", Path("tickets.csv"), object()])
def test_what_is_no_collection_of_rows_is_refused(rows):
    with pytest.raises(TypeError, match="rows must be a string"):
        termex.extract(rows)
