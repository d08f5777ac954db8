from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.encounters import combatants, operations
from characters.models import Note, Step
from characters.templatetags.sheets import percent
from rules.actions import DamageType, Hit, Part
from tests.characters.blows import DEADLY, DOOMED, INJURED, SPEAR
from tests.characters.encounters.screen import watched
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, text_of
from tests.table import seeded_dice, sheet_of, url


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
    table.ambusher.items.create(name="Scales", weight=0, worn=True, protection=2, covers=["body"])
    page = table.gm.read(f"{screen.url}end/")
    assert page.count("still needs help") == 1, "a fallen foe raises no alarm"
    form = form_data(page, "retire")
    assert "strip" not in form
    roster = table.gm.post(f"{screen.url}end/", {**form, "strip": table.ambusher.pk}, follow=True).text
    assert "Still in need of help: Lt. Ranil." in roster and table.campaign.items.count() == 3
    assert (
        Note.objects.get().text
        == "A fight of 1 round.\n\n- Lt. Ranil: bleeding\n- Miri: well\n\nStill in need of help: Lt. Ranil."
    )
    assert table.campaign.characters.get(retired=True) == table.ambusher and "No fight" in watched(table)[0]


def test_the_screens_queries_do_not_grow_with_the_fight(table, screen):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.gm.read(screen.url)
        return len(made)

    for _ in range(4):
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
    OpenSheet(table.gm, table.ranil).type(gm_notes="New plot").save()
    assert news() == [200, 204]
    table.act("hide", table.miri)
    assert news() == [200, 200]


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


@pytest.mark.parametrize(("face", "taken"), [(20, 0), (75, 10)])
def test_an_area_attack_that_is_all_or_nothing_deals_its_base_damage_or_none(table, face, taken):
    fight = table.campaign.encounters.create(name="Gas", stage="running")
    combatants.join(fight, [table.ranil])
    dice = seeded_dice({str(table.ranil.pk): {"chance": [face]}})
    step = operations.area_attack(table.as_gm, fight.pk, [table.ranil.pk], Hit(10), dice, all_or_nothing=True)
    assert step.entries.get().action["damage"] == taken


def test_an_area_attack_reads_no_more_for_many_targets_than_for_few(table):
    table.act("copy", table.ambusher, copies=6)
    crowd = list(table.campaign.characters.filter(name__contains="Ambusher"))
    fight = table.campaign.encounters.create(name="Fire", stage="running")
    combatants.join(fight, crowd)

    def queries(targets):
        with CaptureQueriesContext(connection) as made:
            operations.area_attack(table.as_gm, fight.pk, [each.pk for each in targets], Hit(1), seeded_dice())
        return sum(each["sql"].startswith("SELECT") for each in made)

    assert queries(crowd[:2]) == queries(crowd[2:])
