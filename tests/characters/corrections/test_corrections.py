"""Under the Body Eclectic Ranil has 17 Body DP and 16 VP. Under one pool he has 33, and heals 5 in four days."""

import pytest
from django.urls import reverse

from campaign.merging import FieldEdit
from characters import ledger
from characters.belongings import operations as belongings
from characters.clock import operations as clock
from characters.clock.plan import Plan
from characters.corrections import operations
from characters.corrections.plan import Revision
from characters.editor.operations import save_sheet
from characters.encounters import combatants
from characters.encounters import operations as encounters
from characters.health import operations as health
from characters.ledger import past
from characters.ledger.dice import DiceSource
from characters.models import Entry, Injury, RecordedCourse
from characters.rolls import making
from characters.roster import operations as roster
from rules.actions import AddWound, AmendWound, DamageType, Heal, Hit, Part, StrikeWound
from rules.body import actions as body
from rules.body.state import Pace
from rules.calendar import DAY, HOUR, MINUTE
from rules.dice import DiceNeeded
from rules.effects import ALL_ARMOUR
from rules.health import Refused
from rules.numbers import show
from rules.play.requests import TypedChance
from tests.characters.blows import INJURED, SPEAR
from tests.characters.corrections.correcting import (
    correct,
    left,
    preview,
    rows_survive_a_rebuild,
    state_of,
    whole_account,
    write_in,
)
from tests.reading import form_data, problems, text_of
from tests.table import seeded_dice, sheet_of, undo, url

CUT = DamageType.PENETRATING


def arrow(damage, **more):
    return Hit(damage, "Arrow", CUT, past_vp=True, **more)


def set_health(table, character, value):
    seen = table.campaign.characters.get(pk=character.pk).stats["HE"]
    save_sheet(table.as_gm, character.pk, {"HE": FieldEdit(value, str(seen))})


def doubts(correction):
    return " ".join(line for account in correction.accounts for line in account.doubts)


def test_an_arrow_typed_as_8_for_3_leaves_1_point_a_day_later(body_table):
    table = body_table
    step = table.record(table.ranil, arrow(8))
    table.pass_time(DAY)
    # Of 8, one point is a bruise, gone in an hour. A day heals one of the other seven. Of 3, it heals one of two.
    assert left(table.ranil) == [6]
    correction = correct(step, damage=3)
    assert left(table.ranil) == [1]
    assert list(Injury.objects.values_list("points", "left")) == [(3, 1)]
    undo(correction)
    assert left(table.ranil) == [6]


def test_a_healed_wound_made_larger_heals_under_each_days_numbers_though_nobody_was_hurt_then(table):
    step = table.record(table.ranil, Hit(1))
    table.pass_time(4 * DAY)
    set_health(table, table.ranil, 50)
    table.pass_time(4 * DAY)
    table.act("park", table.ranil)
    table.pass_time(4 * DAY)
    table.act("unpark", table.ranil)
    set_health(table, table.ranil, 100)
    table.pass_time(DAY)
    assert table.ranil.entries.count() == 2
    correct(step, damage=12)
    assert left(table.ranil) == [12 - 5 - 2 - 0 - 1]


def test_numbers_are_recorded_only_when_they_change(table):
    for _ in range(3):
        table.record(table.ranil, Hit(2))
        table.pass_time(HOUR)
    set_health(table, table.miri, 50)
    table.pass_time(HOUR)
    assert [each.courses.count() for each in (table.ranil, table.miri)] == [1, 2]


def test_health_is_read_at_any_moment_under_the_corrected_account(table):
    step = table.record(table.ranil, Hit(3))
    table.pass_time(4 * DAY)
    set_health(table, table.ranil, 50)
    table.pass_time(4 * DAY)
    correct(step, damage=12)
    ranil = table.campaign.characters.get(pk=table.ranil.pk)

    def told(moment):
        return moment.at / DAY, moment.state.damage_taken, moment.profile and moment.profile.maximum

    read = [told(past.health_at(ranil, day * DAY)) for day in (-1, 0, 2, 6)]
    assert read == [(-1, 0, None), (0, 12, 33), (2, 10, 33), (6, 6, 18)]


