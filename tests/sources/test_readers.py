import datetime
import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from termex.errors import AmbiguousError, InputError, MissingFileError, OptionError
from termex.sources.columns import Column
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from tests.sources.tables import read, saved, strings, texts, write

TEXTS = ["The router restarts every hour.", "My bill is wrong again."]


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def test_a_sheet_with_a_title_and_a_margin_keeps_its_types(tmp_path):
    rows = [["", "Export"], [], ["", "id", "code", " Text "], ["", 1, "007", TEXTS[0]], []]
    path = workbook(tmp_path / "a.xlsx", Cover=[["Read me"]], Data=[*rows, ["", 2, "x", TEXTS[1]]])
    assert read(path) == (
        [Column("id", "integer"), Column("code"), Column("Text")],
        [(1, "007", TEXTS[0]), (2, "x", TEXTS[1])],
    )


def test_sheets_that_both_fit_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", May=[["text"], TEXTS[:1]], June=[["text"], TEXTS[1:]])
    with pytest.raises(AmbiguousError, match=r"May, June.*--sheet"):
        texts(path)
    assert texts(path, sheet="june") == texts(path, sheet="2") == TEXTS[1:]


def test_json_keys_may_come_late_or_in_another_case(tmp_path):
    records = [{"text": TEXTS[0]}] * 40_000 + [{"Text": TEXTS[1], "stars": 5}]
    path = saved(tmp_path / "a.jsonl", "\n".join(map(json.dumps, records)))
    columns, rows = read(path)
    assert columns == [Column("text"), Column("stars", "integer")]
    assert (rows[0], rows[-1]) == ((TEXTS[0], None), (TEXTS[1], 5))


def test_a_json_array_is_a_table(tmp_path):
    content = json.dumps([{"id": 1, "text": text} for text in TEXTS], indent=2)
    assert texts(saved(tmp_path / "a.json", content)) == TEXTS


def test_what_is_not_text_is_spelled_or_set_aside(tmp_path):
    content = '{"text": "a b"}\n{"text": 404}\n{"text": NaN}\n{"text": {"a": 1}}\n{oops\n{}\n'
    bad = []
    path = saved(tmp_path / "a.jsonl", content)
    assert texts(path, on_error=bad.append) == ["a b", "404", None, None]
    assert sorted(row.row for row in bad) == [4, 5]


def test_plain_text_has_a_row_for_each_line(tmp_path):
    assert texts(saved(tmp_path / "a.txt", "Hello, all\n\nid,text\n")) == ["Hello, all", "id,text"]


def test_a_very_long_first_line_is_not_searched_for_columns(tmp_path, monkeypatch):
    monkeypatch.delattr("termex.sources.tables.headers._judged")
    line = "The pump, the fan; the rest. " * 5000
    assert texts(saved(tmp_path / "a.txt", f"{line}\n{line}")) == [line] * 2


def test_wrapped_prose_has_a_row_for_each_paragraph(tmp_path):
    paragraph = "the quick brown fox jumps over the lazy dog and runs to the old\n" * 3 + "farm."
    assert texts(saved(tmp_path / "a.txt", f"{paragraph}\n\n{paragraph}\n")) == [paragraph] * 2


def test_a_flat_file_from_ssis_is_a_table(tmp_path):
    content = f"blogid;blogbody\r\n1;{TEXTS[0]}\r\n2;{TEXTS[1]}\r\n"
    assert texts(saved(tmp_path / "a.txt", content)) == TEXTS


def test_excels_unicode_text_is_a_table(tmp_path):
    content = f"id\ttext\r\n1\t{TEXTS[0]}\r\n2\t{TEXTS[1]}\r\n"
    assert texts(saved(tmp_path / "a.txt", content, "utf-16")) == TEXTS


@pytest.mark.parametrize(
    "kind", [pa.string(), pa.large_string(), pa.binary(), pa.dictionary(pa.int32(), pa.string())]
)
def test_parquet_text_of_any_type(tmp_path, kind):
    column = pa.array([*TEXTS, None]).cast(kind)
    pq.write_table(pa.table({"id": [1, 2, 3], "text": column}), tmp_path / "a.parquet")
    assert texts(tmp_path / "a.parquet") == [*TEXTS, None]


def test_a_folder_of_parquet_parts_is_one_table(tmp_path):
    folder = tmp_path / "a.parquet"
    folder.mkdir()
    (folder / "_SUCCESS").touch()
    for number, text in enumerate(TEXTS):
        pq.write_table(pa.table({"text": [text]}), folder / f"part-{number}.parquet")
    assert texts(folder) == TEXTS


