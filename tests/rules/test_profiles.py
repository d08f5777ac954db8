from dataclasses import astuple, replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.body.profile import Overrides
from rules.calendar import DAY, Calendar, Date
from rules.dice import Dice
from rules.energion import aging, bridge
from rules.energion.character import Character
from rules.energion.species import BOOK_SPECIES, HUMAN, STAT_NAMES
from rules.house import HouseRules
from rules.numbers import hundredths
from rules.rulesets import DEFAULT_RULESET, ENERGION, MEN_AND_SUPERMEN
from rules.skills import Skill, SkillKind
from rules.supermen import character as supermen
from rules.supermen.figures import mass
from rules.years import Month

HOUSE, AGING = HouseRules(), HouseRules(aging=True)
AVERAGE, GERDLU = Character(HUMAN.averages), BOOK_SPECIES[1]
PLAIN = supermen.Abilities(10, 10, 10, 10, 14, 10, 10, 21, Fraction(1))


def figures(ruleset, character, house=HOUSE):
    return {each.key: each for section in ruleset.sections(character, house) for each in section.figures}


def test_numbers_computed_from_an_override_follow_it():
    giant = replace(AVERAGE, overrides=Overrides(body_dp=40))
    assert astuple(bridge.profile(giant, HOUSE))[:6] == (40, 0, 60, 10, 10, 6)
    hero = supermen.Character(PLAIN, overrides=Overrides(body_dp=40, constitution=20))
    assert astuple(MEN_AND_SUPERMEN.profile(hero, HOUSE))[:6] == (40, 27, 80, 20, 10, 6)


def test_mass_is_by_the_cube_of_height_and_by_its_rounded_root_below_a_metre():
    assert mass(replace(PLAIN, height=Fraction(2))).value == 80
    assert mass(replace(PLAIN, height=Fraction("0.5"))).value == Fraction("3.536")


@pytest.mark.parametrize(("build", "height", "body_dp"), [(109, 1, 22), (140, 1, 29), (21, 2, 6)])
def test_mass_adds_to_body_dp_only_above_fifty_kilograms(build, height, body_dp):
    hero = supermen.Character(replace(PLAIN, build=build, height=Fraction(height)))
    assert MEN_AND_SUPERMEN.profile(hero, HOUSE).body_dp == body_dp


def test_newoen_is_rolled_on_four_dice_and_the_others_on_three():
    rolled = supermen.roll_abilities(Dice(None, {name: [2] * 4 for name in supermen.ROLLED}))
    assert rolled == {**dict.fromkeys(supermen.ROLLED, 6), "newoen": 8}


@settings(max_examples=50)
@given(st.lists(st.integers(70, 200), min_size=8, max_size=8), st.integers(0, 40), st.integers(0, 100))
def test_body_dp_and_vp_make_the_damage_points_and_all_terms_add_up(stats, level, age):
    skills = (Skill("Axe", SkillKind.COMBAT, level),)
    character = Character(dict(zip(STAT_NAMES, stats, strict=True)), skills=skills, age=Fraction(age))
    found, young = figures(DEFAULT_RULESET, character, AGING), figures(DEFAULT_RULESET, character)
    assert young["body_dp"].value + young["vp"].value == young["damage_points"].value
    hero = supermen.Character(supermen.Abilities(*stats, Fraction(age + 1, 40)))
    for figure in (*found.values(), *figures(MEN_AND_SUPERMEN, hero).values()):
        assert sum(hundredths(term.value) for term in figure.shown_terms) == hundredths(figure.value)


def test_age_changes_every_formula_once_and_only_when_the_campaign_says_so():
    old = replace(AVERAGE, age=Fraction(60))
    found = figures(DEFAULT_RULESET, old, AGING)
    assert [found[key].value for key in ("aged_st", "lift", "damage_points", "ep")] == [75, Fraction("37.5"), 7, 22]
    assert (ENERGION.profile(old, AGING).maximum, ENERGION.profile(old, HOUSE).maximum) == (7, 10)


def test_a_band_begins_at_its_human_age_times_the_species_multiple():
    def band(age):
        return aging.band(Character(GERDLU.averages, GERDLU, age=Fraction(age)), AGING).name

    assert (band("19.49"), band("19.5")) == ("child", "youth")


def test_age_never_takes_a_stat_below_the_species_minimum():
    frail = Character({**GERDLU.averages, "ST": 30, "EN": 10}, GERDLU, age=Fraction(200))
    assert [aging.aged(frail, AGING).stats[stat] for stat in ("ST", "EN")] == [20, 10]


def test_bands_change_on_the_instants_that_the_calendar_gives():
    calendar, born = Calendar(Date(20), (Month("Long", 100),)), Date(1)
    changes = aging.band_changes(calendar, born, GERDLU, AGING, 0)
    assert changes == [days * DAY for days in (50, 800, 4100, 7100, 10_100)]
    assert aging.band_changes(calendar, born, GERDLU, HOUSE, 0) == []
    course = DEFAULT_RULESET.course(Character(GERDLU.averages, GERDLU), AGING, calendar, born, 0)
    assert [course.at(clock).willpower for clock in (50 * DAY - 1, 50 * DAY, 800 * DAY)] == [9, 10, 11]


def test_a_leap_days_child_has_a_birthday_every_year():
    assert aging.age_at(Calendar(Date(2001, 2, 28)), Date(2000, 2, 29), 0) == 1
