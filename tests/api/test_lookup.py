import pickle

import pytest

import termex
from tests.texts import tickets


def hits(text, entries, **options):
    return {hit.term: hit.frequency for hit in termex.lookup(text, entries, **options)}


@pytest.mark.parametrize(
    ("text", "entries", "want"),
    [
        ("MICE and a mouse", ["Mouse"], {"Mouse": 2}),
        ("two fuel pumps, a fuel\npump.", ["fuel pump"], {"fuel pump": 2}),
        ("fuel\npump\nhose", ["fuel pump"], {}),
        ("bills of lading", ["bill of lading"], {"bill of lading": 1}),
        ("Call us in the US or the u.s.", ["U.S."], {"U.S.": 2}),
        ("R&D in R", ["R"], {"R": 1}),
        ("they are a team, not able", ["area", "notable"], {}),
        ("an in-app ad, in app, inapp", ["in-app"], {"in-app": 3}),
        ("state-of-the-art", ["state of the art"], {"state of the art": 1}),
        ("Acme Inc. sold Acme Inc, twice", ["Acme Inc."], {"Acme Inc.": 2}),
        ("R & D or R&D", ["R & D"], {"R & D": 2}),
        ("a co-op and a coop", ["coop"], {"coop": 1}),
        ("fuel, pump. fuel\n\npump", ["fuel pump"], {}),
        ("ice maker kit", ["maker kit", "ice maker"], {"ice maker": 1}),
        ("ice maker lid", ["ice maker kit", "maker"], {"maker": 1}),
        ("the pilot's seat", ["pilot"], {"pilot": 1}),
        ("at McDonald’s", ["McDonald's"], {"McDonald's": 1}),
        ("the U.S.A. and the USA", ["U.S.A."], {"U.S.A.": 2}),
        ("C++ or C# or C", ["C", "C#", "C++"], {"C": 1, "C#": 1, "C++": 1}),
        ("the end. Net income from .NET", [".NET"], {".NET": 1}),
        ("see example.com/pump", ["pump", "example.com"], {"example.com": 1}),
        ("version 3.5, not 5", ["5", "3.5"], {"3.5": 1, "5": 1}),
        ("I don't see its database", ["don", "IT", "data"], {}),
        ("a cafe\u0301", ["CAFÉ"], {"CAFÉ": 1}),
        ("a pump", ["Pump", "pump", "", None], {"Pump": 1}),
        ("a pump", [], {}),
    ],
)
def test_matching(text, entries, want):
    assert hits(text, entries) == want


def test_case_sensitive_prefers_the_entry_as_written():
    text = "Apple pies. Apple sells an apple."
    entries = ["apple", "Apple", "apple pie"]
    assert hits(text, entries, case_sensitive=True) == {"apple pie": 1, "Apple": 1, "apple": 1}


def test_extracted_terms_can_be_looked_up():
    rows = ["The fuel pumps are old.", "a fuel pump"]
    found = termex.lookup(rows, termex.extract(rows, mode="phrases"))
    assert found == [(0, "fuel pump", 1), (1, "fuel pump", 1)]


def test_threads_batches_and_pickling_change_nothing():
    rows, lookup = tickets(), termex.Lookup(["order", "screen", "battery"], threads=3)
    once = lookup(rows)
    want = [(lap * len(rows) + row, *hit) for lap in range(100) for row, *hit in once]
    assert pickle.loads(pickle.dumps(lookup))(rows * 100) == want
    assert once
