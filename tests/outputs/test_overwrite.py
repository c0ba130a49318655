"""--overwrite replaces an earlier result, and nothing else."""

from pathlib import Path

import pytest
import sqlalchemy as sa

from termex import extract
from termex.errors import DatabaseError
from termex.run.source import Source
from termex.sources.columns import Column
from tests.cli.running import ROOT, TICKETS, termex_fixture  # noqa: F401
from tests.databases import execute
from tests.sources.tables import read, rows_of, saved, write

TERMS, NEW = [Column("Term"), Column("Score", "float")], [("new", 2.0)]
SOURCE = [Column("id", "integer"), Column("body")]
ROWS = [(1, "The fuel pump failed."), (2, "The fuel pump leaks.")]
# What a result with a line for each row of SOURCE looks like.
LOOKALIKE = [Column("Term"), Column("Frequency", "integer"), *SOURCE]
RULES = ROOT / "examples" / "policies.toml"


def refused(result, *words):
    return result.status != 0 and all(word in result.err for word in words)


def test_a_glossary_that_was_made_by_hand_stays(termex, url):
    execute(
        url,
        "create table terms (id integer primary key, term text, definition text)",
        "insert into terms values (1, 'pump', 'It moves fuel.')",
    )
    assert refused(termex("extract", TICKETS, "-o", url, "--overwrite"), "--output-table")
    with pytest.raises(DatabaseError, match="is unchanged"):
        extract(["The pump and the pump."]).save(url, overwrite=True)
    assert rows_of(url) == [(1, "pump", "It moves fuel.")]


@pytest.mark.parametrize(
    ("column", "typed"),
    [
        ("text", "'ask Legal'"),
        ("varchar(20) default null", "'ask Legal'"),
        ("text default ''", "'ask Legal'"),
        ("varchar(20) not null default 'not now: 5%'", "'ask Legal'"),
        ("int default 0", "5"),
        ("boolean default false", "true"),
        ("date default '2000-01-01'", "'2025-03-14'"),
    ],
)
def test_a_column_of_notes_stays(url, column, typed):
    execute(
        url,
        f"create table terms (term text, score real, notes {column})",
        "insert into terms (term, score) values ('fan', 1)",
        f"insert into terms values ('pump', 1, {typed})",
    )
    before = rows_of(url)
    with pytest.raises(DatabaseError, match="would empty: notes"):
        write(url, TERMS, NEW, overwrite=True)
    assert rows_of(url) == before
    assert len(rows_of(write(url, TERMS, NEW, append=True))) == 3


def test_a_column_that_differs_only_in_case_is_another(postgres):
    execute(postgres, 'create table terms ("Term" text, "Score" real, term text)')
    with pytest.raises(DatabaseError, match="would empty: term"):
        write(postgres, TERMS, NEW, overwrite=True)


@pytest.mark.parametrize(
    "table",
    [
        "(id int primary key, term, score)",
        "(id integer primary key, term, score) without rowid",
        "(id integer, term, score, primary key (id, term))",
    ],
)
def test_a_key_that_sqlite_does_not_fill_stays(tmp_path, table):
    url = f"sqlite:///{tmp_path / 'a.db'}"
    execute(url, f"create table terms {table}", "insert into terms values (7, 'pump', 1)")
    with pytest.raises(DatabaseError, match="id"):
        write(url, TERMS, NEW, overwrite=True)
    assert rows_of(url) == [(7, "pump", 1)]


def test_the_database_may_fill_further_columns(url):
    own = {
        "sqlite": "id integer primary key, twice as (score * 2), day default (date('now'))",
        "duckdb": "id int default nextval('ids'), twice as (score * 2), u uuid default uuid()",
        "postgresql": "id serial, n int generated always as identity, "
        "twice real generated always as (score * 2) stored, u uuid default gen_random_uuid()",
        "mysql": "id serial, twice real as (score * 2), u char(36) default uuid()",
    }[sa.make_url(url).get_backend_name()]
    if url.startswith("duckdb"):
        execute(url, "create sequence ids")
    execute(
        url,
        "create table terms (TERM text, score real, state varchar(9) default '5% :new', "
        f"loaded timestamp default current_timestamp, {own})",
        "insert into terms (term, score, loaded) values ('old', 1, '2020-01-01 10:00:00')",
    )
    write(url, TERMS, NEW, overwrite=True)
    assert execute(url, "select term, twice, state from terms") == [("new", 4, "5% :new")]


