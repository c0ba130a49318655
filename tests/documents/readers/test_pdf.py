import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

import termex
from termex.cli import main
from termex.documents.blocks import Line, Role
from termex.documents.unwrapping.hyphens import BREAK
from termex.errors import DocumentError

PROSE = "The harbour master keeps a record of every ship that enters or leaves the"


def pdf(*pages, **options):
    """Return a file with a page for each function, which draws on it."""
    file = io.BytesIO()
    canvas = Canvas(file, (612, 792), initialFontSize=10, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def lines(*texts, left=72, top=700):
    def draw(canvas):
        for number, text in enumerate(texts):
            canvas.drawString(left, top - 12 * number, text)

    return draw


def together(*parts):
    return lambda canvas: [draw(canvas) for draw in parts]


def grid(rows, *style, top=600):
    def draw(canvas):
        table = Table(rows, colWidths=[220] + [70] * (len(rows[0]) - 1), style=list(style))
        table.drawOn(canvas, 60, top - table.wrapOn(canvas, 500, 700)[1])

    return draw


def read(*pages):
    return termex.read(pdf(*pages))


def lines_in(document):
    return [block for block in document.blocks if isinstance(block, Line)]


def test_lines_have_their_styles_and_nest_into_sections():
    def draw(canvas):
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawCentredString(306, 730, "Harbour Rules")
        canvas.setFont("Times-Italic", 12)
        canvas.drawString(72, 700, "Records")
        canvas.line(72, 698, 72 + canvas.stringWidth("Records"), 698)
        canvas.setFont("Helvetica", 10)
        lines(PROSE, "port by day.", top=680)(canvas)
        canvas.drawString(108, 640, "An indented note.")

    document = read(draw)
    title, heading, body, note = (line.style for line in lines_in(document))
    assert (title.size, title.bold, title.centered) == (16, True, True)
    assert (heading.size, heading.italic, heading.underline, heading.bold) == (
        12,
        True,
        True,
        False,
    )
    assert (body.size, body.indent, note.indent) == (10, 0, 36)
    section = document.section("Harbour Rules", "Records")
    assert section.text == f"{PROSE} port by day.\n\nAn indented note."


def test_short_lines_stay_apart():
    assert read(lines("Rope", "Nets", "Tar")).text == "Rope\n\nNets\n\nTar"


@pytest.mark.parametrize(
    ("end", "start", "whole"),
    [
        ("infra-", "structure", "infrastructure"),
        ("consec-", "tetuer", "consectetuer"),
        ("long-", "term", "long-term"),
        ("state-of-the-", "art", "state-of-the-art"),
        ("Anglo-", "French", "Anglo-French"),
        ("2019-", "2020", "2019-2020"),
        ("short-", "and long-term", "short- and long-term"),
    ],
)
def test_a_word_hyphenated_at_the_end_of_a_line_is_whole_again(end, start, whole):
    assert read(lines(f"{PROSE} {end}", f"{start} list.")).text == f"{PROSE} {whole} list."


def test_a_sentence_runs_on_past_the_footer_and_header():
    bodies = [f"{PROSE} infra-", f"structure. {PROSE}", "port by day."]
    document = read(
        *(
            together(lines(f"Page {number}", top=40), lines("Harbour Board", top=760), lines(body))
            for number, body in enumerate(bodies, 1)
        )
    )
    assert document.body_text == f"{PROSE} infrastructure. {PROSE} port by day."
    assert document.text.count("Harbour Board") == 3


def test_a_word_runs_on_past_a_header_that_comes_once():
    second = together(lines("Draft of March", top=760), lines("ment of the goods."))
    assert "replacement of the goods." in read(lines(f"{PROSE} replace-"), second).text


def test_lines_that_stand_apart_are_no_sentence():
    titles = ["What the committee was asked to look at", "Where the money comes from"]
    document = read(together(lines(titles[0], top=700), lines(titles[1], top=670)))
    assert document.text.split("\n\n") == titles


@pytest.mark.parametrize("line_by_line", [False, True])
def test_two_columns_are_read_one_after_the_other(line_by_line):
    sides = [[f"the {side} side has words on its line {n} and" for n in range(8)] for side in "AB"]
    cells = [(row, side) for side in (0, 1) for row in range(8)]
    draws = [
        lines(sides[side][row], left=72 + 240 * side, top=700 - 12 * row)
        for row, side in (sorted(cells) if line_by_line else cells)
    ]
    document = read(together(*draws))
    assert document.text.split() == " ".join(sides[0] + sides[1]).split()
    assert not document.tables


SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_few_lines_in_two_columns_are_no_table():
    document = termex.read(SAMPLES / "two_columns_row_4.pdf")
    assert not document.tables
    assert "steel valves for the water boards and ships them by rail" in document.text
    assert document.text.index("every month") < document.text.index("The south depot keeps")


def test_numbered_lines_are_no_table():
    document = termex.read(SAMPLES / "line_numbers_25.pdf")
    assert not document.tables
    assert document.body_text.count("steel valves") == 11
    assert document.running == [" ".join(map(str, range(1, 26)))]


def test_a_pleadings_numbers_count_blank_lines_too():
    numbers = lines(*map(str, range(1, 29)), left=40)
    document = read(together(numbers, lines("Q. Where was the ship on that day?", "A. In port.")))
    assert document.body_text == "Q. Where was the ship on that day?\n\nA. In port."


def test_a_table_keeps_the_numbers_of_its_rows():
    rows = [[str(n), f"The harbour of the island number {n}"] for n in range(1, 9)]
    assert read(grid(rows)).tables[0].rows == rows


@pytest.mark.parametrize(
    "body",
    [
        [["Hull", "Open", "North"], ["Leith", "Closed", "East"]],
        [["Ports:", "", ""], ["Hull", "5", "9"], ["Leith", "7", "4"], ["", "12", "13"]],
        [
            ["Hull", "1 May", "Yes"],
            ["The harbour of\nthe island", "2 May", "No"],
            ["Ayr", "", "No"],
        ],
    ],
)
def test_unruled_rows_inside_a_ruled_box_stay_apart(body):
    rows = [["Port", "State", "Coast"], *body]
    ruled = [
        ("BOX", (0, 0), (-1, -1)),
        ("LINEBELOW", (0, 0), (-1, 0)),
        ("LINEAFTER", (0, 0), (-1, -1)),
    ]
    style = [(*rule, 0.5, "black") for rule in ruled]
    (table,) = read(grid(rows, *style, ("VALIGN", (0, 0), (-1, -1), "TOP"))).tables
    assert table.rows == [[cell.replace("\n", " ") for cell in row] for row in rows]


def test_captions_code_and_bold_abstracts_are_no_headings():
    parts = [
        ("Helvetica-Bold", "Abstract"),
        ("Helvetica-Bold", f"{PROSE} port by day or by night."),
        ("Helvetica-Bold", "Abstract—We count ships."),
        ("Helvetica-Bold", "1 Method"),
        *[("Helvetica", f"{PROSE} port.")] * 6,
        ("Helvetica-Bold", "Figure 2: Ships by month"),
        ("Helvetica-Bold", "TABLE IV"),
        ("Courier-Bold", "Import Ships"),
        ("Courier", "SELECT NAME FROM SHIPS"),
        ("Helvetica-Bold", "References"),
    ]

    def draw(canvas):
        for number, (font, text) in enumerate(parts):
            canvas.setFont(font, 10)
            canvas.drawString(72, 700 - 30 * number, text)

    sections = read(draw).sections
    assert [section.title for section in sections] == ["Abstract", "1 Method", "References"]
    assert not any(section.sections for section in sections)


@pytest.mark.parametrize(
    ("text", "mark", "want"),
    [("Rope", "a", "Ropeᵃ"), ("May 1", "st", "May 1st"), ("Tar", "TM", "Tar™")],
)
def test_raised_letters(text, mark, want):
    def draw(canvas):
        canvas.drawString(72, 700, text)
        canvas.setFontSize(6)
        canvas.drawString(72 + canvas.stringWidth(text, None, 10), 704, mark)

    assert read(draw).text == want


def test_numbered_headings_that_follow_each_other_are_no_table():
    def draw(canvas):
        canvas.setFont("Helvetica-Bold", 12)
        for top, (number, title) in ((700, ("2", "Ships")), (680, ("2.1", "Cargo"))):
            canvas.drawString(72, top, number)
            canvas.drawString(110, top, title)
        canvas.setFont("Helvetica", 10)
        lines(PROSE, "port.", top=660)(canvas)

    assert read(draw).section("Ships", "Cargo").text == f"{PROSE} port."


def test_a_turned_page_reads_the_same():
    def draw(canvas):
        canvas.rotate(90)
        lines(PROSE, "port by day.", top=-100)(canvas)

    assert read(draw).text == f"{PROSE} port by day."


def test_letter_spacing_does_not_part_words():
    def draw(canvas):
        left = 72
        for letter in "Harbour rules":
            canvas.drawString(left, 700, letter.strip())
            left += canvas.stringWidth(letter) + 1.6

    assert read(draw).text == "Harbour rules"


@pytest.mark.parametrize("drawn_last", [False, True])
def test_a_footnote_mark_does_not_lengthen_a_figure(drawn_last):
    def mark(canvas):
        canvas.setFontSize(6)
        canvas.drawString(72 + canvas.stringWidth("Staff: 1,332", None, 10), 704, "2")
        canvas.setFontSize(10)

    rest = lines("Ships: 9", "Docks: 4", top=670)
    document = read(
        together(lines("Staff: 1,332"), *((rest, mark) if drawn_last else (mark, rest)))
    )
    assert lines_in(document)[0].text == "Staff: 1,332²"


@pytest.mark.parametrize(("font", "letters"), [("Wingdings", "xo"), ("Wingdings2", "T*")])
def test_boxes_in_a_symbol_font_are_boxes(font, letters):
    def draw(canvas):
        canvas.setFont("Courier-Bold", 10)
        lines(*letters)(canvas)

    renamed = pdf(draw).replace(b"/Courier-Bold", f"/{font:12}".encode())
    assert termex.read(renamed).text.split() == ["☒", "☐"]


ROWS = [
    ["", "Three months", "", "Six months", ""],
    ["", "2024", "2023", "2024", "2023"],
    ["Sales:", "", "", "", ""],
    ["Rope", "$ 1,200", "$ 900", "$ 2,300", "$ 1,800"],
    ["Nets", "(35)", "", "70", "64"],
    ["Total", "1,165", "900", "2,370", "1,864"],
]
LAYOUT = [
    ("SPAN", (1, 0), (2, 0)),
    ("SPAN", (3, 0), (4, 0)),
    ("ALIGN", (1, 0), (-1, -1), "CENTER"),
    ("LEFTPADDING", (0, 3), (0, 4), 20),
]
RULED = ("GRID", (0, 0), (-1, -1), 0.5, "black")


@pytest.mark.parametrize("borders", [[], [RULED], [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")]])
def test_a_table_keeps_its_headers_parents_and_gaps(borders):
    document = read(together(lines(PROSE, "port."), grid(ROWS, *LAYOUT, *borders)))
    assert len(document.tables) == 1
    assert document.cell(row=["Sales", "Nets"], column=["Six months", "2023"]) == "64"
    assert document.cell(row="Nets", column=["Three months", "2024"]) == "(35)"
    assert document.cell(row="Nets", column=["Three months", "2023"]) is None


def test_a_ruled_cell_may_hold_several_lines():
    rows = [["Company\nname", "Example\nInc."], ["Date effective", "01/01/2016"]]
    assert read(grid(rows, RULED)).tables[0].rows[0] == ["Company name", "Example Inc."]


def test_headers_with_no_border_between_them_keep_their_columns():
    rows = [["Port", "Ships", "Staff"], ["Hull", "5", "90"], ["Leith", "7", "40"]]
    style = [("BOX", (0, 0), (-1, -1), 0.5, "black"), ("GRID", (0, 1), (-1, -1), 0.5, "black")]
    assert read(grid(rows, *style)).tables[0].rows == rows


@pytest.mark.parametrize(
    "label", ["Cash and cash equivalents at the very\nstart of the year", "Issue of\ncommon stock"]
)
def test_a_label_of_two_lines_is_one_row(label):
    rows = [["", "2024", "2023"], ["Sales", "5", "6"], [label, "7", "8"], ["Rent", "1", "2"]]
    assert read(grid(rows)).cell(row=label, column="2023") == "8"


def test_a_name_in_lower_case_does_not_go_on_from_the_label_above():
    rows = [["", "2024", "2023"], ["Sales", "5", "6"], ["Phones", "", ""], ["iPhone", "7", "8"]]
    assert read(grid(rows)).tables[0].rows == rows


def test_a_table_runs_on_to_the_next_page_unless_it_has_new_headers():
    first = grid([["", "2024", "2023"], ["Rope", "5", "6"], ["Tar", "1", "2"]])
    rest = [["Nets", "7", "8"], ["Oars", "3", "4"]]
    assert read(first, grid(rest)).cell(row="Oars", column="2023") == "4"
    assert len(read(first, grid([["Older", "2020", "2019"], *rest])).tables) == 2
    assert len(read(first, together(lines("Boats"), grid(rest))).tables) == 2


def test_a_list_and_a_frame_are_no_tables():
    def draw(canvas):
        canvas.rect(40, 40, 530, 710)
        for number, item in enumerate(["Rope", "Nets", "Tar"], 1):
            canvas.drawString(72, 700 - 14 * number, f"{number}.")
            canvas.drawString(100, 700 - 14 * number, item)

    assert [line.text for line in lines_in(read(draw))] == ["1. Rope", "2. Nets", "3. Tar"]


def test_comments_are_notes():
    def draw(canvas):
        lines("Here is text.")(canvas)
        canvas.textAnnotation("Check this figure", Rect=(300, 690, 320, 710))

    assert [(line.text, line.role) for line in lines_in(read(draw))] == [
        ("Here is text.", Role.BODY),
        ("Check this figure", Role.NOTE),
    ]


def test_a_filled_form_gives_its_values_but_no_password():
    def draw(canvas):
        for top, label in ((700, "Insured:"), (640, "Flood"), (580, "Fire"), (520, "PIN:")):
            canvas.drawString(72, top, label)
        form = canvas.acroForm
        form.textfield(name="who", value="Example Inc.", x=130, y=695, height=16)
        form.checkbox(name="flood", checked=True, x=130, y=636, size=14)
        form.checkbox(name="fire", checked=False, x=130, y=576, size=14)
        form.textfield(name="pin", value="4711", x=130, y=515, height=16, fieldFlags="password")

    document = read(draw)
    facts = {"who": {"label": "Insured"}, "flood": {"box": "Flood"}, "fire": {"box": "Fire"}}
    (record,) = termex.facts(document, {"facts": facts})
    assert (record["who"], record["flood"], record["fire"]) == ("Example Inc.", True, False)
    assert "4711" not in document.text


def test_a_scan_is_empty_and_the_summary_says_why(tmp_path, capsys):
    picture = ImageReader(Image.new("L", (20, 20)))
    (tmp_path / "scan.pdf").write_bytes(pdf(lambda canvas: canvas.drawImage(picture, 0, 0)))
    assert termex.read(tmp_path / "scan.pdf").text == ""
    assert main(["text", str(tmp_path), "-o", str(tmp_path / "out.csv")]) == 0
    assert "no text layer" in capsys.readouterr().err


def test_a_password_is_flagged_but_a_ban_on_editing_is_not():
    with pytest.raises(DocumentError, match="encrypted"):
        termex.read(pdf(lines("Rope"), encrypt="secret"))
    locked = StandardEncryption("", "owner", canModify=0)
    assert termex.read(pdf(lines("Rope"), encrypt=locked)).text == "Rope"


WHOLE = pdf(lines(PROSE), grid(ROWS, RULED), pageCompression=0, invariant=True)


@given(st.integers(8, WHOLE.rindex(b"startxref")))
def test_a_file_cut_anywhere_is_flagged(length):
    with pytest.raises(DocumentError, match="truncated"):
        termex.read(WHOLE[:length])


def test_a_cut_in_a_later_revision_is_flagged():
    with pytest.raises(DocumentError, match="truncated"):
        termex.read(WHOLE + b"\n99 0 obj\n<< /Length 500 >>\nstream\nBT")


@given(st.lists(st.tuples(st.integers(9, len(WHOLE) - 1), st.sampled_from(b"09 -.(/"))))
def test_damage_gives_text_or_a_refusal(changes):
    damaged = bytearray(WHOLE)
    for place, byte in changes:
        damaged[place] = byte
    try:
        assert BREAK not in termex.read(damaged).text
    except DocumentError as error:
        assert error.__cause__ is None


WORDS = st.sampled_from(["1,200", "(5)", "$", "2024", "a.", "Sales", "rope and nets", PROSE])


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 12), WORDS), unique_by=lambda at: at[:2]),
    st.lists(st.tuples(st.booleans(), st.integers(0, 12)), max_size=8),
    st.booleans(),
)
def test_no_word_is_lost_or_doubled_in_any_layout(cells, rules, in_order):
    def draw(canvas):
        canvas.setPageSize((2000, 792))
        for column, row, text in sorted(cells, key=lambda at: at[1::-1]) if in_order else cells:
            canvas.drawString(50 + 380 * column, 700 - 13 * row, text)
        for is_level, at in rules:
            x, y = 40 + 380 * (at % 6), 710 - 13 * at
            canvas.line(*((40, y, 1940, y) if is_level else (x, 710, x, 540)))

    def letters(text):
        return sorted("".join(text.split()))

    assert letters(read(draw).text) == letters("".join(text for *_, text in cells))
