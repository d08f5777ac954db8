"""What play once left to memory: hurt limbs, load, light, surroundings, saves, and where healing goes."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.actions import AddWound, Heal, Part
from rules.dice import Dice
from rules.energion.species import BOOK_SPECIES
from rules.house import HouseRules
from rules.items import Item
from rules.play.chances import chance_of
from rules.play.requests import Attack, Limbs, Maneuver, Perceive, Save, TypedChance
from rules.play.rolling import roll
from rules.play.saved import Use
from rules.play.scene import Light, Scene
from rules.play.using import Using
from rules.powers import Power
from rules.rulesets import DEFAULT_RULESET as RULES
from rules.rulesets import MEN_AND_SUPERMEN
from rules.skills import Skill, SkillKind
from tests.rules.people import effect, hero, human

SPECIES = {species.name: species for species in BOOK_SPECIES}
# Body 10, Head 6, each arm 7 and each leg 8.
PROFILE = RULES.profile(human(), HouseRules())
SWORD = Use("70", "d6")


def after(*actions):
    state = RULES.wounds.state_type()
    for action in actions:
        state = RULES.wounds.act(PROFILE, state, action, 0, Dice(None)).state
    return state


def roller(*actions, who=None, **scene):
    return replace(RULES.roller(who or human(), HouseRules(), after(*actions)), scene=Scene(**scene))


def chance(who, asked):
    return chance_of(who, asked.request if isinstance(asked, Using) else asked).figure.value


@pytest.mark.parametrize(
    ("carrier", "expected"),
    [
        (Item("Sword", 1, roll=SWORD), 67),
        (Item("Bow", 1, roll=replace(SWORD, limbs=Limbs.BOTH_ARMS)), 66),
        (Item("Charm", 1, roll=Use("70")), 70),
        (Skill("Boxing", SkillKind.COMBAT, 1, SWORD), 67),
        (Skill("Run", SkillKind.PHYSICAL, 1, Use("70")), 68),
        (Skill("Climb", SkillKind.PHYSICAL, 1, Use("70", limbs=Limbs.ALL)), 64),
        (Power("Bolt", 1, SWORD), 70),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_limb_below_zero_comes_off_what_needs_it(carrier, expected):
    hurt = {Part.RIGHT_ARM: 10, Part.LEFT_ARM: 8, Part.LEFT_LEG: 10, Part.RIGHT_LEG: 8}
    who = roller(*(AddWound(points, part=part) for part, points in hurt.items()))
    assert chance(who, Using.of(carrier)) == expected and chance(who, Maneuver(50)) == 48


def test_with_a_useless_arm_a_sword_changes_hands_and_a_bow_is_not_rolled():
    who = roller(AddWound(9, part=Part.RIGHT_ARM, injury=2, permanent=1, deadly=1), AddWound(8, part=Part.LEFT_ARM))
    assert chance(who, Attack(70, "d6")) == 69
    assert "nothing is rolled" in roll(who, Attack(70, "d6", limbs=Limbs.BOTH_ARMS), Dice(None)).sentence


def test_load_and_light_count_against_attacks_alone_each_as_a_labelled_term():
    """27.5 kg of dead weight is half of the room above NECC, which takes 25 of CO."""
    laden = human(effect("Bless", all_attacks=5), items=(Item("Chest", Fraction("27.5"), encumbrance_factor=1),))
    who = roller(who=laden, light=Light.STARS)
    terms = chance_of(who, Attack(70, "d6")).figure.terms
    assert [(term.name, term.value, term.label) for term in terms[1:]] == [
        ("Bless", 5, "house"),
        ("Load", -5, "house"),
        ("Starlight", -28, "reading"),
    ]
    assert chance(who, TypedChance(70)) == 70
    assert chance(roller(who=human(species=SPECIES["Gerdlu"]), light=Light.NIGHT), Attack(70, "d6")) == 49


@pytest.mark.parametrize(
    ("surroundings", "skill", "expected"),
    [
        ("", None, 80),
        ("Forest", None, 30),
        ("forest", Skill("Forest lore", SkillKind.ENVIRONMENT, 1), 80),
        ("Dark forest", Skill("Forests", SkillKind.ENVIRONMENT, 1), 80),
        ("Forest", Skill("Forest", SkillKind.ENVIRONMENT, 0), 30),
        ("Forest", Skill("Forest", SkillKind.MENTAL, 3), 30),
        ("Sea", Skill("Search", SkillKind.ENVIRONMENT, 3), 30),
    ],
)
def test_an_environment_skill_of_the_scenes_name_spares_five_of_the_rating(surroundings, skill, expected):
    who = roller(who=human(skills=(skill,) if skill else ()), surroundings=surroundings)
    assert chance(who, Perceive(8)) == expected


def test_the_scene_gives_perception_its_light_and_a_kelaru_their_woods():
    who = roller(who=human(species=SPECIES["Kelaru"]), surroundings="Pine woods", light=Light.NIGHT)
    assert chance(who, Perceive(8)) == 10 * (8 - 5 + 2) / 2


def test_a_save_on_2d10_takes_the_pool_through_the_sphere_chart():
    """The Body is 5 below zero, so a pool of 20 is 15, which is 10 on the chart."""
    who = roller(AddWound(15))
    rolled = roll(who, Save("4", bonus_pool=20), Dice(None, {"save": [10, 4]}))
    assert rolled.sentence == "Saving throw: needs 14 or less, and 10 + 4 = 14 succeeds." and rolled.probability == 79
    assert not roll(who, Save("7"), Dice(None, {"save": [1, 2]})).succeeded


def test_men_and_supermen_fight_as_well_by_night():
    who = MEN_AND_SUPERMEN.roller(hero(), HouseRules(), after())
    assert chance(replace(who, scene=Scene(Light.NIGHT)), Attack(70, "d6")) == 70


@pytest.mark.parametrize(
    ("points", "body", "head", "arm"), [(2, 9, 6, 12), (4, 9, 5, 11), (12, 9, 5, 3), (16, 9, 4, 0), (99, 0, 0, 0)]
)
def test_healing_with_no_part_lifts_the_head_then_the_arm_above_zero_and_then_the_worst_hurt(points, body, head, arm):
    wounds = (AddWound(9), AddWound(8, part=Part.HEAD), AddWound(12, part=Part.LEFT_ARM))
    lost = {each.part: each.bludgeoning for each in after(*wounds, Heal(points, part=None)).parts}
    assert (lost[Part.BODY], lost[Part.HEAD], lost[Part.LEFT_ARM]) == (body, head, arm)