@pytest.mark.parametrize("url", ["sqlite", "postgres", "mariadb"], indirect=True)
def test_a_trigger_deletes_no_notes(url):
    write(url, TERMS, [("pump", 1.0)])
    write(url, [Column("note")], [("ask Legal",)], table="notes")

    def add_trigger(event, statement):
        body = f"begin {statement}; end"
        if url.startswith("postgres"):
            source = f"begin {statement}; return null; end"
            execute(
                url, f"create function f_{event}() returns trigger language plpgsql as '{source}'"
            )
            body = f"execute function f_{event}()"
        execute(url, f"create trigger on_{event} after {event} on terms for each row {body}")

    add_trigger("insert", "delete from notes where note is null")
    write(url, TERMS, NEW, overwrite=True)
    add_trigger("delete", "delete from notes")
    with pytest.raises(DatabaseError, match='trigger "on_delete"'):
        write(url, TERMS, NEW, overwrite=True)
    assert rows_of(url, table="notes") == [("ask Legal",)]


@pytest.mark.parametrize(
    ("statements", "cause"),
    [
        ("; create table more (note text) inherits (terms)", "child table"),
        ("; create rule r as on delete to terms do also delete from notes", "rule"),
        (
            "partition by list (term); create table part partition of terms (unique (term)) default"
            "; alter table notes add foreign key (term) references part (term) on delete set null",
            "foreign key",
        ),
    ],
)
def test_postgres_has_more_ways_to_cascade(postgres, statements, cause):
    execute(postgres, "create table notes (term text)")
    execute(postgres, *f"create table terms (term text, score real) {statements}".split(";"))
    with pytest.raises(DatabaseError, match=f"through the {cause}"):
        write(postgres, TERMS, NEW, overwrite=True)


def test_a_table_behind_a_view_or_a_query_stays(termex, url):
    write(url, SOURCE, ROWS, table="src")
    execute(url, "create view v as select * from src")
    for reading in (["--table", "v"], ["--query", "select * from src"]):
        result = termex("extract", url, *reading, "-o", url, "--output-table", "src", "--overwrite")
        assert refused(result, "is unchanged")
        for _ in range(2):
            assert termex("extract", url, *reading, "-o", url, "--overwrite").status == 0
    assert rows_of(url, table="src") == ROWS


@pytest.mark.parametrize(
    ("setup", "reading"),
    [
        ("create view v as from 't.csv'", "--table=v"),
        ("create macro m() as table from 't.csv'", "--query=from m()"),
        ("select 1", "--query=from t.csv"),
        ("select 1", "--query=from read_csv('t' || '.*')"),
    ],
)
@pytest.mark.parametrize("flag", ["-o", "--errors"])
def test_a_file_behind_duckdb_stays(termex, setup, reading, flag):
    write("t.csv", SOURCE, ROWS)
    execute("duckdb:///a.duckdb", setup)
    for command in ("extract", "keywords", "describe", "abbreviations"):
        result = termex(command, "a.duckdb", reading, flag, "t.csv", "--overwrite")
        assert refused(result, "DuckDB can read any file", "Choose another output")
    against = [TICKETS, "--against", "a.duckdb", reading.replace("--", "--against-")]
    assert refused(termex("extract", *against, flag, "t.csv", "--overwrite"), "DuckDB")
    assert read("t.csv")[1] == [(str(id), body) for id, body in ROWS]


@pytest.mark.parametrize(
    "suffix", [".csv", ".tsv.gz", ".txt", ".jsonl", ".xlsx", ".parquet", ".avro"]
)
@pytest.mark.parametrize("term", ["pump", "absent"])
def test_under_duckdb_only_an_earlier_result_is_replaced(termex, suffix, term):
    odd = [Column(name) for name in ("body", "=größe (cm)", "2025", " a, b ")]
    write("a.duckdb", odd, [("The pump failed.", "1", "2", "3")])
    command = ["lookup", "a.duckdb", "--column", "body", "--term", term, "--overwrite", "-o"]
    for _ in range(2):
        assert termex(*command, f"earlier{suffix}").status == 0
    for columns in (odd, [*LOOKALIKE[:2], *odd, Column("notes")]):
        path = write(
            Path(f"own{suffix}"), columns, [["a", 1, *"bcdef"][: len(columns)]], overwrite=True
        )
        before = path.read_bytes()
        assert refused(termex(*command, path), "DuckDB") and path.read_bytes() == before


def test_under_duckdb_a_second_sheet_or_an_unreadable_file_stays(termex):
    import xlsxwriter

    write("a.duckdb", SOURCE, ROWS)
    with xlsxwriter.Workbook("a.xlsx") as book:
        for rows in ([("Term", "Score"), *NEW], ROWS):
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    for path in ("a.xlsx", saved(Path("a.parquet"), "id,body")):
        assert refused(termex("extract", "a.duckdb", "-o", path, "--overwrite"), "DuckDB")


@pytest.mark.parametrize("query", ["from 'src'", "from m()", "from query_table('s' || 'rc')"])
def test_a_table_that_duckdb_reads_by_another_name_stays(termex, query):
    write("a.duckdb", SOURCE, ROWS, table="src")
    execute("duckdb:///a.duckdb", "create macro m() as table from src")
    output = ["-o", "a.duckdb", "--output-table", "src", "--overwrite"]
    assert refused(termex("extract", "a.duckdb", "--query", query, *output), "is unchanged")
    assert rows_of("a.duckdb") == ROWS


