from fractions import Fraction
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Encounter, Note, Step
from characters.templatetags.sheets import percent
from rules.actions import DamageType, Hit, Part
from tests.characters.blows import DEADLY, DOOMED, INJURED, SPEAR
from tests.reading import form_data, parse, text_of, words
from tests.table import HTMX, sheet_of, url

AMBUSHER = "Dragon-Serpent Ambusher"


class Screen:
    """The GM's screen. With the reaction dice 3, 6 and 9, the order is Ranil, the ambusher, Miri."""

    def __init__(self, table, dice=(3, 9, 6), **start):
        self.table = table
        everyone = [each.pk for each in (table.ranil, table.miri, table.ambusher)]
        self.url = table.gm.post(table.url("plan_encounter"), {"name": "Ford", "characters": everyone, "start": ""}).url
        page = table.gm.post(
            self.url, {**form_data(table.gm.read(self.url), "unready"), "real_dice": "on", **start}
        ).text
        for face in dice:
            page = table.gm.post(self.url, {**form_data(page, "unready"), "face_1": face}).text
        self.encounter = Encounter.objects.get()

    def post(self, action, **fields):
        return self.table.gm.post(f"{self.url}{action}/", {"request_id": uuid4(), **fields}, headers=HTMX).text

    def press(self, **button):
        return self.post("turn", **form_data(self.table.gm.read(self.url), "position"), **button)

    def undo(self):
        return self.press(undo=parse(self.table.gm.read(self.url)).find(".//*[@id='undo']").get("value"))

    @property
    def names(self):
        return [
            link.text for link in parse(self.table.gm.read(self.url)).findall(".//*[@id='order']//a[@class='name']")
        ]

    @property
    def position(self):
        self.encounter.refresh_from_db()
        return self.encounter.round, str(self.encounter.turn), self.encounter.campaign.clock


@pytest.fixture
def table(body_table):
    return body_table


@pytest.fixture
def screen(table):
    return Screen(table)


def watched(table):
    page = table.player.read(table.url("encounters"))
    return words(parse(page).find(".//*[@id='turn-order']")), parse(page).find(".//main").get("data-version")


def test_order_comes_from_reaction_time_and_a_round_is_twelve_seconds(screen):
    assert screen.names == ["Lt. Ranil", AMBUSHER, "Miri"]
    positions = [screen.press() and screen.position for _ in range(3)]
    assert positions == [(1, AMBUSHER, 0), (1, "Miri", 0), (2, "Lt. Ranil", 12)]


def test_a_hidden_foes_turn_changes_nothing_that_a_player_gets(table, screen):
    before = watched(table)
    assert before[0] == "Round 1 Lt. Ranil · your turn Miri"
    screen.press()
    screen.post("act", do="hit", target=table.ambusher.pk, points=3)
    screen.post("arrange", character=table.ambusher.pk, order="1")
    assert watched(table) == before
    screen.press()
    assert watched(table)[0] == "Round 1 Lt. Ranil Miri · acting"


def test_a_hidden_foe_who_goes_first_leaves_no_gap(table):
    screen = Screen(table, dice=(8, 9, 1))
    before = watched(table)
    screen.press()
    assert watched(table) == before and "Lt. Ranil · your turn" in before[0]


def test_whoever_fails_to_notice_loses_the_first_round_and_is_hit_by_surprise(table):
    screen = Screen(table, dice=(99, 1, 9, 6), unready=table.ranil.pk, reveal=table.ambusher.pk)
    assert screen.names == [AMBUSHER, "Miri", "Lt. Ranil"] and AMBUSHER in watched(table)[0]
    assert "By surprise" in screen.post("odds", target=table.ranil.pk, points=17)
    screen.press(), screen.press()
    assert screen.position == (2, "Lt. Ranil", 12)


def test_undo_puts_back_the_turn_the_clock_and_what_the_round_did(table, screen):
    table.record(table.ranil, SPEAR, **INJURED)
    for _ in range(4):
        screen.press(round="")
    screen.press()
    before = screen.position, sheet_of(table.ranil).state
    screen.press(round="")
    assert screen.position[2] == 60 and sheet_of(table.ranil).state != before[1]
    screen.undo()
    assert (screen.position, sheet_of(table.ranil).state) == before
    screen.undo()
    assert screen.position == (5, "Lt. Ranil", 48)


def test_two_gms_pressing_next_move_one_turn(table, screen):
    stale = form_data(table.gm.read(screen.url), "position")
    screen.press()
    assert "moved on" in screen.post("turn", **stale) and screen.position[1] == AMBUSHER


def test_the_fallen_get_no_turn(table, screen):
    table.record(table.ambusher, DEADLY, **DOOMED)
    screen.press()
    assert screen.position[1] == "Miri"


def test_someone_who_delays_passes_the_turn_on(table, screen):
    screen.post("arrange", do="later", character=table.ranil.pk)
    assert (screen.names, screen.position[1]) == ([AMBUSHER, "Lt. Ranil", "Miri"], AMBUSHER)
    screen.post("arrange", character=table.ambusher.pk, order="20,5")
    assert (screen.names, screen.position[1]) == (["Lt. Ranil", "Miri", AMBUSHER], "Lt. Ranil")
    assert "Type a number" in screen.post("arrange", character=table.ambusher.pk, order="last")