@pytest.mark.parametrize("suffix", [".xlsx", ".parquet", ".avro"])
def test_a_file_cut_short_is_refused(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", [Column("text")], [(text,) for text in TEXTS])
    with pytest.raises(InputError, match=f"a{suffix}"):
        texts(saved(path, path.read_bytes()[:-30]))


def test_several_tables_are_read_in_turn_by_column_name(tmp_path):
    first = saved(tmp_path / "a.csv", f"id,text\n1,{TEXTS[0]}\n")
    second = saved(tmp_path / "b.csv", f"Text;ID\n{TEXTS[1]};2\n")
    with StoredSource([first, second], None, Selection(keep=None)) as corpus:
        rows = [(strings(rows), rows.kept, list(rows.numbers)) for rows in corpus.rows()]
    assert rows == [(TEXTS[:1], [["1"]], [1]), (TEXTS[1:], [["2"]], [2])]
    assert texts(str(tmp_path / "*.csv")) == TEXTS


def test_every_kind_of_missing_group_is_one(tmp_path):
    day = datetime.date(2025, 1, 1)
    columns = [Column("text"), Column("stars", "float"), Column("day", "date")]
    path = write(tmp_path / "a.parquet", columns, [("a", float("nan"), day), ("b", None, None)])
    for by, expected in (("stars", [None, None]), ("day", [day, None])):
        with StoredSource([path], None, Selection(["text"], by)) as corpus:
            assert [batch.groups for batch in corpus.batches()] == [expected]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".jsonl", ".avro", ".db"])
def test_the_error_messages_in_a_table_of_documents_are_not_text(tmp_path, suffix):
    columns = [
        Column("file_path"),
        Column("text_content"),
        Column("read_or_parse_error", "boolean"),
    ]
    rows = [("a.pdf", "The file is encrypted.", True), ("b.pdf", TEXTS[0], False)]
    path = write(tmp_path / f"text{suffix}", columns, rows)
    bad = []
    assert texts(path) == texts(path, "text_content", on_error=bad.append) == TEXTS[:1]
    assert [(row.row, row.content) for row in bad] == [(1, "The file is encrypted.")]


def test_a_folder_has_a_row_for_each_document_that_can_be_read(tmp_path):
    saved(tmp_path / "a.txt", TEXTS[0])
    saved(tmp_path / "b.docx", b"PK\3\4 broken")
    bad = []
    assert [text.strip() for text in texts(tmp_path, on_error=bad.append)] == TEXTS[:1]
    assert [row.source for row in bad] == [str(tmp_path / "b.docx")]


def test_wrong_inputs_name_their_cause(tmp_path):
    with pytest.raises(MissingFileError, match=r"nothing\.csv does not exist"):
        texts(tmp_path / "nothing.csv")
    with pytest.raises(OptionError, match="separate runs"):
        texts([saved(tmp_path / "a.csv", "text\n"), tmp_path])
    with pytest.raises(OptionError, match="Leave out --section"):
        texts(tmp_path / "a.csv", section="item1")


@pytest.mark.skipif(not shutil.which("mdb-tables"), reason="mdbtools is not installed")
def test_a_file_that_is_not_access_says_so(tmp_path):
    with pytest.raises(InputError, match="not an Access database"):
        texts(saved(tmp_path / "a.mdb", "text\nwords\n"))


def test_a_header_that_a_sheet_repeats_is_no_row(tmp_path):
    rows = [("id", "text"), (1, TEXTS[0]), ("id", "text"), (2, TEXTS[1])]
    path = workbook(tmp_path / "a.xlsx", Tickets=rows)
    assert read(path) == ([Column("id", "integer"), Column("text")], [rows[1], rows[3]])


@pytest.mark.parametrize("indent", [None, 2])
def test_the_records_inside_a_json_export_are_read(tmp_path, indent):
    export = {"status": "all done", "tickets": [{"text": text} for text in TEXTS]}
    path = saved(tmp_path / "a.json", json.dumps(export, indent=indent))
    assert texts(path) == texts(path, "text") == TEXTS
    assert texts(path, "status") == ["all done"]


def test_a_nested_key_is_chosen_by_its_path(tmp_path):
    records = [{"a": {"body": TEXTS[0]}}, {"a": None}, {"a": "flat"}, {"a.body": TEXTS[1]}]
    path = saved(tmp_path / "a.jsonl", "\n".join(map(json.dumps, records)))
    assert texts(path, "a.body") == [TEXTS[0], None, None, TEXTS[1]]
