import io
import zipfile
from datetime import date, datetime, time, timedelta

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import termex
from termex.documents.readers.excel.xlsx_cells import SheetScanner
from termex.documents.readers.excel.xlsx_numbers import NumberFormat
from termex.errors import DocumentError, InputError
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from tests.sources.tables import read, read_all, rows_of, saved, texts

PUMP, GEAR, PAD = "The fuel pump failed.", "The gear box failed.", "The brake pad failed."


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.xlsx"


def workbook(path, rows, fill=None, **options):
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        if fill:
            fill(book, sheet)
    return path


def with_sheet(path, change):
    """Rewrite the first sheet's XML."""
    with (
        zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old,
        zipfile.ZipFile(path, "w", 8) as new,
    ):
        for name in old.namelist():
            is_sheet = name.endswith("worksheets/sheet1.xml")
            new.writestr(name, change(old.read(name).decode()) if is_sheet else old.read(name))
    return path


@pytest.mark.parametrize("date_1904", [False, True])
def test_values_keep_their_type_and_only_a_padded_code_becomes_text(path, date_1904):
    cells = [
        (7, "000", "007"),
        (0.25, "0%", 0.25),
        (1500.5, '"R$" #,##0', 1500.5),
        (12, "0.00", 12),
        (True, "General", True),
        *((day, "d/m/yy h:mm", day) for day in (date(2024, 2, 1), datetime(2024, 2, 1, 9, 30))),
        (time(9, 30), "h:mm", time(9, 30)),
        (1.5, "[h]:mm", timedelta(hours=36)),
    ]

    def fill(book, sheet):
        for column, (value, code, _) in enumerate(cells, 1):
            sheet.write(1, column, value, book.add_format({"num_format": code}))

    workbook(path, [["text", *"abcdefghi"], [PUMP]], fill, date_1904=date_1904)
    assert list(map(repr, rows_of(path)[0][1:])) == [repr(value) for *_, value in cells]


def test_a_merged_label_holds_for_its_rows_and_a_merged_text_counts_once(path):
    def fill(book, sheet):
        sheet.merge_range("A1:B1", "Faults")
        sheet.merge_range("A3:A5", "Router")
        sheet.merge_range("B6:B7", PAD)
        sheet.write_row("A2", ["product", "text"])
        sheet.write_column("B3", [PUMP, GEAR, PUMP])
        sheet.write_column("A6", ["Camera", "Phone"])

    with StoredSource([workbook(path, [], fill)], None, Selection(by="product")) as source:
        (rows,) = source.rows()
    assert rows.groups == ["Router"] * 3 + ["Camera", "Phone"]
    assert rows.texts == [PUMP, GEAR, PUMP, PAD, None]


def test_a_filter_is_a_view(path):
    def fill(book, sheet):
        sheet.autofilter("A1:B4")
        sheet.filter_column("A", "x == A")
        for row in (2, 3):
            sheet.set_row(row, options={"hidden": True})

    workbook(path, [["kind", "text"], ["A", PUMP], ["B", GEAR], ["B", PAD]], fill)
    assert texts(path) == [PUMP, GEAR, PAD]
    assert all(text in termex.read(path).text for text in (PUMP, GEAR, PAD))


@pytest.mark.parametrize("result", ["<v></v>", "", "<v>0</v>"])
def test_a_formula_with_no_saved_result_is_named(path, result):
    workbook(path, [["id", "text"], [1, PUMP], [2, '="The gear "&"box"'], ["=1+2", PAD]])
    with_sheet(path, lambda xml: xml.replace("<v>0</v></c></row>", f"{result}</c></row>"))
    with pytest.raises(InputError, match="formula in B3 has no saved result"):
        texts(path)
    assert "formula in B3 has no saved result" in termex.read(path).notes[0]
    bad = []
    chunks, messages = read_all([path], Selection(keep=None), bad.append)
    assert [rows.kept for rows in chunks] == [[[1, None]]]
    assert "formula in A4 has no saved result" in messages[-1]
    assert [row.content for row in bad] == ['="The gear "&"box"']


def test_a_far_cell_costs_one_row_and_column(path):
    workbook(path, [["id", "text"], [1, PUMP]], lambda _, sheet: sheet.write("XFD1048576", "x"))
    assert rows_of(path) == [(1, PUMP, None), (None, None, "x")]


def test_one_long_string_in_very_many_cells_is_refused(path):
    workbook(path, [["text"], [PUMP * 1500]])
    rows = '<row><c t="s"><v>1</v></c></row>' * 80_000
    with_sheet(path, lambda xml: xml.replace("</sheetData>", rows + "</sheetData>"))
    with pytest.raises(InputError, match="unpacks to more than 2,048 MB"):
        texts(path)
    with pytest.raises(DocumentError, match="unpacks to more than 256 MB"):
        termex.read(path)


def test_a_lock_file_is_not_part_of_a_pattern(path):
    workbook(path, [["text"], [PUMP]])
    saved(path.with_name("~$a.xlsx"), b"\x05owner" + b" " * 159)
    assert texts(str(path.with_name("*.xlsx"))) == texts(sorted(path.parent.iterdir())) == [PUMP]


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: (
            xml.replace("<", "<x:")
            .replace("<x:/", "</x:")
            .replace("<x:?", "<?")
            .replace("xmlns=", "xmlns:x=")
        ),
        lambda xml: xml.replace('"', "'").replace("><", ">\n  <"),
        lambda xml: xml.replace("fuel", "<![CDATA[fu]]><!-- <c> -->&#101;l"),
        lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
    ],
)
def test_any_spelling_of_the_xml_reads_alike(path, change):
    workbook(path, [["id", "text"], [1, PUMP], [2.5, "R&D <é>"]], constant_memory=True)
    assert rows_of(with_sheet(path, change)) == [(1, PUMP), (2.5, "R&D <é>")]


VALUES = (
    st.text("a <&>\"'é_x0D\n😀", min_size=1).map("v{}".format)
    | st.floats(-1e9, 1e9)
    | st.booleans()
)


@given(st.lists(st.tuples(VALUES, VALUES), min_size=1, max_size=4), st.booleans())
def test_the_scanner_agrees_with_calamine(tmp_path_factory, rows, inline):
    path = workbook(tmp_path_factory.mktemp("x") / "a.xlsx", rows, constant_memory=inline)
    expected = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    assert read(path, header=False)[1] == list(map(tuple, expected.to_python()))


TAGS = ["<row", "<c", "<v>", "<is>", "<t>", "<si>", "<f>", "</c>", "/>", ">", "<", ' t="s"', ' r="']


@given(st.lists(st.sampled_from([*TAGS, "ZZZZ", "9" * 30, "0", "&#99999999;", ' s="'])))
def test_the_scanner_stays_inside_damaged_xml(pieces):
    xml, scanner = "".join(pieces).encode(), SheetScanner(["a"], [None])
    try:
        scanner.scan(xml, 0, len(xml))
    except DocumentError:
        return
    assert sum(map(len, scanner.rows.values())) <= xml.count(b"<c")


@given(st.text('0#?,.%;"\\[]<=$_hdE/- ', max_size=12), st.floats())
def test_any_format_shows_any_number(code, number):
    format = NumberFormat(code, False)
    assert isinstance(format.for_documents(number) if format.for_documents else "", str)
