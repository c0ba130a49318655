"""Worked cases, and what must hold for any document."""

import json
import pickle
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from termex.documents.outputs.view import view_of

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
]


def read(html, mapping=None):
    page = f'<html><meta charset="utf-8"><body>{html}</body></html>'
    return termex.read(page.encode(), mapping=mapping)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    document = read(case["html"], case.get("mapping"))
    if case["call"] == "section":
        got = " ".join(document.section(*case["path"]).text.split())
    elif case["call"] == "cell":
        got = document.cell(**case["options"])
    else:
        sections = [item for _, item in document.walk() if isinstance(item, termex.Section)]
        got = [section.standardized_title for section in sections if section.standardized_title]
    assert got == case["want"]


def test_the_dictionary_nests_sections_text_and_tables():
    html = "<p><b>PART I</b><p><b>Item 1. Business</b><p><i>General</i><p>We sell a lot of rope."
    html += "<table><tr><th>Kind<th>Sold<tr><td>Rope<td>5</table>"
    table = {"table": [["Kind", "Sold"], ["Rope", "5"]], "header_count": 1, "parents": [None, None]}

    def section(title, standardized, kind, *contents):
        names = {"title": title, "standardized_title": standardized, "class": kind}
        return {**names, "contents": list(contents)}

    general = section("General", "", "predicted header", {"text": "We sell a lot of rope."}, table)
    part = section("PART I", "parti", "part", section("Item 1. Business", "item1", "item", general))
    want = {**section("", "", "document", part), "mapping": "10-K", "running": []}
    assert read(html, "10-K").to_dict() == want


def test_a_document_survives_pickling_after_use():
    document = read("<h1>Fees</h1><table><tr><th>Kind<th>Fee<tr><td>Late<td>5</table>")
    before = document.to_dict()
    assert pickle.loads(pickle.dumps(document)).to_dict() == before


# Each @ becomes a word that stands nowhere else in the document.
TEXTS = st.sampled_from(
    [
        *("@", "@ @.", "PART I", "PART II @", "Item 1.", "Item 1A. Risk @. @ @", "Item", "2."),
        *("Part I. Item 2. Properties @", "SIGNATURES", "Item 5.02 @", "Item 3. Legal @ and", "7"),
        *("$", "(5", ")", "%", ")(1)", "—", "2023", "•", "Total @", "", "&nbsp;", "Page 2"),
        *("<b>@.</b> " + "@ " * 20, "@<br>Item 2. Properties<br>@", "ITEM 4. @\nITEM 5. @\n@"),
    ]
)
STYLES = st.lists(
    st.tuples(
        st.sampled_from(["font", "font-size", "font-weight", "margin", "text-indent", "top"]),
        st.sampled_from(["bold", "18pt", "-2em", "0", "1e99px", "", "9" * 40 + "%", "a b c", "."]),
    ).map(":".join)
    | st.sampled_from(["text-align:center", "page-break-before:always", "white-space:pre", ";:"]),
    max_size=3,
).map(";".join)
SPANS = st.sampled_from(["", "", "", "2", "3", "0", "-1", "x", "1000000000"])
LINES = st.builds(
    '<{0} style="{1}">{2}</{0}>'.format,
    st.sampled_from(["p", "p", "div", "h1", "h3", "b", "pre", "li"]),
    STYLES,
    TEXTS,
)


def tables(inside):
    cell = st.builds('<td colspan="{}" rowspan="{}">{}</td>'.format, SPANS, SPANS, TEXTS | inside)
    row = st.lists(cell, max_size=5).map(lambda cells: f"<tr>{''.join(cells)}</tr>")
    return st.lists(row, max_size=5).map(lambda rows: f"<table>{''.join(rows)}</table>")


PAGES = st.lists(LINES | tables(LINES | tables(LINES)), max_size=12).map("".join)


def words(text):
    return re.findall(r"W\d+w", text)


def numbered(html):
    numbers = iter(range(len(html)))
    return re.sub("@", lambda _: f"W{next(numbers)}w", html)


@given(PAGES.map(numbered), st.sampled_from([None, "10-K", "10-Q", "8-K"]))
def test_no_visible_text_is_lost(html, mapping):
    document = read(html, mapping)
    assert words(document.text) == words(html)
    outputs = json.dumps(document.to_dict()), document.to_markdown(), document.to_html()
    for output in (*outputs, view_of(document, "name")):
        assert set(words(output)) == set(words(html))
    # Every other character is in the outline too, once, unless it is in a running line.
    held = "".join(
        item.title + item.text if isinstance(item, termex.Section) else item.text
        for item in document.contents
    )
    kept = Counter("".join(held.split()))
    assert Counter("".join(document.body_text.split())) <= kept <= Counter(document.text)


@given(tables(LINES).map(numbered))
def test_any_table_is_a_rectangle_with_no_empty_row_or_column(html):
    document = read(html)
    for table in document.tables:
        assert len({len(row) for row in table.rows}) == 1
        assert all(map(any, table.rows))
        assert all(map(any, zip(*table.rows, strict=True)))
        assert table.to_pandas().shape == (len(table.rows) - table.header_count, len(table.rows[0]))
        assert all(found.text for found in document.find_cells(row=re.compile("W"), column="2023"))