def test_removing_and_adding_a_combatant(table, screen):
    screen.post("arrange", do="remove", character=table.ranil.pk)
    assert screen.position[1] == AMBUSHER
    screen.post("arrange", do="add", character=table.ranil.pk)
    assert screen.names == [AMBUSHER, "Miri", "Lt. Ranil"]


def test_the_odds_are_shown_before_a_hit_and_record_nothing(table, screen):
    # Body −5 and penetration 2 give an Injury Roll of 5. Resist Death and the pool cancel, and 2d10 ≤ 5 is 10%.
    assert "Injury 10%" in text_of(screen.post("odds", target=table.ranil.pk, points=38, weapon="crossbow"))
    assert not Step.objects.exists()


def test_an_area_attack_rolls_each_avoidance_and_is_one_step(table, screen):
    page = screen.post(
        "act", do="area", points=10, against="area", targets=[table.ranil.pk, table.miri.pk], real_dice="on"
    )
    for face in (75, 4):
        page = screen.post("act", **form_data(page, "dice_so_far") | {"face_1": face})
    assert [sheet_of(each).state.vp_lost for each in (table.ranil, table.miri)] == [15, 9]
    screen.undo()
    assert [sheet_of(each).state.vp_lost for each in (table.ranil, table.miri)] == [0, 0]


def test_ending_retires_the_fallen_stashes_their_gear_and_writes_a_summary(table, screen):
    table.record(table.ambusher, DEADLY, **DOOMED)
    table.record(table.ranil, SPEAR, **INJURED)
    form = form_data(table.gm.read(f"{screen.url}end/"), "retire")
    assert "strip" not in form
    roster = table.gm.post(f"{screen.url}end/", {**form, "strip": table.ambusher.pk}, follow=True).text
    assert "Still in need of help: Lt. Ranil." in roster and table.campaign.items.count() == 3
    assert (
        Note.objects.get().text
        == "A fight of 1 round.\n\n- Lt. Ranil: bleeding\n- Miri: well\n\nStill in need of help: Lt. Ranil."
    )
    assert table.campaign.characters.get(retired=True) == table.ambusher and "No fight" in watched(table)[0]


def test_a_plan_takes_groups_and_copies_and_only_one_fight_runs(table, screen):
    table.act("add_to_group", table.miri, group_name="Clergy")
    plan = {"name": "Later", "groups": table.campaign.groups.get().pk, "copy_of": table.ambusher.pk, "copies": 2}
    assert "Later" in table.gm.post(table.url("plan_encounter"), plan, follow=True).text
    later = Encounter.objects.get(name="Later")
    assert [str(each) for each in later.combatants.all()] == ["Miri", f"{AMBUSHER} 1", f"{AMBUSHER} 2"]
    start = form_data(table.gm.read(later.get_absolute_url()), "unready")
    assert "Ford is under way" in table.gm.post(later.get_absolute_url(), start).text


def test_the_screens_queries_do_not_grow_with_the_fight(table, screen):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.gm.read(screen.url)
        return len(made)

    table.record(table.ranil, Hit(1))
    table.act("copy", table.ambusher, copies=5)
    before = queries()
    for twin in table.campaign.characters.filter(name__contains="Ambusher ")[:4]:
        screen.post("arrange", do="add", character=twin.pk)
        table.record(twin, Hit(1))
    assert queries() == before


def test_a_poll_says_nothing_until_something_the_viewer_may_know_has_changed(table):
    def news():
        return [
            person.get(table.url("poll"), {"version": version}).status_code
            for person, version in zip(people, seen, strict=True)
        ]

    people = (table.gm, table.player)
    seen = [person.get(table.url("poll")).text for person in people]
    assert news() == [204, 204]
    table.record(table.ambusher, Hit(1))
    sheet = form_data(table.gm.read(url("sheet", table.ranil)), "gm_notes")
    table.gm.post(url("sheet", table.ranil), {**sheet, "gm_notes": "New plot"})
    assert news() == [200, 204]
    table.act("hide", table.miri)
    assert news() == [200, 200]


@pytest.mark.parametrize("fate", ["retire", "delete"])
def test_whoever_leaves_the_roster_on_their_turn_leaves_the_fight_and_passes_it_on(table, screen, fate):
    screen.press()
    table.act(fate, table.ambusher, confirmed="yes")
    assert (screen.names, screen.position) == (["Lt. Ranil", "Miri"], (1, "Miri", 0))


def test_first_aid_goes_to_whatever_bleeds_and_is_refused_if_nothing_does(table, screen):
    assert "Nothing is bleeding" in screen.post("act", do="first_aid", target=table.miri.pk, chance=90)
    table.record(table.miri, Hit(25, type=DamageType.PENETRATING, part=Part.RIGHT_LEG), injury=[10, 10])
    assert "First aid, Right leg" in screen.post("act", do="first_aid", target=table.miri.pk, chance=90)


def test_quiet_rounds_do_not_bury_the_hit(table, screen):
    table.record(table.ranil, Hit(20, "Mace"))
    for _ in range(4):
        screen.press(round="")
    assert "Mace" in text_of(table.gm.read(screen.url), "happenings")
    assert "Mace" in text_of(table.player.read(url("sheet", table.ranil)), "story")


def test_a_slim_chance_is_not_shown_as_none():
    chances = [Fraction(0), Fraction(1, 10**6), Fraction(9, 20), Fraction(10**6 - 1, 10**6), Fraction(1)]
    assert [percent(each) for each in chances] == ["0%", "under 0.01%", "45%", "over 99.99%", "100%"]
