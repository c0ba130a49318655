import math
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, repeat

import pandas as pd
import pytest

import termex
from tests.texts import tickets


def many_rows():
    """Enough for many batches, with spellings that first differ late and in both directions."""
    rows = tickets() * 120
    return [
        f"{row} The {'Valve' if n % 7 else 'valve'}{n // 900} broke." for n, row in enumerate(rows)
    ]


def test_apply_gives_each_rows_terms():
    found = pd.Series(["the pump", None, "a hose"]).apply(termex.extract)
    assert [dict(terms) for terms in found] == [{"pump": 1}, {}, {"hose": 1}]


def test_ties_are_in_the_order_of_their_terms():
    found = termex.extract("a valve, a pump, a valve, a hose, Seattle")
    assert found.terms == ["valve", "Seattle", "hose", "pump"]


@pytest.mark.parametrize("score", ["frequency", "tfidf", "domain"])
def test_any_number_of_threads_gives_the_same(score):
    rows = many_rows()
    assert termex.extract(rows, score=score, threads=1) == termex.extract(
        rows, score=score, threads=5
    )


def test_pooling_the_threads_counts_changes_nothing(monkeypatch):
    rows = many_rows()
    want = termex.extract(rows, threads=1)
    monkeypatch.setattr("termex.run.runner.TERMS_HELD_APART", 10)
    assert termex.extract(rows, threads=3) == want


def test_more_spellings_than_the_cache_holds_change_nothing():
    rows = [f"The pump of id{n}x broke." for n in range(300_000)]
    assert termex.extract(rows, threads=1, exclude="id7x", mode="nouns") == [("pump", 300_000)]


def test_many_threads_share_an_extractor():
    extractor, rows = termex.Extractor(exclude="order"), tickets()
    want = list(map(extractor, rows))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(extractor, rows * 8)) == want * 8


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_an_extractor_works_in_other_processes(method):
    extractor, rows = termex.Extractor(exclude="order", threads=2), many_rows()
    want = extractor(rows)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply(extractor, (rows,)) == want


