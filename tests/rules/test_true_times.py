"""What is told of a pass, and what is foretold, happens at the time that is shown."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rules.actions import Hit
from rules.body.actions import Exert, Returns, SetPace
from rules.body.state import Pace
from rules.calendar import DAY, HOUR, MINUTE, UNITS, Calendar, show_wait
from rules.dates import read_date
from rules.dice import Dice
from rules.energion import wounds as energion
from rules.forecast import forecast
from rules.health import Kind
from rules.passing import Course
from rules.summary import in_brief
from tests.rules.body_table import BODY, Table
from tests.rules.test_body_properties import any_patient, seeds, thorough

CALENDAR = Calendar()


def turns(outcomes):
    return [(each.at, each.text) for each in in_brief(outcomes) if each.kind is Kind.CONDITION]


def seconds_in(duration):
    amounts = (each.split() for each in duration.split(", "))
    return sum(int(number.replace(",", "")) * UNITS[unit.removesuffix("s") + "s"] for number, unit in amounts)


def test_tiredness_ends_when_the_first_point_above_zero_returns():
    # From 04:14, the tenth quarter of an hour is 06:30.
    table = Table(ep=31).wait(4 * HOUR + 14 * MINUTE).do(Exert(40, Returns.HOUR)).do(SetPace(Pace.ASLEEP))
    assert turns(table.wait(8 * HOUR).outcomes) == [
        (6 * HOUR + 30 * MINUTE, "No longer tired."),
        (12 * HOUR + 14 * MINUTE, "Gets up after a full sleep."),
    ]


def test_a_summary_keeps_each_turn_of_a_forced_march():
    # Row 3 costs 6 an hour, and the ninth hour 2 more: 31 are spent after 310 minutes, and 62 after ten hours.
    told = turns(Table(ep=31).do(SetPace(Pace.AWAKE, 3)).wait(2 * DAY, seed=1).outcomes)
    assert told[:2] == [(310 * MINUTE, "Tired: EP is 0 or less."), (10 * HOUR, "Collapses to row 0, with EP at −31.")]
    assert told[2][1].startswith("Falls asleep")
    assert "No longer tired." in [text for _, text in told[3:]]


def test_a_summary_of_one_pool_counts_every_point_healed():
    rules, profile = energion.OnePool(), energion.Profile(30, 10_000)
    hurt = rules.act(profile, energion.Health(), Hit(31), 0, Dice(None)).state
    assert [each.text for each in in_brief(rules.pass_time(profile, hurt, 0, 5 * DAY, Dice(None)).outcomes)] == [
        "Heals 2 points, to 1 of 30.",
        "Back on their feet: above 0.",
        "Heals 3 points, to 4 of 30.",
    ]


def test_a_summary_tells_of_all_the_blood_at_once():
    # The target is 9 − 4 + 10 − 1, and then 1 less: each 15 fails by 1 and then by 2, for 1 point and then 2.
    table = Table().cut(11).wait(2 * MINUTE, bleeding=[7, 8, 7, 8], injury=[10, 10])
    assert [each.text for each in in_brief(table.outcomes)] == ["Body loses blood 2 times, leaving −4."]


def test_a_due_time_is_rounded_up_to_the_minute_or_to_the_day():
    assert CALENDAR.show_due(46 * MINUTE + 10, 0) == "1 January 1000, 08:47"
    assert CALENDAR.show_due(46 * MINUTE, 0) == "1 January 1000, 08:46"
    assert CALENDAR.show_due(3 * DAY, 0) == "5 January 1000"
    assert CALENDAR.show_due(3 * DAY - 8 * HOUR, 0) == "4 January 1000"
    assert [show_wait(each) for each in (70, HOUR + 1, DAY - 1, DAY + 1)] == [
        "1 minute, 10 seconds",
        "1 hour, 1 minute",
        "1 day",
        "1 day, 1 hour",
    ]


@given(st.integers(3, 25), st.integers(1, 9), st.booleans(), st.integers(0, DAY))
def test_whoever_passes_time_until_the_time_shown_finds_the_wound_healed(constitution, damage, cut, now):
    def hurt():
        table = Table(constitution=constitution).wait(now)
        return table.cut(damage) if cut else table.bruise(damage)

    table = hurt()
    due = forecast(BODY, Course(table.profile), table.state, now).without_care.fit_at
    until_the_date = CALENDAR.clock_at(read_date(CALENDAR, CALENDAR.show_due(due, now))) - now
    for seconds in (until_the_date, seconds_in(show_wait(due - now))):
        assert not hurt().wait(seconds).state.wounds
        assert seconds < due - now + DAY


@thorough
@given(seeds)
def test_each_condition_turns_at_the_second_that_is_told(seed):
    profile, state, now = any_patient(seed)

    def until(at):
        return BODY.pass_time(profile, state, now, at - now, Dice(Random(seed)))

    told = [each for each in in_brief(until(now + DAY).outcomes) if each.begins or each.ends]
    instants = {now + DAY, *(at for each in told[:6] for at in (each.at - 1, each.at))}
    for at in instants | {now + Random(seed).randrange(DAY)}:
        expected = set(BODY.conditions(profile, state))
        for each in told:
            if each.at <= at:
                expected = (expected | {each.begins}) - {each.ends, None}
        assert set(BODY.conditions(profile, until(at).state)) == expected
