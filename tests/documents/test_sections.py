import re

import pytest

import termex
from termex.errors import NotFoundError, OptionError

PROSE = "<p>We sell rope to ships, and they come back for more of it each year.</p>"


def read(html, mapping=None):
    return termex.read(f"<html>{html}".encode(), mapping=mapping)


def tree(container):
    return {section.title: tree(section) for section in container.sections}


def test_styles_nest_by_prominence():
    html = PROSE.join(
        [
            '<p style="font-size:18pt">Handbook</p><p align="center"><u>GENERAL</u></p>',
            "<p><b>Leave</b></p>",
            "<p><i>Sick leave</i></p>",
            "<p><b>Pay</b></p>",
            '<p align="center"><u>CONDUCT</u></p>',
        ]
    )
    general = {"Leave": {"Sick leave": {}}, "Pay": {}}
    assert tree(read(html)) == {"Handbook": {"GENERAL": general, "CONDUCT": {}}}


def test_the_files_own_levels_outrank_styles():
    html = f'<h3>Terms</h3><p style="font-size:30pt">Big</p>{PROSE}<h3>Fees</h3>'
    assert tree(read(html)) == {"Terms": {"Big": {}}, "Fees": {}}


def test_numbers_nest_headings_of_one_style():
    html = "".join(f"<p><b>{title}</b>{PROSE}" for title in ("1. Aim", "1.1 Scope", "2. Fees"))
    assert tree(read(html)) == {"1. Aim": {"1.1 Scope": {}}, "2. Fees": {}}


def test_a_numbered_heading_may_stand_in_cells():
    html = f"<table><tr><td><b>2.</b><td><b>Leases</b></table>{PROSE}"
    assert tree(read(html)) == {"2. Leases": {}}


def test_a_run_in_heading_opens_a_section_and_a_label_does_not():
    rest = "We sell rope to ships, and they come back for more of it each year and in each port."
    document = read(f"<p><b>Competition.</b> {rest}<p><b>Effective date:</b> {rest}")
    assert tree(document) == {"Competition.": {}}
    assert document.section("Competition").text == f"{rest}\n\nEffective date: {rest}"


@pytest.mark.parametrize(
    "line",
    ["<b>(in millions)</b>", "<b>• Rope</b>", "<b>2023</b>", "<i>It is a whole sentence.</i>"],
)
def test_what_is_marked_but_no_heading(line):
    assert read(f"<p>{line}</p>{PROSE}").sections == []


def test_bold_sets_nothing_apart_in_a_bold_document():
    assert read(f"<b><p>Rope</p>{PROSE}</b>").sections == []


def test_ever_smaller_headings_stop_nesting():
    html = "".join(f'<p style="font-size:{size}pt">Aa</p>' for size in range(999, 20, -1))
    document = read(html + PROSE * 100)
    assert max(len(section.path) for section in document.find_sections("Aa")) == 40
    assert str(document.to_dict()).count("Aa") == 979


FILING = f"""<p><b>PART I</b><p><b>Item 1. Business</b><p><b>Risk Factors</b>{PROSE}
<p><b>Note 3 – Leases</b>{PROSE}<p><b>Profit/Loss</b>{PROSE}<p><b>1.1 Aim</b>{PROSE}
<p><b>Item 1A. Risk Factors</b>{PROSE}"""


@pytest.mark.parametrize(
    ("path", "title"),
    [
        (["item1a"], "Item 1A. Risk Factors"),
        (["Item 1A"], "Item 1A. Risk Factors"),
        (["risk factors"], "Item 1A. Risk Factors"),
        (["parti/item1"], "Item 1. Business"),
        (["item1", "Risk Factors"], "Risk Factors"),
        (["Leases"], "Note 3 – Leases"),
        (["Note 3"], "Note 3 – Leases"),
        (["Profit/Loss"], "Profit/Loss"),
        (["parti", re.compile("Lea")], "Note 3 – Leases"),
    ],
)
def test_ways_to_name_a_section(path, title):
    assert read(FILING, "10-K").section(*path).title == title


@pytest.mark.parametrize("name", ["Risk", "11 Aim", "item1a/Leases", "/"])
def test_part_of_a_title_names_nothing(name):
    assert read(FILING, "10-K").find_sections(name) == []


def test_a_missing_section_is_an_error_that_suggests_titles():
    with pytest.raises(NotFoundError, match=r'no section "Risk Factor".*"Risk Factors"'):
        read(FILING).section("Risk Factor")
    with pytest.raises(OptionError, match="must be text"):
        read(FILING).section(3)
