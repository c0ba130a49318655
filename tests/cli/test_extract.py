import csv
import re
from pathlib import Path

import pytest

from termex import extract
from termex.sources.columns import Column
from tests.cli.running import TICKETS, termex_fixture  # noqa: F401
from tests.sources.packages import extraction, package
from tests.sources.tables import read, rows_of, saved, write

with TICKETS.open(encoding="utf-8", newline="") as file:
    RECORDS = list(csv.DictReader(file))
TEXTS = [record["text"] for record in RECORDS]
PRODUCTS = [record["product"] for record in RECORDS]
PETS = "id,kind,text\n007,a,The dogs chased the cats.\n008,b,I fed the dog and the other dog.\n"


def scored(result):
    return [(*labels, float(score)) for *labels, score in result.rows[1:]]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--mode phrases --max-length 2", {"mode": "phrases", "max_length": 2}),
        ("--score tfidf --threshold 5 --threads 2", {"score": "tfidf", "threshold": 5}),
        ("--score domain", {"score": "domain"}),
        ("--case-sensitive --ascii-only", {"case_sensitive": True, "ascii_only": True}),
    ],
)
def test_the_command_gives_what_the_library_gives(termex, flags, options):
    result = termex("extract", TICKETS, *flags.split())
    assert result.rows[0] == ("Term", "Score")
    assert scored(result) == list(extract(TEXTS, **options)) != []


@pytest.mark.parametrize("suffix", [".tsv.gz", ".xlsx", ".parquet", ".jsonl", ".avro", ".db"])
def test_every_format_in_and_out(termex, suffix):
    write(f"in{suffix}", [Column("id"), Column("body")], [("1", text) for text in TEXTS])
    names = "--term-column", "Topic", "--score-column", "Weight"
    assert termex("extract", f"in{suffix}", "-o", f"out{suffix}", *names).status == 0
    columns, rows = read(f"out{suffix}")
    assert [column.name for column in columns] == ["Topic", "Weight"]
    assert [(term, float(score)) for term, score in rows] == list(extract(TEXTS))


def test_from_a_postgres_query_to_a_table_with_exclusions_from_a_view(termex, postgres_url):
    write(postgres_url, [Column("body")], [(text,) for text in TEXTS], table="cli_in")
    write(postgres_url, [Column("word")], [("router",)], table="cli_noise")
    flags = "--exclude", postgres_url, "--exclude-table", "cli_noise", "--output-table", "cli_out"
    result = termex("extract", postgres_url, "--query", "table cli_in", "-o", postgres_url, *flags)
    assert result.status == 0 and ":***@" in result.err
    assert rows_of(postgres_url, table="cli_out") == list(extract(TEXTS, exclude=["router"]))


def test_exclusions_add_up(termex):
    saved(Path("a.txt"), "router\n")
    write("b.db", [Column("x"), Column("y")], [("app", "camera")], table="noise")
    flags = "--exclude a.txt --exclude b.db --exclude-table noise --exclude-column y"
    result = termex("extract", TICKETS, *flags.split())
    assert scored(result) == list(extract(TEXTS, exclude=["router", "camera"]))


def test_a_dictionary_is_used(termex):
    saved(Path("a.txt"), "My top up failed.\nThe top-up is late.\n")
    saved(Path("words.txt"), "top up = top-up: noun\n")
    assert scored(termex("extract", "a.txt", "--dictionary", "words.txt")) == [("top-up", 2)]


def test_explain_gives_the_fate_of_each_candidate(termex):
    saved(Path("noise.txt"), "data\n")
    shown = termex("explain", "The dogs ate my data.", "--exclude", "noise.txt").out
    assert re.search(r"dogs +plural noun +dog", shown)
    assert re.search(r"dog +kept", shown) and re.search(r"data +dropped", shown)


def test_explain_says_that_an_adjective_is_denied(termex):
    shown = " ".join(termex("explain", "Not great benefits.").out.split())
    assert re.search(r'great dropped .*"not" denies', shown)


