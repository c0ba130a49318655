"""Tables that are easy to misread, through the command."""

import csv
import gzip
import io
import json
import sqlite3
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import termex
from termex.cli import main
from termex.errors import InputError, TermexError
from termex.run.notes import Notes
from termex.sources.term_lists import read_reference
from tests.sources.tables import read, read_all, rows_of, saved, texts

PUMP, GEAR, PAD = "The fuel pump failed.", "The gear box failed.", "The brake pad failed."


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.csv"


def phrases(capsys, *arguments):
    """Return the phrases of each row beside its other columns, and the messages."""
    assert main(["extract", *map(str, arguments), "--per-row", "--mode", "phrases"]) == 0
    out, err = capsys.readouterr()
    return list(csv.DictReader(io.StringIO(out))), err


def messages(path):
    return " ".join(read_all([path])[1])


@pytest.mark.parametrize("answer", ["Very good service", ""])
def test_a_header_of_any_length_is_read_whole(path, answer):
    questions = [f"Q{n} How satisfied were you with this part of the service" for n in range(300)]
    header = ["id", *questions[:150], "comment", *questions[150:]]
    row = ",".join([*[answer] * 150, PUMP, *[answer] * 150])
    assert texts(saved(path, f"{','.join(header)}\n1,{row}\n2,{row}\n"), "comment") == [PUMP] * 2


def test_a_long_first_row_is_read(path):
    saved(path, "".join(f"{n},{PUMP * 600},x\n" for n in range(3)))
    assert texts(path, "2", header=False) == texts(path) == [PUMP * 600] * 3


@pytest.mark.parametrize(
    ("header", "labels", "end"),
    [
        ("Case,Type,Details,2024-01\n", ["A,Bug,", "B,Feedback,", "C,Bug,"], ",x"),
        ("Ticket,Email,Details\n", ["T-1,Email,", "T-2,Text,", "T-3,Email,"], ""),
        ("", ["Billing,", "Feedback,", "Billing,"], ""),
        ("", ["Feedback,", "Billing,", "Shipping,"], ""),
        ("", ["N/A,", "4,", "5,"], ""),
        ("", ["1,Comment,", "2,Bug,", "3,Bug,"], ""),
        ("Title\nid,Please tell us more.,2024\n", ["1,", "2,", "3,"], ",5"),
    ],
)
def test_a_cell_that_looks_like_a_name_makes_no_header(path, header, labels, end):
    rows = zip(labels, [PUMP, GEAR, PAD], strict=True)
    saved(path, header + "".join(f"{label}{text}{end}\n" for label, text in rows))
    assert texts(path) == [PUMP, GEAR, PAD]


@pytest.mark.parametrize("first", ["Feedback,the oil filter is great", "Billing,Slow"])
def test_a_first_row_like_the_others_is_data_without_a_full_stop(path, first):
    saved(path, f"{first}\nBilling,{PUMP}\nShipping,{GEAR}\n")
    assert texts(path) == [first.split(",")[1], PUMP, GEAR]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("3 May 2024", "4 June 2024"),
        ("ann@example.org", "bo@example.org"),
        ("Feedback", "Feedback"),
    ],
)
def test_a_short_first_row_is_data_if_its_column_has_others_like_it(path, first, second):
    saved(path, f"{first},Slow delivery\n{second},{PUMP}\n{second},{GEAR}\n")
    assert texts(path) == ["Slow delivery", PUMP, GEAR]


@pytest.mark.parametrize("top", ["Case,,Details,", "Case,Type,Details,", f"A,Bug,{PAD},"])
@pytest.mark.parametrize("label", ["Feedback", "Praise"])
def test_a_row_with_gaps_is_no_title_above_short_data(path, top, label):
    saved(path, f"{top}\nB,{label},Slow,Closed\nC,Bug,{PUMP},Open\nD,Bug,{GEAR},Open\n")
    assert texts(path, "3") == [PAD] * (PAD in top) + ["Slow", PUMP, GEAR]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_markdown_fence_is_no_entry(tmp_path, name):
    path = saved(tmp_path / name, "```text\nfuel pump\nday\n```\n")
    assert termex.read_terms(path) == ["fuel pump", "day"]


def test_a_guess_is_named_for_documents_and_dictionaries_too(tmp_path, capsys):
    page = saved(tmp_path / "a.txt", "Mr Wałęsa sent the pump to Łódź.", "cp1250")
    words = saved(tmp_path / "words.txt", "# Words of the café’s menu\n", "cp1252")
    assert main(["extract", str(page), "--format", "documents", "--dictionary", str(words)]) == 0
    said = capsys.readouterr().err
    assert "a.txt: Text is read as cp1250" in said and "words.txt: Text is read as cp1252" in said