def test_the_same_roll_keeps_its_dice_and_only_a_new_one_is_asked_for(body_table):
    table = body_table
    step = table.record(table.ranil, SPEAR, **INJURED)
    real = DiceSource(random=None)
    assert preview(step, real, damage=39, part="neck", penetration=0).new_dice == {str(table.ranil.pk): {}}
    with pytest.raises(DiceNeeded, match="Permanent share"):
        preview(step, real, penetration=9)


def test_a_hit_moved_to_another_part_or_person_meets_what_was_worn_there_that_day(body_table):
    table = body_table
    table.miri.items.create(name="Cap", weight=1, worn=True, protection=2, covers=["head"])
    table.ranil.items.create(name="Helm", weight=1, worn=True, protection=3, covers=["head"])
    step = table.record(table.ranil, arrow(5, part=Part.LEFT_LEG))
    table.pass_time(1)
    table.campaign.items.model.objects.filter(name__in=("Cap", "Helm")).delete()
    correct(step, part="head")
    assert left(table.ranil) == [2]
    correct(step, target=table.miri)
    assert (left(table.ranil), left(table.miri)) == ([], [3])
    correct(step, past_armour=True)
    assert left(table.miri) == [5]


def test_a_secret_effect_on_armour_counts_as_it_did_and_stays_secret(body_table):
    table = body_table
    belongings.add_effect(table.as_gm, table.ranil.pk, "Ward", {ALL_ARMOUR: "2"}, lasts=1, secret=True)
    step = table.record(table.ranil, arrow(8, part=Part.HEAD))
    table.pass_time(2)
    assert "damage 8 → 5" in correct(step, damage=5).remark and left(table.ranil) == [3]
    assert "Ward" not in table.player.read(url("health_history", table.ranil))
    correct(step, target=table.miri)
    assert left(table.miri) == [5]
    correct(step, target=table.ranil)
    assert left(table.ranil) == [3]


def test_one_target_of_an_area_attack_is_corrected_and_keeps_their_avoidance_roll(table):
    fight = table.campaign.encounters.create(name="Fire", stage="running")
    combatants.join(fight, [table.ranil, table.miri])
    step = encounters.area_attack(table.as_gm, fight.pk, [table.ranil.pk, table.miri.pk], Hit(5), seeded_dice())
    [avoidance, *_], miris = table.ranil.entries.get().outcomes, list(table.miri.entries.values())
    with pytest.raises(Refused, match="hit several"):
        correct(step, damage=1)
    correct(step, whose=table.ranil, damage=1)
    assert table.ranil.entries.first().outcomes[0] == avoidance and left(table.ranil) == [1]
    assert list(table.miri.entries.values()) == miris


def test_a_new_target_has_the_numbers_from_before_an_edit_that_followed_the_hit(table):
    table.pass_time(1)
    step = table.record(table.miri, Hit(5))
    set_health(table, table.ranil, 50)
    table.pass_time(1)
    assert "leaving 28 of 33" in preview(step, target=table.ranil).accounts[1].told[0].text


def test_the_preview_names_what_no_longer_makes_sense(body_table):
    table = body_table
    deep = {**INJURED, "injury": [1, 1], "permanent_percent": [50]}
    step = table.record(table.ranil, Hit(38, "Spear", CUT, penetration=7), **deep, deadly_percent=[1])
    for action in (body.FirstAid(Part.BODY, 50), body.Cure(1, Part.BODY), body.DeclareDead()):
        table.record(table.ranil, action)
    named = doubts(preview(step, damage=1))
    assert "First aid, in step 2: it no longer does anything. Body is not bleeding." in named
    assert "Cure, in step 3: it no longer happens. Body has no Permanent points" in named
    assert "would not have been dying" in named


def test_the_preview_names_acting_while_unconscious(body_table):
    table = body_table
    step = table.record(table.ranil, Hit(1))
    table.record(table.ranil, body.Exert(3))
    making.make(table.as_gm, table.ranil, TypedChance(50), seeded_dice(), secret=False)
    clock.pass_time(table.as_gm, Plan(12, pace=Pace.AWAKE))
    out_cold = seeded_dice({str(table.ranil.pk): {"injury": [10, 10], "knockout_save": [10, 10]}})
    named = doubts(preview(step, out_cold, damage=40))
    assert "would have been unconscious" in named and "cannot exert" in named and "cannot change pace" in named
    assert "made 1 roll while" in named


