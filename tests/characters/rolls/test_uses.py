"""Paying for a use, what it offers, who may apply that, and taking it back."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaign.access import Viewer
from campaign.merging import FieldEdit
from campaign.refusals import NotFound, Refused
from characters.formulas import operations as formulas
from characters.models import Roll, Step
from characters.rolls import operations
from characters.rolls.targets import waiting
from rules.actions import Hit, Part
from rules.body.actions import DeclareDead, Exert
from rules.calendar import ROUND
from rules.formulas.parsing import parse
from tests.characters.exchange.games import import_campaign
from tests.characters.formulas.additions import luck
from tests.characters.rolling import roll
from tests.characters.scene import leaks
from tests.program import DATA
from tests.reading import form_data, text_of
from tests.table import Table, seeded_dice, sheet_of, undo, url

NO_INJURY = {"injury": [10, 10], "knockout_save": [1, 1]}


@pytest.fixture
def table(body_table):
    return body_table


def power(character, name, **columns):
    return f"power-{character.powers.create(name=name, **columns).key}"


def mend(table, **columns):
    return power(table.miri, "Mend", **{"chance": "60", "healing": "2d4", "cost": "3", **columns})


def use(person, character, key, *targets, faces=None, part=None, **own_faces):
    dice = seeded_dice({str(character.pk): own_faces} | {str(who.pk): each for who, each in (faces or {}).items()})
    ids = [each.pk for each in targets]
    return operations.use(Viewer(person.member), character.pk, key, dice, targets=ids, part=part)


def lost(character):
    return {part.part.value: part.lost for part in sheet_of(character).health.parts if part.lost}


def test_a_players_healing_is_paid_at_once_and_waits_for_the_gm_however_many_rolls_follow(table):
    table.record(table.ranil, Hit(8, past_vp=True))
    made = use(table.other, table.miri, mend(table), table.ranil, chance=[31], healing_d4=[2, 4])
    assert made.result["sentence"] == "Mend: needs less than 60, and 31 succeeds. It heals 6."
    assert sheet_of(table.miri).state.round_ep == 3 and lost(table.ranil) == {"body": 8}
    for _ in range(35):
        roll(table.player, table.ranil, kind="dice", dice="d6")
    for page in (table.url("roster"), table.url("rolls"), url("sheet", table.ambusher)):
        assert "Miri , Mend: heals 6 → Lt. Ranil" in text_of(table.gm.read(page), "waiting")
    assert "heals 6" not in table.player.read(table.url("roster"))
    operations.confirm(table.as_gm, made.pk)
    assert lost(table.ranil) == {"body": 2} and not waiting(table.as_gm)
    with pytest.raises(Refused, match="applied already"):
        operations.confirm(table.as_gm, made.pk)
    assert "It heals 6. On Lt. Ranil." in text_of(table.player.read(table.url("journal")))
    for kind, is_told in (("recovery", True), ("wound", False)):
        assert ("Miri: Mend" in text_of(table.gm.read(table.url("journal"), kind=kind))) is is_told


def test_two_taps_are_undone_in_two_presses_and_the_cost_only_after_the_result(table):
    table.record(table.ranil, Hit(8, past_vp=True))
    made = use(table.other, table.miri, mend(table), table.ranil, chance=[31], healing_d4=[2, 4])
    applied = operations.confirm(table.as_gm, made.pk)
    with pytest.raises(Refused, match="in the way"):
        undo(made.used_in)
    undo(applied)
    assert lost(table.ranil) == {"body": 8} and len(waiting(table.as_gm)) == 1
    undo(made.used_in)
    assert sheet_of(table.miri).state.round_ep == 0 and not waiting(table.as_gm)
    with pytest.raises(Refused, match="no longer waiting"):
        operations.confirm(table.as_gm, made.pk)


def test_a_dismissed_offer_cannot_be_applied_and_stays_paid_for(table):
    table.record(table.ranil, Hit(8, past_vp=True))
    made = use(table.other, table.miri, mend(table), table.ranil, chance=[1])
    table.gm.post(table.url("dismiss_offers"), {"rolls": made.pk})
    with pytest.raises(Refused, match="no longer waiting"):
        operations.confirm(table.as_gm, made.pk)
    assert sheet_of(table.miri).state.round_ep == 3


def test_a_failed_roll_still_costs_and_offers_nothing(table):
    table.record(table.ranil, Hit(8, past_vp=True))
    made = use(table.other, table.miri, mend(table), table.ranil, chance=[60])
    assert sheet_of(table.miri).state.round_ep == 3 and made.offer is None and not made.waits


@pytest.mark.parametrize("by", ["gm", "player"])
def test_one_tap_spends_an_arrow_and_lands_and_one_undo_takes_both_back(table, by):
    table.set(table.campaign, players_apply_rolls=by == "player")
    arrows = table.ranil.items.create(name="Bolts", quantity=1)
    bow = table.ranil.items.create(name="Crossbow", chance="70", damage="5", paid_with="bolts")
    made = use(getattr(table, by), table.ranil, f"item-{bow.key}", table.miri, part=Part.HEAD, chance=[2])
    arrows.refresh_from_db()
    assert arrows.quantity == 0 and sheet_of(table.miri).health.is_harmed and Step.objects.count() == 1
    assert made.sent_in.entries.get(character=table.miri).action["part"] == "head"
    with pytest.raises(Refused, match="Crossbow needs 1 × bolts, with none at hand"):
        use(table.player, table.ranil, f"item-{bow.key}")
    assert Roll.objects.count() == 1
    assert "Needs 1 × bolts, with none at hand" in table.player.read(url("sheet", table.ranil))
    undo(made.used_in)
    arrows.refresh_from_db()
    assert arrows.quantity == 1 and not sheet_of(table.miri).health.is_harmed and not waiting(table.as_gm)


def test_a_potion_is_drunk_at_once_unless_its_owner_is_not_yet_approved(table):
    table.record(table.ranil, Hit(8, past_vp=True))
    potion = table.ranil.items.create(name="Potion", quantity=2, healing="3", paid_with="Potion", reach="self")
    assert not use(table.player, table.ranil, f"item-{potion.key}").waits and lost(table.ranil) == {"body": 5}
    table.set(table.ranil, approved=False)
    assert use(table.player, table.ranil, f"item-{potion.key}").waits and lost(table.ranil) == {"body": 5}
    with pytest.raises(Refused, match="used up"):
        use(table.player, table.ranil, f"item-{potion.key}")


def test_a_potion_is_not_wasted_on_someone_who_has_lost_only_vp(table):
    table.record(table.ranil, Hit(8))
    potion = table.ranil.items.create(name="Potion", healing="3", paid_with="Potion", reach="self")
    with pytest.raises(Refused, match="none to heal"):
        use(table.player, table.ranil, f"item-{potion.key}")
    assert table.ranil.items.get(name="Potion").quantity == 1


def test_a_counter_pays_and_undo_fills_it_no_further_than_its_maximum(table):
    mana = table.miri.counters.create(name="Mana", value=4, maximum=5)
    key = mend(table, cost="Level + 0.5", level=2, paid_with="Mana")
    assert "3 × Mana, of 4" in table.other.read(url("sheet", table.miri))
    made = use(table.other, table.miri, key)
    with pytest.raises(Refused, match="needs 3 × Mana, with only 1 at hand"):
        use(table.other, table.miri, key)
    table.set(mana, value=3)
    undo(made.used_in)
    mana.refresh_from_db()
    assert mana.value == 5


def test_ep_runs_below_zero_but_not_past_collapse(table):
    most = sheet_of(table.miri).health.profile.ep
    table.record(table.miri, Exert(2 * most - 5))
    key = mend(table)
    use(table.other, table.miri, key)
    with pytest.raises(Refused, match=f"needs 3 EP, with −{most - 2} left and collapse at −{most}"):
        use(table.other, table.miri, key)


def test_rules_without_ep_charge_none(db):
    table = Table("energion")
    table.record(table.ranil, Hit(8))
    use(table.gm, table.miri, mend(table, cost="500"), table.ranil, chance=[1], healing_d4=[1, 1])
    assert sheet_of(table.ranil).state.damage_taken == 6 and Step.objects.first().entries.count() == 1
    sheet = sheet_of(table.miri)
    assert str(sheet.roll_of(sheet.powers[-1])) == "60%, heals 2d4", "nor does any page or PDF show one"


def test_an_effect_is_worked_out_from_its_user_is_renewed_and_ends_and_is_undone(table):
    key = power(table.miri, "Might", level=3, effect={"ST": "5 * Level"}, lasts="Level")

    def strength():
        return sheet_of(table.ranil).scope.figure(parse("ST"), "ST").value

    first = use(table.gm, table.miri, key, table.ranil)
    assert strength() == 150
    passed = table.pass_time(2 * ROUND)
    second = use(table.gm, table.miri, key, table.ranil)
    assert strength() == 150 and table.ranil.effects.get().ends_at == 5 * ROUND
    undo(second.used_in)
    assert table.ranil.effects.get().ends_at == 3 * ROUND
    undo(passed)
    undo(first.used_in)
    assert strength() == 135 and not table.ranil.effects.exists()


def test_each_in_an_area_rolls_their_own_avoidance_and_the_dead_are_passed_over(table):
    """Ranil avoids at just under 21%, so a 75 takes half as much again, and a 01 a tenth less."""
    key = power(table.ambusher, "Blast", damage="10", effect_name="Dazed", reach="area", avoidance="area")
    table.record(table.miri, DeclareDead())
    made = use(table.gm, table.ambusher, key, table.ranil, table.miri, faces={table.ranil: {"chance": [75]}})
    assert sheet_of(table.ranil).state.vp_lost == 15 and table.ranil.effects.get().name == "Dazed"
    undo(made.used_in)
    use(table.gm, table.ambusher, key, table.ranil, faces={table.ranil: {"chance": [1]}})
    assert sheet_of(table.ranil).state.vp_lost == 9 and not table.ranil.effects.exists()
    with pytest.raises(Refused, match="Miri is dead"):
        use(table.gm, table.ambusher, key, table.miri)


def test_a_player_can_neither_pick_nor_learn_of_a_hidden_target(table):
    key = mend(table)
    for target in (table.ambusher.pk, uuid4()):
        with pytest.raises(NotFound, match="That is no longer there"):
            operations.use(Viewer(table.other.member), table.miri.pk, key, targets=[target])
    asked = roll(table.other, table.miri, aim=key)
    assert "Lt. Ranil" in asked and not leaks(asked) and not Roll.objects.exists()
    operations.confirm(table.as_gm, use(table.other, table.miri, key, chance=[1]).pk, targets=[table.ambusher.pk])
    table.set(table.ambusher, hidden=False)
    for page in (table.url("rolls"), table.url("journal"), url("sheet", table.miri)):
        told = text_of(table.other.read(page))
        assert "not applied" in told and " On " not in told.split("Mend: needs")[1][:90]


def test_a_players_real_dice_are_never_asked_for_a_foe(table):
    table.set(table.campaign, players_apply_rolls=True)
    table.set(table.ambusher, hidden=False)
    key = power(table.miri, "Smite", chance="60", damage="d6 + 60")
    told = text_of(roll(table.other, table.miri, [7], [4], saved=key, targets=table.ambusher.pk))
    assert "Hit for 64" in told and "applied" in told and "Injury" not in told
    assert "injury" in table.ambusher.entries.get().dice


def test_a_gm_confirms_with_real_dice(table):
    key = power(table.miri, "Smite", damage="36")
    apply = table.url("apply_offer", use(table.other, table.miri, key, table.ranil).pk)
    assert "Injury Roll" in table.gm.post(apply, {"real_dice": "on"}).text and len(waiting(table.as_gm)) == 1


def test_a_secret_effect_changes_no_cost(table):
    table.miri.effects.create(name="Slow curse", amounts={"ST": "-50"}, secret=True)
    made = use(table.other, table.miri, mend(table, cost="ST / 10"), chance=[99])
    assert made.as_known["note"] == f"It costs {-(-table.miri.stats['ST'] // 10)} EP."


def test_a_hurt_arm_and_the_night_are_on_the_sheet_and_in_the_roll(table):
    sword = table.ranil.items.create(name="Sabre", chance="70", damage="d6")
    most = sheet_of(table.ranil).health.profile.maxima[Part.RIGHT_ARM]
    table.record(table.ranil, Hit(most + 3, part=Part.RIGHT_ARM, past_vp=True), **NO_INJURY)
    table.set(table.campaign, light="night")
    assert "Sabre d6 bludgeoning Full night −35 · Hurt right arm −3 32%" in text_of(
        table.player.read(url("sheet", table.ranil)), "offers"
    )
    assert "less than 32" in use(table.player, table.ranil, f"item-{sword.key}").result["sentence"]


def test_the_gm_sets_the_scene_once_for_everyones_perception(table):
    """Ranil's base perception is 12.17, and he has no skill for a swamp."""
    typed = {"light": "dusk", "surroundings": "Swamp of the Dragon-Serpent Ambusher"}
    table.gm.post(table.url("scene"), form_data(table.gm.read(table.url("scene")), "light") | typed)
    told = roll(table.player, table.ranil, [17], kind="perceive", difficulty=7)
    assert "less than 18, and 17 succeeds" in told and "No skill in this environment" in told
    assert not leaks(told + table.player.read(table.url("rolls")))


