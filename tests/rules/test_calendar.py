import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.calendar import DAY, HOUR, Calendar, Date, Month, show_duration

OWN = Calendar(Date(66, 2, 5, 23), (Month("Thaw", 30), Month("Feast", 5)), era="2R###")


@pytest.mark.parametrize(
    ("year", "next_day"), [(2024, "29 February 2024"), (1900, "1 March 1900"), (12000, "29 February 12000")]
)
def test_leap_days_fall_as_in_the_gregorian_calendar(year, next_day):
    assert Calendar(Date(year, 2, 28)).show_day(DAY) == next_day


def test_a_year_of_its_own_ends_after_its_last_month():
    assert [OWN.show(clock) for clock in (HOUR - 1, HOUR)] == ["5 Feast 2R066, 23:59:59", "1 Thaw 2R067, 00:00"]


@given(st.sampled_from([OWN, Calendar()]), st.integers(-(10**9), 10**12))
def test_every_date_exists_once_and_reads_back_the_same(calendar, clock):
    date = calendar.date_at(clock)
    assert calendar.clock_at(date) == clock
    assert 1 <= date.day <= calendar.days_in(date.year, date.month)
    assert date < calendar.date_at(clock + 1)


@pytest.mark.parametrize(
    ("seconds", "told"), [(12, "12 seconds"), (DAY, "1 day"), (3 * DAY + 4 * HOUR, "3 days, 4 hours")]
)
def test_a_duration_is_told_in_its_largest_units(seconds, told):
    assert show_duration(seconds) == told
