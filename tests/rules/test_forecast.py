from fractions import Fraction

from rules.actions import AddWound, Part
from rules.body.actions import Bind, Stabilise
from rules.calendar import DAY, HOUR
from rules.energion import wounds as energion
from rules.forecast import Recovery, forecast, odds_of_dying
from rules.health import Wound
from rules.passing import Course
from tests.rules.body_table import BODY, Table


def ahead_of(table):
    return forecast(BODY, Course(table.profile), table.state, table.now)


def odds_of(table):
    return odds_of_dying(BODY, Course(table.profile), table.state, table.now)


def test_a_forecast_gives_waking_and_healing_with_and_without_care():
    ahead = ahead_of(Table().bruise(12, knockout_save=[10, 10]).cut(3, Part.HEAD))
    assert (ahead.without_care.wakes_at, ahead.with_care.wakes_at) == (3 * HOUR, 3 * HOUR // 2)
    assert ahead.without_care.parts == {Part.BODY: Recovery(12 * HOUR), Part.HEAD: Recovery(2 * DAY)}
    assert (ahead.without_care.fit_at, ahead.with_care.fit_at, ahead.supposing) == (2 * DAY, DAY, None)


def test_a_forecast_says_what_it_supposes_and_what_never_heals():
    assert ahead_of(Table().cut(11)).supposing == Bind()
    ahead = ahead_of(Table().do(AddWound(6, injury=5, permanent=3, deadly=1)))
    assert (ahead.supposing, "stabilised" in ahead.caveat) == (Stabilise(), True)
    assert ahead.without_care.injuries == ahead.without_care.wounds == {1: Recovery(14 * DAY, stays=3)}
    assert ([each.left for each in ahead.lasting], ahead.without_care.wounds[1].healed_at) == ([3], None)


def test_someone_who_will_never_wake_is_never_fit():
    table = Table().do(AddWound(10, injury=10, permanent=10))
    outlook = ahead_of(table.bruise(11, knockout_save=[10, 10])).with_care
    assert (outlook.never_wakes, outlook.wakes_at, outlook.fit_at) == (True, None, None)


def test_one_pool_has_a_forecast_too():
    def outlook(damage):
        state = energion.Health((Wound(1, 0, damage, damage),), 1)
        return forecast(energion.OnePool(), Course(energion.Profile(30, 10_000)), state, 0).without_care

    assert (outlook(35).wakes_at, outlook(35).fit_at) == (2 * DAY, 35 * DAY)
    assert (outlook(40).fit_at, outlook(40).wounds) == (None, {1: Recovery(None, stays=40)})


def test_a_bleeding_body_usually_kills_within_the_hour_and_a_limb_seldom():
    body, limb = odds_of(Table().cut(12)), odds_of(Table().cut(8, Part.LEFT_ARM))
    assert body.chance > Fraction(8, 10) > Fraction(2, 10) > limb.chance
    assert body.usually_after < HOUR
    assert min(body.trials, limb.trials) >= 50


def test_the_odds_are_the_same_each_time_and_only_for_those_who_bleed():
    assert odds_of(Table().cut(11)) == odds_of(Table().cut(11))
    assert odds_of(Table().bruise(11)) is None
