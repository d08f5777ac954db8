import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import stored
from characters.calendars.ages import births_on
from characters.models import Step
from rules.calendar import DAY, Date
from rules.energion.aging import age_at
from tests.characters.clock_page import submit
from tests.reading import form_data, problems, text_of
from tests.rules.strategies import calendars
from tests.table import HTMX, sheet_of

SHORT_YEAR = {"months": "Thaw 90\nFrost 85", "today": "1 Thaw 66"}
FEASTS = {
    "months": "Thaw 30\nFeast\nLeapfeast +1\nFrost 29 +2",
    "leap_every": "every 4 years, but not every 100",
    "weekdays": "Oneday, Twoday, Threeday",
    "today": "30 Thaw 68, 08:00",
    "weekday": "twoday",
}


@pytest.fixture
def table(body_table):
    """On 1 January 1000, Ranil is 24."""
    body_table.set(body_table.ranil, born_at=body_table.campaign.calendar.clock_at(Date(975, 7, 2)))
    return body_table


def typed(table, **fields):
    return {**form_data(table.gm.read(table.url("calendar")), "era"), **fields}


def save(table, **fields):
    page = table.gm.post(table.url("calendar"), typed(table, **fields), follow=True).text
    table.campaign.refresh_from_db()
    return page


def test_a_calendar_of_its_own_renames_the_present_and_crosses_its_years_end(table):
    table.pass_time(DAY + 12)
    save(table, months="Thaw 30\nFeast Days, 5", era="2R###", today="5 feast days 2r066 23:00")
    assert "1 Thaw 2R067, 06:00" in text_of(submit(table, span="until", until="1 Thaw 67, 06:00"), "now")
    assert Step.objects.first().title == "6 hours, 59 minutes passed"


def test_a_calendar_left_open_while_time_passes_does_not_put_the_old_date_back(table):
    left_open = typed(table)
    table.pass_time(3 * DAY)
    table.gm.post(table.url("calendar"), {**left_open, "era": "AD #"})
    table.campaign.refresh_from_db()
    assert table.campaign.now == "4 January AD 1000, 08:00"


def test_weeks_and_months_pass_as_the_calendar_counts_them(table):
    save(table, **FEASTS)
    assert text_of(table.player.read(table.url("roster")), "now") == "Twoday 30 Thaw 68, 08:00"
    assert text_of(submit(table, amount=2, unit="days"), "now") == "Leapfeast 68, 08:00"
    assert text_of(submit(table, amount=1, unit="weeks"), "now") == "Twoday 3 Frost 68, 08:00"
    # 28 days of Frost and 3 of Thaw are ten weeks and a day.
    assert text_of(submit(table, amount=1, unit="months"), "now") == "Threeday 3 Thaw 69, 08:00"
    assert "limit is 1,000 years" in problems(submit(table, amount=10**9, unit="months"))["amount"]


def test_saving_it_again_changes_nothing(table):
    save(table, **FEASTS)
    before = (table.campaign.calendar, sheet_of(table.ranil).born, table.campaign.rule_changes.count())
    save(table)
    assert (table.campaign.calendar, sheet_of(table.ranil).born, table.campaign.rule_changes.count()) == before


def test_a_shorter_year_keeps_ages_unless_the_gm_says_not_to(table):
    preview = table.gm.post(table.url("calendar_preview"), typed(table, **SHORT_YEAR), headers=HTMX).text
    assert "Ranil, from 24 to 51" in text_of(preview).replace(" ,", ",")
    save(table, **SHORT_YEAR)
    assert sheet_of(table.ranil).age == 24
    assert table.ranil.changes.get(what="Born").before == "2 July 975"


def test_a_gm_may_let_ages_follow_the_days(table):
    save(table, **SHORT_YEAR, keep_ages="")
    assert sheet_of(table.ranil).age == 51


def test_adding_a_feast_leaves_birthdays_where_they_were(table):
    save(table, **SHORT_YEAR)
    born = sheet_of(table.ranil).born
    save(table, months="Thaw 90\nFrost 85\nFeast")
    assert sheet_of(table.ranil).born == born


@settings(max_examples=60)
@given(old=calendars, new=calendars, days=st.integers(0, 30_000))
def test_any_change_of_calendar_can_keep_an_age(table, old, new, days):
    table.set(table.campaign, calendar_settings=stored.dump(old))
    table.set(table.ranil, born_at=-days * DAY)
    born_at = next((each.moved_to for each in births_on(new, table.campaign)), -days * DAY)
    assert born_at <= 0
    assert int(age_at(new, new.date_at(born_at), 0)) == int(age_at(old, old.date_at(-days * DAY), 0))


@pytest.mark.parametrize(
    ("fields", "box", "message"),
    [
        ({"months": "Thaw\nFrost"}, "months", "Put each month's length after its name"),
        ({"months": "Thaw 0"}, "months", "Thaw needs from 1 to 1,000 days"),
        ({"months": "30 Thaw"}, "months", "neither a month"),
        ({"months": "Thaw 30\nthaw"}, "months", "Two months are called"),
        ({"leap_every": ""}, "leap_every", "Say how often"),
        ({"leap_every": "4, 10"}, "leap_every", "larger multiple of 4"),
        ({"leap_every": "0"}, "leap_every", "from 1 to 10,000"),
        ({"months": "Thaw 30"}, "leap_every", "No month has a leap day"),
        ({"weekday": "Monday"}, "weekday", "not one of the weekdays"),
        ({"today": "Leapfeast 100"}, "today", "only in leap years"),
    ],
)
def test_a_calendar_that_cannot_work_is_explained(table, fields, box, message):
    assert message in problems(save(table, **FEASTS | fields))[box]
    assert table.campaign.calendar.months == ()
