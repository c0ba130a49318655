import pytest

from termex.documents.blocks import Cell, Line, PageBreak, RawTable, Style
from termex.documents.document import Document

BODIES = ["Rope is strong.", "Nets are wide.", "Sails are tall.", "Oars are long."]


def paged(top=lambda n: [], bottom=lambda n: [], bodies=BODIES):
    blocks = []
    for number, body in enumerate(bodies, 1):
        page = [*top(number), body, *bottom(number)]
        blocks += [Line(item) if isinstance(item, str) else item for item in page]
        blocks.append(PageBreak())
    return Document(blocks)


@pytest.mark.parametrize(
    "footer", ["{}", "- {} -", "Page {} of 4", "F-{}", "Rope Co. | Report | {}", "{} Rope Co."]
)
def test_page_numbers_stay_in_the_text_but_not_in_the_body(footer):
    document = paged(bottom=lambda n: [footer.format(n + 20)])
    assert document.body_text.split("\n\n") == BODIES
    assert footer.format(22) in document.text
    assert footer.format(22) in document.to_dict()["running"]


def test_a_running_header_is_no_heading_and_no_section_text():
    def top(n):
        return [Line("ROPE COMPANY", Style(bold=True)), *[Line("Trade", Style(level=1))] * (n == 1)]

    document = paged(top, lambda n: [RawTable([[Cell.of("Private"), Cell.of(str(n))]])])
    assert [section.title for section in document.sections] == ["Trade"]
    assert document.section("Trade").text.split("\n\n") == BODIES
    assert document.tables == []


def test_the_title_that_a_few_pages_repeat_opens_its_section():
    bodies = [f"Rope {letter} is strong." for letter in "ABCDEFGH"]
    document = paged(lambda n: [Line("Notes", Style(bold=True))] * (n > 5), bodies=bodies)
    assert [section.text.split("\n\n") for section in document.sections] == [bodies[5:]]


@pytest.mark.parametrize(
    "document",
    [
        paged(bottom=lambda n: [str([340, 17, 95, 802][n - 1])]),
        paged(lambda n: [f"Chapter {n}"]),
        paged(lambda n: [str(2020 + n)]),
        paged(bodies=["The same form."] * 4),
        paged(lambda n: [Line("Agenda", Style(level=1))] * (n < 4)),
    ],
    ids=["figures", "chapters", "years", "copies", "slide titles"],
)
def test_what_only_looks_running(document):
    assert document.body_text == document.text


def test_a_header_that_names_the_chapter_is_running_in_a_short_chapter_too():
    document = paged(lambda n: [f"Chapter 1: Rope {n}" if n < 4 else "Chapter 2: Oars 4"])
    assert document.body_text.split("\n\n") == BODIES


def test_a_header_that_names_the_items_of_its_page_is_running():
    guides = ["Item 1", "Item 1B, 2, 3", "Item 5", "Item 7A"]
    assert paged(top=lambda n: ["PART I", guides[n - 1]]).body_text.split("\n\n") == BODIES
