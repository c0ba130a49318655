"""A caller reads no file of the server's, and runs SQL with their own rights alone."""

import json
from pathlib import Path

import psycopg
import pytest

import termex


@pytest.fixture
def analyst(fresh):
    fresh("SET SESSION AUTHORIZATION analyst")
    return fresh


@pytest.fixture
def private_file(python_path, sql):
    """A file that the server can read."""
    path = Path(python_path, "private.txt")
    path.write_text("router = zebra")
    path.chmod(0o644)
    assert sql.value("pg_read_file(%s)", str(path)) == "router = zebra"
    return str(path)


def test_any_role_may_call_the_functions(analyst, texts):
    found = analyst("SELECT * FROM termex.extract('SELECT body FROM tickets ORDER BY id')")
    assert found == list(termex.extract(texts))


@pytest.mark.parametrize(
    "call",
    [
        "extract('SELECT name FROM policies')",
        "extract('SELECT body FROM tickets', against => 'SELECT name FROM policies')",
        "lookup_rows('SELECT 1, name FROM policies', '{a}')",
    ],
)
def test_a_query_has_the_callers_rights(analyst, call):
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        analyst(f"SELECT * FROM termex.{call}")


def test_a_query_cannot_write(sql, texts):
    with pytest.raises(psycopg.Error, match="not allowed in a non-volatile function"):
        sql("SELECT * FROM termex.extract('DELETE FROM tickets RETURNING body')")
    assert sql.value("count(*) FROM tickets") == len(texts)


def test_no_function_has_its_owners_rights(sql):
    assert not sql.value(
        "bool_or(prosecdef) FROM pg_proc WHERE pronamespace = 'termex'::regnamespace"
    )


def test_the_search_path_does_not_choose_what_the_functions_call(fresh, texts):
    with fresh.connection.transaction(force_rollback=True):
        for name in ("now()", "current_setting(text)", "_add_row(bigint, text, bigint)"):
            fresh(f"CREATE FUNCTION {name} RETURNS text LANGUAGE plpgsql AS 'BEGIN RAISE; END'")
        fresh("SET LOCAL search_path = public, pg_catalog")
        assert fresh("SELECT termex.rank(termex.tally(body, id)) FROM tickets")
        assert fresh("SELECT termex.extract('SELECT body FROM tickets')")


def test_a_path_is_only_text(analyst, private_file):
    assert analyst.value("termex.document_text(%s)", private_file) == private_file
    assert analyst.value("termex.document_text(%s)", private_file.encode()) == private_file
    assert analyst.value("termex.document_text(''::bytea, %s)", private_file) == ""
    for call in (
        "terms('A router.', dictionary => %s)",
        "lookup('A router.', '{zebra}', false, %s)",
    ):
        assert "zebra" not in str(analyst(f"SELECT * FROM termex.{call}", private_file))
    assert analyst("SELECT * FROM termex.lookup('router = zebra', ARRAY[%s])", private_file) == []


def test_a_mapping_is_never_a_path(analyst, private_file):
    with pytest.raises(psycopg.Error, match="It must be one of: '10-K'"):
        analyst("SELECT termex.section('<h1>A</h1>', 'A', mapping => %s)", private_file)


def test_options_written_as_json_name_no_path(analyst, private_file):
    query = "SELECT termex.rank(termex.tally(body, id, %s)) FROM tickets"
    assert "zebra" not in str(analyst(query, json.dumps({"dictionary": private_file})))
    with pytest.raises(psycopg.Error, match=r"Make them with termex\.options"):
        analyst(query, json.dumps({"threads": 500}))


@pytest.mark.parametrize("name", ["a.xml", "a.html"])
def test_a_document_cannot_include_a_file(analyst, private_file, name):
    page = f'<!DOCTYPE a [<!ENTITY e SYSTEM "file://{private_file}">]><a>Open &e;</a>'.encode()
    text = analyst.value("termex.document_text(%s, %s, skip_errors => true)", page, name)
    assert "zebra" not in str(text)