def test_a_row_as_full_as_the_others_is_no_title(path):
    assert texts(saved(path, f"Details\n{PUMP}\nFeedback\n{GEAR}\n")) == [PUMP, "Feedback", GEAR]
    assert texts(saved(path, f"{PUMP}\nFeedback\n{GEAR}\n")) == [PUMP, "Feedback", GEAR]
    with pytest.raises(TermexError, match='no column "feedback"'):
        texts(path, "feedback")


def test_above_one_column_an_empty_row_or_a_given_name_marks_the_title(path):
    assert texts(saved(path, f"Ticket export\n\ntext\n{PUMP}\n")) == [PUMP]
    assert texts(saved(path, f"# Source: shop\nPrinted:,2025-01-31\ntext\n{PUMP}\n")) == [PUMP]
    assert texts(saved(path, f"Ticket export\nstory\n{PUMP}\n"), "story") == [PUMP]


def test_every_row_that_is_passed_over_is_mentioned(path):
    said = messages(saved(path, f"Export\nid,text\n1,{PUMP}\nid,text\n2,{GEAR}\n"))
    assert "skipped 1 title row" in said and "skipped 1 row that repeats the header" in said


@pytest.mark.parametrize(
    "content",
    ["payment terms\nfuel pump\n", "payment terms,Sales\nfuel pump,Engine\nbrand name,Sales\n"],
)
def test_a_term_list_keeps_its_first_entry(path, content):
    assert termex.read_terms(saved(path, content), column=1)[:2] == ["payment terms", "fuel pump"]


def test_a_list_under_the_header_that_termex_writes_draws_no_note(path):
    saved(path, "Term\r\nfuel pump\r\nday\r\n")
    with Notes() as notes:
        assert read_reference([path], None, None) == ["fuel pump", "day"]
    assert not notes


@pytest.mark.parametrize(
    ("encoding", "names", "text"),
    [
        ("cp1250", ["Łódź", "Łódź"], "Mr Wałęsa sent the pump to Łódź."),
        ("cp1251", ["Иванов", "Петров"], PUMP),
        ("cp1254", ["İstanbul", "Muğla"], "Mr Yılmaz sent the pump."),
        ("cp932", ["やまもと商店", "田中さくら"], PUMP),
        ("mac-roman", ["a", "b"], "The café’s fuel pump “failed”."),
        ("cp1252", ["a", "b"], "The naïve owner paid £40 for ½ a pump."),
    ],
)
def test_an_encoding_is_guessed_and_named(path, encoding, names, text):
    rows = [(str(number), name, text) for number, name in enumerate(names)]
    content = "id,name,text\n" + "".join(f"{','.join(row)}\n" for row in rows)
    assert rows_of(saved(path, content, encoding)) == rows
    assert f"read as {encoding}, which is a guess" in messages(path)
    assert termex.read(saved(path.with_suffix(".txt"), content, encoding)).text.count(text) == 2


def test_an_early_stray_byte_leaves_later_utf8_whole(path):
    filler = b"2,It is ok.\n" * 120_000
    data = b"id,text\n1,The caf\xe9 pump.\n" + filler + "3,The owner’s café order.\n".encode()
    found = texts(saved(path, gzip.compress(data, 1)))
    assert (found[0], found[-1]) == ("The café pump.", "The owner’s café order.")


def test_a_column_of_the_second_file_passes_through(path, capsys):
    second = saved(path.with_stem("b"), f"text,id,region\n{GEAR},2,North\n")
    rows, _ = phrases(capsys, saved(path, f"id,text\n1,{PUMP}\n"), second)
    assert [(row["id"], row["region"]) for row in rows] == [("1", ""), ("2", "North")]


def test_a_quoted_cell_of_tsv_may_hold_a_break_and_a_tab(tmp_path):
    cell = f"{PUMP}\nThe gear box\tleaks oil."
    path = saved(tmp_path / "a.tsv", f'id\ttext\r\n1\t"{cell}"\r\n2\t{PAD}\r\n')
    assert texts(path) == [cell, PAD]


@pytest.mark.parametrize("before", [1, 43_688, 43_689, 43_690, 43_691])
@pytest.mark.parametrize(
    ("header", "whole", "broken"),
    [
        ("id,text,product", "1,{},A", "2,The gear box\nfailed in the rain.,B"),
        ("id,text,product", "1,{},A", "2,The gear box\n\nfailed\nin the rain, sadly, today.,B"),
        ("id,product,text", "1,A,{}", "2,B,The gear box\nfailed in the rain."),
        ("text,product,id", "{},A,1", "The gear box\nfailed in the rain.,B,2"),
    ],
)
def test_no_half_of_a_broken_row_is_counted(path, header, whole, broken, before):
    line = whole.format("The pump is broken.") + "\n"  # 24 bytes, so a block ends near the break
    saved(path, f"{header}\n{line * before}{broken}\n{whole.format(PAD)}\n")
    bad = []
    assert set(texts(path, "text", on_error=bad.append)) == {"The pump is broken.", PAD}
    assert [(row.row, row.content) for row in bad] == [(before + 1, broken)]


