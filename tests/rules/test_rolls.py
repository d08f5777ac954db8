from dataclasses import replace
from fractions import Fraction

import pytest
from pydantic import TypeAdapter

from rules.actions import DamageType
from rules.body.state import Health, PartHealth
from rules.dice import Dice, DiceNeeded
from rules.energion.species import BOOK_SPECIES, HUMAN, NightVision
from rules.health import Refused
from rules.house import HouseRules
from rules.items import Item
from rules.play.chances import chance_of
from rules.play.d100 import D100
from rules.play.requests import (
    AtRange,
    Attack,
    Avoid,
    Avoidance,
    Maneuver,
    Perceive,
    React,
    Reaction,
    ReactionTime,
    SpotSneak,
    TypedChance,
    TypedDice,
)
from rules.play.results import Rolled
from rules.play.rolling import damage_taken, roll
from rules.play.scene import Light
from rules.rulesets import DEFAULT_RULESET, ENERGION, MEN_AND_SUPERMEN
from tests.rules.people import effect, hero, human

SPECIES = {species.name: species for species in BOOK_SPECIES}
FAR_SIGHTED = human(species=replace(HUMAN, vision_bonus=50))
# Against Body DP 10 and EP 30, this is 3 below zero in the Body and 4 in EP.
SPENT = Health(parts=(PartHealth(bludgeoning=13), *Health().parts[1:]), round_ep=34)
CHECKS = [
    Avoid(Avoidance.AREA),
    Avoid(Avoidance.POINT, 20),
    Perceive(7, light=Light.DUSK),
    Perceive(1, skilled=False),
    SpotSneak(80, 45),
    AtRange(60, 130),
    Maneuver(55),
    React(Reaction.DISCIPLE),
    Attack(70, "4"),
    *map(TypedChance, (0, 1, 2, Fraction(101, 2), 100, 101, 500)),
]


def roller(character=None, state=None, ruleset=DEFAULT_RULESET):
    return ruleset.roller(character or human(), HouseRules(), state or ruleset.wounds.state_type())


def chance(check, character=None):
    return chance_of(roller(character), check).figure.value


def rolled(request, who=None, **faces):
    return roll(who or roller(), request, Dice(None, faces))


@pytest.mark.parametrize(
    ("typed", "face", "succeeds"),
    [(50, 49, True), (50, 50, False), (Fraction(101, 2), 50, True), (1, 1, True), (500, 99, True), (500, 100, False)],
)
def test_energion_rolls_under_the_chance_with_01_and_100_automatic(typed, face, succeeds):
    assert rolled(TypedChance(typed), chance=[face]).succeeded is succeeds


def test_men_and_supermen_roll_at_or_under_with_nothing_automatic():
    who = roller(hero(), ruleset=MEN_AND_SUPERMEN)
    assert rolled(TypedChance(50), who, chance=[50]).succeeded
    assert rolled(TypedChance(100), who, chance=[100]).succeeded
    assert not rolled(TypedChance(5, modifier=-5), who, chance=[1]).succeeded
    assert rolled(TypedDice("2d6+1"), who, total_d6=[3, 4]).sentence == "Dice: 2d6+1 gives 8."


def test_a_chance_ruled_to_be_0_is_not_rolled_but_one_that_adds_up_to_0_is():
    stuck = roller(human(items=(Item("Crate", Fraction(1), maneuver_factor=0),)))
    for result in (rolled(TypedChance(0, modifier=5)), rolled(Perceive(5, skilled=False)), rolled(Maneuver(50), stuck)):
        assert (result.throws, result.succeeded, result.probability, result.chance.shown) == ((), False, 0, "0")
    assert rolled(Avoid(Avoidance.AREA), chance=[1]).succeeded


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.kind)
def test_the_probability_shown_agrees_with_enumerating_the_dice(check):
    for who in (roller(), roller(state=SPENT), replace(roller(state=SPENT), d100=MEN_AND_SUPERMEN.d100)):
        results = [rolled(check, who, chance=[face]) for face in range(1, 101)]
        assert sum(result.succeeded for result in results) == results[0].probability


@pytest.mark.parametrize(
    ("avoidance", "face", "base", "taken"),
    [
        (90, 75, 20, 18),
        (20, 75, 20, 30),
        (50, 41, 20, 20),
        (50, 40, 20, 18),
        (50, 59, 20, 20),
        (50, 60, 20, 22),
        (50, 40, 5, 5),
        (150, 10, 20, 0),
        (-30, 1, 20, 20),
        (150, 100, 20, 20),
    ],
)
def test_damage_taken_moves_by_a_tenth_for_each_full_ten(avoidance, face, base, taken):
    assert damage_taken(avoidance, face, base).value == taken


def test_an_avoidance_has_damage_only_if_it_has_a_base():
    warded = roller(human(effect(avoid_area=90)))
    assert rolled(Avoid(Avoidance.AREA, 20), warded, chance=[75]).damage == 18
    assert rolled(Avoid(Avoidance.AREA), warded, chance=[75]).damage is None


