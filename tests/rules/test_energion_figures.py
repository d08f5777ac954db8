from fractions import Fraction

import pytest
from hypothesis import given

from rules.energion.character import Character
from rules.energion.figures import sections
from rules.energion.load import Load
from rules.energion.species import BOOK_SPECIES, HUMAN, NIGHT_VISION, STAT_NAMES
from rules.house import HouseRules
from rules.items import Item
from rules.skills import Skill, SkillKind
from tests.rules import strategies

SPECIES = {species.name: species for species in BOOK_SPECIES}
AVERAGE = dict.fromkeys(STAT_NAMES, 100)


def figures(stats=(), house=None, **fields):
    character = Character({**AVERAGE, **dict(stats)}, **fields)
    return {each.key: each.value for section in sections(character, house or HouseRules()) for each in section.figures}


def as_read(shown):
    return Fraction(shown.replace("−", "-"))


@given(strategies.characters, strategies.houses)
def test_terms_add_up_to_their_figure_exactly_and_as_shown(character, house):
    for section in sections(character, house):
        for figure in section.figures:
            assert all(isinstance(term.value, int | Fraction) for term in figure.terms)
            assert sum(as_read(term.shown) for term in figure.shown_terms) == as_read(figure.shown)
            assert abs(as_read(figure.shown) - sum(term.value for term in figure.terms)) <= Fraction(1, 200)


@given(strategies.characters, strategies.houses)
def test_figures_keep_within_their_bounds(character, house):
    load = Load(character, house)
    assert 0 <= load.percent_encumbered.value <= 100
    assert 0 <= load.carry_time.value <= 100
    assert load.move.value >= 0


def test_rounding_and_the_floor_are_steps_of_damage_points():
    frail = Character({**AVERAGE, "HE": 1, "WI": 1})
    terms = sections(frail, HouseRules())[0].figures[0].terms
    assert [(term.name, term.value) for term in terms[-2:]] == [
        ("Rounded down", Fraction(-3, 10)),
        ("Never below 1", 21),
    ]


def test_a_combat_skill_at_level_0_leaves_the_base_at_10():
    assert figures(skills=(Skill("Axe", SkillKind.COMBAT, 0),))["damage_points"] == 10
    assert figures(skills=(Skill("Axe", SkillKind.COMBAT, 1),))["damage_points"] == 21


@pytest.mark.parametrize("kind", [SkillKind.COVERT, SkillKind.ENVIRONMENT, SkillKind.OTHER])
def test_other_kinds_of_skill_count_for_nothing(kind):
    assert figures(skills=(Skill("Knack", kind, 40),)) == figures()


@pytest.mark.parametrize(("strength", "lift"), [(1, Fraction(1, 2)), (99, Fraction(99, 2)), (100, 50), (101, 52)])
def test_lift_changes_slope_at_100(strength, lift):
    assert figures({"ST": strength})["lift"] == lift


def test_a_load_equal_to_the_lift_is_not_overloaded_and_a_gram_more_is():
    assert figures(items=(Item("Anvil", Fraction(50)),))["percent_encumbered"] == Fraction(400, 9)
    over = figures(items=(Item("Anvil", Fraction("50.001")),))
    assert (over["percent_encumbered"], over["move"], over["carry_time"]) == (100, 0, 0)


def test_what_is_not_carried_neither_weighs_nor_hinders():
    left_behind = Item("Tent", Fraction(90), carried=False, maneuver_factor=0)
    used_up = Item("Logs", Fraction(90), quantity=0, maneuver_factor=0)
    assert figures(items=(left_behind, used_up)) == figures()


def test_the_clumsiest_item_sets_the_maneuver_factor():
    items = (Item("Mail", Fraction(1), maneuver_factor=80), Item("Pack", Fraction(1), maneuver_factor=50))
    assert figures(items=items)["maneuver_factor"] == 50


def test_carry_time_can_read_necc_as_ten_percent():
    assert figures(house=HouseRules(carry_time_in_percent=True))["carry_time"] == 60


def test_carry_time_is_kept_within_a_day_before_endurance_multiplies_it():
    assert figures({"ST": 350, "EN": 50})["carry_time"] == 50


def test_a_load_slows_reactions_only_under_the_house_rule():
    crate = (Item("Crate", Fraction("27.5"), encumbrance_factor=Fraction(1)),)
    assert figures(items=crate)["avoid_point"] == 0
    slowed = figures(items=crate, house=HouseRules(load_slows_reactions=True))
    assert (slowed["avoid_point"], slowed["reaction_time_adjustment"]) == (Fraction(-25, 4), Fraction(-5, 3))


def test_only_amphibians_dive_and_never_for_under_a_minute():
    assert "dive_time" not in figures()
    assert figures({"EN": 120}, species=SPECIES["Tlazil"])["dive_time"] == 50
    assert figures({"EN": 20}, species=SPECIES["Tlazil"])["dive_time"] == 1


def test_a_gerdlu_from_above_ground_can_have_ordinary_night_vision():
    assert figures(species=SPECIES["Gerdlu"])["sight_night"] == 70
    assert figures(species=SPECIES["Gerdlu"], night_vision=NIGHT_VISION["ordinary"])["sight_night"] == 50


@pytest.mark.parametrize(
    ("species", "stat", "allowed"),
    [("Human", "ST", (1, 200)), ("Kal", "WI", (1, 140)), ("Giant Tlazil", "ST", (150, 350))],
)
def test_a_species_sets_each_stats_range(species, stat, allowed):
    assert SPECIES[species].allowed(stat) == allowed


def test_agility_and_strength_may_average_180_and_no_more():
    too_much = {**AVERAGE, "AG": 181, "ST": 180}
    assert not HUMAN.problems({**too_much, "AG": 180}, HouseRules())
    assert HUMAN.problems(too_much, HouseRules()).keys() == {"AG", "ST"}
    assert not HUMAN.problems(too_much, HouseRules(limit_agility_strength=False))
    assert not HUMAN.problems({**too_much, "IQ": 999}, HouseRules(), touched_by_a_god=True)
