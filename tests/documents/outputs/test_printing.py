"""The view and the plain page on paper, on a phone and from a keyboard."""

import io
import re
from itertools import chain

import pytest
from PIL import Image
from selenium.webdriver import Keys

import termex
from termex.documents.outputs.page import page_of
from termex.documents.outputs.view import view_of
from tests.outputs.report.conftest import any_browser

__all__ = ["any_browser"]

# Each has a space, at which a narrow column could break it.
FIGURES = [[f"$ {row},{column},000" for column in range(100, 116)] for row in range(10, 70)]


def row(*cells):
    return "<tr>" + "".join(f"<td>{cell}" for cell in cells)


def opened(browser, write, folder):
    rows = [row("", *range(2001, 2017)), *(row("Sales of rope", *cells) for cells in FIGURES)]
    markup = f"<html><h1>Results</h1><table>{''.join(rows)}</table><h1>Outlook</h1><p>The end.</p>"
    path = folder / "page.html"
    path.write_text(write(termex.read(markup.encode()), "Report"), "utf-8")
    browser.open(path)


@pytest.mark.parametrize(("write", "copies"), [(view_of, 2), (page_of, 1)])
def test_every_cell_of_a_wide_table_is_printed_whole(any_browser, tmp_path, write, copies):
    opened(any_browser, write, tmp_path)
    text = termex.read(any_browser.print()).text
    assert sorted(re.findall(r"\$ [\d,]+", text)) == sorted([*chain(*FIGURES)] * copies)
    assert text.count("The end.") == copies


@pytest.mark.parametrize("write", [view_of, page_of])
def test_on_a_phone_a_shadow_shows_where_a_table_goes_on(any_browser, tmp_path, write):
    def shaded_sides():
        script = """const box = document.querySelector("table").parentNode.getBoundingClientRect();
            return [box.left + 4, box.right - 5, box.top + 12].map(Math.round);"""
        left, right, y = any_browser.run(script)
        picture = Image.open(io.BytesIO(any_browser.picture())).convert("L")
        return [picture.crop((x, y, x + 1, y + 60)).getextrema()[1] < 220 for x in (left, right)]

    opened(any_browser, write, tmp_path)
    any_browser.resize(390, 800)
    assert shaded_sides() == [False, True]
    any_browser.run('document.querySelector("table").parentNode.scrollLeft = 1e5')
    assert shaded_sides() == [True, False]


def test_the_first_link_skips_the_blocks(any_browser, tmp_path):
    opened(any_browser, view_of, tmp_path)
    any_browser.press(Keys.TAB)
    assert any_browser.run("return document.activeElement.textContent") == "Skip to the outline"
    any_browser.press(Keys.ENTER)
    any_browser.press(Keys.TAB)
    assert any_browser.run('return document.activeElement.closest("section").id') == "tree"