def test_what_was_passed_over_comes_back_when_a_correction_is_corrected(body_table):
    table = body_table
    step = table.record(table.ranil, Hit(1))
    last = table.record(table.ranil, body.Exert(3))
    as_it_was = whole_account(table.campaign, last)
    out_cold = seeded_dice({str(table.ranil.pk): {"injury": [10, 10], "knockout_save": [10, 10]}})
    first = correct(step, out_cold, damage=40)
    assert state_of(table.ranil).round_ep == 0
    assert "It could not be done" in table.player.read(url("health_history", table.ranil))
    second = correct(step, damage=2)
    assert (state_of(table.ranil).round_ep, state_of(table.ranil).vp_lost) == (3, 2)
    undo(table.record(table.ranil, Hit(9)))
    with pytest.raises(Refused, match=f"Step {second.number} .Correction"):
        undo(first)
    undo(second)
    undo(first)
    assert whole_account(table.campaign, last) == as_it_was and rows_survive_a_rebuild(table.campaign)
    undo(last)
    assert (state_of(table.ranil).round_ep, state_of(table.ranil).vp_lost) == (0, 1)


def test_a_struck_out_step_cannot_be_undone_while_the_correction_stands(table):
    step = table.record(table.ranil, Hit(5))
    address = url("correct", table.ranil, step.pk)
    confirm(table, address, send(table, address, strike="on", damage=""))
    assert not Injury.objects.exists()
    with pytest.raises(Refused, match="Correction"):
        undo(step)
    assert "taken this out of the account" in table.gm.read(table.url("clock"))


def old_kind(table, action):
    with ledger.step(table.as_gm, action.do) as builder:
        builder.act(table.ranil, action)


def test_an_old_amendment_follows_its_wound_to_a_new_number(table):
    first, second, _ = (table.record(table.ranil, Hit(points)) for points in (1, 2, 3))
    old_kind(table, AmendWound(3, points=9))
    old_kind(table, StrikeWound(2))
    correct(first, strike=True)
    assert [(wound.number, wound.left) for wound in state_of(table.ranil).wounds] == [(2, 9)]
    assert "That wound never was" in doubts(preview(second, strike=True))
    correct(second, strike=True)
    assert left(table.ranil) == [9] and rows_survive_a_rebuild(table.campaign)


@pytest.mark.parametrize("action", [AmendWound(1, 2), StrikeWound(1), AddWound(1, taken_at=-DAY)], ids=repr)
def test_the_past_is_changed_only_by_a_correction(table, action):
    table.record(table.ranil, Hit(5))
    with pytest.raises(Refused, match="by a correction"):
        health.record(table.as_gm, table.ranil.pk, action)


def test_a_wound_written_into_the_middle_of_a_pass_heals_from_then_and_can_be_corrected(table):
    passed = table.pass_time(10 * DAY)
    write_in(table.ranil, 6 * DAY, AddWound(9, cause="Snakebite"))
    assert list(Injury.objects.values_list("taken_at", "left")) == [(6 * DAY, 4)]
    write_in(table.ranil, 9 * DAY, Hit(2, "Thorn"))
    assert "Snakebite" in text_of(
        table.gm.read(reverse("admin:characters_character_change", args=[table.ranil.pk])), "whole-chart"
    )
    page = table.gm.get(url("correct_wound", table.ranil, 2), follow=True)
    assert "Thorn" in text_of(page.text) and form_data(page.text, "damage")["damage"] == ["2"]
    with pytest.raises(Refused, match="several hits"):
        correct(passed, damage=1)
    operations.correct(table.as_gm, Revision(passed.pk, strike=True, place=0))
    assert list(Injury.objects.values_list("number", "cause", "left")) == [(1, "Thorn", 1)]


