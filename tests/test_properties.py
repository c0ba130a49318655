import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from tests import texts

pytestmark = pytest.mark.filterwarnings("ignore:.*language")
switches = st.fixed_dictionaries({"case_sensitive": st.booleans(), "ascii_only": st.booleans()})


@given(texts.text, switches)
def test_offsets_point_at_their_words(text, options):
    previous_end = 0
    for word in termex.tag(text, ssis=True, **options):
        written = text[word.start : word.end].replace("’", "'")
        assert word.text == unicodedata.normalize(
            "NFC", written.replace(".", "").replace("\u00ad", "")
        )
        assert previous_end <= word.start < word.end
        previous_end = word.end


@given(st.lists(texts.retyped_word, max_size=8))
def test_offsets_point_at_their_words_in_every_typographic_form(words):
    text, want = "", []
    for plain, before, typed, after in words:
        start = len(text) + len(before)
        want.append((plain, start, start + len(typed)))
        text += f"{before}{typed}{after} "
    assert [word[:3] for word in termex.tag(text)] == want


@given(texts.text, switches)
def test_offsets_of_any_text_are_in_order(text, options):
    bounds = [bound for word in termex.tag(text, **options) for bound in (word.start, word.end)]
    assert [0, *bounds, len(text)] == sorted([0, *bounds, len(text)])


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
    options = {"case_sensitive": True, "ssis": True}
    located = Counter(termex.locate(rows, **options).terms)
    assert dict(termex.extract(rows, threshold=1, **options)) == located


@given(st.lists(st.sampled_from(texts.VARIANTS), max_size=12), st.randoms())
def test_variants_merge_in_any_order(spellings, random):
    rows = [f"I asked about the {spelling} again." for spelling in spellings]
    shuffled = random.sample(rows, len(rows))
    terms, others = (termex.extract(each, threshold=1) for each in (rows, shuffled))
    assert terms.scores == others.scores
    for term, score in terms:  # A tie may be spelled otherwise, but lookup finds the same.
        twins = termex.lookup(others.terms, [term]).rows
        assert score in [others.scores[twin] for twin in twins]


@given(texts.rows)
def test_each_rows_terms_are_those_of_the_row_alone(rows):
    found = termex.extract(rows, per_row=True)
    for number, row in enumerate(rows):
        own = [frequency for place, _, frequency in found if place == number]
        assert own == termex.extract(row).scores


@pytest.mark.parametrize("score", ["frequency", "tfidf", "domain"])
@given(rows=texts.rows, cut=st.integers(0, 8))
def test_splitting_the_rows_changes_nothing(score, rows, cut):
    rows = [*rows, "the pump", "the valve"]
    extractor = termex.Extractor(threshold=1, score=score)
    first = texts.tally_of(rows[:cut], score=score)
    numbers = range(len(rows))
    second = texts.tally_of(rows[cut:][::-1], numbers[cut:][::-1], score=score)
    second.absorb(first)
    assert extractor.job.result(second) == extractor(rows)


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
