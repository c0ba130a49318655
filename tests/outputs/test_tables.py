"""Loading into a database, and into the table that is there."""

import datetime
import re
from decimal import Decimal
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from sqlalchemy.dialects import mssql, oracle

from termex.errors import DatabaseError, OptionError, OutputExistsError
from termex.outputs.destination import Destination
from termex.outputs.writers import sql
from termex.outputs.writers.sql_columns import TYPES, stored_name
from termex.outputs.writing import write_table, write_tables
from termex.run.notes import Notes
from termex.sources.columns import KINDS, Column
from termex.sources.databases.connections import table_clause
from termex.sources.databases.table_names import split_name
from tests.databases import execute, tables_in
from tests.sources.tables import read, rows_of, write

TERMS = [Column("Term"), Column("Score", "float")]
OLD, NEW = [("old", 1.0)], [("new", 2.0)]
OWN_TABLE = "create table terms (score int, term varchar(8), note varchar(9) default 'unread')"
INDEX = "create unique index by_term on terms (term)"


def stored(url):
    return sorted(execute(url, "select * from terms"))


def test_rows_are_replaced_or_added_to(url):
    write(url, TERMS, OLD, append=True)
    with pytest.raises(OutputExistsError, match=r"--overwrite.*--append"):
        write(url, TERMS, NEW)
    write(url, TERMS, NEW, append=True)
    assert stored(url) == NEW + OLD
    write(url, TERMS, NEW, overwrite=True)
    assert stored(url) == NEW


def test_a_table_that_fits_keeps_its_columns_index_and_view(url):
    execute(url, OWN_TABLE, INDEX, "create view best as select term from terms")
    write(url, TERMS, OLD, overwrite=True)
    write(url, TERMS, NEW, overwrite=True)
    assert (stored(url), execute(url, "select * from best")) == ([(2, "new", "unread")], [("new",)])
    for option in ("overwrite", "append"):
        with pytest.raises(DatabaseError, match=r"(?i)unique|duplicate"):
            write(url, TERMS, [("a", 1.0), ("a", 1.0)], **{option: True})
    assert (stored(url), tables_in(url)) == ([(2, "new", "unread")], ["terms"])


@pytest.mark.parametrize("option", ["overwrite", "append"])
@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("term text", 'no column "Score"'),
        ("term text, score real, id int not null", '"id" needs a value'),
        ("term text, score date", "cannot hold"),
    ],
)
def test_a_table_that_does_not_fit_is_never_dropped(url, option, columns, message):
    execute(url, f"create table terms ({columns})")
    before = read(url)
    with pytest.raises(DatabaseError, match=f"{message}.*--output-table"):
        write(url, TERMS, NEW, **{option: True})
    assert read(url) == before


def test_no_value_is_rounded_or_cut_to_fit(url):
    execute(url, OWN_TABLE)
    with pytest.raises(DatabaseError, match=r"\"score\" cannot hold '1\.5'"):
        write(url, TERMS, [("a", 1.5)], append=True)
    texts = [Column("Term"), Column("Score")]
    with pytest.raises(DatabaseError, match="cannot hold '007'"):
        write(url, texts, [("a", "007")], append=True)
    if url.startswith(("postgres", "mysql")):
        with pytest.raises(DatabaseError, match="holds 8 characters, and a value has 9"):
            write(url, TERMS, [("fuel pump", 1.0)], append=True)
    write(url, texts, [("a", "7")], append=True)
    assert stored(url) == [(7, "a", "unread")]


@pytest.mark.parametrize("url", ["sqlite", "postgres", "mariadb"], indirect=True)
@pytest.mark.parametrize("action", ["on delete cascade", ""])
def test_replacing_rows_harms_no_table_that_refers_to_them(url, action):
    execute(
        url,
        "create table terms (term varchar(8) primary key, score real)",
        f"create table notes (t varchar(8), foreign key (t) references terms (term) {action})",
        "insert into terms values ('old', 1)",
        "insert into notes values ('old')",
    )
    with pytest.raises(DatabaseError, match=r"(?i)foreign key"):
        write(url, TERMS, NEW, overwrite=True)
    assert (stored(url), execute(url, "select * from notes")) == (OLD, [("old",)])
    assert tables_in(url) == ["notes", "terms"]


def test_tables_written_together_appear_together(url):
    execute(url, OWN_TABLE, INDEX)
    tables = [(Destination(url, "first"), TERMS), (Destination(url, overwrite=True), TERMS)]
    with pytest.raises(DatabaseError), write_tables(tables) as writers:
        for writer in writers:
            writer.write_rows(NEW * 2)
    assert tables_in(url) == ["terms"]


def test_a_view_is_no_output(url):
    execute(url, "create view terms as select 1 as a")
    with pytest.raises(OptionError, match="is a view"):
        write(url, TERMS, NEW, overwrite=True)


@pytest.mark.parametrize("runs", [1, 2])
def test_every_value_comes_back_whole(url, runs):
    zone = datetime.timezone(datetime.timedelta(hours=2))
    values = {
        "text": "Łódź 😀 " * 200,
        "integer": 2**53 + 1,
        "float": 0.1,
        "decimal": Decimal("12345678901234567.0123456789012345678"),
        "datetime": datetime.datetime(2025, 1, 31, 9, 30, 0, 123456),
        "time": datetime.time(9, 30, 0, 123456),
        "bytes": b"\0\xff" * 40_000,
        "instant": datetime.datetime(2025, 1, 31, 9, 30, 0, 500_000, tzinfo=zone),
    }
    columns, rows = [Column(kind, kind) for kind in values], [(*values.values(),), (None,) * 8]
    for _ in range(runs):
        write(url, columns, rows, overwrite=True)
    (*row, instant), empty = rows_of(url)
    assert list(map(str, row)) == list(map(str, values.values()))[:-1] and empty == (None,) * 8
    instant = datetime.datetime.fromisoformat(str(instant))
    assert instant.replace(tzinfo=instant.tzinfo or datetime.UTC) == values["instant"]


