import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.sheet import Sheet
from rules.dice import Dice, DiceNeeded
from rules.formulas import checks
from rules.formulas.parsing import parse, tidy
from rules.formulas.renaming import with_name, with_skills, written
from rules.formulas.scope import Scope
from rules.formulas.tree import FormulaError
from rules.formulas.workings import least_and_most
from rules.house import HouseFigure, HouseRules, HouseStat
from rules.play.requests import Attack, TypedDice
from rules.play.roller import Roller
from rules.play.rolling import roll
from rules.play.saved import Use
from rules.rulesets import ENERGION, MEN_AND_SUPERMEN
from rules.skills import Skill, SkillKind
from tests.rules import strategies
from tests.rules.people import effect, hero, human


def house(*stats, **formulas):
    return HouseRules(stats=stats, figures=tuple(HouseFigure(*each) for each in formulas.items()))


def sheet(character, rules=None, ruleset=ENERGION):
    return Sheet("Someone", ruleset, rules or HouseRules(), character, ruleset.wounds.state_type())


def value(text, character=None, ruleset=ENERGION):
    return sheet(character or human(), ruleset=ruleset).scope.figure(parse(text), "Result").value


def bow(chance, level=4):
    return Skill("Bow", SkillKind.COMBAT, level, Use(chance))


# The chapter's summary, with the rounding and limits that docs/rules.md gives for each.
SUMMARY = {
    "damage_points": "MAX(1, FLOOR(IF(CombatLevel > 0, 20, 10) + HEBonus / 5 + WIBonus / 10 + CombatLevel))",
    "reaction_time_adjustment": "(IQBonus + WIBonus + AGBonus) / 30",
    "base_perception": "(IQ + WI + FO) / 30",
    "avoid_area": "AVG(IQBonus,AGBonus) / 4 + HPL * 2 + HML",
    "avoid_point": "AVG(WIBonus,AGBonus) / 4 + HPL * 2 + HML",
    "avoid_necromantic": "AVG(WIBonus, HEBonus) / 4 + MAX(HPL,HML) * 3",
    "avoid_domination": "AVG(WIBonus, FOBonus) / 4 + HML * 2 + HPL",
    "avoid_deception": "AVG(IQBonus, WIBonus) / 4 + HML * 2 + HPL",
    "lift": "50 + IF(ST>100,STB*2,STB/2)",
    "necc": "Lift / 10",
    "carry_time": "IF([Weight carried] > Lift, 0, "
    "MIN(100, MAX(0, MIN(100, 50 – ([Weight carried] / Lift * 100 – NECC))) * EN / 100))",
    "percent_encumbered": "IF([Weight carried] > Lift, 100, MAX(0, (Encumbrance-NECC) / (Lift-NECC) * 100))",
    "ag_penalty": "PercentEncumbered / 100 * AG",
    "co_penalty": "PercentEncumbered / 200 * CO",
    "move": ".0175 * (AG - AGPenalty)",
    "reaction_initial": "(AP+LD+AT)/6",
    "reaction_friendship": "AT/2+AP/4",
    "reaction_disciple": "LD/2+AP/4",
}
SUMMARY_AS_HOUSE_RULES = house(**{f"Own {key}": formula for key, formula in SUMMARY.items()})


@given(strategies.characters, st.integers(-150, 150), st.none() | st.integers(0, 120))
def test_the_books_formulas_typed_as_house_figures_equal_the_built_in_ones(character, boost, age):
    character = replace(character, age=age, effects=(effect(ST=boost, WI=Fraction(boost, 4)),))
    figures = sheet(character, replace(SUMMARY_AS_HOUSE_RULES, aging=True)).figures
    assert {key: figures[f"Own {key}"].error for key in SUMMARY} == dict.fromkeys(SUMMARY, "")
    assert {key: figures[f"Own {key}"].value for key in SUMMARY} == {key: figures[key].value for key in SUMMARY}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 + 3 * 4 - 6 / 4", Fraction(25, 2)),
        ("10 − 3 – 2", 5),
        ("12 ÷ 2 × 3 x 2", 36),
        ("-(2 + 3) * -2", 10),
        (".1 + .2", Fraction(3, 10)),
        ("trunc(-2.5) + 10 * Floor(-2.5)", -32),
        ("CEIL(2.1) + ABS(-4)", 7),
        ("ROUND(2.5) * 10 + ROUND(-0.5)", 29),
        ("Doubles(8) * 100 + Sphere(14)", 410),
        ("IF(1 <> 1, 1 / 0, 7) + IF(2 >= 2, 1, 0) + IF(2 = 3, 100, 0)", 8),
        ("[base PERCEPTION] + base_perception + st", 120),
    ],
)
def test_arithmetic_is_exact_and_in_the_usual_order(text, expected):
    assert value(text) == expected


