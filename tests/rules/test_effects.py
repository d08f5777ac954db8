from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions import DamageType, Hit
from rules.body.profile import Overrides
from rules.calendar import DAY, HOUR, Calendar, Date
from rules.dice import Dice
from rules.effects import Change, Effect
from rules.health import Condition
from rules.house import HouseRules
from rules.items import Item
from rules.passing import pass_alone
from rules.rulesets import DEFAULT_RULESET, ENERGION, MEN_AND_SUPERMEN, RULESETS
from tests.rules import strategies
from tests.rules.people import effect, hero, human

HOUSE = HouseRules()


def figures(character, ruleset=DEFAULT_RULESET, house=HOUSE):
    return {figure.key: figure for section in ruleset.sections(character, house) for figure in section.figures}


def named(figure):
    return [(term.name, term.value) for term in figure.terms if term.effect]


def effects_on(ruleset):
    amounts = st.integers(-30_000, 30_000).map(lambda hundredths: Fraction(hundredths, 100))
    changes = st.builds(Change, st.sampled_from(list(ruleset.targets)), amounts)
    return st.lists(st.builds(Effect, st.just("Spell"), st.lists(changes, max_size=6).map(tuple)), max_size=3)


def test_a_stat_effect_is_its_own_term_in_every_figure_that_follows():
    character = human(effect("Bull's strength", ST=20), stats={"ST": 90})
    sheet = figures(character)
    assert (sheet["lift"].value, named(sheet["lift"])) == (70, [("Bull's strength", 25)])
    assert named(sheet["necc"]) == [("Bull's strength", Fraction("2.5"))]
    assert (sheet["affected_st"].value, character.stats["ST"], named(sheet["avoid_area"])) == (110, 90, [])


def test_an_amount_may_have_decimals():
    assert figures(human(effect(ST="2.5")))["lift"].value == 55
    assert figures(human(effect(damage_points="2.5")))["damage_points"].value == 12


def test_an_effect_that_rounding_swallows_is_still_named():
    assert named(figures(human(effect(HE=2)))["damage_points"]) == [("Spell", 0)]


def test_figures_follow_the_figure_that_they_are_made_from():
    sheet = figures(human(effect("Haste", move=1)))
    assert (sheet["run"].value, named(sheet["charge"])) == (Fraction("5.5"), [("Haste", 3)])


def test_more_lift_or_less_weight_ends_an_overload():
    anvil = (Item("Anvil", Fraction(60)),)
    assert ENERGION.burdens(human(effect(move=1), items=anvil), HOUSE) == (Condition.OVERLOADED,)
    assert figures(human(effect(move=1), items=anvil))["move"].value == 0
    for help_ in (effect(lift=10), effect(ST=5), effect(weight_carried=-10)):
        assert ENERGION.burdens(human(help_, items=anvil), HOUSE) == ()


def test_effects_are_added_up_before_a_limit_and_the_limit_is_a_step():
    cursed = figures(human(effect("Curse", damage_points=-50)))["damage_points"]
    assert [(term.name, term.value) for term in cursed.terms[-2:]] == [("Curse", -50), ("Never below 1", 41)]
    assert figures(human(effect(damage_points=-50), effect(damage_points=52)))["damage_points"].value == 12
    weak = figures(human(effect(ST=-500)))
    assert (weak["affected_st"].value, weak["lift"].value) == (1, Fraction(1, 2))


def test_an_effect_on_damage_points_reaches_both_wound_profiles():
    tough = human(effect(damage_points=6))
    profile = DEFAULT_RULESET.profile(tough, HOUSE)
    assert ENERGION.profile(tough, HOUSE).maximum == 16
    assert (profile.body_dp, profile.ep, profile.resist_death) == (16, 36, 5)


def test_an_effect_adds_to_what_the_gm_has_set():
    assert DEFAULT_RULESET.profile(human(effect(vp=5), overrides=Overrides(vp=40)), HOUSE).vp == 45


