"""An attack from the GM's screen, and the turn that it passes."""

import pytest

from campaign.access import Viewer
from campaign.models import Campaign, Role
from characters.encounters import combatants
from characters.ledger.turn_order import Order
from characters.models import Roll, Step
from characters.rolls import operations as rolls
from characters.sheet.systems import system_of
from rules.actions import Hit, Part
from tests.characters.blows import DEADLY, DOOMED
from tests.characters.encounters.screen import AMBUSHER, Screen
from tests.reading import form_data, text_of
from tests.table import HTMX, Person, Table, seeded_dice, sheet_of, url


def power(character, **columns):
    return f"power-{character.powers.create(**{'name': 'Bolt', 'damage': '5', **columns}).key}"


def vp_lost(*characters):
    return [sheet_of(each).state.vp_lost for each in characters]


def test_an_attack_is_paid_for_lands_and_passes_the_turn_and_one_undo_takes_it_all_back(table, screen):
    arrows = table.ranil.counters.create(name="Arrows", value=3)
    key = power(table.ranil, cost="1", paid_with="Arrows")
    page = screen.post("use", character=table.ranil.pk, aim=key, target=table.miri.pk)
    arrows.refresh_from_db()
    assert (arrows.value, vp_lost(table.miri), screen.position[1]) == (2, [5], AMBUSHER)
    assert "VP takes 5" in text_of(page, "happenings") and text_of(page, "undo") == "Undo: Bolt, by Lt. Ranil"
    page = screen.undo()
    arrows.refresh_from_db()
    assert (arrows.value, vp_lost(table.miri), screen.position[1]) == (3, [0], "Lt. Ranil")
    assert "not applied" in text_of(page, "happenings") and not Roll.objects.filter(waits=True).exists()


def test_a_miss_passes_the_turn_and_real_dice_are_asked_for_until_it_is_settled(table, screen):
    screen.post("turn", option="real_dice", wanted="on")
    page = screen.post("use", character=table.ranil.pk, aim=power(table.ranil, chance="50"), target=table.miri.pk)
    assert "Roll 1d100" in text_of(page, "asking") and screen.position[1] == "Lt. Ranil"
    page = screen.post("use", **form_data(page, "dice_so_far") | {"face_1": 77})
    assert text_of(page, "happenings").startswith("77 Miss Lt. Ranil → Miri") and screen.position[1] == AMBUSHER
    table.gm.post(url("undo_health", table.ranil, Roll.objects.first().used_in_id), headers=HTMX)
    assert screen.position[1] == "Lt. Ranil"


def test_an_area_catches_all_who_are_ticked_and_one_target_ignores_old_ticks(table, screen):
    both = [table.miri.pk, table.ambusher.pk]
    screen.post("use", character=table.ranil.pk, aim=power(table.ranil, reach="area"), area=both)
    assert vp_lost(table.miri, table.ambusher) == [5, 5]
    screen.post("use", character=table.ranil.pk, aim=power(table.ranil), area=both, target=table.miri.pk)
    assert vp_lost(table.miri, table.ambusher) == [10, 5]


def test_a_part_can_be_picked(table, screen):
    screen.post("use", character=table.ranil.pk, aim=power(table.ranil, damage="13"), target=table.miri.pk, part="head")
    assert {each.part: each.lost for each in sheet_of(table.miri).health.parts if each.lost} == {Part.HEAD: 2}


def test_the_turn_stays_for_a_skill_an_avoidance_someone_elses_attack_or_if_the_gm_says_so(table, screen):
    table.ranil.skills.filter(name="Sneak").update(chance="60")
    key = power(table.ranil)
    screen.post("use", character=table.ranil.pk, aim=key, saved=f"skill-{table.ranil.skills.get(name='Sneak').key}")
    screen.post("use", character=table.ranil.pk, aim=key, figure="avoid_area")
    screen.post("use", character=table.miri.pk, aim=power(table.miri), target=table.ranil.pk)
    screen.post("turn", option="passes_turns")
    screen.post("use", character=table.ranil.pk, aim=key, target=table.miri.pk)
    assert vp_lost(table.ranil, table.miri) == [5, 5] and screen.position[1] == "Lt. Ranil"


def test_whoever_the_attack_fells_is_passed_over(table, screen):
    key = power(table.ranil, damage="60")
    dice = seeded_dice({str(table.ambusher.pk): {"injury": [1, 1], "knockout_save": [10, 10]}})
    rolls.use(table.as_gm, table.ranil.pk, key, dice, targets=[table.ambusher.pk])
    assert screen.position[1] == "Miri"


def test_the_last_attack_of_a_round_leaves_the_next_to_the_gm(table, screen):
    screen.press(), screen.press()
    page = screen.post("use", character=table.miri.pk, aim=power(table.miri), target=table.ranil.pk)
    assert "Begin round 2" in text_of(page, "stat-block") and screen.position[::2] == (1, 0)
    screen.press()
    assert screen.position == (2, "Lt. Ranil", 12)
    assert "Begin round 2" in screen.undo()
    screen.undo()
    assert Order.running(table.as_gm).acting.character == table.miri


