import gzip
import os

import pytest

from termex import read_terms
from termex.errors import AmbiguousError, MissingExtraError, TermexError
from termex.run.notes import Notes
from termex.sources.columns import Column
from termex.sources.term_lists import read_reference
from tests.sources.tables import saved, write

ENTRIES = ["data", "ice maker", "C#", "-ve charge", "Smith, Jones & Co", "007"]


@pytest.mark.parametrize(
    "suffix", [".csv", ".tsv", ".txt", ".xlsx", ".parquet", ".jsonl", ".avro", ".db"]
)
def test_extracted_terms_are_a_term_list(tmp_path, suffix):
    columns = [Column("Term"), Column("Score", "float")]
    path = write(tmp_path / f"terms{suffix}", columns, [(entry, 2.0) for entry in ENTRIES])
    assert read_terms(path) == read_terms(path, column="term") == ENTRIES


@pytest.mark.parametrize("name", ["list.txt", "list.csv", "list"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bare_list_loses_no_entry(tmp_path, name, encoding):
    content = "\r\n".join([*ENTRIES, "", " data "])
    assert read_terms(saved(tmp_path / name, content, encoding)) == ENTRIES


def test_a_first_line_that_could_be_either_is_a_term_in_text_and_a_noted_header_in_csv(tmp_path):
    sources = [saved(tmp_path / "a.txt", "name\ndata\n"), saved(tmp_path / "a.csv", "Value\nx\n")]
    with Notes() as notes:
        assert read_reference(sources, None, None) == ["name", "data", "x"]
    (line,) = notes
    assert '"Value" is read as the header' in line


def test_the_header_of_one_column_is_no_entry(tmp_path):
    assert read_terms(saved(tmp_path / "a.csv", "Term\ndata\n")) == ["data"]
    assert read_terms(saved(tmp_path / "a.csv", "brand\nAcme\n"), column="brand") == ["Acme"]


def test_two_columns_of_words_need_a_choice(tmp_path):
    with pytest.raises(AmbiguousError, match=r"1 \(english\), 2 \(french\)"):
        read_terms(saved(tmp_path / "a.csv", "english,french\ndog,chien\n"))


def test_a_packages_names_bind_a_database_but_not_a_file(tmp_path):
    database = write(tmp_path / "a.db", [Column("a"), Column("b")], [("x", "y")], table="Noise")
    sources = [database, saved(tmp_path / "a.csv", "word\nz\n"), saved(tmp_path / "a.txt", "w\n")]
    entries = read_reference(sources, None, None, defaults=("[dbo].[Noise]", "b"))
    assert entries == ["y", "z", "w"]


@pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")
def test_an_access_table_comes_from_mdbtools(tmp_path, monkeypatch):
    # Only Access writes these files, so stand-ins print what mdbtools prints for one.
    for name, script in {
        "mdb-tables": r"printf 'Other\nNoise Words\n'",
        "mdb-export": r"""for t; do :; done; printf 'ID,Word\n1,"%s"\n2,"a, b"\n3,\n' "$t" """,
    }.items():
        saved(tmp_path / name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    path = saved(tmp_path / "a.accdb", "")
    assert read_terms(path, table="[noise words]") == ["Noise Words", "a, b"]
    (tmp_path / "mdb-tables").unlink()
    with pytest.raises(MissingExtraError, match="install mdbtools"):
        read_terms(path)


def test_a_list_may_be_in_the_home_folder_and_its_column_a_number(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    saved(tmp_path / "a.csv", "part,Name\nfan,Acme\n")
    assert read_terms("~/a.csv", column=2) == ["Acme"]


TBX_2008 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="de"><text><body><termEntry>
<langSet xml:lang="de"><tig><term>Pumpe</term></tig></langSet>
<langSet xml:lang="EN-us"><tig><term>fuel
  <hi>pump</hi></term><termNote type="partOfSpeech">noun</termNote></tig></langSet>
<langSet xml:lang="en-GB"><ntig><termGrp><term>R&amp;D</term></termGrp></ntig>
<tig><term><bpt>&lt;b></bpt>fuel pump<ept>&lt;/b></ept></term></tig></langSet>
</termEntry></body></text></martif>"""
TBX_2019 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" xml:lang="en"><text><body>
<conceptEntry id="1"><langSec xml:lang="enm"><termSec><term>pumpe</term></termSec></langSec>
<langSec xml:lang="en"><termSec><term>fuel pump</term></termSec>
<termSec><term>R&amp;D</term></termSec></langSec></conceptEntry></body></text></tbx>"""


@pytest.mark.parametrize("content", [TBX_2008, TBX_2019], ids=["2008", "2019"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.tbx", "a.XML", "a.tbx.gz"])
def test_a_glossary_gives_its_english_terms(tmp_path, content, encoding, name):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(pack(content.encode(encoding)))
    assert read_terms(tmp_path / name) == ["fuel pump", "R&D"]


def test_a_column_passes_over_a_glossary_among_other_lists(tmp_path):
    lists = [saved(tmp_path / "a.tbx", TBX_2008), saved(tmp_path / "a.csv", "a,b\nrope,net\n")]
    assert read_reference(lists, None, "b") == ["fuel pump", "R&D", "net"]
    with pytest.raises(TermexError, match="no table or column"):
        read_terms(lists[0], column="b")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TBX_2008[:-20], "cannot be read as a TBX glossary: .* line 8"),
        ("", "cannot be read as a TBX glossary"),
        ("<html/>", "opens with <html>"),
        (
            TBX_2019.replace('"en"', '"fr"'),
            "no terms in the language en. Its languages are: enm, fr",
        ),
    ],
    ids=range(4),
)
def test_a_bad_glossary_is_named(tmp_path, content, cause):
    with pytest.raises(TermexError, match=rf"a\.tbx .*{cause}"):
        read_terms(saved(tmp_path / "a.tbx", content))
