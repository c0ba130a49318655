import pickle
from collections import Counter
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import numpy
import pandas
import polars
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termex.errors import AmbiguousError, InputError
from termex.terms.periods.calendar import Calendar, periods_of, span
from termex.terms.periods.marks import settle

SECONDS = int(datetime(2025, 5, 21, 23, 30, tzinfo=UTC).timestamp())
SPELLINGS = [
    *("2025-05-21", "2025-05-21T23:30:00Z", "2025-05-21 23:30:00.123456-08:00", "2025/5/21 9:05"),
    *("20250521", "20250521T233000Z", "20250521233000", "202505212330", "2025.05.21", " 21.5.25 "),
    *("5/21/2025 11:30 PM", "5/21/25 23:30", "21/05/2025, 23:30:00", "21-May-25", "21MAY2025"),
    *("21MAY2025:23:30:00", "21-MAY-25 11.30.00.000000 PM", "May 21st, 2025 at 11:30pm"),
    *(
        "Wed May 21 23:30:00 +0000 2025",
        "Wed May 21 23:30:00 2025",
        "Wed May 21 23:30:00 CEST 2025",
    ),
    *("Wed, 21 May 2025 23:30:00 -0700 (PDT)", "Wed May 21 2025 23:30:00 GMT+0100 (BST)"),
    *("11:30 PM · May 21, 2025", "21/May/2025:23:30:00 -0700", "Wednesday 21 May 2025"),
    *("Reviewed in Canada on May 21, 2025", "2025年5月21日", f"/Date({SECONDS}000)/"),
    *(45798, 45798.98, "45798", "45798.98", 20250521, 20250521.0, 20250521233000, Decimal(45798)),
    *(SECONDS, SECONDS + 0.5, str(SECONDS), f"{SECONDS}.25", f"{SECONDS}000", numpy.int64(SECONDS)),
    *(SECONDS * 10**3, SECONDS * 10**6, SECONDS * 10**9, "1.7478702E+12"),
    *(2025052123, "2025052123", (SECONDS + 62_135_596_800) * 10**7),
    *(date(2025, 5, 21), datetime(2025, 5, 21, 23, 30), pandas.Timestamp("2025-05-21 23:30-08:00")),
    *(numpy.datetime64("2025-05-21T23:30"), pandas.Period("2025-05-21")),
]


@pytest.mark.parametrize("value", SPELLINGS, ids=str)
def test_dates_come_as_people_type_and_export_them(value):
    assert periods_of([value], "day") == ["2025-05-21"]