def test_per_row_passes_the_other_columns_through(termex):
    saved(Path("a.csv"), PETS)
    rows = termex("extract", "a.csv", "--per-row").rows
    assert rows[0] == ("Term", "Frequency", "id", "kind")
    assert sorted(rows[1:]) == [
        ("cat", "1", "007", "a"),
        ("dog", "1", "007", "a"),
        ("dog", "2", "008", "b"),
    ]
    rows = termex("extract", "a.csv", "--per-row", "--threshold", 2, "--keep", "id").rows
    assert rows == [("Term", "Frequency", "id"), ("dog", "2", "008")]


@pytest.mark.parametrize("flags", [[], ["--against"], ["--against", "rest"]])
def test_by_gives_each_groups_terms(termex, flags):
    against = "rest" if flags else None
    result = termex("extract", TICKETS, "--by", "PRODUCT", *flags)
    groups = extract(TEXTS, by=PRODUCTS, against=against)
    assert result.rows[0] == ("product", "Term", "Score")
    assert scored(result) == [(name, *pair) for name, terms in groups.items() for pair in terms]


def test_a_group_keeps_its_type(termex):
    write(
        "a.parquet", [Column("score", "integer"), Column("text")], [(5, "A dog."), (None, "A cat.")]
    )
    termex("extract", "a.parquet", "--by", "score", "--threshold", 1, "-o", "b.parquet")
    columns, rows = read("b.parquet")
    assert columns[0] == Column("score_2", "integer")
    assert set(rows) == {(5, "dog", 1.0), (None, "cat", 1.0)}


def test_against_another_input(termex):
    ours = [text for text, product in zip(TEXTS, PRODUCTS, strict=True) if product == "Router"]
    write("a.db", [Column("id"), Column("body")], [("1", text) for text in ours], table="may")
    write("a.db", [Column("id"), Column("body")], [("1", text) for text in TEXTS], table="april")
    write("april.csv", [Column("body")], [(text,) for text in TEXTS])
    for other in (["april.csv"], ["a.db", "--against-table", "april"]):
        result = termex(
            "extract", "a.db", "--table", "may", "--column", "body", "--against", *other
        )
        assert scored(result) == list(extract(ours, against=TEXTS)) != []


def test_a_bad_row_stops_the_run_or_goes_to_the_error_output(termex):
    saved(Path("a.csv"), PETS + "009,c,The dog,the bird\n")
    result = termex("extract", "a.csv", "-o", "terms.csv")
    assert result.status == 1 and "row 3 (line 4)" in result.err
    assert not Path("terms.csv").exists()
    result = termex("extract", "a.csv", "--errors", "bad.csv")
    assert scored(result) == [("dog", 3)]
    assert "1 row could not be processed" in result.err
    [(source, row, line, _, content)] = rows_of("bad.csv")
    assert (source, row, line, content) == ("a.csv", "3", "4", "009,c,The dog,the bird")


def test_a_folder_and_its_saved_text_give_the_same_terms(termex):
    Path("docs").mkdir()
    saved(Path("docs/a.md"), "# Pets\n\nThe dog is here.\n\n# Cars\n\nThe wheel is flat.\n")
    saved(Path("docs/b.txt"), "We saw the dog.")
    saved(Path("docs/c.docx"), b"PK\3\4 broken")
    direct = termex("extract", "docs", "--threshold", 1)
    assert ("dog", 2) in scored(direct) and "1 failed" in direct.err
    termex("text", "docs", "-o", "text.csv")
    assert termex("extract", "text.csv", "--threshold", 1).rows == direct.rows
    assert scored(termex("extract", "docs", "--section", "Cars", "--threshold", 1)) == [
        ("wheel", 1)
    ]


def test_a_folders_limits_apply(termex):
    saved(Path("a.txt"), "The dog saw the dog.")
    saved(Path("b.txt"), "The cat is here. " * 10)
    termex("extract", ".", "--max-characters", 100, "-o", "terms.txt")
    assert Path("terms.txt").read_text() == "Term\tScore\ndog\t2.0\n"


