import datetime
import socket
from decimal import Decimal
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from sqlalchemy.dialects import mssql, oracle

from termex import read_terms
from termex.errors import (
    AmbiguousError,
    DatabaseError,
    MissingFileError,
    NotFoundError,
    TermexError,
)
from termex.outputs.writers import sql
from termex.sources.columns import Column
from termex.sources.databases.catalog import Declared
from termex.sources.databases.table_names import split_name
from termex.sources.reading import open_table
from termex.sources.table import ReadOptions
from termex.sources.tables.sql import _run_batch, select_columns
from tests.databases import execute, new_database, tables_in
from tests.sources.tables import read, rows_of, texts, write

TERMS = [Column("Term"), Column("Score", "float")]


def test_terms_come_from_a_table_or_a_view(url):
    execute(
        url,
        'create table "Noise Words" (id int, "Term" text)',
        """insert into "Noise Words" values (1, 'data'), (2, null), (3, ' R&D '), (4, 'data')""",
        'create view brands as select "Term" as brand from "Noise Words" where id = 3',
    )
    assert read_terms(url, table="Noise Words", column="term") == ["data", "R&D"]
    assert read_terms(url, table="[dbo].[noise words]") == ["data", "R&D"]
    assert read_terms(url, table="brands") == ["R&D"]
    with pytest.raises(AmbiguousError, match="Noise Words, brands"):
        read_terms(url)
    with pytest.raises(NotFoundError, match='no table "other"'):
        read_terms(url, table="other")


def test_a_query_may_hold_percent_and_colon(url):
    write(url, [Column("body")], [("100% at :noon",), ("other",)], table="t")
    assert texts(url, query="select body from t where body like '%:noon';") == ["100% at :noon"]


def test_reading_changes_nothing(url):
    write(url, TERMS, [("a", 1.0)])
    assert texts(url, query="delete from terms; select 'gone'") == ["gone"]
    with pytest.raises(DatabaseError):
        texts(url, query="drop table missing")
    assert rows_of(url) == [("a", 1.0)]


def test_odd_names_are_quoted_and_tables_are_replaced(url):
    name, columns = "select; 100% o'clock", [Column('say "hi" 5% :a'), Column("from", "integer")]
    write(url, columns, [("old", 1)], table=name)
    write(url, columns, [("'); --", 2)], table=name, overwrite=True)
    assert tables_in(url) == [name]
    assert read(url, table=name) == (columns, [("'); --", 2)])


def test_postgres_keeps_types_even_under_many_missing_values(postgres):
    values = {
        "integer": 7,
        "decimal": Decimal("12.50"),
        "boolean": True,
        "date": datetime.date(2025, 1, 31),
        "instant": datetime.datetime(2025, 1, 31, tzinfo=datetime.UTC),
        "bytes": b"\0",
    }
    columns = [Column(kind, kind) for kind in values]
    rows = [(None,) * len(values)] * 300 + [tuple(values.values())]
    write(postgres, columns, rows, table="public.t")
    assert read(postgres, table="t") == (columns, rows)
    assert read(postgres, query="select * from t") == (columns, rows)


def test_postgres_rows_stream(postgres):
    # Were the result fetched whole, the division in its last row would fail at once.
    query = "select 'row ' || 1 / (100000 - n) as text from generate_series(1, 100000) n"
    with open_table(postgres, ReadOptions(query=query)) as table:
        batches = table.batches([0])
        assert next(batches).values(0)[0] == "row 0"
        with pytest.raises(DatabaseError, match="division by zero"):
            list(batches)


CUT = """select pg_terminate_backend(pid, 5000) from pg_stat_activity
         where datname = current_database() and pid <> pg_backend_pid()"""


def test_a_connection_cut_while_reading_is_an_error(postgres):
    query = "select 'row' as text from generate_series(1, 100000)"
    with (
        pytest.raises(DatabaseError, match="Cannot read"),
        open_table(postgres, ReadOptions(query=query)) as table,
    ):
        execute(postgres, CUT)
        list(table.batches([0]))


@pytest.mark.parametrize("old", [[], [("old", 1.0)]])
def test_a_connection_cut_while_writing_leaves_no_partial_table(postgres, monkeypatch, old):
    if old:
        write(postgres, TERMS, old)
    chunks = sql.WaitingRows.fitted

    def cut_midway(*arguments):
        for chunk in chunks(*arguments):
            yield chunk
            if execute(postgres, "select 1 from pg_stat_progress_copy"):
                execute(postgres, CUT)

    monkeypatch.setattr(sql.WaitingRows, "fitted", cut_midway)
    with pytest.raises(DatabaseError, match="Cannot write"):
        write(postgres, TERMS, [("new", 1.0)] * 30_000, overwrite=True)
    assert (rows_of(postgres) if tables_in(postgres) else []) == old
    assert len(tables_in(postgres)) == len(old)


def test_no_message_shows_a_password(postgres):
    wrong = sa.make_url(postgres).set(password="s3cret").render_as_string(hide_password=False)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        for url in (
            wrong,
            f"postgresql://me:s3cret@{place}/db",
            f"postgresql://me:a@s3cret@{place}/db",
            f"postgresql://me@{place}/db?password=s3cret",
            f"nosuch://me:s3cret@{place}/db",
        ):
            with pytest.raises(TermexError) as caught:
                read_terms(url)
            assert "s3cret" not in str(caught.value) and "\n" not in str(caught.value)