def test_a_wound_from_before_the_record_begins_keeps_its_date_and_a_hit_is_refused(table):
    table.pass_time(4 * DAY)
    with pytest.raises(Refused, match="Nothing is on record"):
        write_in(table.ranil, -DAY, Hit(9))
    step = write_in(table.ranil, -90 * DAY, AddWound(9))
    assert list(Injury.objects.values_list("taken_at", "left")) == [(-90 * DAY, 4)]
    assert "heals from then" in step.remark


def test_an_object_is_corrected_and_its_operator_is_left_alone(body_table):
    table = body_table
    cart = table.campaign.characters.create(name="Cart", stats={"body_dp": 40}, is_object=True)
    cart.operators.create(character=table.ranil)
    step = table.record(cart, Hit(20))
    assert "keep the 16 VP" in correct(step, damage=30).remark
    assert (left(cart), state_of(table.ranil).vp_lost) == ([14], 16)
    correct(step, damage=18)
    assert left(cart) == [2]


@pytest.mark.parametrize("detour", ["less than they lost", "another target"])
def test_what_operators_lost_still_comes_off_a_hit_that_is_corrected_and_corrected_back(body_table, detour):
    table = body_table
    cart = table.campaign.characters.create(name="Cart", stats={"body_dp": 40}, is_object=True)
    cart.operators.create(character=table.ranil)
    step = table.record(cart, Hit(20))
    there, back = (table.miri, cart) if detour == "another target" else (None, None)
    correct(step, damage=5, target=there)
    assert left(cart) == []
    assert "16 VP" in correct(step, damage=20, target=back).remark
    assert (left(cart), state_of(table.ranil).vp_lost) == ([4], 16)
    assert 'value="20"' in table.gm.read(url("correct", cart, step.pk))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "Nothing was changed"),
        ({"damage": -1}, "from 0 to"),
        ({"damage": "lots"}, "damage"),
        ({"part": "tail"}, "part"),
        ({"colour": "red"}, "no “colour”"),
        ({"cause": "x" * 121}, "120"),
    ],
)
def test_a_bad_change_is_refused_by_name(body_table, changes, message):
    step = body_table.record(body_table.ranil, Hit(5))
    with pytest.raises(Refused, match=message):
        correct(step, **changes)


def test_a_correction_cannot_reach_past_a_change_of_wound_rules_or_an_undo(table):
    step = table.record(table.ranil, Hit(1))
    undo(undone := table.record(table.ranil, Hit(2)))
    healed = table.record(table.ranil, Heal(1))
    for each, message in ((undone, "has been undone"), (healed, "no hit")):
        with pytest.raises(Refused, match=message):
            correct(each, damage=3)
    clock.change_wound_rules(table.as_gm, "energion+body-eclectic")
    assert "changed the wound rules" in table.gm.read(url("correct", table.ranil, step.pk))


def forget_the_record():
    """As a release before corrections left it."""
    Entry.objects.update(moves=None)
    RecordedCourse.objects.all().delete()


def test_an_older_history_is_corrected_if_playing_it_unchanged_gives_what_was_stored(body_table):
    table = body_table
    step = table.record(table.ranil, arrow(8))
    clock.pass_time(table.as_gm, Plan(12 * HOUR, pace=Pace.ASLEEP, care=True))
    forget_the_record()
    assert preview(step, damage=3).accounts[0].is_older_than_the_record
    correct(step, damage=3)
    assert left(table.ranil) == [1]


def test_an_older_history_is_not_guessed_at(table):
    step = table.record(table.ranil, Hit(1))
    table.pass_time(DAY)
    table.act("park", table.ranil)
    table.pass_time(DAY)
    table.act("unpark", table.ranil)
    forget_the_record()
    with pytest.raises(Refused, match="not on record whether"):
        correct(step, damage=9)
    set_health(table, table.ranil, 50)
    assert "cannot be played again" in table.gm.read(url("correct", table.ranil, step.pk))


def confirm(table, address, page):
    digest = page.split('name="confirm" value="')[1].split('"')[0]
    return table.gm.post(address, {**form_data(page, "damage"), "confirm": digest}, follow=True).text


def send(table, address, page=None, **typed):
    return table.gm.post(address, {**form_data(page or table.gm.read(address), "damage"), **typed}).text


