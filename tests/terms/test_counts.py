import termex
from termex.terms.counts import Counts
from termex.terms.tally import Tally
from tests.texts import tally_of


def counted(rows):
    return tally_of(rows).total()


def merged(*parts):
    total = Counts()
    for part in parts:
        total.update(part)
    return total


def ranked(counts):
    return termex.Extractor().job.result(Tally({None: counts}))


def test_counts_go_past_32_bits():
    counts = counted(["the pump"])
    for _ in range(40):
        counts = merged(counts, counts)
    assert ranked(counts) == [("pump", 2**40)]


def test_of_equal_spellings_the_earliest_is_kept_in_any_order():
    early, late = counted(["I use WiFi"]), counted([None, "I use wifi"])
    assert ranked(merged(early, late)) == ranked(merged(late, early)) == [("WiFi", 2)]


def test_a_spelling_that_overtakes_another_loses_no_mention():
    rows = ["I use WiFi"] * 3 + ["I use wi-fi"] * 20 + ["I use WiFi"] * 30 + ["I use wi-fi"] * 14
    assert termex.extract(rows) == [("wi-fi", 67)]
    assert termex.extract(rows[:-2]) == [("WiFi", 65)]


def test_the_largest_row_numbers_keep_their_order():
    rows, places = ["I use wifi", "I use WiFi"], [2**62, 2**60]
    assert ranked(tally_of(rows, places).total()) == [("WiFi", 2)]