def test_a_saving_throw_is_offered_only_under_the_body_eclectic(table):
    told = text_of(roll(table.player, table.ranil, [3, 9], kind="save", target="Willpower"), "own-rolls")
    assert told.startswith("12 Success needs 12 or less, and 3 + 9 = 12 succeeds")
    assert "kind=save" in table.player.read(url("sheet", table.ranil))
    table.set(table.campaign, ruleset_key="energion")
    assert "kind=save" not in table.player.read(url("sheet", table.ranil))


def test_a_roll_with_a_hit_from_a_format_1_file_keeps_its_damage(table):
    hit = b'"hit":{"points":9,"cause":"Sword","type":"penetrating","penetration":2}'
    content = (DATA / "format-1-campaign.jsonl").read_bytes().replace(b'"hit":null', hit)
    campaign, _ = import_campaign(table.gm, content)
    assert campaign.rolls.get().offer == {"damage": 9, "cause": "Sword", "type": "penetrating", "penetration": 2}
    assert "not applied" in table.gm.read(reverse("rolls", args=[campaign.pk]))


@pytest.mark.parametrize("ends_at", [None, 3 * ROUND])
def test_a_brief_spell_does_not_cut_short_an_effect_of_its_name(table, ends_at):
    table.ranil.effects.create(name="Blinded", amounts={"all_attacks": "-60"}, ends_at=ends_at)
    key = power(table.miri, "Dazzle", effect_name="blinded", effect={"all_attacks": "-40"}, lasts="2")
    use(table.gm, table.miri, key, table.ranil)
    assert table.ranil.effects.values_list("amounts", "ends_at").get() == ({"all_attacks": "-60"}, ends_at)
    assert "Already under blinded, for longer." in table.gm.read(table.url("journal"))


@pytest.mark.parametrize(("new_name", "amounts"), [("Fate", {"Fate": "10", "ST": "5"}), (None, {"ST": "5"})])
def test_a_waiting_effect_and_an_undone_renewal_follow_a_renamed_or_deleted_house_stat(table, new_name, amounts):
    key = power(table.miri, "Charm", effect={luck(table): "10", "ST": "5"}, lasts="5")
    use(table.gm, table.miri, key, table.ranil)
    renewal = use(table.gm, table.miri, key, table.ranil)
    offered = use(table.other, table.miri, key)
    if new_name:
        formulas.change_addition(table.as_gm, "Luck", {"name": FieldEdit(new_name, "Luck")})
    else:
        table.miri.powers.all().delete()
        table.ranil.effects.update(amounts={})
        formulas.delete_addition(table.as_gm, "Luck")
    undo(renewal.used_in)
    operations.confirm(table.as_gm, offered.pk, targets=[table.miri.pk])
    assert table.ranil.effects.get().amounts == table.miri.effects.get().amounts == amounts