def test_reading_a_missing_sqlite_file_does_not_create_it(tmp_path):
    with pytest.raises(MissingFileError):
        read_terms(f"sqlite:///{tmp_path / 'a.db'}")
    assert not list(tmp_path.iterdir())


def test_a_query_may_fill_a_temporary_table_first(url):
    write(url, [Column("body")], [("a; b",), ("c",)], table="t")
    query = """create temporary table some_rows as select body from t where body <> 'c;'; -- it's;
        delete from some_rows where body = 'c'; select body from some_rows; -- done"""
    assert texts(url, query=query) == ["a; b"]
    assert tables_in(url) == ["t"]


def test_sql_server_is_asked_for_the_first_rows_of_a_batch():
    class Cursor:
        """As pyodbc's, for which each statement that only counts rows has no description."""

        def execute(self, batch):
            self.results = [None, None, [("body", str)]]

        def nextset(self):
            return bool(self.results.pop(0) or self.results)

        description = property(lambda self: self.results[0])
        fetchmany = None

    connection = SimpleNamespace(connection=SimpleNamespace(cursor=Cursor))
    assert _run_batch(connection, "select 1 a into #t; ...")[0] == [("body", str)]


def test_values_that_python_has_no_type_for_pass_as_text(postgres):
    values = ("infinity", "0044-03-15 BC", "09:30:00+02", "1 year 2 mons", "24:00:00")
    execute(
        postgres,
        "create table t (a timestamptz, b date, c timetz, d interval, e time, body text)",
        f"insert into t values {(*values, 'The fuel pump failed in the rain.')}",
    )
    assert texts(postgres) == ["The fuel pump failed in the rain."]
    assert rows_of(postgres)[0][:5] == rows_of(postgres, query="table t")[0][:5] == values


def test_a_column_that_is_not_needed_is_not_selected(postgres):
    execute(postgres, "create view v as select 1 / n as rate, 'pump' as body from abs(0) n")
    assert texts(postgres) == texts(postgres, "body") == ["pump"]


def test_a_span_of_hours_and_a_shape_are_read_from_mariadb(mariadb):
    execute(
        mariadb,
        "create table t (spent time, place point, body text)",
        "insert into t values ('100:30:00', point(1, 2), 'pump')",
    )
    assert texts(mariadb) == ["pump"]
    assert [type(value) for value in rows_of(mariadb)[0]] == [str, bytes, str]
    assert texts(mariadb, "spent") == ["100:30:00"]


def test_a_database_with_no_encoding_is_read(postgres_url):
    url = new_database(postgres_url, "template template0 encoding 'SQL_ASCII'")
    write(url, [Column("café")], [("crème",)], table="t")
    assert read(url) == ([Column("café")], [("crème",)])
    execute(url + "?client_encoding=win1252", "create table old as select 'crème' as body")
    with pytest.raises(DatabaseError, match="client_encoding=win1252"):
        texts(url, table="old")
    assert texts(url + "?client_encoding=win1252", table="old") == ["crème"]


def test_a_duckdb_file_goes_by_its_extension_and_has_schemas(tmp_path):
    path = tmp_path / "shop.duckdb"
    execute(f"duckdb:///{path}", "create schema sales")
    write(path, TERMS, [("a", 1.0)], table="sales.Terms")
    assert rows_of(path, table="SALES.terms") == rows_of(path, table="shop.sales.terms")
    assert execute(f"duckdb:///{path}", "from sales.terms") == [("a", 1.0)]


def compiled(statement, dialect):
    return " ".join(str(statement.compile(dialect=dialect)).split())


@pytest.mark.parametrize(
    ("dialect", "given", "expected"),
    [
        (mssql, "[dbo].[Terms]", "dbo.[Terms]"),
        (mssql, "[My Schema].[Odd]]Name.v2]", "[My Schema].[Odd]]Name.v2]"),
        (mssql, "Sales.dbo.Terms", "[Sales].dbo.[Terms]"),
        (mssql, "Shop..Terms", "[Shop].dbo.[Terms]"),
        (mssql, r"[CORP\j.doe].[T]", r"[CORP\j.doe].[T]"),
        (mssql, r"[My.Shop].[CORP\j.doe].[T]", r"[My.Shop].[CORP\j.doe].[T]"),
        (mssql, "order", "[order]"),
        (oracle, "hr.reviews", 'hr."REVIEWS"'),
        (oracle, "Reviews", '"Reviews"'),
    ],
)
def test_names_compile(dialect, given, expected):
    select = select_columns(split_name(given), [Declared("body", "text")], dialect.dialect())
    column = '"BODY"' if dialect is oracle else "[body]"
    assert compiled(select, dialect.dialect()).endswith(f".{column} FROM {expected}")


def test_sql_server_sends_its_own_types_as_text():
    select = select_columns(split_name("t"), [Declared("node", None)], mssql.dialect())
    assert "CAST([t].[node] AS NVARCHAR(max))" in compiled(select, mssql.dialect())


def test_a_month_stays_a_month_in_a_query_on_duckdb(tmp_path):
    url = write(f"duckdb:///{tmp_path / 'a.duckdb'}", TERMS, [("pump", 2.0)])
    query = "select Term, interval '1 month 2 days' from terms -- the wait"
    assert rows_of(url, query=query) == [("pump", "1 month 2 days")]


def test_json_in_postgresql_keeps_its_digits(postgres):
    (row,) = rows_of(postgres, query="select cast('[1.5, 1.10000000000000000001]' as jsonb)")
    assert "1.5" in str(row) and "1.10000000000000000001" in str(row)
