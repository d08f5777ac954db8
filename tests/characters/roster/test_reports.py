"""The health mark, and the words beside it. Ranil has 33 Damage Points, or else 17 Body DP, 16 VP and legs of 13."""

import pytest

from characters.creation.operations import create_object
from characters.health.mark import Gauge, mark_of, shade
from rules.actions import Hit, Part
from rules.calendar import DAY
from rules.health import Pool
from tests.reading import parse, text_of
from tests.table import Table, sheet_of


@pytest.fixture
def lame(db):
    table = Table("energion+body-eclectic")
    table.record(table.ranil, Hit(7, part=Part.LEFT_LEG, past_vp=True), injury=[10, 10])
    return table


def marks(person, path):
    return [each.get("aria-label") for each in parse(person.read(path)).findall(".//*[@class='health-mark']")]


def test_a_bad_leg_shows_though_the_body_is_whole(lame):
    told = "VP 16 of 16. Body DP 17 of 17. Left leg 6 of 13"
    for person, path in ((lame.gm, lame.url("roster")), (lame.player, lame.url("roster")), (lame.player, "/")):
        assert marks(person, path)[0] == told
        assert "hurt · left leg 6/13 · fit on" in text_of(person.read(path))
    assert sorted(each.shade for each in mark_of(sheet_of(lame.ranil).health).patches) == [0, 0, 0, 0, 0, 0, 2]


def test_another_player_gets_a_word_until_the_sheet_is_shared(lame):
    page = lame.other.read(lame.url("roster"))
    assert "Lt. Ranil Human hurt" in text_of(page)
    assert not any(secret in page for secret in ("eft leg", "fit on", "shade-2", "of 17"))
    lame.act("share", lame.ranil)
    assert "Left leg 6 of 13" in marks(lame.other, lame.url("roster"))[1]


def test_they_are_well_on_the_day_that_the_roster_gives_and_not_the_day_before(table):
    table.record(table.ranil, Hit(10))
    promised = text_of(table.gm.read(table.url("roster"))).split("fit on ")[1].split(" Miri")[0]
    # Time passes from midnight to midnight, since the roster gives the first whole day.
    table.pass_time(16 * 60 * 60)
    while sheet_of(table.ranil).health.wounds:
        table.pass_time(DAY)
    table.campaign.refresh_from_db()
    assert table.campaign.calendar.show_day(table.campaign.clock) == promised


def test_the_dead_an_object_and_one_off_the_clock_are_promised_no_day(table):
    cart = create_object(table.as_gm, "Cart", 30)
    for victim, points in ((table.ranil, 5), (table.miri, 99), (cart, 12)):
        table.record(victim, Hit(points))
    table.act("park", table.ranil)
    assert "fit on" not in table.gm.read(table.url("roster"))
    ranil, *_, thing = marks(table.gm, table.url("roster"))
    assert (ranil, thing) == ("Damage Points 28 of 33", "Body DP 18 of 30")
    assert len(mark_of(sheet_of(cart).health).patches) == 1


@pytest.mark.parametrize(
    ("lost", "dark", "percent"), [(0, 0, 100), (1, 1, 96), (100, 2, 50), (199, 2, 4), (200, 3, 0), (250, 3, 0)]
)
def test_one_point_lost_or_left_can_be_seen(lost, dark, percent):
    assert (shade(lost, 200), Gauge("DP", Pool("DP", 200, lost)).percent) == (dark, percent)
