"""What a report holds: the scores of any other output, with true spellings and examples."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from termex import extract
from termex.outputs.destination import Destination
from termex.outputs.report.names import source_name
from termex.outputs.writing import write_table
from termex.sources.columns import Column
from tests.cli.running import TICKETS, start
from tests.outputs.report.pages import (
    data_in,
    entries_in,
    entry_of,
    made_up_nouns,
    make_report,
    save_rows,
)
from tests.texts import tickets


def scores_in(page):
    return [(entry.term, entry.score) for entry in entries_in(page)]


def examples_of(termex, texts, term, *options):
    page = make_report(termex, save_rows("a.csv", texts), "--threshold", 1, *options)
    return entry_of(page, term).examples


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--score tfidf",
        "--score domain --threshold 1",
        "--case-sensitive --mode phrases --max-length 2",
        "--exclude other.txt",
        "--against other.txt",
        "--by product",
        "--by opened --score tfidf",
        "--by product --against rest --score domain",
        "--by product --against other.txt",
    ],
)
def test_terms_and_scores_are_those_of_a_table(termex, options):
    Path("other.txt").write_text("router\nmonthly subscription\n")
    _, *table = termex("extract", TICKETS, *options.split()).rows
    entries = entries_in(make_report(termex, TICKETS, *options.split()))
    shown = [
        (*[entry.group] * ("--by" in options), entry.term, entry.score)
        for entry in entries
        if (entry.group is not None) == ("--by" in options)
    ]
    assert shown == [(*names, float(score)) for *names, score in table] != []
    texts = tickets()
    for entry in entries:
        assert 1 <= len(entry.examples) <= 5
        for quoted in entry.examples:
            assert quoted.text in texts[quoted.row - 1]
            assert quoted.marked[0].lower() == entry.term[0].lower()


def test_a_group_has_its_own_examples(termex):
    rows = [("The router broke.", "a"), ("I like the router.", "b"), ("A router came.", "")]
    source = save_rows("a.csv", rows, ("text", "team"))
    page = make_report(termex, source, "--by", "team", "--threshold", 1)
    found = {e.group: sorted(x.row for x in e.examples) for e in entries_in(page)}
    assert found == {None: [1, 2, 3], "a": [1], "b": [2], "(none)": [3]}


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("It rained. The router broke! We left.", "The router broke!"),
        ("Dr. J. Lee paid 3.50 for the router. Why?", "Dr. J. Lee paid 3.50 for the router."),
        ('He said: "Buy the router." We did.', 'He said: "Buy the router."'),
        ("Go to example.com/a?b for the router... Now.", "Go to example.com/a?b for the router..."),
        ("Greetings\n\nthe router broke\n\nThanks", "the router broke"),
        ("Café 😀 and the router are here.", "Café 😀 and the router are here."),
    ],
)
def test_an_example_is_a_sentence(termex, text, sentence):
    (example,) = examples_of(termex, [text], "router", "--column", "text")
    assert (example.text, example.marked) == (sentence, "router")


def test_a_long_sentence_is_cut_around_the_term(termex):
    filler = "and so on and so forth " * 5_000
    (example,) = examples_of(termex, [f"{filler}for the router {filler}"], "router")
    assert example.marked == "router"
    assert example.text[0] == example.text[-1] == "…"
    assert 200 < len(example.text) < 260


def test_examples_are_distinct_and_readable_ones_go_first(termex):
    rows = ["The router.", "A router!"] + ["I think that the router is broken."] * 20
    examples = examples_of(termex, rows, "router")
    assert examples[0].row == 3
    assert sorted(example.row for example in examples) == [1, 2, 3]


def test_examples_come_from_the_whole_input(termex):
    nouns = made_up_nouns(40)
    rows = [f"We saw the {nouns[n % 40]} on day {n} again." for n in range(4_000)]
    entries = entries_in(make_report(termex, save_rows("a.csv", rows)))
    places = [x.row for entry in entries if entry.term in nouns for x in entry.examples]
    quarters = [sum((row - 1) // 1_000 == quarter for row in places) for quarter in range(4)]
    assert len(places) == 200
    assert min(quarters) > 30


def test_the_page_is_the_same_with_any_number_of_threads(termex):
    texts = tickets()
    rows = [(n, n % 3, f"{texts[n % len(texts)]} It is ticket {n}.") for n in range(20_000)]
    source = save_rows("a.csv", rows, ("id", "team", "text"))
    one, four = (
        make_report(termex, source, "--by", "team", "--keep", "id", "--threads", n).read_bytes()
        for n in (1, 4)
    )
    assert one == four


def test_standard_input(tmp_path):
    page = tmp_path / "report.html"
    process = start("extract", "-", "-o", page, stdin=subprocess.PIPE)
    process.communicate(TICKETS.read_bytes())
    assert scores_in(page) == extract(tickets())


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx", "a.jsonl", "a.avro"])
def test_each_format_numbers_its_rows(termex, name):
    texts = [text for text in tickets() if text]
    with write_table(Destination(name), [Column("text")]) as writer:
        writer.write_columns([texts])
    page = make_report(termex, name)
    assert scores_in(page) == extract(texts)
    assert all(x.text in texts[x.row - 1] for x in entry_of(page, "router").examples)


def test_a_database_is_named_without_its_folder(termex, tmp_path):
    with closing(sqlite3.connect("shop.db")) as database, database:
        database.execute("create table tickets (id integer, text text)")
        database.executemany("insert into tickets values (?, ?)", enumerate(tickets(), 501))
    url = f"sqlite:///{tmp_path / 'shop.db'}"
    page = make_report(termex, url, "--table", "tickets", "--keep", "id")
    assert scores_in(page) == extract(tickets())
    assert all(x.origin.endswith(f"· id {x.row + 500}") for x in entry_of(page, "router").examples)
    assert "Top themes in shop.db (tickets)" in page.read_text("utf-8")
    assert tmp_path.name not in page.read_text("utf-8")


def test_a_query_is_not_shown(termex, postgres_url):
    query = "select n as id, 'The router broke.' as text from generate_series(11, 13) as n"
    page = make_report(termex, postgres_url, "--query", query, "--keep", "id")
    (example,) = entry_of(page, "router").examples
    assert example == ("The router broke.", "router", "postgres, row 1 · id 11")
    assert "Key terms in postgres (query)" in page.read_text("utf-8")
    assert "generate_series" not in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("postgresql://ann:s3/c?r@t@db.example/shop?sslmode=require", "shop"),
        ("postgresql://ann:secret@db.example", "the database"),
        ("mssql+pyodbc:///?odbc_connect=UID%3Dann;PWD%3Da/b", "the database"),
        ("home/ann/reports/", "reports"),
        ("-", "the piped text"),
    ],
)
def test_a_name_tells_no_user_host_or_password(source, name):
    assert source_name([source]) == name


def test_documents_are_named_by_their_files(termex):
    Path("private/docs/old").mkdir(parents=True)
    Path("private/docs/a.txt").write_text("The router broke.")
    Path("private/docs/old/b.md").write_text("I like the router.")
    assert termex("text", "private/docs", "-o", "saved.csv").status == 0
    for source in ("private/docs", "saved.csv"):
        page = make_report(termex, source)
        assert {(x.text, Path(x.origin)) for x in entry_of(page, "router").examples} == {
            ("The router broke.", Path("a.txt")),
            ("I like the router.", Path("old/b.md")),
        }
        assert "private" not in page.read_text("utf-8")


def test_a_comparison_holds_the_counts_of_the_other_text(termex):
    save_rows("a.csv", ["The router broke."] * 3)
    save_rows("b.csv", ["The router works.", *["The bill came."] * 4])
    (ranking,) = data_in(make_report(termex, "a.csv", "--against", "b.csv"))["rankings"]
    assert (ranking["terms"], ranking["elsewhere"], ranking["otherSize"]) == (["router"], [1], 15)


def test_two_inputs_of_one_name_are_told_apart(termex):
    for month in ("may", "june"):
        Path(month).mkdir()
        save_rows(f"{month}/a.csv", ["The router broke."])
    page = make_report(termex, "june/a.csv", "--against", "may/a.csv")
    title = f"What sets {Path('june/a.csv')} apart from {Path('may/a.csv')}"
    assert title in page.read_text("utf-8")


def test_a_page_shows_only_as_much_of_a_path_as_tells_the_inputs_apart(termex):
    paths = [Path("home/ann/june/a.csv"), Path("srv/export/may/a.csv"), Path("srv/export/b.csv")]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_rows(path, [f"The router broke in {path.parent.name}."])
    page = make_report(termex, *paths)
    origins = {origin.partition(",")[0] for origin in data_in(page)["examples"]["origins"]}
    assert origins == {str(Path("june/a.csv")), str(Path("may/a.csv")), "b.csv"}
    page.unlink()
    text = make_report(termex, paths[0], "--against", paths[1]).read_text("utf-8")
    assert f"What sets {Path('june/a.csv')} apart from {Path('may/a.csv')}" in text


def test_a_report_by_year_reaches_back_before_1800(termex):
    rows = "".join(f"{year}-03-04,The pump failed.\n" for year in (1790, 1791, 1801) * 10)
    Path("old.csv").write_text(f"day,text\n{rows}")
    page = make_report(termex, "old.csv", "--by", "day", "--every", "year")
    assert data_in(page)["stretches"] == [[0, 1, 0], [1, 2, 1], [2, 3, 11]]


def test_an_existing_page_is_kept(termex):
    Path("report.html").write_text("mine")
    result = termex("extract", TICKETS, "-o", "report.html")
    assert (result.status, Path("report.html").read_text()) == (1, "mine")


@pytest.mark.parametrize("options", ["--per-row -o a.html", "--keep id -o a.png"])
def test_options_that_do_not_fit_are_refused(termex, options):
    assert termex("extract", TICKETS, *options.split()).status == 2
    assert not list(Path().iterdir())