def test_wounds_and_fatigue_come_off_the_chance_after_it_is_multiplied():
    result = rolled(Perceive(5), roller(state=SPENT), chance=[43])
    assert (result.chance.shown, result.succeeded) == ("43", False)
    assert (result.chance.shown_terms[-1].name, result.chance.shown_terms[-1].shown) == ("Wounds and fatigue", "−7")
    assert roller(ruleset=ENERGION).penalty == 0


def test_reaction_time_is_a_d10_less_the_adjustment_and_never_below_0():
    quick = roller(human(stats={"AG": 145}))
    assert rolled(ReactionTime(), quick, reaction_time=[4]).hundredths == 250
    assert rolled(ReactionTime(), quick, reaction_time=[1]).sentence == "Reaction time: rolls 1, and reacts at once."


def test_perception_follows_skill_woods_and_distance():
    kelaru = human(species=SPECIES["Kelaru"])
    assert [chance(Perceive(difficulty, skilled=False)) for difficulty in (5, 6)] == [0, 10]
    assert [chance(Perceive(difficulty, woods=True), kelaru) for difficulty in (5, 9)] == [70, 100]
    assert chance(Perceive(5, woods=True)) == chance(Perceive(5), kelaru) == 50
    assert [chance(Perceive(5, metres=metres)) for metres in (99, 100, 499, 500)] == [50, 40, 10, 0]
    assert [chance(Perceive(5, metres=metres), FAR_SIGHTED) for metres in (199, 200)] == [50, 40]


def test_night_vision_is_the_species_unless_the_character_has_their_own():
    gerdlu = human(species=SPECIES["Gerdlu"])
    assert [chance(Perceive(10, light=light)) for light in Light] == [100, 70, 60, 50]
    assert [chance(Perceive(10, light=light), gerdlu) for light in Light] == [100, 90, 80, 70]
    assert chance(Perceive(10, light=Light.NIGHT), replace(gerdlu, night_vision=NightVision(70, 60, 50))) == 50


def test_a_sneak_is_easier_to_see_for_each_full_ten_that_it_failed_by():
    sneaks = ((49, 40), (50, 40), (100, 0), (100, 150))
    assert [chance(SpotSneak(*sneak)) for sneak in sneaks] == [10, 20, 100, 10]


def test_range_takes_5_for_each_100_metres_less_the_vision_bonus():
    assert (chance(AtRange(60, 150)), chance(AtRange(60, 200), FAR_SIGHTED)) == (Fraction("52.5"), 55)


def test_a_load_multiplies_a_maneuver():
    assert chance(Maneuver(60), human(items=(Item("Pack", Fraction(1), maneuver_factor=50),))) == 30


def test_the_three_reactions_are_rolled_against_their_figures():
    assert [chance(React(reaction), human(leadership=160)) for reaction in Reaction] == [60, 75, 105]


def test_an_attack_asks_for_damage_dice_only_when_it_hits():
    sword = Attack(60, "1d8+1d4-2", type=DamageType.PENETRATING, penetration=2, title="Sword")
    assert rolled(sword, chance=[60]).damage is None
    with pytest.raises(DiceNeeded, match="Sword, damage: roll 1d8"):
        rolled(sword, chance=[59])
    hit = rolled(sword, chance=[59], damage_d8=[7], damage_d4=[3])
    assert (hit.damage, hit.damage_type, hit.penetration) == (8, DamageType.PENETRATING, 2)
    assert hit.sentence == "Sword: needs less than 60, and 59 succeeds. It deals 8 damage."
    assert rolled(Attack(60, "d4-3"), chance=[2], damage_d4=[1]).damage == 0


def test_an_effect_is_named_in_a_chance_that_it_reaches():
    owl = roller(human(effect("Owl's eyes", sight_night=30), effect("Wits", IQ=30)))
    result = rolled(Perceive(10, light=Light.NIGHT), owl, chance=[2])
    named = {term.name: term.shown for term in result.chance.shown_terms if term.effect}
    assert (named, result.chance.shown) == ({"Wits": "+1", "Owl's eyes": "+33"}, "88")


@pytest.mark.parametrize("request_", [Perceive(11), Attack(50, "sword"), TypedChance(-1), AtRange(50, -1)])
def test_a_senseless_request_is_refused_before_any_die(request_):
    with pytest.raises(Refused):
        rolled(request_)


def test_a_men_and_supermen_character_has_no_energion_rolls():
    with pytest.raises(Refused, match="Energion"):
        rolled(Perceive(5), roller(hero(), ruleset=MEN_AND_SUPERMEN))


def test_every_result_survives_json():
    adapter = TypeAdapter(Rolled)
    for request in (*CHECKS, ReactionTime(), TypedDice("d6-1")):
        result = rolled(request, chance=[2], reaction_time=[3], total_d6=[4])
        assert adapter.validate_json(adapter.dump_json(result)) == result


@pytest.mark.parametrize("d100", D100)
def test_a_probability_counts_the_faces_that_succeed_however_low_or_high_the_chance(d100):
    for chance in (Fraction(halves, 2) for halves in range(-4, 206)):
        assert d100.probability(chance) == sum(d100.succeeds(face, chance) for face in range(1, 101))
