"""A glossary, as other programs read it."""

import io
from pathlib import Path

import openpyxl
import pytest
from lxml import etree
from translate.storage.tbx import tbxfile

import termex
from termex.cli import main
from termex.errors import InputError, OptionError
from termex.results import Groups, Terms

# The part of TBX-Basic that is used: its content models, data categories and their values.
STRUCTURE = etree.DTD(
    io.StringIO("""
<!ELEMENT martif (martifHeader, text)>
<!ATTLIST martif type (TBX-Basic) #REQUIRED xml:lang CDATA #REQUIRED>
<!ELEMENT martifHeader (fileDesc, encodingDesc?)>
<!ELEMENT fileDesc (titleStmt?, sourceDesc+)>
<!ELEMENT titleStmt (title)> <!ELEMENT sourceDesc (p+)> <!ELEMENT encodingDesc (p+)>
<!ELEMENT text (body)> <!ELEMENT body (termEntry+)>
<!ELEMENT termEntry ((descrip | ref)*, langSet+)> <!ATTLIST termEntry id ID #IMPLIED>
<!ELEMENT langSet (tig+)> <!ATTLIST langSet xml:lang CDATA #REQUIRED>
<!ELEMENT tig (term, termNote*, (descrip | descripGrp)*)>
<!ELEMENT descripGrp (descrip, admin)>
<!ELEMENT title (#PCDATA)> <!ELEMENT term (#PCDATA)>
<!ELEMENT p (#PCDATA)> <!ATTLIST p type (XCSURI) #IMPLIED>
<!ELEMENT termNote (#PCDATA)> <!ATTLIST termNote type (partOfSpeech | termType) #REQUIRED>
<!ELEMENT descrip (#PCDATA)> <!ATTLIST descrip type (context | subjectField) #REQUIRED>
<!ELEMENT admin (#PCDATA)> <!ATTLIST admin type (source) #REQUIRED>
<!ELEMENT ref (#PCDATA)> <!ATTLIST ref type (crossReference) #REQUIRED target IDREF #REQUIRED>
""")
)
MARKUP = "R&D <b>costs</b> ]]> &amp; more\x1b"


@pytest.fixture
def terms():
    terms = Terms(["wind turbine", "WT", "meteorological", "R&D"], [9.25, 4.5, 3.0, 2.0])
    terms.add_details(
        Frequency=[9, 4, 3, 2],
        Share=[0.5, 0.25, 0.125, 0.125],
        Variants=["wind-turbine; windturbine", "", "", ""],
        Abbreviation=["WT", "", "", ""],
        Example=["A wind turbine is a machine. " * 4, "", "It is a meteorological mast.", MARKUP],
        Source=["a.pdf, page 3", "", "", "=a.docx, <Costs>"],
    )
    return terms


def valid(path):
    tree = etree.parse(path)
    STRUCTURE.assertValid(tree)
    return tree


def test_an_entry_holds_a_terms_synonyms_example_and_source(terms, tmp_path):
    terms.save(tmp_path / "a.tbx")
    tree = valid(tmp_path / "a.tbx")
    first, short, adjective, marked = tree.iter("termEntry")
    assert [[part.text for part in tig.xpath("term | termNote")] for tig in first.iter("tig")] == [
        ["wind turbine", "noun", "fullForm"],
        ["wind-turbine", "noun", "variant"],
        ["windturbine", "noun", "variant"],
        ["WT", "noun", "abbreviation"],
    ]
    assert first.findtext(".//descripGrp/admin") == "a.pdf, page 3"
    assert short.find("ref").get("target") == first.get("id")
    assert adjective.findtext(".//termNote") == "adjective"
    assert marked.findtext(".//descrip") == MARKUP.replace("\x1b", " ")
    assert marked.findtext(".//admin") == "=a.docx, <Costs>"


def test_the_command_gives_a_glossary_its_details(tmp_path):
    manuals = Path(__file__).parents[2] / "examples" / "manuals"
    assert main(["extract", str(manuals), "--score", "domain", "-o", str(tmp_path / "a.tbx")]) == 0
    for entry in list(valid(tmp_path / "a.tbx").iter("termEntry"))[:20]:
        assert entry.findtext(".//descripGrp/descrip")
        assert any(path.name in entry.findtext(".//admin") for path in manuals.iterdir())


def test_translate_toolkit_reads_it(terms, tmp_path):
    terms.save(tmp_path / "a.tbx")
    units = tbxfile.parsefile(str(tmp_path / "a.tbx")).units
    assert [unit.source for unit in units] == terms.terms


def test_a_group_is_a_subject_field(terms, tmp_path):
    Groups({"Rotors": terms, None: terms[:1], "None found": terms[:0]}).save(tmp_path / "a.tbx")
    entries = valid(tmp_path / "a.tbx").iter("termEntry")
    assert [entry.findtext("descrip") for entry in entries] == ["Rotors"] * 4 + [None]


def test_what_is_no_glossary_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot be empty"):
        Terms().save(tmp_path / "a.tbx")
    with pytest.raises(OptionError, match="terms that extract ranks"):
        termex.lookup(["A dog."], ["dog"]).save(tmp_path / "a.tbx")
    with pytest.warns(UserWarning, match="details=True") as caught:
        termex.extract("A dog.").save(tmp_path / "a.tbx")
    assert caught[0].filename == __file__
    assert valid(tmp_path / "a.tbx").findtext(".//term") == "dog"


def test_a_workbook_is_fit_to_review(terms, tmp_path):
    terms.save(tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:H5")
    assert [sheet[f"{column}2"].number_format for column in "BCD"] == ["0.000", "General", "0.0%"]
    assert (sheet["G2"].alignment.wrap_text, sheet["H5"].data_type) == (True, "s")
    widths = {column: int(sheet.column_dimensions[column].width) for column in "AEG"}
    assert widths == {"A": 19, "E": 30, "G": 80}
    assert [sheet.row_dimensions[row].height for row in (2, 3)] == [30, None]


def test_a_glossary_is_a_term_list(terms, tmp_path):
    terms.save(path := tmp_path / "a.tbx")
    assert termex.read_terms(path)[:4] == ["wind turbine", "wind-turbine", "windturbine", "WT"]
    assert [match.term for match in termex.lookup(["Two wind-turbines"], path)] == ["wind turbine"]
