import csv
import gzip
import io
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termex.errors import AmbiguousError, InputError, NotFoundError, OptionError, StorageError
from termex.sources.tables import lines
from termex.sources.tables.regular_rows import split_regular
from tests.sources.tables import read, rows_of, saved, texts

HEADER = ("id", "product", "text")
ROWS = [
    ("007", "Router", "The café’s router drops, then restarts."),
    ("008", "Billing", 'I paid £40; the bill says "overdue".'),
    ("009", "Router", "First line of the story\nand its second line."),
]
PROSE = ["Well, the router, sadly, died.", "No, it never worked", "Slow, loud, hot and ugly."]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


CLEAN = as_csv([HEADER, *ROWS])
VARIANTS = {
    "clean": CLEAN,
    "semicolons": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs": as_csv([HEADER, *ROWS], delimiter="\t"),
    "bars": as_csv([HEADER, *ROWS], delimiter="|"),
    "all quoted": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "carriage returns": CLEAN.replace("\r\n", "\r"),
    "doubled returns": CLEAN.replace("\r\n", "\r\r\n"),
    "no last break": CLEAN.rstrip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a bom": CLEAN.encode("utf-16-le"),
    "gzip": gzip.compress(CLEAN.encode()),
    "markdown fence": f"```csv\n{CLEAN}```\n",
    "title": "Ticket export\n\n" + CLEAN,
    "titles with commas": "Tickets\nPrinted on 2 May, by Sales, in Leeds\n# all, 2025\n" + CLEAN,
    "padded title": "Ticket export,,\nPrinted:,2025-01-31,\n,,\n" + CLEAN,
    "empty rows": as_csv([(), HEADER, ROWS[0], ("", "", ""), (), (" ",), *ROWS[1:], ("", "", "")]),
    "excel's hint": "sep=;\r\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "last delimiter": as_csv([(*row, "") for row in (HEADER, *ROWS)]),
    "repeated header": as_csv([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "space after commas": "id, product, text\n"
    + "".join(f"{a}, {b}, {as_csv([[text]], quoting=csv.QUOTE_ALL)}" for a, b, text in ROWS),
    "spaced header": as_csv([(" id", "product ", " text "), *ROWS]),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tickets.csv"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_save_it_gives_the_clean_rows(path, variant):
    columns, rows = read(saved(path, VARIANTS[variant]))
    assert tuple(column.name for column in columns) == HEADER
    assert rows == ROWS
    assert texts(path) == texts(path, "TEXT") == texts(path, "3") == [row[2] for row in ROWS]


@pytest.mark.parametrize("size", [16, 23, 64])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_where_blocks_end_changes_nothing(path, monkeypatch, size, encoding):
    monkeypatch.setattr(lines, "BATCH_BYTES", size)
    saved(path, as_csv([HEADER, *ROWS * 9]), encoding)
    assert rows_of(path, encoding=encoding) == ROWS * 9


@pytest.mark.parametrize(
    "header", ["text\n", "Comments\n", "Details\n", "Why did you leave?\n", ""]
)
def test_one_column_of_free_text_keeps_its_commas(path, header):
    assert texts(saved(path, header + "\n".join(PROSE))) == PROSE


def test_a_first_line_that_may_be_text_is_kept_unless_it_is_named(path):
    saved(path, "battery life\nThe screen is far too small\n")
    assert texts(path, "Battery life") == ["The screen is far too small"]
    assert texts(path) == ["battery life", "The screen is far too small"]
    assert texts(saved(path, "Battery\nIt died today."), header=False)[0] == "Battery"


@pytest.mark.parametrize(
    "rows",
    [
        ["battery"],
        ["battery life", "screen size"],
        ["No response", "Slow router"],
        ["Hi,my card is broken", "The battery died today.", "It is slow.", "It is loud."],
        ["The battery died today.", "It is slow.", "It is cracked,dim,and loud"],
        ["I paid 1,000 dollars for it", "I paid $2,500 for the screen"],
    ],
)
def test_one_column_with_no_header_loses_no_row(path, rows):
    assert texts(saved(path, "\n".join(rows))) == rows


def test_a_cell_may_be_longer_than_many_blocks(path):
    long = 'A "long" line of text.\n' * 200_000
    assert texts(saved(path, as_csv([HEADER, ("1", "a", long), ROWS[0]]))) == [long, ROWS[0][2]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_the_file_is_read(path, encoding):
    saved(path, "id,text\n" + "1,some plain words\n" * 80_000 + "2,a café nearby\n", encoding)
    assert texts(path)[-1] == "a café nearby"


def test_a_named_encoding_is_used(path):
    assert texts(saved(path, "text\nŁódź is near.\n", "cp1250"), encoding="cp1250") == [
        "Łódź is near."
    ]


@pytest.mark.parametrize(("mark", "named"), [("", "utf-8"), ("\ufeff", None)])
def test_a_stray_byte_in_utf8_is_a_bad_row_if_the_encoding_is_known(path, mark, named):
    good = "1,the café’s crème brûlée\n" * 50
    saved(path, f"{mark}id,text\n{good}".encode() + b"2,a caf\xe9\n" + good.encode())
    bad = []
    assert set(texts(path, on_error=bad.append, encoding=named)) == {"the café’s crème brûlée"}
    assert [row.row for row in bad] == [51]


def test_bad_rows_are_reported_with_their_numbers_and_the_rest_is_read(path):
    saved(path, 'id,text\n1,"one\nrow"\n\n2,too,many\n3,"open quote\n4,fine words\n5\n')
    bad = []
    assert texts(path, "text", on_error=bad.append) == ["one\nrow", "fine words"]
    assert [(row.row, row.line, row.content) for row in bad] == [
        (2, 5, "2,too,many"),
        (3, 6, '3,"open quote'),
        (5, 8, "5"),
    ]
    with pytest.raises(InputError, match=r"row 2 \(line 5\).*3 cells.*--errors"):
        texts(path, "text")


def test_numbers_of_rows_and_lines_carry_across_blocks(path):
    saved(path, "id,text\r\n" + '1,"two\r\nlines"\r\n\r\n' * 100_000 + "2,a,b\r\n")
    with pytest.raises(InputError, match=r"row 100001 \(line 300002\)"):
        texts(path, "text")


def test_quotes_in_tsv_that_was_never_quoted_are_text(tmp_path):
    path = saved(tmp_path / "a.tsv", 'id\ttext\n1\t"Great" router\n2\t"Half a quote\n3\ta 5" fan\n')
    assert texts(path) == ['"Great" router', '"Half a quote', 'a 5" fan']


def test_two_chance_quotes_in_tsv_join_no_rows(tmp_path):
    path = saved(tmp_path / "a.tsv", 'id\ttext\n1\t"Half\n2\tplain\n3\ta fan of 5"\n4\t"a\tb\nc"\n')
    assert texts(path) == ['"Half', "plain", 'a fan of 5"', "a\tb\nc"]


@pytest.mark.parametrize(
    "header", [",text", "id, text", ",what they said", "Export\nid,text", "id,Why did you leave?"]
)
def test_a_header_of_two_cells_is_found(path, header):
    content = f"{header}\n0, the big dog barks\n1, a cat is small\n"
    assert [text.strip() for text in texts(saved(path, content))] == [
        "the big dog barks",
        "a cat is small",
    ]


@pytest.mark.parametrize(
    ("word", "encoding"), [("cafe", "ascii"), ("café", "cp1252"), ("café", "utf-8")]
)
def test_a_stray_nul_is_kept(path, word, encoding):
    text = f"a\0 {word} nearby" + ", and so on" * 10
    assert texts(saved(path, f"id\ttext\n1\t{text}\n", encoding)) == [text]


def test_several_columns_are_one_text_that_no_phrase_crosses(path):
    saved(path, "subject,body\nrouter fan,noise level\n,cable\n")
    assert texts(path, "subject", "body") == ["router fan\n\nnoise level", "cable"]
    with pytest.raises(AmbiguousError, match="--column"):
        texts(saved(path, "pros,cons\nvery fast router,very loud fan\n"))


def test_labels_do_not_stand_in_for_an_empty_text_column(path):
    assert texts(saved(path, "id,product,text\n1,Mobile app,\n2,Router,\n")) == ["", ""]


def test_an_empty_column_with_a_usual_name_does_not_hide_the_text(path):
    with pytest.raises(AmbiguousError, match="complaint, notes"):
        texts(saved(path, "id,notes,complaint\n1,,battery died\n2,,router slow\n"))


@pytest.mark.parametrize(
    ("content", "options", "error", "message"),
    [
        (CLEAN, {"encoding": "klingon"}, OptionError, "no encoding"),
        (CLEAN, {"delimiter": "ab"}, OptionError, "one character"),
        (CLEAN, {"sheet": "1"}, OptionError, "takes no sheet"),
        (gzip.compress(CLEAN.encode())[:-12], {}, StorageError, "whole"),
        (b"PK\3\4 and so on", {}, InputError, "--format excel"),
    ],
)
def test_an_unreadable_file_names_its_cause(path, content, options, error, message):
    with pytest.raises(error, match=message):
        texts(saved(path, content), **options)


def test_a_missing_column_lists_the_real_ones(path):
    with pytest.raises(NotFoundError, match=r'no column "txt". Its columns are: id, product, text'):
        texts(saved(path, CLEAN), "txt")


CELLS = st.text(' ,"\r\n\x00aé\u2003', max_size=5)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=5), st.sampled_from(["\n", "\r\n"]))
def test_the_compiled_splitter_reads_what_csv_writes(rows, end):
    block = as_csv(rows, lineterminator=end, quoting=csv.QUOTE_ALL if end == "\n" else 0)
    data = block.encode()
    columns, count, line_count, rest = split_regular(data, ord(","), 2, [0, 1], b"id", True)
    filled = [row for row in rows if "".join(row).strip(" \r\n")]
    assert (list(zip(*columns, strict=True)), count, rest) == (filled, len(filled), b"")
    assert line_count == len(lines.split_lines(data))


@given(st.lists(st.sampled_from(['"', '""', ",", "\n", "a", " ", "a,b\n"]), max_size=12))
def test_the_compiled_splitter_declines_or_agrees_with_csv(parts):
    block = "".join(parts).encode()
    if found := split_regular(block, ord(","), 2, [0, 1], b"id", False):
        whole = block.removesuffix(found[3])
        expected = csv.reader(lines.split_lines(whole), strict=True)
        assert list(zip(*found[0], strict=True)) == [
            tuple(row[:2]) for row in expected if any(map(str.strip, row))
        ]


def test_a_last_cell_of_many_lines_takes_a_few_times_its_size(path):
    long = "A short line.\n" * 500_000
    saved(path, as_csv([("id", "text"), ("1", "first"), ("2", long)]))
    tracemalloc.start()
    try:
        found = texts(path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert found == ["first", long]
    assert peak < 7 * len(long)