@pytest.mark.parametrize("suffix", [".db", ".duckdb"])
@pytest.mark.parametrize("flags", [[], ["--per-row"]])
def test_an_attached_table_stays(termex, suffix, flags):
    first, rows = write(f"a{suffix}", SOURCE, []), [("mine", 1, *row) for row in ROWS]
    other = write(f"b{suffix}", LOOKALIKE, rows)
    query = f"attach '{other}' as other; select id, body from other.terms"
    result = termex("extract", first, "--query", query, *flags, "-o", other, "--overwrite")
    assert refused(result, "may lie behind" if flags else other) and rows_of(other) == rows
    for _ in range(2):
        output = ["-o", other, "--output-table", "new", "--overwrite"]
        assert termex("extract", first, "--query", query, *output).status == 0


@pytest.mark.parametrize("command", ["extract --per-row", "lookup --term pump"])
@pytest.mark.parametrize("reading", ["--table=v", "--query=select id, body from src"])
def test_a_line_for_each_row_never_replaces_what_may_be_its_source(termex, url, command, reading):
    rows = [("mine", 1, *row) for row in ROWS]
    write(url, LOOKALIKE, rows, table="src")
    execute(url, "create view v as select id, body from src")
    run = [*command.split(), url, reading, "--column", "body", "--output-table"]
    assert refused(termex(*run, "src", "-o", url, "--overwrite"), "may lie behind", "--table")
    assert rows_of(url, table="src") == rows
    assert termex(*run, "new", "-o", url, "--overwrite").status == 0
    assert termex(*run, "new", "-o", url, "--append").status == 0
    for _ in range(2):
        assert termex(*run, "src", "-o", "elsewhere.db", "--overwrite").status == 0


def test_a_line_for_each_row_of_a_table_may_be_written_again(termex, url):
    write(url, SOURCE, ROWS, table="src")
    for _ in range(2):
        assert termex("keywords", url, "--table", "src", "-o", url, "--overwrite").status == 0


def test_facts_and_their_evidence_are_replaced_together_or_not_at_all(termex, url):
    write(url, SOURCE, ROWS, table="src")
    run = ["facts", RULES, url, "--column", "body", "-o", url, "--overwrite"]
    for _ in range(2):
        assert termex(*run, "--table", "src").status == 0
    assert refused(termex(*run, "--query", "select * from src"), "may lie behind")
    execute(url, "alter table facts_evidence add note text", "delete from src where id = 2")
    assert refused(termex(*run, "--table", "src"), "facts_evidence", "would empty: note")
    assert len(rows_of(url, table="facts")) == 2


def test_evidence_replaces_no_file_behind_duckdb(termex):
    write("f_evidence.csv", SOURCE, ROWS)
    reading = ["duckdb:///:memory:", "--query", "from 'f_evidence.csv'", "--column", "body"]
    assert refused(termex("facts", RULES, *reading, "-o", "f.csv", "--overwrite"), "DuckDB")
    assert not Path("f.csv").exists()


@pytest.mark.parametrize(
    "command",
    [
        "extract",
        "extract --details --score-column Weight",
        "extract --by product --against rest --details",
        "extract --by opened --every month --against earlier",
        "describe",
        "abbreviations",
        "keywords",
    ],
)
def test_a_run_can_be_repeated_and_is_refused_before_the_work(termex, monkeypatch, command):
    run = [*command.split(), TICKETS, "-o", "a.db", "--output-table", "t", "--overwrite"]
    for _ in range(2):
        assert termex(*run).status == 0
    execute("sqlite:///a.db", "alter table t add notes")
    monkeypatch.setattr(Source, "batches", lambda *_: pytest.fail("The rows were read."))
    assert refused(termex(*run), "would empty: notes")


def test_words_typed_over_a_time_that_the_database_fills_stay(termex):
    url = "sqlite:///a.db"
    execute(url, "create table terms (term text, score real, seen text default current_timestamp)")
    for _ in range(2):
        write(url, TERMS, NEW, overwrite=True)
    execute(url, "update terms set seen = 'checked, keep'")
    with pytest.raises(DatabaseError, match="would empty: seen"):
        write(url, TERMS, NEW, overwrite=True)


def test_a_rerun_has_room_for_longer_texts(url):
    for short, long in ((10, 400), (300, 5000)):
        columns, table = [Column("Term"), Column("Example")], f"up_to_{long}"
        write(url, columns, [("pump", "x" * short)], table=table)
        write(url, columns, [("pump", "x" * long)], table=table, overwrite=True)
        assert rows_of(url, table=table) == [("pump", "x" * long)]
