import pytest

import termex
from termex.documents.blocks import PageBreak, RawTable, Role, Style, lines_of
from termex.documents.readers.html.markup import read, read_markup
from termex.errors import DocumentError


def texts(html):
    return [line.text for line in lines_of(read_markup(html))]


@pytest.mark.parametrize(
    ("html", "want"),
    [
        ("<p>R<b>op</b>e\n and&nbsp; <i>nets</i></p>", ["Rope and nets"]),
        ("<div>a<div>b</div>c<br>d</br>e</p>f", ["a", "b", "c", "d", "e", "f"]),
        ("<ul><li>a<li>b</ul><table><tr><td>c<td>d</table>", ["a", "b", "c", "d"]),
        ("<p>hy&shy;phen<!-- no --><script>x</script><style>p{}</style>", ["hyphen"]),
        ("<p>a<del>b</del><span hidden>c</span><i style='DISPLAY: none'>d</i>", ["a"]),
        ("<p style='visibility:hidden'>a<b style='visibility:visible'>b</b>", ["b"]),
        ("<style>.x{display:none}@media print{p{display:none}}</style><p class=x>a<p>b", ["b"]),
        ("<div style='float:left'>•</div>\n<div><p>a</div><p>b", ["• a", "b"]),
        ("<div style='float:left'>Fee:</div><div style='float:left'>5</div><br>b", ["Fee: 5", "b"]),
        ("<div style='float:left'>1.</div><p style='clear:both'>a", ["1.", "a"]),
        ("<div style='float:left'>A column</div><p>a", ["A column", "a"]),
        ("<p hidden><font>a<p>b", ["b"]),
        ("<ix:header>a</ix:header><p><ix:nonFraction>5</ix:nonFraction>0", ["50"]),
        ("<p>Item 1.<span style='padding-left:9pt'>Business</span>", ["Item 1. Business"]),
        ("<pre>a  b\nc\n\nd</pre>", ["a  b\nc", "d"]),
        ("<html><body>a</body></html><p>b", ["a", "b"]),
        ("<title/><script src='a'/><p>a", ["a"]),
        ("<table>a<tr><td>b</td>c</tr></table>", ["a", "c", "b"]),
        ("", []),
    ],
)
def test_visible_text(html, want):
    assert texts(html) == want


@pytest.mark.parametrize(
    ("html", "want"),
    [
        ("<h2>a</h2>", Style(18, bold=True, level=2)),
        ("<div style='font:italic 700 20px Arial'><p>a", Style(15, bold=True, italic=True)),
        ("<div style='font-size:10pt'><p style='font-size:150%'>a", Style(15)),
        ("<center><font size=2><u>a", Style(10, underline=True, centered=True)),
        ("<b><p>a</p></b>", Style(12, bold=True)),
        ("<b><span style='font-weight:normal'>a", Style(12)),
        ("<b>a</b> b", Style(12)),
        ("<p style='margin:0 0 0 1in;text-indent:-12pt'>a", Style(12, indent=60)),
        ("<style>#i{font-size:9pt}p.x{font-size:8pt}</style><p id=i class=x>a", Style(9)),
        ("<p style='text-transform:uppercase'>a", Style(12, capitals=True)),
    ],
)
def test_inherited_styles_are_resolved(html, want):
    assert [line.style for line in read_markup(html)] == [want]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = "The café’s crème brûlée costs £5."
    assert read(f"<html><p>{text}</p>".encode(encoding))[0].text == text


def test_page_breaks():
    html = "<p>a<p style='page-break-before:always'>b<p>2<hr><p>c<hr><p>d"
    breaks = [isinstance(block, PageBreak) for block in read_markup(html)]
    assert breaks == [False, True, False, False, True, False, False]


def test_the_envelope_of_a_filing_is_no_body_text():
    lines = read_markup("<DOCUMENT><TYPE>8-K\n<FILENAME>a.htm\n<TEXT>\n<html><p>Rope")
    assert [line.text for line in lines if line.role is Role.BODY] == ["Rope"]


def test_a_table_inside_a_layout_table_stands_alone():
    html = "<table><tr><td><p>Fees</p><table><tr><td>a<td>1<tr><td>b<td>2</table></table>"
    caption, table = read_markup(html)
    assert caption.text == "Fees"
    assert isinstance(table, RawTable)
    assert [[cell.text for cell in row] for row in table.rows] == [["a", "1"], ["b", "2"]]


@pytest.mark.parametrize(
    ("opening", "count"),
    [("<div>", 10_000), ("<font size=2><p>", 900), ("<table><tr><td>", 10_000), ("<ul><li>", 5000)],
)
def test_deep_or_unclosed_markup_is_read_whole(opening, count):
    document = termex.read(("<html>" + f"{opening}rope " * count).encode())
    assert str(document.to_dict()).count("rope") == count


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(DocumentError, match="nested more than 50,000"):
        read(b"<div>" * 1_000_000)


@pytest.mark.parametrize(
    ("html", "want"),
    [
        ("<font face='Wingdings'>x</font> Fire <font face=Arial>x</font>", "☒ Fire x"),
        ("<span style='font-family:\"Wingdings\",serif'><b>&#168;</b></span> Fire", "☐ Fire"),
        ("<span style='font:bold 10pt/12pt Wingdings 2'>T</span> Fire", "☒ Fire"),
        ("<style>.box{font-family:Webdings}</style><i class=box>c</i> Fire", "☐ Fire"),
        ("<p style='font-family:Wingdings'>o <i style='font-family:Arial'>o</i>", "☐ o"),
        ("<i style='font-family:Segoe UI Symbol'>a</i>", "a"),
        ("<input type=CHECKBOX checked>Fire<input type=radio>Flood", "☒ Fire ☐ Flood"),
        ("Name:<input value=Acme><input type=hidden value=a><input type=password value=b>",
         "Name: Acme"),
    ],
)  # fmt: skip
def test_boxes_and_fields_read_as_they_show(html, want):
    assert texts(html) == [want]


def placed(top, text):
    return f"<div style='position:absolute;top:{top}px'>{text}</div>"


@pytest.mark.parametrize(
    ("html", "want"),
    [
        (placed(10, "Item 1.") + placed(11, "Rope") + placed(30, "Nets"), ["Item 1. Rope", "Nets"]),
        (f"<div>{placed(10, 'a')}</div><div>{placed(10, 'b')}</div>", ["a", "b"]),
        ("<div style='display:flex'><span>1.</span><p>Rope</p></div>Nets", ["1. Rope", "Nets"]),
        ("<div style='display:flex'><div><p>a</p><p>b</p></div></div>", ["a", "b"]),
        ("<div style='display:flex;flex-direction:column'><p>a</p><p>b</p></div>", ["a", "b"]),
    ],
)
def test_pieces_of_one_visual_line_are_joined(html, want):
    assert texts(html) == want
