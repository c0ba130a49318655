from datetime import date
from decimal import Decimal
from pathlib import Path

import duckdb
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


ONE_COLUMN = {
    "duckdb": lambda rows: duckdb.sql("SELECT unnest(?) AS text", params=[rows]),
    "arrow table": lambda rows: pa.table({"text": rows}),
    "arrow reader": lambda rows: pa.table({"text": rows}).to_reader(2),
    "pandas frame": lambda rows: pd.DataFrame({"text": rows}),
    "polars frame": lambda rows: pl.DataFrame({"text": rows}),
    "bare stream": lambda rows: Streamed(pa.chunked_array([rows])),
}


class Streamed:
    def __init__(self, source):
        self.source = source

    def __arrow_c_stream__(self, requested_schema=None):
        return self.source.__arrow_c_stream__(requested_schema)


@pytest.mark.parametrize("make", ONE_COLUMN.values(), ids=ONE_COLUMN)
def test_a_stream_of_one_column_is_rows_or_groups(make):
    assert termex.locate(make(ROWS)) == WANT
    groups = list("abaab")
    assert termex.extract(make(ROWS), by=make(groups)) == termex.extract(ROWS, by=groups)


@pytest.mark.parametrize("make", [duckdb.from_arrow, pa.Table.to_reader, Streamed])
def test_a_stream_of_several_columns_names_them(make):
    with pytest.raises(TypeError, match="one of its columns: id, text"):
        termex.extract(make(pa.table({"id": [1], "text": ["the pump"]})))


def test_a_series_of_groups_aligns_on_the_index():
    table = pd.DataFrame({"kind": ["pet", "tool", "pet"], "text": ["a dog", "a saw", "a cat"]})
    groups = termex.extract(table.text.iloc[:0:-1], by=table.kind, threshold=1)
    assert groups == {"pet": [("cat", 1)], "tool": [("saw", 1)]}
    with pytest.raises(ValueError, match="to_numpy"):
        termex.extract(table.text, by=table.kind.set_axis([1, 2, 3]))


@pytest.mark.parametrize(
    "ordered",
    [
        [-1, 2.5, 10, None],
        ["2", "9.5", "10"],
        [date(2024, 12, 31), date(2025, 1, 2), date(2025, 10, 1)],
        ["2024-12", "2025-01", "2025-10"],
        ["31/12/2024", "2/1/2025", "1/10/2025"],
    ],
)
def test_numbers_and_dates_come_in_order_with_their_sizes(ordered):
    by = [*ordered[::-1], ordered[0]]
    sizes = termex.extract(["the pump"] * len(by), by=by).sizes
    assert list(sizes.items()) == [(ordered[0], 2), *((group, 1) for group in ordered[1:])]


def test_other_groups_come_as_they_appear():
    names = ["b2", None, "10", "a1"]
    assert list(termex.extract(["the pump"] * 4, by=names)) == names


def test_a_group_that_is_too_small_for_tfidf_is_named():
    with pytest.warns(UserWarning, match='one row with text: "b"') as caught:
        groups = termex.extract(["a pump"] * 3, by=list("aab"), score="tfidf")
    assert caught[0].filename == __file__
    assert groups.sizes == {"a": 2, "b": 1}
