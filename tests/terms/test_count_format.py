from hypothesis import given
from hypothesis import strategies as st

from termex import Extractor
from termex.terms.counts import MARK, Counts, pack, pack_shares, unpack
from termex.terms.speller import Speller
from termex.terms.tally import Tally
from tests.texts import tally_of

ROWS = ["We sell the Café Table.", "A café table has steel legs. " * 200]


def counted(places=(0, 1)):
    return tally_of(ROWS, places, score="domain").total()


@given(st.lists(st.integers(-(2**63), 2**63 - 2), min_size=2, max_size=2))
def test_counts_come_back_as_they_were(places):
    counts, back = counted(places), Counts()
    assert unpack(pack(counts), back)
    assert (back.keys(), back.rows, back.words) == (counts.keys(), 2, counts.words)
    for number in range(len(counts)):
        assert Speller(back).variants(number) == Speller(counts).variants(number)
    extractor = Extractor(score="domain", threshold=1)
    assert extractor.job.result(Tally({None: back})) == extractor.job.result(Tally({None: counts}))


def test_every_shortened_copy_is_refused():
    packed = pack(counted())
    assert not any(unpack(packed[:size], Counts()) for size in range(len(packed)))


@given(st.binary(max_size=60))
def test_any_bytes_give_no_more_text_than_they_hold(data):
    counts = Counts()
    unpack(MARK + b"\1\1\3" + data, counts)
    assert sum(map(len, counts.keys())) <= len(data)


def test_shares_rank_as_the_whole_does():
    extractor, found = Extractor(score="domain", threshold=1), []
    for packed in pack_shares(counted(), 3):
        share = Counts()
        assert unpack(packed, share)
        found.append(extractor.job.result(Tally({None: share})))
    assert sum(map(bool, found)) > 1
    assert sorted(pair for terms in found for pair in terms) == sorted(extractor(ROWS))
