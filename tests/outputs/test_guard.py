"""An output never destroys an input, steers a terminal or runs in a spreadsheet."""

import errno
import io
import os
import pty
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from termex.errors import OptionError, StorageError
from termex.outputs.destination import Destination
from termex.outputs.guard import check
from termex.outputs.staging import whole_file
from termex.passwords import hide_passwords
from termex.sources.addresses import URL_FORM
from termex.sources.columns import Column
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions
from tests.cli.running import start, termex_fixture  # noqa: F401
from tests.databases import execute, new_database
from tests.sources.tables import saved, write

TEXT, ROWS = [Column("body")], [("The fuel pump failed.",)] * 2
PHRASES = ("--per-row", "--mode", "phrases")


@pytest.mark.parametrize(
    "command",
    [
        "extract d/*.html -o d/a.html",
        "extract d -o d/data.xlsx",
        "extract d --errors d/data.xlsx",
        "extract d -o link.txt",
        "extract d/a.html --against d -o d/notes.txt",
        "extract d/a.html --exclude link.txt -o d/notes.txt",
        "text d -o d/notes.txt",
        "lookup d --terms words.txt -o d/notes.txt",
        "extract parts.parquet -o parts.parquet/part-0.parquet",
    ],
)
def test_a_file_that_is_read_is_not_replaced(termex, command):
    Path("d").mkdir()
    Path("parts.parquet").mkdir()
    for name in ("d/a.html", "d/notes.txt", "words.txt"):
        saved(Path(name), "fuel pump")
    write("d/data.xlsx", TEXT, ROWS)
    write("parts.parquet/part-0.parquet", TEXT, ROWS)
    Path("link.txt").hardlink_to("d/notes.txt")
    files = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert "already in use" in termex(*command.split(), "--overwrite").err
    assert files == {path: path.read_bytes() for path in files}


def test_a_file_in_the_folder_that_is_not_read_may_be_replaced(termex):
    saved(Path("a.html"), "The pump and the pump.")
    saved(Path("terms.txt"), "old")
    assert termex("extract", ".", "--extensions", "html", "-o", "terms.txt", "--overwrite")[0] == 0


def test_standard_input_is_not_replaced(tmp_path):
    path = write(tmp_path / "b.csv", TEXT, ROWS)
    with path.open() as file:
        process = start("extract", "-", "-o", path, "--overwrite", stdin=file)
    assert b"already in use" in process.communicate()[1]


def test_a_named_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "a.csv")
    with pytest.raises(StorageError, match="is a pipe"):
        write(tmp_path / "a.csv", TEXT, ROWS, overwrite=True)
    assert (tmp_path / "a.csv").is_fifo()


def is_refused(url, output, source=None, **reading):
    try:
        check(
            Destination(url, output, True), [StoredSource([source or url], ReadOptions(**reading))]
        )
    except OptionError as error:
        assert "already in use" in str(error)
        return True
    return False


def test_a_table_that_is_read_by_name_is_not_replaced(url):
    for table in ("r2", "other"):
        write(url, TEXT, ROWS, table=table)
    assert is_refused(url, "r2", table="[dbo].[R2]")
    assert not is_refused(url, "other", table="r2")


def test_mariadb_knows_a_table_by_any_name(mariadb, mariadb_url):
    write(mariadb, TEXT, ROWS, table="r2")
    name, other = mariadb.rpartition("/")[2], new_database(mariadb_url)
    write(other, TEXT, ROWS, table="r2")
    assert is_refused(mariadb, "r2", table=f"{name}.r2")
    assert is_refused(mariadb, "r2", other.replace("mysql+pymysql", "mariadb"), table=f"{name}.r2")
    assert not is_refused(mariadb, "r2", other, table="r2")


def test_postgres_knows_a_table_by_any_way_to_it(postgres, postgres_url):
    execute(
        postgres,
        "create schema sales",
        "create table sales.w (body text) partition by list (body)",
        "create table sales.part partition of sales.w default",
        "create table w (body text)",
    )
    found = f"{postgres}?options=-csearch_path=sales,public"
    assert is_refused(postgres, "sales.w", found, table="w")
    assert is_refused(found, "w", postgres, table="sales.part")
    assert is_refused(postgres, "sales.part", table="sales.w")
    assert not is_refused(postgres, "w", found, table="w")
    other = write(new_database(postgres_url), TEXT, ROWS, table="w")
    assert not is_refused(postgres, "w", other, table="w")


def test_databases_that_only_a_parameter_names_are_told_apart(postgres, postgres_url):
    # As with odbc_connect, the part of the URL that SQLAlchemy parses is the same.
    first, second = (
        "{}/?dbname={}".format(*url.rsplit("/", 1))
        for url in (postgres, new_database(postgres_url))
    )
    for url in (first, second):
        write(url, TEXT, ROWS, table="w")
    assert not is_refused(first, "w", second, table="w")
    assert is_refused(first, "w", postgres, table="w")