@pytest.mark.parametrize(("rounds_later", "turn"), [(0, AMBUSHER), (1, "Lt. Ranil")])
def test_confirming_a_players_attack_passes_the_turn_in_which_it_was_made(table, screen, rounds_later, turn):
    roll = rolls.use(Viewer(table.player.member), table.ranil.pk, power(table.ranil), targets=[table.miri.pk])
    for _ in range(rounds_later):
        screen.press(round="")
    assert screen.position[1] == "Lt. Ranil"
    rolls.confirm(table.as_gm, roll.pk)
    assert (vp_lost(table.miri), screen.position[1]) == ([5], turn)


def test_undo_tells_applying_a_players_attack_from_its_cost(table, screen):
    key = power(table.ranil, cost="2")
    roll = rolls.use(Viewer(table.player.member), table.ranil.pk, key, targets=[table.miri.pk])
    rolls.confirm(table.as_gm, roll.pk)
    assert text_of(table.gm.read(screen.url), "undo") == "Undo: applying Bolt"
    assert text_of(screen.undo(), "undo") == "Undo: cost of Bolt"


def test_a_players_real_dice_do_not_make_the_gm_roll_them_in_a_fight(table, screen):
    roll = rolls.use(Viewer(table.player.member), table.ranil.pk, power(table.ranil), targets=[table.miri.pk])
    Roll.objects.update(real_dice=True)
    assert not table.gm.get(table.url("apply_offer", roll.pk)).context["form"]["real_dice"].value()


def test_an_attack_that_is_refused_changes_nothing(table, screen):
    page = screen.post("use", character=table.ranil.pk, aim=power(table.ranil, cost="500"), target=table.miri.pk)
    assert "Bolt" in text_of(page, "asking") and not Step.objects.exists()


def test_the_stat_block_is_of_whoever_is_picked_or_else_acting(table, screen):
    table.ambusher.items.create(name="Mail", worn=True, protection=3, covers=["body", "neck"])
    table.ambusher.effects.create(name="Hasted", amounts={"AG": "10"}, ends_at=30)
    power(table.ambusher, chance="55", damage="2d6", cost="4")
    assert text_of(table.gm.read(screen.url), "stat-block").startswith("Lt. Ranil")
    block = text_of(table.gm.read(screen.url, picked=table.ambusher.pk), "stat-block")
    # Area is AVG(0, 40) / 4, plus twice the level of 4 in Crossbow.
    for fact in ("Bolt 2d6 bludgeoning", "4 EP", "55%", "3 on body, neck", "Area 13%", "3 rounds left", "shadowing"):
        assert fact in block


def test_the_screen_says_when_a_side_is_beaten_and_someone_can_change_sides(table, screen):
    table.record(table.ambusher, DEADLY, **DOOMED)
    assert "Foes: nobody is left standing" in table.gm.read(screen.url)
    assert "left standing" not in screen.post("arrange", do="foes", character=table.miri.pk)


def test_an_incapacitated_foe_is_beaten_and_can_be_retired(db):
    table = Table("energion")
    screen = Screen(table)
    table.record(table.ambusher, Hit(sheet_of(table.ambusher).health.pools[0].maximum))
    assert "Foes: nobody is left standing" in table.gm.read(screen.url)
    table.gm.post(f"{screen.url}end/", form_data(table.gm.read(f"{screen.url}end/"), "retire"))
    assert table.campaign.characters.get(retired=True) == table.ambusher


def test_the_incapacitated_cannot_attack(db):
    table = Table("energion")
    screen = Screen(table)
    table.record(table.ranil, Hit(sheet_of(table.ranil).health.pools[0].maximum))
    page = screen.post("use", character=table.ranil.pk, aim=power(table.ranil), target=table.miri.pk)
    assert "needs more than minor movements" in page
    assert not sheet_of(table.miri).health.wounds


def test_an_effect_that_is_refused_in_place_keeps_what_was_typed(table, screen):
    typed = {"name": "Dazed", "unit": "rounds", "target_0": "AG"}
    page = table.gm.post(url("new_effect", table.miri), typed, headers=HTMX).text
    assert "type how much" in page and form_data(page, "name")["name"] == ["Dazed"] and "<html" not in page


def test_with_no_target_the_hit_waits_and_so_does_the_turn(table, screen):
    page = screen.post("use", character=table.ranil.pk, aim=power(table.ranil), target="", area=table.miri.pk)
    assert "waits" in text_of(page, "happenings") and (vp_lost(table.miri), screen.position[1]) == ([0], "Lt. Ranil")


@pytest.mark.parametrize("ruleset", ["energion", "men-and-supermen"])
def test_every_kind_of_fighter_has_a_stat_block_and_an_empty_fight_has_none(db, ruleset):
    gm = Person("Gwen")
    campaign = Campaign.objects.create(name="Bare", ruleset_key=ruleset)
    campaign.members.create(user=gm.user, role=Role.GM)
    fight = campaign.encounters.create(name="Ford", stage="running")
    assert "Armour" not in gm.read(fight.get_absolute_url())
    system = system_of(campaign.ruleset)
    stats = {stat.key: stat.value for stat in system.stats(campaign.ruleset.specimen, False)}
    person = campaign.characters.create(name="Nia", stats=stats, species=campaign.species.first(), height=2)
    cart = campaign.characters.create(name="Cart", is_object=True, stats={"body_dp": 20})
    combatants.join(fight, [person, cart])
    for each in (person, cart):
        block = text_of(gm.read(fight.get_absolute_url(), picked=each.pk), "stat-block")
        assert block.startswith(each.name) and "No attack yet" in block and "Armour none" in block