def test_rows_without_their_last_empty_cells_are_whole(path):
    assert texts(saved(path, f"id,text,flag\n1,{PUMP}\n2,{GEAR}\n3,{PAD},x\n")) == [PUMP, GEAR, PAD]


def test_backslashes_pass_through_beside_escaped_quotes(path):
    saved(path, 'id,path,text\n1,C:\\new\\dir,"He said \\"fuel pump\\" twice."\n')
    assert rows_of(path) == [("1", "C:\\new\\dir", 'He said "fuel pump" twice.')]


def test_every_digit_of_json_is_kept(tmp_path):
    path = saved(
        tmp_path / "a.jsonl",
        f'{{"id":9007199254740993,"amt":12345678901234567.89,"text":"{PUMP}"}}\n'
        f'{{"id":1.5,"amt":1.10,"text":"{GEAR}"}}\n',
    )
    for out in (tmp_path / "out.jsonl", tmp_path / "out.db"):
        assert main(["extract", str(path), "--per-row", "--mode", "phrases", "-o", str(out)]) == 0
    lines = (tmp_path / "out.jsonl").read_text().splitlines()
    written = [json.loads(line, parse_float=str) for line in lines]
    stored = sqlite3.connect(tmp_path / "out.db").execute("select id, amt from terms").fetchall()
    for rows in ([(row["id"], row["amt"]) for row in written], stored):
        assert [tuple(Decimal(str(value)) for value in row) for row in rows] == [
            (9007199254740993, Decimal("12345678901234567.89")),
            (Decimal("1.5"), Decimal("1.1")),
        ]


def test_quotes_that_each_reopen_the_last_are_parsed_once(path, monkeypatch):
    parsed, reader = [], csv.reader
    monkeypatch.setattr(
        csv, "reader", lambda lines, **how: reader((parsed.append(1) or x for x in lines), **how)
    )
    chain = "".join(f'{n}","{PUMP}\n' for n in range(5000))
    texts(saved(path, "id,text\n" + f"1,{PUMP}\n" * 300 + chain), on_error=lambda row: None)
    assert len(parsed) < 4 * 5300


def test_json_whose_keys_all_differ_is_read_but_not_passed_through(tmp_path):
    content = "".join(json.dumps({"text": PUMP, f"k{n}": 1}) + "\n" for n in range(2500))
    path = saved(tmp_path / "a.jsonl", content)
    assert texts(path) == [PUMP] * 2500
    with pytest.raises(InputError, match=r"2,501 different keys.*--keep"):
        read(path)


ENCODINGS = {
    "utf-8": "é’山😀",
    "utf-8-sig": "é’山",
    "utf-16": "é’山😀",
    "cp1252": "é",
    "cp1250": "Ł",
}
PIECES = [
    "a",
    "Pump",
    "feedback",
    "12",
    " ",
    '"',
    ",",
    ";",
    "\t",
    "|",
    "\n",
    "\r\n",
    "\\",
    ". ",
    "@",
]


@st.composite
def written_tables(draw):
    encoding = draw(st.sampled_from(list(ENCODINGS)))
    pieces = st.sampled_from(PIECES + list(ENCODINGS[encoding]))
    cells = draw(st.lists(st.lists(pieces, max_size=6).map("".join), min_size=1, max_size=12))
    if draw(st.integers(0, 4)) == 0:
        cells.append((draw(st.sampled_from(cells)) + "word ") * 10_000)
    width, pick = (
        draw(st.sampled_from([1, 2, 3, 5, 40, 500])),
        draw(st.randoms(use_true_random=True)),
    )
    weights = [1 if len(cell) < 1000 else 3 / width for cell in cells]
    rows = [pick.choices(cells, weights, k=width) for _ in range(draw(st.integers(1, 6)))]
    dialect = {
        "delimiter": draw(st.sampled_from(",;\t|")),
        "quoting": draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        "lineterminator": draw(st.sampled_from(["\r\n", "\n"])),
    }
    return [["text", *(f"column {n}" for n in range(1, width))], *rows], dialect, encoding


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(written_tables())
def test_what_csv_writes_is_read_back_cell_for_cell(path, table):
    (header, *rows), dialect, encoding = table
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    # A few letters cannot tell one legacy encoding from another.
    columns, found = read(path, encoding=encoding if encoding.startswith("cp") else None)
    assert [column.name for column in columns] == header
    assert found == [tuple(row) for row in rows if "".join(row).strip()]
