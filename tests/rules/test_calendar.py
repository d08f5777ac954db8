from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.calendar import DAY, HOUR, Calendar, Date, show_duration
from rules.energion.aging import age_at
from rules.years import Month
from tests.rules.strategies import calendars

OWN = Calendar(Date(66, 2, 5, 23), (Month("Thaw", 30), Month("Feast", 5)), era="2R###")
FEASTS = Calendar(
    months=(Month("Thaw", 30), Month("Feast", 1, 0, True), Month("Leapfeast", 0, 1, True), Month("Frost", 29)),
    leap_every=(4,),
    weekdays=("One", "Two", "Three"),
)


@pytest.mark.parametrize(
    ("year", "next_day"), [(2024, "29 February 2024"), (1900, "1 March 1900"), (12000, "29 February 12000")]
)
def test_leap_days_fall_as_in_the_gregorian_calendar(year, next_day):
    assert Calendar(Date(year, 2, 28)).show_day(DAY) == next_day


def test_a_year_of_its_own_ends_after_its_last_month():
    assert [OWN.show(clock) for clock in (HOUR - 1, HOUR)] == ["5 Feast 2R066, 23:59:59", "1 Thaw 2R067, 00:00"]


@given(calendars, st.integers(-3000, 3000))
def test_every_date_of_a_year_exists_once_and_in_order(calendar, year):
    is_leap = sum(year % every == 0 for every in calendar.years.leap_every) % 2
    dates = [
        Date(year, number, day)
        for number, month in enumerate(calendar.years.months, 1)
        for day in range(1, month.days + is_leap * month.leap_days + 1)
    ]
    first = calendar.clock_at(Date(year))
    clocks = range(first, calendar.clock_at(Date(year + 1)), DAY)
    assert [calendar.date_at(clock) for clock in clocks] == dates
    assert [calendar.clock_at(date) for date in dates] == list(clocks)
    weekdays = [calendar.week.index(name) for clock in (*clocks, clocks.stop) if (name := calendar.weekday(clock))]
    assert all((one + 1) % len(calendar.week) == following for one, following in pairwise(weekdays))


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_pythons(day):
    calendar = Calendar(Date(1))
    clock = (day.toordinal() - 1) * DAY
    assert calendar.date_at(clock) == Date(day.year, day.month, day.day)
    assert calendar.weekday(clock) == f"{day:%A}"


def test_a_named_day_has_no_number_and_the_week_waits_for_it():
    shown = [FEASTS.show_with_weekday(FEASTS.clock_at(Date(4, 1, 30)) + days * DAY) for days in range(4)]
    # Three years of 59 weekdays and 29 more make 206, which is 2 past a multiple of 3.
    assert shown == ["Three, 30 Thaw 4, 00:00", "Feast 4, 00:00", "Leapfeast 4, 00:00", "One, 1 Frost 4, 00:00"]


@pytest.mark.parametrize(
    ("calendar", "start", "months", "later"),
    [
        (Calendar(), Date(2024, 1, 31), 1, "29 February 2024"),
        (Calendar(), Date(-1, 11, 5), 14, "5 January 1"),
        (FEASTS, Date(4, 1, 12), 1, "12 Frost 4"),
        (FEASTS, Date(4, 3, 1), 1, "29 Frost 4"),
        (FEASTS, Date(4, 4, 12), 3, "12 Thaw 6"),
    ],
)
def test_months_pass_to_the_same_day_of_a_later_month(calendar, start, months, later):
    assert calendar.show_day(calendar.months_later(calendar.clock_at(start), months)) == later


def test_a_leap_feasts_child_has_a_birthday_every_year():
    born = Date(4, 3, 1)
    assert [int(age_at(FEASTS, born, FEASTS.clock_at(day))) for day in (Date(5, 1, 30), Date(5, 2, 1))] == [0, 1]


@pytest.mark.parametrize(
    ("seconds", "told"), [(12, "12 seconds"), (DAY, "1 day"), (3 * DAY + 4 * HOUR, "3 days, 4 hours")]
)
def test_a_duration_is_told_in_its_largest_units(seconds, told):
    assert show_duration(seconds) == told
