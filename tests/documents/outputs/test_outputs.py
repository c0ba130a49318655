from html import escape

from markdown_it import MarkdownIt
from selenium.webdriver.common.by import By

import termex
from termex.documents.outputs.view import view_of

MARKUP = '<img src=x onerror="alert(1)"></details><script>alert(2)</script> *a* [b](c) | &amp;'
PAGE = f"""<html><p><b>Item 1. Business</b></p><p>{escape(MARKUP)}</p><p># 1</p><p>1. One</p>
<h2>{escape(MARKUP)}</h2><table><tr><td><td colspan=2>Year<tr><td><td>2023<td>2022
<tr><td>Sales:<tr><td style="padding-left:1em">{escape(MARKUP)}<td>1<td>2</table>"""


def document():
    return termex.read(PAGE.encode(), mapping="10-K")


def test_markdown_renders_as_the_same_text():
    markdown = document().to_markdown()
    assert markdown.startswith("# Item 1. Business\n\n")
    rendered = termex.read(MarkdownIt().enable("table").render(markdown).encode())
    assert [line.text for line in rendered.sections[0].contents[:3]] == [MARKUP, "# 1", "1. One"]
    assert rendered.section(MARKUP).cell(row=["Sales", MARKUP], column="Year 2022") == "2"


def test_plain_html_reads_back_as_the_same_outline():
    again = termex.read(document().to_html().encode(), mapping="10-K")
    assert again.sections[0].to_dict() == document().sections[0].to_dict()


def test_the_view_shows_both_stages_and_markup_stays_text(browser, tmp_path):
    path = tmp_path / "view.html"
    path.write_text(view_of(document(), MARKUP), "utf-8")
    browser.get_log("browser")
    browser.get(path.as_uri())

    def texts(selector):
        return [element.text for element in browser.find_elements(By.CSS_SELECTOR, selector)]

    assert browser.title == MARKUP
    assert texts("img, script") == []
    assert texts("#tree .title") == ["Item 1. Business", MARKUP]
    rules = ["10-K heading[2]: class item, level 1", "the file's heading level 2"]
    assert texts("#tree .rule") == texts("#blocks .rule") == rules
    assert texts("#blocks .block p")[1] == MARKUP
    assert texts("#blocks small")[0] == "size 12 · bold"
    blocks, tree = (browser.find_element(By.ID, name).rect for name in ("blocks", "tree"))
    assert blocks["y"] == tree["y"]
    assert blocks["x"] < tree["x"]

    browser.find_elements(By.CSS_SELECTOR, "#tree .title")[1].click()
    assert texts("#blocks :target") == rules[1:]
    browser.find_elements(By.CSS_SELECTOR, ".own > summary")[1].click()
    assert MARKUP in texts("#tree td")
    assert browser.get_log("browser") == []
