"""A command gives the same output and messages with --spark as without."""

import gzip
from pathlib import Path

import pyarrow
import pytest
from pyarrow import parquet

from termex.cli import COMMANDS
from tests.cli.running import ROOT, TICKETS, start, termex_fixture  # noqa: F401

RULES = ROOT / "examples" / "policies.toml"
ON_SPARK = ("--spark", "local")  # The session that is active does the work.
pytestmark = pytest.mark.usefixtures("classic")


@pytest.fixture
def same(spark, termex):
    """Run a command both ways, and compare what it prints and the files that it writes."""

    def run(*arguments, writes=()):
        alone = termex(*arguments)
        written = [Path(name).read_bytes() for name in writes]
        for name in writes:
            Path(name).unlink()
        assert termex(*arguments, *ON_SPARK) == alone
        assert [Path(name).read_bytes() for name in writes] == written
        return alone

    return run


def test_extract_by_groups_from_one_table(same):
    result = same("extract", TICKETS, "--by", "product", "--against", "rest", "--mode", "phrases")
    assert len(result.rows) > 20


def test_one_part_settles_the_dates_of_another(same):
    for name, days in (("a", ["03/04/2025", "01/05/2025", "soon"]), ("b", ["25/05/2025"])):
        rows = [f"{day},The pump {name}{n} and the {name}-fan." for n, day in enumerate(days * 2)]
        Path(f"{name}.csv").write_text("\n".join(["day,text", *rows]))
    result = same("extract", "a.csv", "b.csv", "--by", "day", "--every", "month")
    assert {row[0] for row in result.rows[1:]} == {"2025-04", "2025-05"}
    assert "2 rows have no date" in result.err
    same("extract", "a.csv", "b.csv", "--by", "day", "--every", "month", "--against", "earlier")


def test_a_report_is_the_same(same):
    Path("more.csv").write_text("id,opened,text\n9,2025-02-01,The mesh node (MN) failed.\n")
    grouping = "--by", "opened", "--every", "quarter", "--against", "earlier"
    same("extract", TICKETS, "more.csv", *grouping, "--clean", "-o", "a.html", writes=["a.html"])


def test_a_report_of_themes_is_the_same(same):
    Path("noise.txt").write_text("verification code")
    flags = "--by", "opened", "--every", "month", "--rating", "id", "--exclude", "noise.txt"
    same("themes", TICKETS, *flags, "-o", "a.html", writes=["a.html"])


def test_several_passes_report_a_bad_row_once(same):
    Path("a.csv").write_text("id,text\n1,The fan is loud.\n2,A,b,c\n3,The fan is loud!\n")
    result = same("describe", "a.csv", "--clean", "--errors", "bad.csv", writes=["bad.csv"])
    assert result.rows[1:] == [("fan", "loud", "2", "negative")]
    assert "1 row could not" in result.err


def test_extract_follows_the_order_of_parquet_parts(same):
    Path("parts.parquet").mkdir()
    for name, texts in (("0", ["The Router."]), ("1", ["A router.", "A fan."] * 500)):
        parquet.write_table(pyarrow.table({"text": texts}), f"parts.parquet/part-{name}.parquet")
    assert same("extract", "parts.parquet", "--ssis").rows[1] == ("Router", "501.0")


def test_extract_from_documents(same, folder):
    options = "--section", "Basic Information", "--threshold", 1, "--errors", "bad.csv"
    result = same("extract", folder, *options, writes=["bad.csv"])
    assert "3 read, 1 empty, 1 failed, 6 without the section" in result.err


def test_lookup_numbers_rows_across_tables_and_sets_bad_ones_aside(same):
    Path("a.csv").write_text("id;text\n1;The café has a fan.\n2;Too;many\n3;A fan.\n", "cp1252")
    Path("b.jsonl").write_text('{"text": "Two fans.", "id": 4}\n')
    Path("terms.txt").write_text("fan\ncafé\n", "utf-8")
    arguments = "a.csv", "b.jsonl", "--terms", "terms.txt", "--column", "text", "--column", "id"
    result = same("lookup", *arguments, "--errors", "bad.csv", writes=["bad.csv"])
    assert result.rows[-1] == ("fan", "1", "4")


def test_text(same, folder):
    same("text", folder, "-o", "text.parquet", "--compression", "gzip", writes=["text.parquet"])
    assert parquet.read_metadata("text.parquet").num_rows == 11


