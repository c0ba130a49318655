"""Rises, spikes and flat lines are planted in noise, among periods of which some are thin."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from termex.terms.periods.trends import Timeline

SEEDS = st.integers(0, 2**32 - 1)
PERIODS = st.integers(5, 150)
SIZES = st.sampled_from([400, 2000, 50_000])
LOW = st.sampled_from([0, 0.01, 0.05, 0.2])
STEP = st.sampled_from([0.25, 0.5])


def trend_of(seed, size, shares, thin=()):
    chance = np.random.default_rng(seed)
    sizes = chance.poisson(size, len(shares))
    sizes[[*thin]] = 2
    return Timeline(sizes.tolist()).trend(chance.binomial(sizes, shares).tolist())


@given(SEEDS, PERIODS, SIZES, LOW, STEP, st.data())
def test_a_rise_is_dated_within_a_period_and_has_its_levels(seed, count, size, low, step, data):
    start = data.draw(st.integers(2, count - 2))
    trend = trend_of(seed, size, [low] * start + [low + step] * (count - start), thin=[0])
    assert trend.gain > 0 and abs(trend.start - start) <= 1
    assert abs(trend.before - low) < 0.1 and abs(trend.now - low - step) < 0.1


@given(SEEDS, PERIODS, SIZES, LOW, STEP, st.data())
def test_a_spike_that_has_ended_is_not_rising(seed, count, size, low, step, data):
    start, end = sorted(data.draw(st.sets(st.integers(1, count - 1), min_size=2, max_size=2)))
    shares = [low + step * (start <= period < end) for period in range(count)]
    trend = trend_of(seed, size, shares)
    assert trend is None or (trend.gain < 0 and abs(trend.settled - end) <= 1)
    assert trend is not None or min(end - start, count - end) < 3


@given(SEEDS, PERIODS, st.sampled_from([3, 30, 1000, 50_000]), LOW, st.data())
def test_a_flat_line_has_no_trend(seed, count, size, share, data):
    thin = data.draw(st.sets(st.integers(0, count - 1), max_size=4))
    assert trend_of(seed, size, [share] * count, thin) is None


def test_two_rows_are_no_rise():
    assert Timeline([500] * 6 + [2]).trend([0] * 6 + [2]) is None


@given(SEEDS, SIZES, st.integers(1, 4))
def test_a_dip_that_is_over_is_no_rise(seed, size, length):
    assert trend_of(seed, size, [0.2] * 6 + [0.02] * length + [0.2] * 3) is None


@given(SEEDS, SIZES)
def test_an_old_spike_hides_no_rise(seed, size):
    assert trend_of(seed, size, [0.01, 0.6, 0.6] + [0.01] * 6 + [0.15] * 3).start == 9


def test_a_strong_first_day_does_not_silence_a_rise():
    assert Timeline([7] * 300).trend([0] * 150 + [4, 4] + [1] * 148).start == 150


def test_a_small_change_among_millions_is_none():
    assert Timeline([10**6] * 4).trend([100_000] * 2 + [110_000] * 2) is None


def test_a_slope_runs_from_its_foot_to_its_present_level():
    trend = Timeline([1000] * 8).trend([20, 20, 20, 100, 100, 200, 400, 400])
    assert (trend.start, trend.settled, trend.before, trend.now) == (3, 6, 0.02, 0.4)


def test_a_rise_whose_latest_period_is_low_again_is_not_named():
    assert Timeline([40] * 6).trend([0, 0, 0, 0, 11, 2]) is None


def test_thin_periods_can_show_that_a_rise_is_over():
    sizes, risen = [100] * 9 + [3] * 3, [2] * 7 + [40] * 2
    assert Timeline(sizes).trend([*risen, 0, 0, 0]) is None
    assert Timeline(sizes).trend([*risen, 1, 2, 0]).start == 7
