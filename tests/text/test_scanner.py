"""The specification's rules on words and sentences, and what both sets of rules share."""

import pytest

import termex


def words(text, **options):
    return termex.tag(text, ssis=True, **options).texts


def sentences(text):
    return termex.tag(text, ssis=True).sentences


@pytest.fixture(params=[False, True])
def nouns(request):
    return lambda text: termex.locate(text, mode="nouns", ssis=request.param).terms


@pytest.mark.parametrize("symbol", "%@&$#*:;.,!?<>+=^~|\\/()[]{}\"'\x00\x19\x7f“—😀")
def test_sentence_boundaries(symbol):
    assert sentences(f"pump {symbol} hose") == [0, 1]


@pytest.mark.parametrize("space", [" ", "\t", "\n", "\r", "\r\n", "\u00a0", "\u2003", " \n "])
def test_word_boundaries(space):
    assert sentences(f"pump{space}hose") == [0, 0]


@pytest.mark.parametrize("breaks", ["\n\n", "\r\r", "\r\n\r\n", "\n \t\n", "\n\n\n\n"])
def test_two_line_breaks_end_a_sentence(breaks):
    assert sentences(f"pump{breaks}hose") == [0, 1]


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("pump - hose", [0, 1]),
        ("pump _ hose", [0, 1]),
        ("pre- and", [0, 0]),
        ("pump--hose", [0, 1]),
    ],
)
def test_a_hyphen_ends_a_sentence_only_with_no_letter_beside_it(text, want):
    assert sentences(text) == want


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("U.S.-based U.S.A. e.g. a.b", ["US-based", "USA", "eg", "ab"]),
        ("plan B.The end", ["plan", "B", "The", "end"]),
        ("it's Ann's", ["it", "'s", "Ann"]),
        ("I’ll WE'VE don't", ["I", "'ll", "WE", "'VE", "don", "'t"]),
        ("the dogs' 'bowls' 1990's", ["the", "dogs", "bowls", "1990"]),
        ("o'clock d'Artagnan", ["o'clock", "d'Artagnan"]),
        ("co\u00adoperate naïve Ελλάδα", ["cooperate", "naïve", "Ελλάδα"]),
        ("\ufeffpump \u0301hose", ["pump", "hose"]),
        ("\x1b[1;31mError\x1b[0m here\x1b[", ["Error", "here"]),
        ("COVID-19 3-way 10:30am", ["COVID-19", "3-way", "10", "30am"]),
    ],
)
def test_identification_of_words(text, want):
    assert words(text) == want


def test_ascii_only_still_knows_a_curly_apostrophe():
    assert words("don’t naïve", ascii_only=True) == ["don", "'t", "na", "ve"]


@pytest.mark.parametrize(
    "noise",
    [
        "https://shop.example.com/garden/tools?page=2&sort=price",
        "(http://example.org/hose_(garden))",
        "www.example.co.uk/help",
        "example.com",
        "support.example.co.uk/faq",
        "first.last+news@mail.example.museum",
        "mailto:help@localhost",
        "zoë@example.com",
        "<a href='/shop' title=\"garden > tools\" hidden>",
        "</table><br />",
        "<!-- garden tools -->",
        "<style>body { color: red }</style>",
        "&quot;&#8217;&#xA0;",
        "10:30",
        "it(s)",
    ],
)
def test_the_pieces_of_addresses_markup_and_numbers_are_never_terms(noise, nouns):
    assert nouns(f"We sold the pump, {noise} and the hose.") == ["pump", "hose"]


@pytest.mark.parametrize(
    "text",
    [
        "<the pump and the hose>",
        "if x<y the pump is off and the hose > z",
        "the pump.It has a hose",
        "the pump&hose; are new",
        "add a <script> to the pump and the hose",
    ],
)
def test_prose_that_looks_like_markup_or_an_address_is_kept(text, nouns):
    assert {"pump", "hose"} <= set(nouns(text))


@pytest.mark.parametrize(
    "unit",
    [
        "a.",
        "a@",
        "<a ",
        "<style>",
        "&a",
        "1.",
        "a'",
        "a-",
        "\n ",
        "é",
        "\\n",
        "A. ",
        "@_",
        "a-\n",
        "A B ",
    ],
)
@pytest.mark.parametrize("ssis", [False, True])
def test_look_aheads_do_not_rescan(unit, ssis):
    """Quadratic work on so many repeats would take minutes."""
    found = termex.extract(unit * 300_000 + "\n\n" + "The pump is old. " * 400, ssis=ssis)
    assert dict(found)["pump"] == 400


def test_a_passage_with_no_punctuation_loses_no_word():
    assert termex.lookup("the pump and " * 70_000, "pump").frequencies == [70_000]
