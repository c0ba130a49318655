import io
import zipfile

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

import termex
from termex.documents.blocks import Role
from termex.errors import DocumentError
from tests.documents.open_xml import archive, unpacked

PLACE = (0, 0, 900_000, 900_000)


@pytest.fixture
def deck():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Stock"
    return deck


def saved(deck):
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


def add_chart(deck):
    data = CategoryChartData()
    data.categories = ["March"]
    data.add_series("Rope", [0.1 + 0.2])
    deck.slides[0].shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *PLACE, data)


def test_a_slide_gives_its_title_grouped_boxes_and_notes_but_no_prompts(deck):
    slide = deck.slides[0]
    slide.shapes.add_group_shape().shapes.add_textbox(*PLACE).text = "Rope\nNets"
    hidden = slide.shapes.add_textbox(*PLACE)
    hidden.text = "Secret"
    hidden.element[0][0].set("hidden", "1")
    slide.notes_slide.notes_text_frame.text = "Speak slowly"
    assert [(b.text, b.style.level, b.role) for b in termex.read(saved(deck)).blocks] == [
        ("Stock", 1, Role.BODY),
        ("Rope", 0, Role.BODY),
        ("Nets", 0, Role.BODY),
        ("Speak slowly", 0, Role.NOTE),
    ]


def test_slides_come_in_the_order_shown(deck):
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Opening"
    order = deck.slides.element
    order.insert(0, order[1])
    assert termex.read(saved(deck)).text == "Opening\n\nStock"


def test_a_footer_is_running_text(deck):
    footer = deck.slide_layouts[5].placeholders[2]
    assert footer.placeholder_format.type.name == "FOOTER"
    footer.text = "Harbour Ltd"
    document = termex.read(saved(deck))
    assert (document.text, document.body_text) == ("Stock\n\nHarbour Ltd", "Stock")


def test_a_table_keeps_its_spans(deck):
    table = deck.slides[0].shapes.add_table(2, 2, *PLACE).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(0, 0).text, table.cell(1, 1).text = "Wide", "9"
    rows = termex.read(saved(deck)).blocks[1].rows
    assert [[(c.text, c.colspan) for c in row] for row in rows] == [
        [("Wide", 2)],
        [("", 1), ("9", 1)],
    ]


def test_a_chart_gives_its_names_and_values(deck):
    add_chart(deck)
    assert termex.read(saved(deck)).text.split() == ["Stock", "Rope", "March", "0.3"]


def test_a_cut_file_is_not_taken_for_the_workbook_of_its_chart(deck):
    add_chart(deck)
    data = archive(unpacked(saved(deck)), zipfile.ZIP_STORED)
    with pytest.raises(DocumentError, match="truncated"):
        termex.read(data[:-100])
