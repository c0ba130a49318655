import pytest

import termex


@pytest.fixture
def dictionary(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "words.txt"
        path.write_text(text, encoding)
        return path

    return write


def terms(rows, path, **options):
    return dict(termex.extract(rows, threshold=1, dictionary=path, **options))


def test_a_bare_word_is_a_noun_and_so_is_its_plural(dictionary):
    rows = ["Onboard them", "we onboard them", "he onboards them"]
    assert terms(rows, dictionary("onboard")) == {"onboard": 3}


def test_a_noun_is_its_own_singular(dictionary):
    assert terms("The glasses are new.", dictionary("glasses")) == {"glasses": 1}


def test_a_singular_can_be_set(dictionary):
    path = dictionary("axes: plural of axe")
    assert terms(["the AXES", "the axes", "an axe"], path) == {"axe": 3}
    assert terms(["the AXES", "an axe"], path, ssis=True) == {"AXE": 2}


def test_a_class_can_be_forced(dictionary):
    path = dictionary("# comment\n\nthanks: Other  # not a term\nsteel: adjective")
    assert terms("Many thanks for the steel pump", path) == {"steel pump": 1, "pump": 1}


def test_spellings_merge(dictionary):
    path = dictionary("top up = topup = top-up: noun\ncolour = color")
    rows = ["My top up failed", "the Top Ups", "a topup", "a top-up", "the colours", "a color"]
    assert terms(rows, path) == {"top-up": 4, "color": 2}


def test_a_noun_may_hold_symbols_and_spaces(dictionary):
    path = dictionary("C#\nnode.js\nbill of lading")
    text = "We use C# and node.js for the bill of lading."
    assert terms(text, path) == {"C#": 1, "node.js": 1, "bill of lading": 1}
    spans = [text[found.start : found.end] for found in termex.locate(text, dictionary=path)]
    assert spans == ["C#", "node.js", "bill of lading"]


def test_exclusions_and_lookup_follow_merges(dictionary):
    path = dictionary("top up = top-up: noun")
    assert terms("the top-up and the pump", path, exclude="top up") == {"pump": 1}
    assert termex.lookup("a top up", "top-up", dictionary=path).terms == ["top-up"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding(dictionary, encoding):
    path = dictionary("cafe = café\r\n", encoding)
    assert terms("The cafe is open.", path) == {"café": 1}


def test_an_edit_takes_effect_at_once(dictionary):
    assert terms("the pump", dictionary("pump: other")) == {}
    assert terms("the pump", dictionary("hose: other")) == {"pump": 1}


@pytest.mark.parametrize(
    ("line", "message"), [("pump: verbb", "no class of word"), ("pump =", "lacks a word")]
)
def test_a_faulty_line_is_named(dictionary, line, message):
    with pytest.raises(termex.TermexError, match=f"words.txt, line 2: .*{message}"):
        terms("text", dictionary(f"hose\n{line}"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"none\.txt does not exist"):
        terms("text", tmp_path / "none.txt")


@pytest.mark.parametrize("ssis", [False, True])
def test_a_number_keeps_its_period(dictionary, ssis):
    path = dictionary("3.5mm\nH.264")
    assert {"3.5mm jack", "H.264"} <= set(terms("a 3.5mm jack, and H.264", path, ssis=ssis))
    rows = ["a 35mm film", "a 3.5mm jack"]
    assert termex.lookup(rows, ["3.5mm"], dictionary=path, ssis=ssis).rows == [1]