def test_a_pickled_extractor_keeps_its_dictionary(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("pump: other")
    stored = pickle.dumps(termex.Extractor(dictionary=path))
    path.unlink()
    assert pickle.loads(stored)("the pump and the hose") == [("hose", 1)]


def test_rows_are_read_by_the_calling_thread_alone():
    readers = set()

    def rows():
        for row in many_rows():
            readers.add(threading.get_ident())
            yield row

    termex.extract(rows(), threads=3)
    assert readers == {threading.get_ident()}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_an_endless_call(threads):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        termex.extract(repeat("the pump"), threads=threads)
    assert termex.extract(["the pump"] * 2, threads=threads) == [("pump", 2)]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux reports it")
def test_memory_follows_the_terms_not_the_input():
    script = (
        "import termex\n"
        "rows = (f'It failed at {n} with {n}7 and {n}8, said the pump.' for n in range(400_000))\n"
        "assert termex.extract(rows, threads=1) == [('pump', 400_000)]\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    kilobytes = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True
    ).stdout
    assert int(kilobytes) < 150_000


def test_a_word_of_ten_megabytes():
    word = "x" * 10_000_000
    assert termex.extract([f"the {word} and the pump"] * 2).terms[0] == "pump"


def test_tfidf_counts_only_rows_with_text():
    found = termex.extract(["the pump", None, " ", "the hose"], score="tfidf", threshold=1)
    assert dict(found) == {"pump": math.log(2), "hose": math.log(2)}


@pytest.mark.parametrize("rows", ["the pump", ["the pump", ""], []])
def test_tfidf_needs_two_rows(rows):
    with pytest.raises(ValueError, match="at least two rows with text"):
        termex.extract(rows, score="tfidf")


def test_the_threshold_is_on_frequency_whatever_the_score():
    rows = ["the pump and the pump", "the hose", "the valve", "the valve", "a lid"]
    assert termex.extract(rows, score="tfidf").terms == ["pump", "valve"]


def test_case_sensitive_makes_an_inner_capital_a_proper_noun():
    tags = termex.tag("We like It and Quickly left.", case_sensitive=True).tags
    assert tags == ["other", "other", "other", "other", "proper noun", "other"]


def test_a_title_keeps_its_capitals_together():
    assert "Printer Error" in termex.extract("Printer Error", ssis=True).terms
    assert {"Printer Error", "printer error"} & set(termex.extract("Printer Error").terms)


@pytest.mark.parametrize(
    ("text", "exclude", "want"),
    [
        ("the fuel pumps", "Pump", ["fuel"]),
        ("the fuel pump", "pumps", ["fuel"]),
        ("the sales manager", "sale", ["manager"]),
        ("the old fuel pump", "fuel pumps", ["fuel", "pump"]),
        ("the R&D budget", "R&D", ["budget"]),
        ("the pump", ["", None, "  ", float("nan")], ["pump"]),
        ("the 404 error", [404], ["error"]),
    ],
)
def test_exclusion_terms(text, exclude, want):
    assert termex.extract(text, exclude=exclude).terms == want


def test_exclusions_follow_case_only_if_case_sensitive():
    rows = ["Pumps are old.", "We saw the Pump.", "We saw the pump."]
    found = termex.extract(rows, exclude="pump", case_sensitive=True, threshold=1)
    assert found.terms == ["Pump"]


def test_a_path_is_a_file_of_exclusions(tmp_path):
    (path := tmp_path / "noise.txt").write_text("pump\n")
    assert termex.extract("the pump and the hose", exclude=path).terms == ["hose"]


def assert_same_but_for_spelling(group, alone):
    """A group's terms are spelled, and its inner phrases listed, by the whole input."""
    scores = {term.lower(): score for term, score in group}
    shared = [(scores[term.lower()], score) for term, score in alone if term.lower() in scores]
    assert all(one == other for one, other in shared)
    assert not Counter(alone.scores) - Counter(group.scores)
    assert len(shared) > 0.95 * len(alone)


def test_by_gives_each_groups_terms_in_order():
    rows, months = many_rows(), (n % 3 or None for n in count(2))
    months = [next(months) for _ in rows]
    groups = termex.extract(rows, by=pd.Series(months), threads=3)
    assert list(groups) == [1, 2, None]
    for month, terms in groups.items():
        own = [row for row, group in zip(rows, months, strict=True) if group == month]
        assert_same_but_for_spelling(terms, termex.extract(own))


@pytest.mark.parametrize(("by", "message"), [([1], "fewer"), ([1, 2, 3], "more")])
def test_by_must_fit_the_rows(by, message):
    with pytest.raises(ValueError, match=f"by has {message} values"):
        termex.extract(["a", "b"], by=by)


def test_per_row_has_the_shape_of_lookup():
    found = termex.extract(["a hose, a pump, a pump", None, "a lid"], per_row=True)
    assert found == [(0, "pump", 2), (0, "hose", 1), (2, "lid", 1)]


def test_against_keeps_what_is_commoner_here():
    here, there = ["the pump, the lid"] * 6, ["the hose, the lid"] * 9 + ["the pump, the lid"]
    expected_here, expected_there = 7 * 24 / 64, 7 * 40 / 64
    want = 2 * (6 * math.log(6 / expected_here) + math.log(1 / expected_there))
    assert termex.extract(here, against=there) == [("pump", pytest.approx(want))]


def test_ten_rows_a_side_are_compared_by_rows():
    rant = "The zipper, " * 30 + "the lid"
    here = [rant, *["the pump, the lid"] * 6, *["the lid"] * 3]
    there = ["the pump, the lid", *["the hose, the lid"] * 9]
    cells = [(6, 3.5), (1, 3.5), (4, 6.5), (9, 6.5)]  # with and without it, seen and expected
    want = 2 * sum(seen * math.log(seen / expected) for seen, expected in cells)
    assert termex.extract(here, against=there) == [("pump", pytest.approx(want))]
    assert termex.extract(here, against=there[:9])[0][0] == "zipper"


def test_against_rest_sets_each_group_against_the_others():
    rows, products = tickets(), tickets("product")
    for product, terms in termex.extract(rows, by=products, against="rest").items():
        own, rest = (
            [row for row, group in zip(rows, products, strict=True) if (group == product) == side]
            for side in (True, False)
        )
        assert_same_but_for_spelling(terms, termex.extract(own, against=rest))
        assert terms


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "noun"}, "mode cannot be 'noun'. It must be one of: 'nouns', 'phrases', 'both'"),
        ({"mode": ["nouns"]}, "mode cannot be"),
        ({"score": "idf"}, "score cannot be 'idf'"),
        ({"threshold": 0}, "threshold cannot be 0"),
        ({"max_length": "3"}, "max_length cannot be '3'"),
        ({"threads": -1}, "threads cannot be -1"),
        ({"case_sensitive": "no"}, "case_sensitive cannot be 'no'"),
        ({"tagger": "en_core_web_sm"}, "must be a spaCy pipeline"),
        ({"exclude": "word " * 300}, "Entry 1 of the term list has over 255"),
        ({"by": "product"}, r"Pass table\['product'\]"),
        ({"by": [[1], [2]]}, "cannot name a group"),
        ({"against": "rest"}, "Add by="),
        ({"against": "other.csv"}, "against takes rows"),
        ({"against": [None]}, "has no words"),
        ({"against": ["a"], "score": "tfidf"}, "score of its own"),
        ({"against": "rest", "by": [1, 1]}, "two groups must have text"),
        ({"per_row": True, "score": "tfidf"}, "per_row= counts within each row"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(termex.TermexError, match=message):
        termex.extract(["the pump", "the hose"], **options)


def test_an_unknown_option_lists_the_known():
    with pytest.raises(termex.TermexError, match=r"'treshold'.*'threshold'"):
        termex.Extractor(treshold=1)


def test_extraction_imports_nothing_heavy():
    script = "import sys, termex; termex.extract(['a pump']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert {"numpy", "pandas", "spacy", "pyarrow", "rich", "cython"}.isdisjoint(
        loaded.stdout.split()
    )


def test_groups_are_trimmed_and_an_empty_one_is_missing():
    by = ["pump", " pump\xa0", "", " ", None, float("nan")]
    assert termex.extract(["The seal leaks."] * 6, by=by).sizes == {"pump": 2, None: 4}


def test_printed_groups_pass_no_control_code():
    groups = termex.extract(["The seal leaks."] * 2, by=["a\x1b[2J\nb"] * 2)
    assert str(groups).splitlines()[1].split() == ["a", "[2J", "b", "seal", "2"]


GERMAN = "Die Waschmaschine ist seit gestern defekt und ich habe noch keine Antwort bekommen."


@pytest.mark.parametrize("call", [termex.locate, lambda rows: termex.describe(rows, ["seal"])])
def test_every_call_that_skips_foreign_rows_says_so(call):
    for rows, start in ([GERMAN, "The seal leaks.", GERMAN], "2 rows are"), (GERMAN, "1 row is"):
        with pytest.warns(UserWarning, match=f"^{start} not in English"):
            call(rows)


@pytest.mark.parametrize("call", [termex.read, lambda url: termex.facts("a.txt", url)])
def test_an_error_holds_no_password(call):
    with pytest.raises(termex.TermexError, match=r"ann:\*\*\*@host"):
        call("postgresql://ann:s3cret@host/db")