def test_men_and_supermen_abilities_go_by_name():
    assert value("[Active Charisma] + Newoen * Height + Mass", hero(), MEN_AND_SUPERMEN) == 10 + 28 + 40


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Type a number"),
        ("2 +", "character 4: it ends where a number or a name is needed"),
        ("(2", "closing bracket"),
        ("2 ^ 3", "character 3: “\\^” has no meaning"),
        ("Base perception", "character 6.*square brackets"),
        ("ST + STBonsu", "character 6: nothing is called “STBonsu”. Did you mean STBonus"),
        ("AGV(1, 2)", "Did you mean AVG"),
        ("ABS(1, 2)", "takes one value"),
        ("ST > 3", "goes in IF"),
        ("IF(1, 2, 3)", "takes a comparison"),
        ("1 + 2d6", "character 5: dice belong only where"),
        ("Level", "only a skill or a power has a Level"),
        ("5 / STB", "character 5: this divides by zero"),
        ("1" + " + 1" * 125, "500 characters"),
        ("(" * 31 + "1" + ")" * 31, "30 levels"),
        ("1" + "0" * 30, "30 digits"),
        ("1" + "/999" * 11, "30 digits"),
        ("ST" + "*ST" * 15 + "*0", "30 digits"),
    ],
    ids=lambda each: each[:14],
)
def test_an_error_names_the_place_and_the_cause(text, message):
    with pytest.raises(FormulaError, match=message):
        value(text)


def test_each_limit_can_be_reached():
    assert value("-ABS(1*" * 30 + "1" + "+0)" * 30) == -1
    assert value("10" + "+1" * 249) == 259
    assert value("9" * 30) == 10**30 - 1


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (house(*(HouseStat(f"S{number}") for number in range(51))), "50 house stats"),
        (house(**{f"F{number}": "1" for number in range(201)}), "200 house figures"),
        (house(HouseStat("Luck"), LUCK="1"), "already means something"),
        (house(VP="1"), "already means something"),
        (house(A="B + 1", B="C", C="A", D="A"), "loop: A → B → C → A"),
        (house(A="IF(1 > 2, a, 1)"), "loop: A → A"),
        (house(HouseStat("Luck"), A="IF(1 > 2, Lukc, 1)"), "A: At character 11.*Did you mean Luck"),
    ],
)
def test_house_rules_that_could_never_work_are_refused(rules, message):
    with pytest.raises(FormulaError, match=message):
        checks.check_house_names(ENERGION, rules)
        checks.check_house_figures(ENERGION, rules)


def test_a_name_used_twice_is_no_loop_however_long_the_chain():
    chain = {f"F{number}": f"(F{number + 1} + F{number + 1}) / 2 + 1" for number in range(199)}
    rules = house(**chain, F199="ST")
    checks.check_house_figures(ENERGION, rules)
    assert sheet(human(), rules).figures["F0"].value == 299


def test_a_figure_that_cannot_be_worked_out_says_so_and_the_rest_stands():
    figures = sheet(human(), house(Odd="1 / STB", Odder="Odd + 1", Fine="IF(STB = 0, 3, Odd)")).figures
    assert (figures["Odd"].shown, figures["Odd"].error) == ("no value", "At character 5: this divides by zero.")
    assert "Odd cannot be worked out" in figures["Odder"].note
    assert (figures["Fine"].value, figures["lift"].value) == (3, 50)


def test_a_loop_through_a_skill_names_its_members():
    figure = sheet(human(skills=(bow("Aim"),)), house(Aim="Chance[bow]")).figures["Aim"]
    assert figure.error == "This is a loop: Aim → Chance[Bow] → Aim."


def test_the_working_has_the_numbers_put_in_and_tells_of_a_skill_that_is_lacking():
    archer = human(effect("Calm", Aim=2, Luck=10), skills=(bow("40 + 5 * Level"),))
    rules = house(HouseStat("Luck", 50), Aim="Chance[Bow] - Luck / 4 + Level[Sling]")
    terms = [(each.name, each.value, each.working) for each in sheet(archer, rules).figures["Aim"].terms]
    assert terms == [
        ("Chance[Bow]", 60, ""),
        ("Luck / 4", -15, "60 ÷ 4"),
        ("Level[Sling]", 0, "no skill called Sling, so 0"),
        ("Calm", 2, ""),
    ]


