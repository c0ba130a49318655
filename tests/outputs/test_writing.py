import datetime
import os
import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termex.errors import InputError, MissingFileError, OptionError, OutputExistsError
from termex.outputs.destination import Destination
from termex.outputs.guard import check
from termex.outputs.staging import whole_file
from termex.outputs.writers import excel
from termex.outputs.writing import write_table, write_tables
from termex.sources.columns import Column
from tests.sources.tables import read, rows_of, saved, write

SUFFIXES = [".csv", ".tsv", ".csv.gz", ".jsonl", ".jsonl.gz", ".xlsx", ".parquet", ".avro", ".db"]
TEXT = [Column("id"), Column("text")]
TYPED = {
    "text": "007",
    "integer": 2**40,
    "float": 0.1,
    "boolean": True,
    "date": datetime.date(2025, 1, 31),
    "datetime": datetime.datetime(2025, 1, 31, 9, 30),
    "time": datetime.time(9, 30),
    "decimal": Decimal("12.50"),
    "instant": datetime.datetime(2025, 1, 31, 9, 30, tzinfo=datetime.UTC),
    "bytes": b"\0\xff",
}
FORMULAS = ["=1+1", "+cmd", "-x", "@SUM(A1)"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_text_comes_back_as_written(tmp_path, suffix):
    rows = [("007", 'a, "b";\tc\nd'), ("1e5", "café 普林斯顿 😀 %s _x0041_"), ("x", "<r>a</r>")]
    assert read(write(tmp_path / f"a{suffix}", TEXT, rows)) == (TEXT, rows)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_kind_and_no_rows_can_be_written(tmp_path, suffix):
    columns = [Column(kind, kind) for kind in TYPED]
    rows = [tuple(TYPED.values()), ("x", *[None] * (len(TYPED) - 1))]
    assert [row[0] for row in rows_of(write(tmp_path / f"a{suffix}", columns, rows))] == [
        "007",
        "x",
    ]
    assert rows_of(write(tmp_path / f"b{suffix}", columns, [])) == []


@pytest.mark.parametrize(("suffix", "count"), [(".parquet", 10), (".avro", 10), (".xlsx", 7)])
def test_typed_formats_keep_types(tmp_path, suffix, count):
    columns = [Column(kind, kind) for kind in TYPED][:count]
    rows = [tuple(TYPED.values())[:count]]
    assert read(write(tmp_path / f"a{suffix}", columns, rows)) == (columns, rows)


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"])), max_size=4))
def test_any_text_survives_csv(tmp_path_factory, cells):
    rows = [(str(number), cell) for number, cell in enumerate(cells)]
    path = write(tmp_path_factory.mktemp("csv") / "a.csv", TEXT, rows, exact=True)
    assert rows_of(path, encoding="utf-8", delimiter=",") == rows


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_formula_stays_text(tmp_path, suffix):
    rows = [("a", text) for text in [*FORMULAS, "-1.5", "+7"]]
    prefix = "'" if suffix in (".csv", ".tsv", ".csv.gz") else ""
    written = rows_of(write(tmp_path / f"a{suffix}", TEXT, rows))
    assert [row[1] for row in written] == [*(prefix + text for text in FORMULAS), "-1.5", "+7"]
    assert rows_of(write(tmp_path / f"b{suffix}", TEXT, rows, exact=True)) == rows


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_old_output_goes_only_with_overwrite_and_success(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", TEXT, [("1", "old")])
    with pytest.raises(OutputExistsError, match="--overwrite"):
        write(path, TEXT, [])
    out = Destination(path, overwrite=True)
    with pytest.raises(KeyboardInterrupt), write_table(out, TEXT) as writer:
        writer.write_columns([["2"], ["half"]])
        raise KeyboardInterrupt
    assert (rows_of(path), list(tmp_path.iterdir())) == ([("1", "old")], [path])
    assert rows_of(write(path, TEXT, [("3", "new")], overwrite=True)) == [("3", "new")]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize("suffix", [".csv", ".jsonl.gz", ".xlsx", ".parquet", ".avro", ".db"])
def test_a_full_disk_leaves_the_old_output(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", TEXT, [("1", "old")])
    script = """if True:
        import os, resource, sys
        from termex import TermexError
        from termex.sources.columns import Column
        from termex.outputs.destination import Destination
        from termex.outputs.writing import write_table
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
        columns = [Column("id"), Column("text")]
        try:
            with write_table(Destination(sys.argv[1], overwrite=True), columns) as writer:
                writer.write_rows(("1", os.urandom(50).hex()) for _ in range(3000))
        except TermexError as error:
            sys.exit(str(error))
    """
    run = subprocess.run([sys.executable, "-Bc", script, path], capture_output=True, text=True)
    assert run.stderr.startswith("Cannot write") and run.stderr.count("\n") == 1, run.stderr
    assert (rows_of(path), list(tmp_path.iterdir())) == ([("1", "old")], [path])


def test_output_past_excels_limits_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="32,767 characters"):
        write(tmp_path / "a.xlsx", TEXT, [("1", "😀" * 16_384)])
    monkeypatch.setattr(excel, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="limit of 3 rows"):
        write(tmp_path / "a.xlsx", TEXT, [("1", "a")] * 3)
    assert not list(tmp_path.iterdir())
    assert len(rows_of(write(tmp_path / "a.xlsx", TEXT, [("1", "a" * 32_767)] * 2))) == 2


def test_tables_written_together_appear_together(tmp_path):
    out = Destination(tmp_path / "facts.xlsx")
    tables = [(out, TEXT), (out.beside("items"), TEXT)]
    with pytest.raises(InputError), write_tables(tables) as (_, items):
        items.write_row(("1", "a" * 40_000))
    assert not list(tmp_path.iterdir())
    with write_tables(tables):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["facts.xlsx", "facts_items.xlsx"]


def test_a_replaced_file_keeps_its_mode_and_its_link(tmp_path):
    real, link = saved(tmp_path / "real.html", "old"), tmp_path / "link.html"
    real.chmod(0o600)
    mode = real.stat().st_mode
    link.symlink_to(real)
    with whole_file(Destination(link, overwrite=True)) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode) == (True, "new", mode)


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("in.csv", {"overwrite": True}, OptionError, "already in use"),
        ("a.doc", {}, OptionError, "End it in one of .csv"),
        ("a.xlsx.gz", {}, OptionError, "Drop .gz"),
        ("a.csv", {"compression": "snappy"}, OptionError, "compression"),
        ("nowhere/a.csv", {}, MissingFileError, "Create it first"),
    ],
)
def test_a_bad_destination_is_refused_before_the_work(tmp_path, name, options, error, message):
    with pytest.raises(error, match=message):
        check(Destination(tmp_path / name, **options), [saved(tmp_path / "in.csv", "")])