def test_what_is_confirmed_is_what_was_previewed_with_its_new_dice(body_table):
    table = body_table
    step = table.record(table.ranil, arrow(2))
    table.pass_time(5 * MINUTE)
    address = url("correct", table.ranil, step.pk)
    page = send(table, address, damage=19)
    assert table.campaign.steps.count() == 2 and "Injury Roll, Body" in text_of(page, "preview")
    confirm(table, address, page)
    rolled = table.ranil.entries.get(step=step).loaded_outcomes
    assert all(outcome.text in text_of(page, "preview") for outcome in rolled)
    score = sheet_of(table.ranil).health.pools[0].left
    assert f"Body DP 15 of 17 {show(score)} of 17" in text_of(page, "preview")


def test_a_stale_preview_corrects_nothing_and_is_shown_afresh(table):
    step = table.record(table.ranil, Hit(12))
    address = url("correct", table.ranil, step.pk)
    page = send(table, address, damage=9)
    table.pass_time(4 * DAY)
    page = confirm(table, address, page)
    assert "changed since that preview" in page and left(table.ranil) == [7]
    assert "damage 12 → 9" in confirm(table, address, page) and left(table.ranil) == [4]


def test_real_dice_are_asked_for_and_then_previewed(body_table):
    table = body_table
    step = table.record(table.ranil, arrow(2))
    address = url("correct", table.ranil, step.pk)
    assert "damage" in problems(send(table, address, damage="x"))
    page = send(table, address, damage=17, real_dice="on")
    assert "Injury Roll, Body" in page and 'name="confirm"' not in page
    confirm(table, address, send(table, address, page, face_1=9, face_2=8))
    assert table.ranil.entries.get(step=step).dice == {"injury": [9, 8]}


def test_the_party_sees_them_get_well_when_the_corrected_account_has_it(table):
    step = table.record(table.ranil, Hit(1))
    for _ in range(3):
        table.pass_time(4 * DAY)
    correct(step, damage=8)
    assert list(table.ranil.entries.values_list("seen_as", flat=True)) == ["hurt", "", "well", ""]


def test_a_correction_tells_the_party_only_of_the_times_when_they_could_see(table):
    step = table.record(table.ranil, Hit(1))
    for change in ("hide", "reveal"):
        roster.switch(table.as_gm, [table.ranil.pk], change)
        table.pass_time(4 * DAY)
    correct(step, damage=2)
    assert "well" not in table.ranil.entries.values_list("seen_as", flat=True)

    roster.switch(table.as_gm, [table.miri.pk], "hide")
    correct(step, target=table.miri)
    assert table.miri.entries.get(step=step).seen_as == "hurt"


def test_players_read_the_corrected_account_and_only_gms_the_old_one(table):
    step = table.record(table.ranil, Hit(12, "Wrong arrow"))
    table.pass_time(4 * DAY)
    correction = correct(step, damage=9, cause="Right arrow")
    injury = reverse("admin:characters_injury_change", args=[Injury.objects.get().pk])
    for page in (url("sheet", table.ranil), url("health_history", table.ranil), table.url("journal")):
        shown = table.player.read(page)
        assert "Right arrow" in shown and "Wrong arrow" not in shown and "/correct/" not in shown
        assert "/correct/" in table.gm.read(page)
    assert "Wrong" not in table.player.read(url("export_character", table.ranil))
    assert "Takes 9 damage" in table.gm.read(injury) and "/correct/" in table.gm.read(injury)
    old = text_of(table.gm.read(table.url("old_account", correction.pk)))
    assert "Wrong arrow Takes 12 damage" in old and "4 days passed" in old and "damage 12 → 9" in old


def test_an_old_page_leaves_alone_what_another_gm_has_corrected(table):
    step = table.record(table.ranil, Hit(12, "Knife"))
    address = url("correct", table.ranil, step.pk)
    left_open = table.gm.read(address)
    correct(step, damage=5)
    confirm(table, address, send(table, address, left_open, cause="Dirk"))
    assert [(wound.cause, wound.left) for wound in state_of(table.ranil).wounds] == [("Dirk", 5)]
