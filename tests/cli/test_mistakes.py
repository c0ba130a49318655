"""Slips at the command line, which must lose nothing, leak nothing and name their cause."""

from pathlib import Path

import pytest

from termex.sources.columns import Column
from tests.cli.running import TICKETS, start, termex_fixture  # noqa: F401
from tests.sources.packages import extraction, package
from tests.sources.tables import rows_of, saved, write

DOGS = [("The dog met a dog.",)]


def two_tables():
    for table in ("reviews", "terms"):
        write("shop.db", [Column("text")], DOGS, table=table)


def test_a_file_that_a_pattern_matches_is_not_overwritten(termex):
    write("may.csv", [Column("text")], DOGS)
    result = termex("extract", "*.csv", "-o", "may.csv", "--overwrite")
    assert "already in use" in result.err
    assert rows_of("may.csv") == DOGS


def test_a_table_that_a_query_reads_is_not_overwritten(termex):
    two_tables()
    for source in (
        ["shop.db", "--query", "select text from terms"],
        [TICKETS, "--against", "shop.db", "--against-query", "select text from terms"],
    ):
        assert "is unchanged" in termex("extract", *source, "-o", "shop.db", "--overwrite").err
    assert rows_of("shop.db", table="terms") == DOGS


def test_a_table_is_known_under_another_name_of_its_server(termex, postgres_url):
    write(postgres_url, [Column("text")], DOGS, table="renamed host", overwrite=True)
    alias = postgres_url.replace("127.0.0.1", "localhost")
    assert alias != postgres_url
    tables = ["--table", "renamed host", "--output-table", "renamed host"]
    result = termex("extract", postgres_url, *tables, "-o", alias, "--overwrite")
    assert "already in use" in result.err


def test_the_exclusions_that_a_package_names_are_not_overwritten(termex):
    two_tables()
    component = extraction(NeedReferenceData="true", OutTermTable="terms", OutTermColumn="text")
    dtsx = package(Path(), component)
    flags = ["--dtsx", dtsx, "--exclude", "shop.db", "-o", "shop.db", "--overwrite"]
    assert "already in use" in termex("extract", TICKETS, *flags).err


@pytest.mark.parametrize(
    "address",
    [
        "postgresql:/me:s3cret@127.0.0.1:1/db",
        "postgresql//me:s3cret@127.0.0.1:1/db?sslmode=require",
        "me:s3cret@127.0.0.1:1/db",
        "Server=here;User Id=me;Password = my s3cret;",
        "Server=here,1;Pwd=a@s3cret",
        "nosuch://me:s3cret-token=s3cret@127.0.0.1:1/db",
    ],
)
def test_a_mistyped_url_shows_no_password(termex, address):
    for arguments in ([address], [TICKETS, "-o", address], [TICKETS, "--exclude", address]):
        result = termex("extract", *arguments)
        assert result.status == 2
        assert "***" in result.err
        assert "s3cret" not in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["extract", ""], "An argument is empty"),
        (["extract", TICKETS, "--against", ""], "An argument is empty"),
        (["lookup", "-", "--terms", "-"], "only once"),
        (["extract", "-", "--exclude", "-"], "only once"),
        (["extract", "empty.csv", "--by", "product"], "is empty"),
        (["extract", "https://localhost/a.csv"], "Download it"),
        (["extract", "shop.db", "--query", "delete from terms"], "SELECT"),
        (["extract", TICKETS, "--exclude", "shop.db"], "--exclude-table"),
        (["lookup", TICKETS, "--terms", "shop.db"], "--terms-table"),
        (["extract", TICKETS, "--column", "text", "--against", "a.csv"], "--against-column"),
    ],
)
def test_a_slip_names_its_mend(termex, arguments, message):
    two_tables()
    saved(Path("empty.csv"), "")
    saved(Path("a.csv"), "pros,cons\nvery fast router,very loud fan\n")
    result = termex(*arguments)
    assert result.status
    assert message in result.err
    assert rows_of("shop.db", table="terms") == DOGS


def test_stray_spaces_make_no_group(termex):
    saved(Path("a.csv"), "kind,text\npet,I fed the dog.\npet ,I saw the dog.\n")
    assert termex("extract", "a.csv", "--by", "kind").rows[1:] == [("pet", "dog", "2.0")]


def test_a_run_with_no_standard_streams_writes_its_file(tmp_path):
    before = "sys.stdin = sys.stdout = sys.stderr = None"
    with start("extract", TICKETS, "-o", tmp_path / "a.csv", before=before) as process:
        assert process.wait() == 0
    assert rows_of(tmp_path / "a.csv")


@pytest.mark.parametrize("name", ["a.db", "a.xlsx"])
def test_a_full_temporary_folder_is_named(tmp_path, name):
    before = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    before += "\nimport termex.run.spool; termex.run.spool.MOST_IN_MEMORY = 0"
    with start("extract", TICKETS, "--per-row", "-o", tmp_path / name, before=before) as process:
        assert b"TMPDIR" in process.communicate()[1]
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a.csv", "a.html"])
def test_an_empty_result_is_pointed_out(termex, name):
    assert "No terms" in termex("extract", TICKETS, "--column", "id", "-o", name).err


@pytest.mark.parametrize("address", ["postgresql://ann:s3cret@host/db", "ann:s3cret@host/db"])
@pytest.mark.parametrize(
    "command",
    [
        "facts {} rules.toml",
        "extract a.csv --dictionary {}",
        "extract a.csv --top {}",
        "outline {}",
    ],
)
def test_a_password_in_the_wrong_place_does_not_show(termex, command, address):
    Path("a.csv").write_text("text\nThe pump leaks.\n")
    result = termex(*command.format(address).split())
    assert result.status and "ann:***@host" in result.err and "s3cret" not in result.err


def test_documents_without_any_text_are_an_error(termex):
    Path("b.docx").write_bytes(b"PK\3\4 broken")
    result = termex("extract", "b.docx")
    assert result.status == 1 and "b.docx gave no text: 0 read, 0 empty, 1 failed" in result.err