@pytest.mark.parametrize(
    ("typed", "faces", "total", "ends"),
    [
        ("2d6-1d4+1", {6: [3, 5], 4: [2]}, 7, (-1, 12)),
        (" 1D8 + 1 d 4 − 2 ", {8: [8], 4: [1]}, 7, (0, 10)),
        ("d%", {100: [100]}, 100, (1, 100)),
        ("1d10x10", {10: [7]}, 70, (10, 100)),
        ("2d6/2", {6: [3, 4]}, 3, (1, 6)),
        ("4d6kh3", {6: [1, 6, 2, 5]}, 13, (3, 18)),
        ("2d20kl1", {20: [17, 4]}, 4, (1, 20)),
        ("1d20+-1", {20: [20]}, 19, (0, 19)),
        ("1d20–1", {20: [1]}, 0, (0, 19)),
        ("MAX(d6, d6) * 2", {6: [2, 5]}, 10, (2, 12)),
        ("100d1000+1000000", {1000: [1] * 100}, 1_000_100, (1_000_100, 1_100_000)),
    ],
)
def test_dice_are_rolled_as_people_write_them(typed, faces, total, ends):
    dice = Dice(None, {f"total_d{sides}": each for sides, each in faces.items()})
    assert roll(Roller(), TypedDice(typed), dice).hundredths == 100 * total
    assert least_and_most(parse(typed, dice=True), Scope().reader()) == ends


def test_real_dice_are_asked_for_whole_though_only_some_are_kept():
    with pytest.raises(DiceNeeded, match="roll 4d6"):
        roll(Roller(), TypedDice("4d6kh3"), Dice(None))


def test_damage_is_rounded_down_and_at_least_0():
    def damage(strength):
        roller = sheet(human(stats={"ST": strength})).roller
        return roll(roller, Attack("ST", "1d6 + STB / 20"), Dice(None, {"chance": [1], "damage_d6": [2]})).damage

    assert (damage(139), damage(20)) == (3, 0)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("0d6", "1 to 100 dice"),
        ("50d6+51d4", "1 to 100 dice"),
        ("2d6kh3", "keep from 1 to 2"),
        ("IF(1 > 0, d6, 1)", "inside IF"),
        ("6 / (d6 - 1)", "divide by zero"),
        ("d6 * 1000000000", "at most 1,000,000,000"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused_before_any_is_asked_for(typed, message):
    with pytest.raises(FormulaError, match=message):
        roll(Roller(), TypedDice(typed), Dice(None))


PIECES = ["1", "0", ".5", "99999", "d6", "2d4kh1", "d%", "ST", "STB", "x", "Level", "[Bow]", "[", "]", "MIN(", "ABS("]
PIECES += ["IF(", "Sphere(", "(", ")", ",", ">", "<>", "+", "-", "–", "*", "/", " ", "²", "٣", "ſ", "K", "\0"]
ROLLER = sheet(human()).roller


def test_any_text_is_refused_in_words_or_rolled():
    random = Random(0)
    rolled = 0
    for _ in range(6000):
        text = "".join(random.choices(PIECES, k=random.randint(1, 6)))
        with suppress(FormulaError):
            result = roll(ROLLER, TypedDice(text), Dice(Random(1)))
            assert (
                roll(ROLLER, TypedDice(tidy(parse(text, dice=True))), Dice(Random(1))).hundredths == result.hundredths
            )
            rolled += 1
    assert rolled > 300


@given(st.text(min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_any_name_can_be_written_in_a_formula(name):
    assert [each.name for each in parse(f"1 + {written(name)}").references] == [name]


def sums(inner):
    pairs = st.tuples(inner, inner)
    shapes = st.sampled_from(
        ["({} + {})", "({} - {})", "({} * {})", "MIN({}, {})", "AVG({}, {})", "ROUND({} / 3 - {})"]
    )
    return st.builds(lambda shape, pair: shape.format(*pair), shapes, pairs)


@given(st.recursive(st.sampled_from(["d3", "2d2kl1", "2", "-1.5"]), sums, max_leaves=4))
def test_the_least_and_the_most_are_what_the_dice_can_really_give(text):
    formula = parse(text, dice=True)
    handfuls = formula.root.dice
    throws = product(*(product(range(1, each.sides + 1), repeat=each.count) for each in handfuls))
    totals = [Scope().figure(formula, "Total", faces=dict(zip(handfuls, each, strict=True))).value for each in throws]
    assert least_and_most(formula, Scope().reader()) == (math.floor(min(totals)), math.floor(max(totals)))


def test_renaming_changes_only_that_name():
    assert with_name("luck+Lucky + Level[Luck] * [LUCK]", "Luck", "Good luck") == (
        "[Good luck]+Lucky + Level[Luck] * [Good luck]"
    )
    assert with_name("[Good luck]x2", "Good luck", "Fate") == "Fate x2"
    assert with_name("Luck", "Luck", "D6") == "[D6]"
    assert with_skills("Bow + level[Bow]", lambda name: "Bow [long]") == "Bow + Level[Bow [long]]]"
