import pytest

import termex
from termex.documents.blocks import Role, Style
from termex.errors import DocumentError
from tests.documents.open_xml import archive, docx, paragraph, run, unpacked


def field(start="", code="", result=""):
    shown = f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{run(result)}' if result else ""
    return (
        f'<w:r><w:fldChar w:fldCharType="begin">{start}</w:fldChar></w:r>'
        f"<w:r><w:instrText>{code}</w:instrText></w:r>{shown}"
        '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def graphic(content):
    return (
        "<w:drawing><wp:inline><a:graphic><a:graphicData>"
        f"{content}</a:graphicData></a:graphic></wp:inline></w:drawing>"
    )


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"


def style(name, content, kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{name}">{content}</w:style>'


BOX = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
OLD_BOX = f"<w:pict><v:shape><v:textbox>{BOX}</v:textbox></v:shape></w:pict>"
DELETED_MARK = '<w:rPr><w:del w:id="1" w:author="a"/></w:rPr>'
STRINGS = "<c:strRef><c:strCache><c:pt idx='0'><c:v>{}</c:v></c:pt></c:strCache></c:strRef>"

TEXTS = {
    "runs join into words": (docx(paragraph(run("net") + run("work", "<w:b/>"))), ["network"]),
    "a formula that stands alone": (
        docx(
            '<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">'
            "<m:r><m:t>area</m:t></m:r></m:oMath>"
        ),
        ["area"],
    ),
    "hidden text": (docx(paragraph(run("Shown") + run("x", "<w:vanish/>"))), ["Shown"]),
    "text hidden by its style": (
        docx(
            paragraph(run("Shown") + run("x", '<w:rStyle w:val="Quiet"/>')),
            styles=style("Quiet", "<w:rPr><w:vanish/></w:rPr>", "character"),
        ),
        ["Shown"],
    ),
    "revisions": (
        docx(
            paragraph(
                "<w:del><w:r><w:delText>old</w:delText></w:r></w:del>"
                f"<w:moveFrom>{run('gone')}</w:moveFrom>"
                f"<w:ins>{run('new ')}</w:ins><w:moveTo>{run('moved')}</w:moveTo>"
            )
        ),
        ["new moved"],
    ),
    "a deleted paragraph mark joins two paragraphs": (
        docx(paragraph("Fishing ", DELETED_MARK) + paragraph("nets")),
        ["Fishing nets"],
    ),
    "a deleted row": (
        docx(
            f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr>{cell('old')}</w:tr>"
            f"<w:tr>{cell('new')}</w:tr></w:tbl>"
        ),
        ["new"],
    ),
    "a field shows its result": (docx(paragraph(field("", "REF total", "Nine"))), ["Nine"]),
    "a check box field": (
        docx(paragraph(field("<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"))),
        ["☒"],
    ),
    "a drop-down field": (
        docx(
            paragraph(
                field(
                    '<w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="No"/>'
                    '<w:listEntry w:val="Yes"/></w:ddList></w:ffData>'
                )
            )
        ),
        ["Yes"],
    ),
    "a ticked box in Wingdings": (
        docx(paragraph('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>' + run(" Paid"))),
        ["☒ Paid"],
    ),
    "a ticked box in Wingdings 2": (
        docx(paragraph('<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>' + run(" Paid"))),
        ["☒ Paid"],
    ),
    "a content control": (
        docx(f"<w:sdt><w:sdtPr/><w:sdtContent>{paragraph('Filled')}</w:sdtContent></w:sdt>"),
        ["Filled"],
    ),
    "a text box counts once": (
        docx(
            paragraph(
                run("Anchor") + '<w:r><mc:AlternateContent><mc:Choice Requires="wps">'
                f"{graphic(f'<wps:wsp><wps:txbx>{BOX}</wps:txbx></wps:wsp>')}</mc:Choice>"
                f"<mc:Fallback>{OLD_BOX}</mc:Fallback></mc:AlternateContent></w:r>"
            )
        ),
        ["Anchor", "Boxed"],
    ),
    "a hidden text box": (
        docx(paragraph(run("Anchor") + f"<w:r><w:rPr><w:vanish/></w:rPr>{OLD_BOX}</w:r>")),
        ["Anchor"],
    ),
    "WordArt": (
        docx(
            paragraph('<w:r><w:pict><v:shape><v:textpath string="Art"/></v:shape></w:pict></w:r>')
        ),
        ["Art"],
    ),
    "a chart gives its own words alone": (
        docx(
            paragraph("<w:r>" + graphic('<c:chart r:id="chart"/>') + "</w:r>"),
            chart="<c:chart><c:plotArea><c:barChart><c:ser>"
            f"<c:tx>{STRINGS.format('Rope')}</c:tx><c:cat>{STRINGS.format('March')}</c:cat>"
            "</c:ser></c:barChart></c:plotArea></c:chart>",
        ),
        ["Rope", "March"],
    ),
    "a diagram": (
        docx(
            paragraph("<w:r>" + graphic('<dgm:relIds r:dm="diagramData"/>') + "</w:r>"),
            diagramData="<dgm:ptLst><dgm:pt><dgm:t><a:p><a:r><a:t>Captain</a:t></a:r></a:p>"
            "</dgm:t></dgm:pt></dgm:ptLst>",
        ),
        ["Captain"],
    ),
    "a guide to pronunciation": (
        docx(
            paragraph(
                f"<w:r><w:ruby><w:rt>{run('とう')}</w:rt>"
                f"<w:rubyBase>{run('東')}</w:rubyBase></w:ruby></w:r>" + run("京")
            )
        ),
        ["東京"],
    ),
    "hyphens": (
        docx(
            paragraph(
                "<w:r><w:t>e</w:t><w:noBreakHyphen/><w:t>mail ad</w:t><w:softHyphen/>"
                "<w:t>dress</w:t></w:r>"
            )
        ),
        ["e-mail address"],
    ),
    "an inserted page of HTML": (
        docx('<w:altChunk r:id="aFChunk"/>', aFChunk=b"<html><p>Pasted</p></html>"),
        ["Pasted"],
    ),
    "an inserted piece of RTF": (
        docx('<w:altChunk r:id="aFChunk"/>', aFChunk=rb"{\rtf1 Pasted\par}"),
        ["Pasted"],
    ),
    "an inserted document": (
        docx('<w:altChunk r:id="aFChunk"/>', aFChunk=docx(paragraph("Pasted"))),
        ["Pasted"],
    ),
    "a table in a table": (
        docx(f"<w:tbl><w:tr><w:tc><w:tbl><w:tr>{cell('In')}</w:tr></w:tbl></w:tc></w:tr></w:tbl>"),
        ["In"],
    ),
    "Strict Open XML": (
        archive(
            {
                name: data.replace(
                    b"schemas.openxmlformats.org/wordprocessingml/2006",
                    b"purl.oclc.org/ooxml/wordprocessingml",
                )
                for name, data in unpacked(docx(paragraph("Strict"))).items()
            }
        ),
        ["Strict"],
    ),
}


@pytest.mark.parametrize("case", TEXTS)
def test_text(case):
    data, lines = TEXTS[case]
    assert termex.read(data).text == "\n\n".join(lines)


def test_notes_follow_their_paragraph_between_header_and_footer():
    marks = '<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="0"/></w:r>'
    data = docx(
        paragraph(run("First") + marks) + paragraph("Second"),
        header=paragraph("Top"),
        footer=paragraph("Bottom"),
        footnotes=f'<w:footnote w:id="2">{paragraph("Source")}</w:footnote>',
        comments=f'<w:comment w:id="0">{paragraph("Why?")}</w:comment>',
    )
    assert [(line.text, line.role) for line in termex.read(data).blocks] == [
        ("Top", Role.RUNNING),
        ("First", Role.BODY),
        ("Source", Role.NOTE),
        ("Why?", Role.NOTE),
        ("Second", Role.BODY),
        ("Bottom", Role.RUNNING),
    ]


def test_a_comment_that_nothing_refers_to_is_kept_unless_its_place_was_deleted():
    data = docx(
        paragraph(run("Body") + '<w:del><w:r><w:commentReference w:id="1"/></w:r></w:del>'),
        comments=f'<w:comment w:id="0">{paragraph("Reply")}</w:comment>'
        f'<w:comment w:id="1">{paragraph("Gone")}</w:comment>',
    )
    assert termex.read(data).text == "Body\n\nReply"


def test_styles_are_inherited_and_direct_formatting_wins():
    styles = (
        '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/></w:rPr></w:rPrDefault>'
        "</w:docDefaults>"
        + style("Base", '<w:pPr><w:jc w:val="center"/></w:pPr><w:rPr><w:b/><w:caps/></w:rPr>')
        + style("Child", '<w:basedOn w:val="Base"/><w:pPr><w:ind w:left="720"/></w:pPr>')
    )
    direct = run("Two", '<w:b w:val="0"/><w:i/><w:u w:val="single"/><w:sz w:val="30"/>')
    child = '<w:pStyle w:val="Child"/>'
    one, two = termex.read(
        docx(paragraph("One", child) + paragraph(direct, child), styles=styles)
    ).blocks
    assert one.style == Style(11, bold=True, capitals=True, centered=True, indent=36)
    assert two.style == one.style._replace(size=15, bold=False, italic=True, underline=True)


def test_heading_levels_come_from_names_ancestors_and_outline_levels():
    styles = (
        style("Titre2", '<w:name w:val="heading 2"/>')
        + style("Mine", '<w:basedOn w:val="Titre2"/>')
        + style("Circle", '<w:basedOn w:val="Circle"/>')
    )
    properties = [f'<w:pStyle w:val="{name}"/>' for name in ("Titre2", "Mine", "Circle")]
    body = "".join(paragraph("T", p) for p in [*properties, '<w:outlineLvl w:val="2"/>'])
    assert [line.style.level for line in termex.read(docx(body, styles=styles)).blocks] == [
        2,
        2,
        0,
        3,
    ]


def test_a_bold_opening_is_a_run_in_and_no_bold_line():
    (line,) = termex.read(docx(paragraph(run("Scope.", "<w:b/>") + run(" All staff.")))).blocks
    assert (line.style.bold, line.text[: line.run_in]) == (False, "Scope.")


def test_spans_and_header_rows():
    span, start, below = '<w:gridSpan w:val="2"/>', '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    (table,) = termex.read(
        docx(
            f"<w:tbl><w:tr><w:trPr><w:tblHeader/></w:trPr>{cell('Wide', span)}</w:tr>"
            f"<w:tr>{cell('Tall', start)}{cell('a')}</w:tr>"
            f"<w:tr>{cell('', below)}{cell('b')}</w:tr></w:tbl>"
        )
    ).blocks
    assert [[(c.text, c.colspan, c.rowspan, c.header) for c in row] for row in table.rows] == [
        [("Wide", 2, 1, True)],
        [("Tall", 1, 2, False), ("a", 1, 1, False)],
        [("b", 1, 1, False)],
    ]


def test_a_page_break_parts_two_lines():
    body = paragraph('<w:r><w:t>One</w:t><w:br w:type="page"/><w:t>Two</w:t></w:r>')
    assert [line.text for line in termex.read(docx(body)).blocks] == ["One", "Two"]


def test_a_missing_main_part_is_corrupt():
    files = unpacked(docx(paragraph("Text")))
    del files["word/document.xml"]
    with pytest.raises(DocumentError, match="corrupt"):
        termex.read(archive(files))