def test_an_effect_adds_to_a_stat_as_age_has_left_it():
    old = human(effect(ST=35), age=Fraction(60))
    assert figures(old, house=HouseRules(aging=True))["lift"].value == 70


def test_an_ability_effect_reaches_mass_and_counts_once_in_the_profile():
    sheet = figures(hero(effect("Serum", constitution=11)), MEN_AND_SUPERMEN)
    assert [sheet[key].value for key in ("mass", "constitution", "ep")] == [44, 21, 44]
    assert named(sheet["ep"]) == [("Serum", 22)]


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_figure_has_a_key_of_its_own_and_every_target_can_be_changed(ruleset):
    keys = [figure.key for section in ruleset.sections(ruleset.specimen, HOUSE) for figure in section.figures]
    assert len(keys) == len(set(keys))
    for key in ruleset.targets:
        sheet = figures(replace(ruleset.specimen, effects=(effect(**{key: 1}),)), ruleset)
        assert named(sheet.get(key) or sheet[f"affected_{key.lower()}"]) == [("Spell", 1)]


@given(strategies.characters, strategies.houses, effects_on(DEFAULT_RULESET))
def test_no_effects_break_an_energion_sheet_or_part_it_from_its_profile(character, house, effects):
    character = replace(character, effects=tuple(effects))
    sheet, profile = figures(character, house=house), DEFAULT_RULESET.profile(character, house)
    assert sheet["damage_points"].value == ENERGION.profile(character, house).maximum >= 1
    assert sheet["lift"].value > 0 <= sheet["move"].value
    assert 0 <= sheet["percent_encumbered"].value <= 100
    assert all(sheet[key].value == getattr(profile, key) >= 1 for key in ("body_dp", "ep", "constitution"))


@given(effects_on(MEN_AND_SUPERMEN))
def test_no_effects_part_a_men_and_supermen_sheet_from_its_profile(effects):
    sheet, profile = figures(hero(*effects), MEN_AND_SUPERMEN), MEN_AND_SUPERMEN.profile(hero(*effects), HOUSE)
    assert all(sheet[key].value == getattr(profile, key) >= 1 for key in ("body_dp", "ep", "willpower"))
    assert sheet["vp"].value == profile.vp >= 0


def test_a_course_splits_at_each_end_as_well_as_at_age_bands():
    character = human(*(effect(ends_at=end, damage_points=points) for end, points in ((0, 50), (60, 1), (9 * DAY, 2))))
    # Sixty on the clock's second day, when Damage Points fall from 11 to 7.
    course = ENERGION.course(character, HouseRules(aging=True), Calendar(), Date(940, 1, 2, 8), 0)
    assert [course.at(at).maximum for at in (0, 59, 60, DAY, 9 * DAY - 1, 9 * DAY)] == [14, 14, 13, 9, 9, 7]


@given(st.sampled_from(list(RULESETS.values())), st.integers(1, 20), st.data())
def test_time_in_pieces_equals_time_at_once_across_an_effects_end(ruleset, damage, data):
    total = data.draw(st.sampled_from((600, 5 * HOUR, 9 * DAY)))
    end = data.draw(st.integers(1, total))
    pause = data.draw(st.just(end) | st.integers(0, total))
    spell = effect(ends_at=end, HE=60, constitution=5, body_dp=6, damage_points=4, ep=-25)
    character, rules = (hero if ruleset is MEN_AND_SUPERMEN else human)(spell), ruleset.wounds
    hit = Hit(damage, type=DamageType.PENETRATING, past_vp=True)
    hurt = rules.act(ruleset.profile(character, HOUSE), rules.state_type(), hit, 0, Dice(Random(1))).state

    def passed(state, start, stop, dice):
        course = ruleset.course(character, HOUSE, Calendar(), None, start)
        return pass_alone(rules, course, state, start, stop - start, dice).state

    dice = Dice(Random(2))
    assert passed(passed(hurt, 0, pause, dice), pause, total, dice) == passed(hurt, 0, total, Dice(Random(2)))
