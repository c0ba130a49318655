"""The scanner is held to a browser's reading, and to the standard library's."""

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termex.documents.blocks import lines_of, text_of
from termex.documents.readers.html.markup import read_markup

PIECES = [*"<>/=\"'&;#!-? \n\0aé", "<p", "</", "<td", "<table>", "<!--", "<script>", "&#x", "id="]


def text(markup):
    return text_of(lines_of(read_markup(markup)))


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('<p title="a>b">Rope</p>', "Rope"),
        ("<p title=it's>Rope</p>", "Rope"),
        ("<P HIDDEN>Gone<p>Rope", "Rope"),
        ("a < b <3 & c", "a < b <3 & c"),
        ("<script>if (a</b) '<p>'</SCRIPT >Rope", "Rope"),
        ("<!-->Rope<!-- > --><![if x]><?x?>", "Rope"),
        ("<textarea><b>&lt;</textarea>", "<b><"),
        ("<div hidden/>Rope", "Rope"),
        ("<a hidden href=/a/>Gone</a>Rope", "Rope"),
        ("<span hidden><div></span>Gone</div></span>Rope", "Rope"),
        ("<table><tr><td hidden><b>Gone<td>Rope<tr><td>Nets</table>", "Rope\n\nNets"),
        ("<ul><li hidden>Gone<li>Rope</ul>", "Rope"),
        ('Rope<a href="cut', "Rope"),
    ],
)
def test_markup(markup, shown):
    assert text(markup) == shown


@given(st.lists(st.sampled_from(["&", "amp", "notin", "#", "x", "41", "146", ";", "z", " ", "é"])))
def test_references(pieces):
    markup = "".join(pieces[:9])
    assert text(markup).split() == html.unescape(markup).replace("\xad", "").split()


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_markup_is_read_to_its_end(pieces):
    assert text("<p>Rope</p>" + "".join(pieces)).startswith("Rope")