def test_postgres_keeps_grants_and_the_schema_that_the_search_path_found(postgres):
    write(postgres, TERMS, OLD)
    execute(postgres, "create schema sales", "grant select on terms to public")
    url = f"{postgres}?options=-csearch_path=sales,public"
    write(url, TERMS, NEW, overwrite=True)
    query = "select to_regclass('sales.terms'), has_table_privilege('public', 'terms', 'select')"
    assert (execute(postgres, query), stored(postgres)) == ([(None, True)], NEW)


def test_a_role_that_may_only_load_the_table_replaces_its_rows(postgres):
    write(postgres, TERMS, OLD)
    execute(
        postgres,
        "create role loader login password 'secret'",
        "grant insert, delete on terms to loader",
    )
    write(re.sub("//.*@", "//loader:secret@", postgres), TERMS, NEW, overwrite=True)
    assert stored(postgres) == NEW


def test_mariadb_can_index_the_term_and_loads_no_table_that_cannot_roll_back(mariadb):
    write(mariadb, TERMS, OLD)
    execute(mariadb, "alter table terms add primary key (term)", "alter table terms engine MyISAM")
    with pytest.raises(DatabaseError, match="MyISAM"):
        write(mariadb, TERMS, NEW, overwrite=True)
    assert stored(mariadb) == OLD


def test_mariadb_stores_no_question_mark_for_a_letter_that_its_table_lacks(mariadb):
    execute(mariadb, "create table terms (term text, score double) charset latin1")
    with pytest.raises(DatabaseError, match="Incorrect string value"):
        write(mariadb, TERMS, [("a", 1.0), ("Łódź", 1.0)], append=True)


@pytest.mark.parametrize(
    ("dialect", "value", "expected"),
    [
        (mssql, "fuel pump", "[c] NVARCHAR(450)"),
        (mssql, "😀" * 112, "[c] NVARCHAR(450)"),
        (mssql, "😀" * 113, "[c] NVARCHAR(max)"),
        (mssql, datetime.datetime(1, 1, 1), "[c] DATETIME2"),
        (mssql, datetime.date(1, 1, 1), "[c] DATE "),
        (mssql, b"", "[c] VARBINARY(max)"),
        (mssql, Decimal("1E-25"), "[c] NUMERIC(38, 25)"),
        (oracle, "fuel pump", '"C" VARCHAR2(450 CHAR)'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_types_are_sized_from_the_values(dialect, value, expected):
    rows = sql.WaitingRows(Destination(None), [Column("c", KINDS[type(value)])])
    rows.add([[value, None]])
    table, _ = sql.define_table(split_name("t"), rows, dialect.dialect())
    assert expected in str(sa.schema.CreateTable(table).compile(dialect=dialect.dialect()))


@pytest.mark.parametrize("start", ["How was the service " * 4, "Как вам обслуживание " * 2])
def test_long_names_are_shortened_alike_in_every_run(url, start):
    first, second = Column(start + "before?"), Column(start + "after?")
    with Notes() as notes, write_table(Destination(url), [first, second]) as writer:
        writer.write_row(["old", "old"])
    write(url, [first, second], [("a", "b")], overwrite=True)
    write(url, [second, first], [("b", "a")], append=True)
    columns, rows = read(url)
    assert rows == [("a", "b")] * 2
    if url.startswith("postgres") or (url.startswith("mysql") and len(start) > 64):
        for note, given, column in zip(notes, (first, second), columns, strict=True):
            assert f'"{given.name}"' in note and f'"{column.name}"' in note
            assert column.name.startswith(start[:25])
    else:
        assert (columns, list(notes)) == ([first, second], [])


def test_a_name_that_postgres_cut_is_still_found(postgres):
    name = "ż" * 40
    execute(postgres, f'create table terms ("{name}" text)')
    write(postgres, [Column(name)], [("a",)], append=True)
    with pytest.raises(DatabaseError, match="would take two"):
        write(postgres, [Column(name), Column(name + "2")], [("b", "c")], append=True)
    assert stored(postgres) == [("a",)]


@pytest.mark.parametrize(
    ("dialect", "longest"), [(mssql, "😀" * 64), (mssql, "ż" * 128), (oracle, "ż" * 64)]
)
def test_a_name_is_measured_as_its_database_does(dialect, longest):
    assert stored_name(longest, dialect.dialect()) == longest
    short = stored_name(longest + "a", dialect.dialect())
    assert short != longest + "a" and stored_name(short, dialect.dialect()) == short


def test_oracle_is_sent_times_with_their_fractions_and_zones():
    dialect = oracle.dialect()
    driver = SimpleNamespace(DATETIME="DATE", TIMESTAMP="TIMESTAMP")
    for kind in ("datetime", "instant"):
        assert TYPES[kind].dialect_impl(dialect).get_dbapi_type(driver) == "TIMESTAMP"
    table = table_clause(split_name("t"), [("c", TYPES["instant"])], dialect)
    assert "from_tz(:c0, 'UTC')" in str(table.insert().compile(dialect=dialect))
    bind = TYPES["instant"].dialect_impl(dialect).bind_processor(dialect)
    sent = bind(datetime.datetime.fromisoformat("2025-01-31 09:30:00.123456+02:00"))
    assert (str(sent), bind(None)) == ("2025-01-31 07:30:00.123456+00:00", None)