def test_a_package_gives_the_settings_and_flags_override_them(termex, tmp_path):
    path = package(tmp_path, extraction(IsCaseSensitive="true"))
    result = termex("extract", TICKETS, "--dtsx", path)
    assert result.rows[0] == ("Topic", "Weight")
    assert scored(result) == list(
        extract(TEXTS, ssis=True, mode="nouns", threshold=3, case_sensitive=True)
    )
    result = termex("extract", TICKETS, "--dtsx", path, "--mode", "both", "--no-case-sensitive")
    assert scored(result) == list(extract(TEXTS, ssis=True, threshold=3, max_length=4))


def test_a_packages_exclusions_are_never_left_out(termex, tmp_path):
    path = package(tmp_path, extraction(NeedReferenceData="true"))
    assert "[dbo].[Noise]" in termex("extract", TICKETS, "--dtsx", path).err
    write("a.db", [Column("name"), Column("word")], [("app", "router")], table="Noise")
    result = termex("extract", TICKETS, "--dtsx", path, "--exclude", "a.db")
    assert scored(result) == list(
        extract(TEXTS, ssis=True, mode="nouns", threshold=3, exclude="router")
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("missing.csv", "missing.csv does not exist"),
        ("a.csv --column txt", 'no column "txt". Its columns are: id, kind, text.'),
        ("a.csv --mode verbs", "nouns"),
        ("a.csv --threshold 0", "1 or more"),
        ("a.csv --colour", "termex extract --help"),
        ("a.csv --exclude dog", "dog does not exist"),
        ("a.csv --exclude-table t", "--exclude-table goes with --exclude"),
        ("a.csv --against rest", "Add --by"),
        ("a.csv --by kind --by id", "--by is given twice"),
        ("a.csv --per-row --min-rows 2", "Leave out --min-rows"),
        ("a.csv --per-row --by kind", "Leave out --by"),
        ("a.csv --per-row --score tfidf", "--score frequency"),
        ("a.csv -o a.csv --overwrite", "already in use"),
        ("a.csv --errors a.csv --overwrite", "already in use"),
        ("a.csv -o b.csv --errors b.csv", "already in use"),
        ("a.csv -o one.csv", "--overwrite"),
        ("a.db -o a.db --overwrite", "already in use"),
        ("one.csv --score tfidf", "two rows"),
    ],
)
def test_a_mistake_gets_one_line_and_harms_nothing(termex, flags, message):
    saved(Path("a.csv"), PETS)
    saved(Path("one.csv"), "text\nThe dog.\n")
    write("a.db", [Column("text")], [("The dog.",)], table="terms")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = termex("extract", *flags.split())
    assert (result.status != 0, result.out, result.err.count("\n")) == (True, "", 1)
    assert message in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_per_row_spells_a_term_one_way_in_all_files(termex):
    saved(Path("a.csv"), "text\nWe fed the cat.\nMy top-up failed.\n")
    saved(Path("b.csv"), "text\nMy topup failed.\nI sent an email.\n")
    saved(Path("c.csv"), "text\nI sent an e-mail.\nI lost an e-mail.\n")
    rows = termex("extract", "a.csv", "b.csv", "c.csv", "--per-row").rows[1:]
    assert [term for term, *_ in rows] == ["cat", "top-up", "top-up", *["e-mail"] * 3]
    assert [int(row) for *_, row in rows] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("flags", [[], ["--per-row"], ["--by", "kind"]])
def test_rows_in_another_language_are_counted(termex, flags):
    german = "Ich habe die Karte nicht bekommen und das ist sehr schlecht für mich."
    saved(Path("a.csv"), f"{PETS}009,a,{german}\n010,b,{german}\n")
    assert "2 rows are not in English" in termex("extract", "a.csv", *flags).err
    for rows, options in ((german, {}), ([german], {}), ([german], {"per_row": True})):
        with pytest.warns(UserWarning, match="1 row is not in English"):
            assert extract(rows, **options) == []
