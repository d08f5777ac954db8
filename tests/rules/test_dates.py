import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.calendar import Calendar, Date
from rules.dates import read_date
from rules.years import Month
from tests.rules.strategies import calendars

OWN = Calendar(Date(66), (Month("Thaw", 30), Month("Month 2", 30), Month("High (Sun)", 5)), era="2R###")
CALENDARS = st.sampled_from([OWN, Calendar(), Calendar(era="Year # of the Oak")])


@pytest.mark.parametrize("typed", ["12 May 1372", " 12th  of may, 1372 ", "May 12, 1372", "1372-05-12", "12. MAY 1372"])
def test_a_date_is_read_as_people_write_it(typed):
    assert read_date(Calendar(), typed) == Date(1372, 5, 12)


@pytest.mark.parametrize("typed", ["01/02/1372", "1-2-1372", "29 February 1900", "1 Ju 1372", "1 May 1372 24:00"])
def test_an_ambiguous_or_impossible_date_is_refused(typed):
    with pytest.raises(ValueError, match=r"Type a date|days in that year|23:59"):
        read_date(Calendar(), typed)


@given(calendars, st.integers(-(10**10), 10**10))
def test_what_is_shown_reads_back_the_same(calendar, clock):
    for shown in (calendar.show(clock), calendar.show_with_weekday(clock)):
        assert calendar.clock_at(read_date(calendar, shown)) == clock


def test_a_leap_feast_is_refused_in_a_common_year():
    calendar = Calendar(months=(Month("Thaw", 30), Month("Leapfeast", 0, 1, True)), leap_every=(4,))
    assert read_date(calendar, "leapfeast -4") == Date(-4, 2, 1)
    with pytest.raises(ValueError, match="only in leap years, and 5 is not one"):
        read_date(calendar, "Leapfeast 5")


@given(
    CALENDARS, st.text() | st.from_regex(r"\d{1,5}[- ](May|Thaw|\d{1,3})[- ]-?\d{1,7}( \d{1,2}:\d\d)?", fullmatch=True)
)
def test_any_text_gives_a_date_that_exists_or_a_message(calendar, typed):
    try:
        date = read_date(calendar, typed)
    except ValueError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert calendar.date_at(calendar.clock_at(date)) == date