def test_two_outputs_do_not_share_a_table(url):
    with pytest.raises(OptionError, match="already in use"):
        check(Destination(url, "errors"), [Destination(url, "errors")])
    check(Destination(url, "errors"), [Destination(url, "terms")])


def test_a_run_that_appends_can_be_repeated_with_its_errors(termex):
    saved(Path("a.csv"), "id,text\n1,The pump and the pump.\n2,too,many\n")
    command = ["extract", "a.csv", "--column", "text", "-o", "a.db", "--append"]
    for errors in (["a.db"], ["bad.csv", "--overwrite"]) * 2:
        assert termex(*command, "--errors", *errors).status == 0
    counts = "select (select count(*) from terms), count(*) from errors"
    assert execute("sqlite:///a.db", counts) == [(4, 2)]
    assert "not both" in termex(*command, "--overwrite").err
    assert "is not one" in termex("extract", "a.csv", "-o", "b.csv", "--append").err


def test_redirected_csv_is_disarmed_and_a_pipe_is_exact(tmp_path):
    path = saved(tmp_path / "formula.csv", "name,text\n=1+1,The fuel pump failed.\n")
    with (tmp_path / "out.csv").open("w") as file:
        said = start("extract", path, *PHRASES, stdout=file).communicate()[1]
    assert ",'=1+1" in (tmp_path / "out.csv").read_text() and b"before 1 cell " in said
    assert b",=1+1" in start("extract", path, *PHRASES).communicate()[0]


def test_every_digit_is_kept(termex):
    rows = [("9007199254740993", "12345678901234567.89"), ("1.5", "1.10")]
    line = '{{"id":{},"amt":{},"text":"The fuel pump failed."}}\n'
    saved(Path("bigid.jsonl"), "".join(line.format(*row) for row in rows))
    for out in ("a.db", "a.jsonl"):
        assert termex("extract", "bigid.jsonl", *PHRASES, "-o", out).status == 0
    assert execute("sqlite:///a.db", "select id, amt from terms") == rows
    for line, (id, amount) in zip(Path("a.jsonl").read_text().splitlines(), rows, strict=True):
        assert f'"id": {id}, "amt": {amount}' in line


@pytest.mark.parametrize("format", ["json", "markdown", "html", "view", "tree"])
def test_no_control_code_reaches_a_terminal(tmp_path, format):
    page = "<h1>A \x1b[31m title \x9b</h1><p>a \x1b]0;changed\x07 \x1b[31mred \x9b2J \x08</p>"
    near, far = pty.openpty()
    process = start("outline", saved(tmp_path / "a.html", page), "--format", format, stdout=far)
    os.close(far)
    shown = b""
    with suppress(OSError), os.fdopen(near, "rb", 0) as terminal:
        while more := terminal.read(1 << 16):
            shown += more
    process.communicate()
    assert b"title" in shown and not set(shown.decode()) & set("\x1b\x07\x08\x9b")


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("At pg://me:a@b@host/db: ask a@b.org.", "At pg://me:***@host/db: ask a@b.org."),
        ("At pg://me:a b@host/db: ask a@b.org.", "At pg://me:***@host/db: ask a@b.org."),
        ("At pg://me:1@a b@host/db: ask a@b.org.", "At pg://me:***@host/db: ask a@b.org."),
        ("At pg://me:a@b@host, ask a@b.org.", "At pg://me:***@host, ask a@b.org."),
        ("At pg://host:5432/db: ask a@b.org.", None),
        (f"pg://me:***@host/db is not a URL. The form is {URL_FORM}.", None),
    ],
)
def test_masking_a_password_leaves_the_message_whole(message, expected):
    assert hide_passwords(message) == (expected or message)


def test_a_file_that_excel_has_open_is_noticed_at_the_start(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "open", locked)
    with pytest.raises(StorageError, match="open in another program"):
        check(Destination(saved(tmp_path / "a.xlsx", ""), overwrite=True))


def test_an_invalid_argument_is_a_closed_pipe_on_windows(monkeypatch):
    class Closed(io.BytesIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Closed()))
    for platform, error in (("win32", BrokenPipeError), ("linux", StorageError)):
        monkeypatch.setattr(sys, "platform", platform)
        with pytest.raises(error), whole_file(Destination(None)) as file:
            file.write(b"a")


def test_output_is_not_added_to_its_own_input(tmp_path):
    path = write(tmp_path / "b.csv", TEXT, ROWS)
    before = path.read_bytes()
    with path.open("a") as file:
        assert b"this run reads" in start("extract", path, stdout=file).communicate()[1]
    assert path.read_bytes() == before
