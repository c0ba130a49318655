import re
import signal

import psycopg
import pytest

import termex
from termex.options import MODES, SCORES
from tests.cli.running import ROOT

IN_ORDER = "SELECT body FROM tickets ORDER BY id"
EXTRACT = f"SELECT * FROM termex.extract('{IN_ORDER}', {{}})"


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("mode", MODES)
def test_a_column_gives_the_terms_scores_and_spellings_of_python(sql, texts, mode, score):
    expected = list(termex.extract(texts, mode=mode, score=score))
    assert len(expected) > 10
    assert sql(EXTRACT.format("%s, %s"), mode, score) == expected


def test_a_null_in_a_list_is_no_entry(sql, texts):
    expected = list(termex.extract(texts, exclude=["router", "café"]))
    assert sql(EXTRACT.format("exclude => %s"), ["router", None, "café"]) == expected


def test_against_another_query(sql, texts):
    found = sql(
        "SELECT * FROM termex.extract(%s, against => %s)",
        "SELECT body FROM tickets WHERE id < 60 ORDER BY id",
        "SELECT body FROM tickets WHERE id >= 60",
    )
    assert found == list(termex.extract(texts[:60], against=texts[60:])) != []


def test_the_terms_of_each_row(sql, texts):
    found = sql("SELECT id, term, score FROM tickets, termex.terms(body)")
    expected = [(row, *pair) for row, text in enumerate(texts) for pair in termex.extract(text)]
    assert sorted(found) == sorted(expected) != []


@pytest.mark.parametrize(
    "call",
    [
        "terms(NULL)",
        "terms('')",
        "extract(NULL)",
        "extract('SELECT body FROM tickets WHERE false')",
        "extract('SELECT id FROM tickets;')",
    ],
)
def test_no_text_gives_no_rows(sql, call):
    assert sql(f"SELECT * FROM termex.{call}") == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("terms('a', mode => 'verbs')", "mode cannot be 'verbs'"),
        ("terms('a', threshold => 0)", "threshold cannot be 0"),
        ("terms('a', exclude => '{{a}}')", "array of one dimension"),
        ("terms('a', score => 'tfidf')", "at least two rows"),
        ("extract('SELECT * FROM tickets')", "Its columns are: id, product, body."),
        ("extract('SELECT lower(body), lower(product) FROM tickets')", "are: lower, lower."),
        ("extract('SELECT file FROM policies')", "Row 0 is bytes, not text"),
        ("extract('SELECT text FROM tickets')", 'column "text" does not exist'),
    ],
)
def test_a_mistake_is_named(sql, call, message):
    with pytest.raises(psycopg.Error, match=message):
        sql(f"SELECT * FROM termex.{call}")


REPEATED = "SELECT body FROM tickets, generate_series(1, {}) AS lap ORDER BY lap, id"


@pytest.mark.parametrize("workers", [0, 3])
def test_threads_change_nothing(fresh, texts, workers):
    fresh(f"SET max_parallel_workers_per_gather = {workers}")
    found = fresh("SELECT * FROM termex.extract(%s, score => 'tfidf')", REPEATED.format(80))
    assert found == list(termex.extract(texts * 80, score="tfidf"))


ENDLESS = (
    "SELECT repeat('The old router has a fault. ', 400) FROM tickets, tickets AS b, tickets AS c"
)
SIGNAL_MASKS = """
import pathlib, threading
return " ".join(
    pathlib.Path(f"/proc/self/task/{thread.native_id}/status").read_text()
    .split("SigBlk:")[1].split()[0] for thread in threading.enumerate()
)"""


def test_a_timeout_ends_a_long_extraction_and_leaves_the_connection_as_it_was(fresh):
    before = fresh.python(SIGNAL_MASKS)
    fresh("SET statement_timeout = 700")
    with pytest.raises(psycopg.errors.QueryCanceled):
        fresh("SELECT * FROM termex.extract(%s)", ENDLESS)
    fresh("RESET statement_timeout")
    assert fresh.python(SIGNAL_MASKS) == before
    assert fresh("SELECT * FROM termex.terms('We sell bicycles.')") == [("bicycle", 1)]


def test_only_the_servers_own_thread_takes_signals(fresh):
    fresh("SELECT termex.terms('')")
    fresh.python("import termex.postgres.runner as runner; runner.usable_threads = lambda: 2")
    usual = fresh.python(SIGNAL_MASKS)
    fresh(
        "CREATE FUNCTION pg_temp.note(text) RETURNS text LANGUAGE plpython3u AS $$GD[0] = args[0]$$"
    )
    fresh(
        "SELECT * FROM termex.extract(%s)",
        "SELECT CASE WHEN n < 50 THEN repeat('A fault. ', 9000) "
        "ELSE pg_temp.note(pg_temp.probe()) END FROM generate_series(1, 50) AS n",
    )
    own, *others = fresh.python("return GD[0]").split()
    assert own == usual
    assert others
    assert all(int(mask, 16) >> (signal.SIGINT - 1) & 1 for mask in others)


@pytest.mark.parametrize(
    "call", ["extract($$SELECT body FROM {}$$)", "rank((SELECT termex.tally(body, 1) FROM {}))"]
)
def test_memory_does_not_follow_the_text(fresh, call):
    def peak_after(megabytes):
        rows = (
            "(SELECT 'We sell bicycles.' || repeat(' ', 99990 + n % 2) AS body "
            f"FROM generate_series(1, {10 * megabytes}) AS n) AS rows"
        )
        assert fresh(f"SELECT * FROM termex.{call.format(rows)}") == [("bicycle", 10 * megabytes)]
        return int(fresh.python("import resource; return resource.getrusage(0).ru_maxrss")) / 1024

    small = peak_after(10)
    assert peak_after(150) < small + 30


def test_the_model_loads_once_for_a_connection(fresh):
    fresh.python(
        "import sys; opened = GD['opened'] = []\n"
        "sys.addaudithook(lambda event, details: event == 'open' and opened.append(details[0]))"
    )
    fresh("SELECT count(*) FROM tickets, termex.terms(body)")
    fresh(EXTRACT.format("mode => 'nouns'"))
    fresh("SELECT termex.tally(body, id) FROM tickets")
    opened = fresh.python("return GD['opened']")
    assert opened.count("tagger.bin") == opened.count("dictionary.bin") == 1


def test_parallel_workers_find_the_terms_of_each_row(eager, texts):
    query = "SELECT sum(score) FROM tickets, termex.terms(body)"
    assert eager.in_workers(query) == [(sum(termex.extract(texts, per_row=True).frequencies),)]


def test_the_statements_in_the_first_manual_run(fresh):
    manual = (ROOT / "tests" / "released" / "manual-0.1.0.md").read_text("utf-8")
    statements = re.findall(r"```sql\n(.*?)```", manual, re.S)
    assert statements and all(map(fresh, statements))


def test_describe_gives_tones_and_takes_a_column_of_groups(sql):
    query = "SELECT mod(n, 2) AS odd, (ARRAY['A great app.', 'A slow app.'])[mod(n, 2) + 1]"
    query += " FROM generate_series(1, 5) AS n"
    assert sql("SELECT * FROM termex.describe(%s, by => 'odd')", query) == [
        ("app", "great", 2, "positive", "0"),
        ("app", "slow", 3, "negative", "1"),
    ]
    alone = sql("SELECT * FROM termex.describe(%s, '{app}')", "SELECT 'A slow app.'")
    assert alone == [("app", "slow", 1, "negative", None)]
    with pytest.raises(psycopg.Error, match='must select "even" and a text'):
        sql("SELECT * FROM termex.describe(%s, by => 'even')", query)
