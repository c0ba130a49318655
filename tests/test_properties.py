import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from termex.terms.rows import Chunk
from tests import texts

switches = st.fixed_dictionaries({"case_sensitive": st.booleans(), "ascii_only": st.booleans()})


@given(texts.text, switches)
def test_offsets_point_at_their_words(text, options):
    previous_end = 0
    for word in termex.tag(text, **options):
        written = text[word.start : word.end].replace("’", "'")
        assert word.text == unicodedata.normalize(
            "NFC", written.replace(".", "").replace("\u00ad", "")
        )
        assert previous_end <= word.start < word.end
        previous_end = word.end


@given(texts.text, switches)
def test_occurrences_start_and_end_at_words(text, options):
    words = termex.tag(text, **options)
    for found in termex.locate(text, **options):
        inside = [word for word in words if found.start <= word.start < found.end]
        assert (inside[0].start, inside[-1].end) == (found.start, found.end)
        assert found.term.split(" ")[-1] == inside[-1].stem
        assert len({word.sentence for word in inside}) == 1


@given(texts.rows)
def test_counts_are_those_of_the_occurrences(rows):
    located = Counter(termex.locate(rows, case_sensitive=True).terms)
    assert dict(termex.extract(rows, threshold=1, case_sensitive=True)) == located


@pytest.mark.parametrize("score", ["frequency", "tfidf", "domain"])
@given(rows=texts.rows, cut=st.integers(0, 8))
def test_splitting_the_rows_changes_nothing(score, rows, cut):
    rows = [*rows, "the pump", "the valve"]
    extractor = termex.Extractor(threshold=1, score=score)
    first = extractor.count([Chunk(rows[:cut])])
    numbers = range(len(rows))
    second = extractor.count([Chunk(rows[cut:][::-1], positions=numbers[cut:][::-1])])
    second.absorb(first)
    assert extractor.rank(second) == extractor(rows)


@given(texts.rows, st.lists(st.sampled_from(texts.WORDS), min_size=1, max_size=2))
def test_no_term_contains_an_exclusion(rows, words):
    def stems(term):
        singulars = {"pumps": "pump", "mice": "mouse"}
        return f" {' '.join(singulars.get(word, word) for word in term.lower().split())} "

    entry = " ".join(words)
    everything = termex.extract(rows, threshold=1)
    left = termex.extract(rows, threshold=1, exclude=entry)
    assert not any(stems(entry) in stems(term) for term in left.terms)
    assert set(left) <= set(everything)


@given(st.lists(texts.prose, max_size=5), st.sampled_from(["valve", "fuel", "data"]))
def test_an_exclusion_removes_nothing_else(rows, word):
    everything = termex.extract(rows, threshold=1)
    kept = [pair for pair in everything if word not in pair[0].split()]
    assert termex.extract(rows, threshold=1, exclude=word) == kept


@given(texts.rows)
def test_both_is_the_union_of_the_other_modes(rows):
    nouns, phrases, both = (
        termex.extract(rows, threshold=1, mode=mode) for mode in ("nouns", "phrases", "both")
    )
    assert both == sorted([*nouns, *phrases], key=lambda pair: (-pair[1], pair[0]))


@given(texts.text, st.lists(texts.text, max_size=4), st.booleans())
def test_lookup_takes_any_text_and_gives_entries_as_listed(text, entries, case_sensitive):
    found = termex.lookup(text, entries, case_sensitive=case_sensitive)
    assert set(found.terms) <= set(entries)
    assert all(frequency > 0 for frequency in found.frequencies)


@given(st.binary(max_size=40))
def test_arrow_bytes_that_are_not_utf8_are_survived(data):
    import pyarrow

    column = pyarrow.array([data + b" . The pump is old."]).view(pyarrow.string())
    assert termex.lookup(column, "pump").terms == ["pump"]
    assert len(termex.extract(column, threshold=1)) >= 1