@pytest.mark.parametrize(
    "value",
    [
        *(None, "", "N/A", "soon", "May 21", "31/02/2025", "0000-00-00", "9999-12-31", "12:30", 0),
        *(True, float("nan"), float("inf"), pandas.NaT, pandas.NA, date.min, 10**400, "9" * 5000),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_no_date_has_no_period(value):
    assert periods_of([value, "2025-05-21"], "month") == [None, "2025-05"]


def test_each_period_has_its_label():
    everies = ("day", "week", "month", "quarter", "year")
    labels = [periods_of(["2024-12-30"], every)[0] for every in everies]
    assert labels == ["2024-12-30", "2025-W01", "2024-12", "2024-Q4", "2024"]
    assert list(map(span, labels, labels, everies)) == [[label] for label in labels]
    assert span("2024-11", "2025-02", "month") == ["2024-11", "2024-12", "2025-01", "2025-02"]
    assert span("1798", "1801", "year") == ["1798", "1799", "1800", "1801"]


@pytest.mark.parametrize("value", ["2025-05", "May 2025", "5/2025", "May-25", 202505, "Q2 2025"])
def test_a_month_or_quarter_serves_for_periods_that_hold_it(value):
    assert periods_of([value], "quarter") == ["2025-Q2"]
    with pytest.raises(InputError, match="whole dates"):
        periods_of([value], "week")


LATE = [datetime(2025, 5, 31, 23, 30, tzinfo=timezone(timedelta(hours=-8))), None]


@pytest.mark.parametrize(
    "column",
    [
        pandas.Series(LATE),
        pandas.DatetimeIndex(LATE),
        pandas.Series(LATE).dt.tz_localize(None).to_numpy(),
        pandas.Series(["31/05/2025", None], dtype="category"),
        pandas.Series(LATE, dtype=pandas.ArrowDtype(pyarrow.timestamp("s", "-08:00"))),
        pyarrow.array(LATE),
        pyarrow.chunked_array([[date(2025, 5, 31)], [None]], pyarrow.date32()),
        polars.Series(LATE).dt.convert_time_zone("Etc/GMT+8"),
        polars.Series([date(2025, 5, 31), None]),
    ],
    ids=lambda column: type(column).__module__,
)
def test_a_typed_column_keeps_the_day_of_its_own_zone(column):
    assert periods_of(column, "day") == ["2025-05-31", None]


def test_one_date_settles_the_order_of_the_whole_column():
    assert periods_of(["03/04/2025", "25/04/2025"], "month") == ["2025-04", "2025-04"]
    assert periods_of(["03/04/2025", "04/25/2025"], "month") == ["2025-03", "2025-04"]


def test_a_message_asks_where_the_order_is_open_or_mixed():
    with pytest.raises(AmbiguousError, match=r'"03/04/2025".*--dates "day first"'):
        periods_of(["2025-12-25", "03/04/2025"], "month")
    mixed = ["25/04/2025", "03/04/2025", "04/25/2025"]
    with pytest.raises(AmbiguousError, match=r'"25/04/2025".*"04/25/2025"'):
        periods_of(mixed, "month")
    assert periods_of(["03/04/2025"], "year") == ["2025"]


@given(
    st.lists(st.dates(date(2024, 1, 1), date(2025, 12, 31)), max_size=12),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%y %H:%M"]),
    st.integers(0, 12),
    st.booleans(),
)
def test_batches_and_machines_do_not_change_the_periods(days, layout, cut, is_shared):
    days = [*days, date(2025, 1, 31)]
    texts = [day.strftime(layout) for day in days]
    first = Calendar("month")
    second = first if is_shared else pickle.loads(pickle.dumps(first))
    marks = first.marks(texts[:cut]) + second.marks(texts[cut:])
    assert list(map(settle(Counter(marks))[0].get, marks)) == [day.isoformat()[:7] for day in days]


def test_what_a_database_gives_for_an_empty_date_is_no_date():
    column = ["2025-03-04", "1900-01-01 00:00:00.000", "12/30/1899", date(1900, 1, 1)]
    assert periods_of(column, "month") == ["2025-03", None, None, None]


YEAR = date.today().year - 1


def every_day(layout, years=1, last_year=YEAR, step=1):
    days = [date(last_year, 12, 31) - timedelta(n) for n in range(0, 365 * years, step)]
    return [day.strftime(layout) for day in days], [day.isoformat() for day in days]


@pytest.mark.parametrize("layout", ["%d/%m/%y", "%m/%d/%y", "%d-%m-%y", "%d.%m.%y", "%d-%b-%y"])
@pytest.mark.parametrize(("years", "last_year"), [(1, YEAR), (6, YEAR), (20, YEAR), (3, 2001)])
def test_a_column_with_short_years_last_needs_no_option(layout, years, last_year):
    texts, days = every_day(layout, years, last_year, step=5)
    assert periods_of(texts, "day") == days


@pytest.mark.parametrize("layout", ["%y-%m-%d", "%y/%m/%d %H:%M", "%y.%m.%d", "%y-%b-%d"])
@pytest.mark.parametrize(("years", "last_year"), [(1, YEAR), (6, YEAR), (2, 2012), (3, 1999)])
def test_a_column_with_short_years_first_is_read_as_a_whole(layout, years, last_year, monkeypatch):
    monkeypatch.setattr("termex.terms.periods.marks.date", InJanuary2027)
    texts, days = every_day(layout, years, min(last_year, 2026), step=5)
    assert periods_of(texts, "day") == periods_of(texts, "day", "year first") == days


class InJanuary2027(date):
    @classmethod
    def today(cls):
        return date(2027, 1, 2)


def test_a_few_dates_show_their_order_or_ask(monkeypatch):
    monkeypatch.setattr("termex.terms.periods.marks.date", InJanuary2027)
    assert periods_of(["25-03-14", "25-03-15", "25-03-28"], "month") == ["2025-03"] * 3
    assert periods_of(["14/03/25", "15/03/25", "28/03/25"], "month") == ["2025-03"] * 3
    assert periods_of(["14/03/25", "14/04/25"], "month") == ["2025-03", "2025-04"]
    week = [f"{day}/03/24" for day in range(20, 27)]
    assert periods_of(week, "month") == ["2024-03"] * 7
    monthly = ["24-11-01", "24-12-01", "25-01-01"]
    due = ["25/03/27", "25/06/28", "25/09/30"]
    for column in (["25-03-14"], ["25/12/19", "25/12/20", "25/12/21"], monthly, due):
        with pytest.raises(AmbiguousError, match='--dates "year first" or "day first"'):
            periods_of(column, "month")
    assert periods_of(monthly, "month", "year first") == ["2024-11", "2024-12", "2025-01"]


def test_a_slip_does_not_turn_the_whole_column_round(monkeypatch):
    monkeypatch.setattr("termex.terms.periods.marks.date", InJanuary2027)
    texts, days = every_day("%d/%m/%y", last_year=2025)
    for dates in (None, "day first"):
        assert periods_of([*texts, "31/04/25"], "day", dates) == [*days, None]
    with pytest.raises(AmbiguousError):
        periods_of([*texts, "41/04/25"], "day")
    with pytest.raises(AmbiguousError):
        periods_of([*every_day("%y-%m-%d", last_year=2025)[0], "25-02-30"], "day")


@pytest.mark.parametrize(
    ("dates", "value"),
    [
        ("day first", "03/25/2025"),
        ("month first", "25/03/25"),
        ("year first", "25/03/2025"),
        ("day first", "99-03-14"),
    ],
)
def test_a_row_that_contradicts_the_option_stops_the_run(dates, value):
    with pytest.raises(InputError, match=f'"{value}" is no date with the {dates}'):
        periods_of(["2025-01-01", "11/11/11", value], "month", dates)


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        ([20161, 20162, 20190], "20161 .* Excel's day number, that is in 1955"),
        (["19990", "20010"], "20010 .* 1954"),
        ([763_603_200.5], "a time since 1970, that is in 1994"),  # seconds since 2001
        ([133_863_840_000_000_000], "1974"),  # Windows' file times
        ([3_824_755_200], "2091"),  # seconds since 1904
        ([200311, 200325], "200325 .* no century"),
        (list(range(1, 5000)), "as a year"),
    ],
)
def test_numbers_that_land_in_unlikely_years_stop_the_run(column, reason):
    with pytest.raises(AmbiguousError, match=reason):
        periods_of(column, "year")


def test_a_few_far_numbers_are_dates_among_many_likely_ones():
    years = range(1996, 2015)
    times = [datetime(year, 6, 1, tzinfo=UTC).timestamp() for year in years]
    assert periods_of(times, "year") == list(map(str, years))
    assert periods_of([*times, 123456789], "year")[-2:] == ["2014", None]
    assert periods_of([1789, "1793"], "year") == ["1789", "1793"]