def test_facts(same, folder):
    written = ["facts.csv", "facts_evidence.csv"]
    assert same("facts", RULES, folder / "policies", "-o", "facts.csv", writes=written).status == 0


def test_facts_of_a_table(same):
    Path("pages.csv").write_text("name,page\na,<p>Policy number: 12</p>\nb,<p>None</p>\n")
    assert len(same("facts", RULES, "pages.csv", "--column", "page", "--id", "name").rows) == 3


def test_an_executors_error_is_the_same_one_line(same):
    assert 'has no column "txt"' in same("extract", TICKETS, "--column", "txt").err


def test_inputs_and_outputs_at_urls(spark, termex, remote):
    (remote / "tickets.csv").write_bytes(TICKETS.read_bytes())
    (remote / "noise.txt").write_text("battery\n")
    expected = termex("extract", TICKETS, "--exclude", remote / "noise.txt").rows
    url = "viewfs://test/data/"
    out = remote / "terms.csv.gz"
    out.write_bytes(b"earlier")
    command = ["extract", url + "tickets.csv", "--exclude", url + "noise.txt", "-o", url + out.name]
    assert "already exists. Add --overwrite" in termex(*command, *ON_SPARK).err
    assert "in use" in termex(*command, "-o", url + "tickets.csv", "--overwrite", *ON_SPARK).err
    assert out.read_bytes() == b"earlier"
    assert termex(*command, "--overwrite", *ON_SPARK).status == 0
    lines = gzip.decompress(out.read_bytes()).decode("utf-8-sig").splitlines()
    assert lines == [",".join(row) for row in expected]
    assert not list(remote.glob(".termex*"))
    pattern = ["extract", url + "tick*.csv", "-o", url + "tickets.csv", "--overwrite"]
    assert "in use" in termex(*pattern, *ON_SPARK).err
    duckdb = ["extract", "duckdb:///:memory:", "--query", f"from '{remote / 'tickets.csv'}'"]
    duckdb += ["--column", "text", "--overwrite", *ON_SPARK]
    assert "DuckDB can read any file" in termex(*duckdb, "-o", url + "tickets.csv").err
    assert termex(*duckdb, "-o", url + out.name).status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TICKETS, "--spark-conf", "a=b"), "goes with --spark"),
        ((TICKETS, *ON_SPARK, "--spark-conf", "a"), "KEY=VALUE"),
        (("-", *ON_SPARK), "standard input"),
        (("missing.csv", *ON_SPARK), "missing.csv does not exist"),
    ],
)
def test_mistakes(spark, termex, arguments, message):
    result = termex("extract", *arguments)
    assert result.status != 0
    assert message in result.err


def test_the_command_starts_a_quiet_spark_of_its_own(spark, termex, tmp_path):
    (tmp_path / "a.txt").write_text("A router.")
    quick = "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1"
    unset = "import os; del os.environ['PYSPARK_PYTHON']"
    command = start("text", tmp_path, "--spark", "local[1]", "--spark-conf", quick, before=unset)
    out, err = (stream.decode() for stream in command.communicate())
    assert (command.returncode, out, err) == termex("text", tmp_path)


def test_spark_cannot_start(spark, tmp_path):
    no_java = f"import os; os.environ['JAVA_HOME'] = {str(tmp_path)!r}"
    (line,) = start("text", tmp_path, *ON_SPARK, before=no_java).communicate()[1].splitlines()
    assert b"Spark cannot start on local" in line


def test_per_row_spells_across_tables_and_counts_other_languages(same):
    french = "Je ne peux pas utiliser ma carte dans les magasins et je suis très triste."
    Path("a.csv").write_text(f"text\n{french}\nMy top-up failed.\n", "utf-8")
    Path("b.csv").write_text("text\nMy topup failed.\n")
    result = same("extract", "a.csv", "b.csv", "--per-row")
    assert result.rows[1:] == [("top-up", "1", "2"), ("top-up", "1", "3")]
    assert "1 row is not in English" in result.err
    assert "1 row is not in English" in same("extract", "a.csv", "b.csv").err


@pytest.mark.parametrize("command", sorted({"keywords", "describe", "abbreviations"} & {*COMMANDS}))
def test_the_other_commands_on_rows(same, command):
    rows = ["The solar inverter (SI) is broken.", "My solar inverter is broken."] * 2
    Path("a.txt").write_text("\n".join(rows))
    assert len(same(command, "a.txt").rows) > 1
