"""The figures of a Men & Supermen sheet."""

import math
from fractions import Fraction

from rules.body.charts import doubles, sphere, square
from rules.body.profile import Numbers, Profile, settled
from rules.effects import affected, traced
from rules.figures import Figure, Label, Section, Term, share, whole_share
from rules.house import HouseRules
from rules.numbers import show
from rules.supermen.character import Abilities, Character
from rules.supermen.in_play import abilities_in_play, affected_abilities

POUNDS_A_KILOGRAM = Fraction("2.2")


def sections(character: Character, house: HouseRules) -> tuple[Section, ...]:
    own = traced(lambda each: (Section("Size", (_mass_in_play(each),)), numbers(each).section), character)
    changed = affected_abilities(character)
    return (*own, Section("Effects", tuple(changed.values()))) if changed else own


def profile(character: Character, house: HouseRules) -> Profile:
    return numbers(character).profile(character.special, house, character.shape)


def mass(abilities: Abilities) -> Figure:
    muscle = abilities.strength - 10
    terms = (
        Term("Sphere(Strength − 10) ÷ 10", Fraction(sphere(muscle), 10), f"Sphere({show(muscle)}) ÷ 10"),
        Term("Build", abilities.build),
        share("Constitution", abilities.constitution, 10),
    )
    cube = abilities.height**3
    power, bulk = ("height³", cube) if abilities.height >= 1 else ("height^1.5", _root_to_four_decimals(cube))
    formula = f"(Sphere(Strength − 10) ÷ 10 + Build + Constitution ÷ 10) × {power} ÷ 2.2"
    figure = Figure("mass", "Mass", formula, terms, unit="kg", decimals=1).times(bulk, f"× {power}")
    return figure.becomes(figure.value / POUNDS_A_KILOGRAM, "÷ 2.2", working=f"{figure.shown} ÷ 2.2")


def numbers(character: Character) -> Numbers:
    abilities = abilities_in_play(character)

    def final(figure: Figure) -> Figure:
        return settled(figure, character.overrides, character.effects)

    def typed_in(key: str) -> Figure:
        # The ability and the number share a key, so starting from the stored one counts each effect once.
        value = getattr(character.abilities, key)
        return final(Numbers.figure(key, "an ability", (Term("As typed in or rolled", value),)))

    body_dp = final(_body_dp(abilities, _mass_in_play(character)))
    constitution = typed_in("constitution")
    body = int(body_dp.value)
    stamina = (Term("Body DP", body), Term("2 × Constitution", 2 * constitution.value, f"2 × {constitution.shown}"))
    resist = "Doubles(Body DP + Newoen − 14)"
    newoen = math.floor(abilities.newoen)
    resistance = Term(resist, doubles(body + newoen - 14), f"Doubles({body} + {newoen} − 14)")
    return Numbers(
        body_dp=body_dp,
        vp=final(_vp(abilities)),
        ep=final(Numbers.figure("ep", "Body DP + 2 × Constitution", stamina, Label.HOUSE)),
        constitution=constitution,
        willpower=typed_in("willpower"),
        resist_death=final(Numbers.figure("resist_death", resist, (resistance,))),
    )


def _mass_in_play(character: Character) -> Figure:
    return affected(mass(abilities_in_play(character)), character.effects, 0)


def _body_dp(abilities: Abilities, weight: Figure) -> Figure:
    terms = [share("Build", abilities.build, 5)]
    if weight.value > 50:
        terms.append(Term("Square(mass) − 7", square(weight.value) - 7, f"Square({weight.shown}) − 7"))
    figure = Numbers.figure("body_dp", "Build ÷ 5, plus Square(mass) − 7 above 50 kg", tuple(terms))
    return figure.rounded_up().at_least(1, Label.HOUSE)


def _vp(abilities: Abilities) -> Figure:
    terms = (
        Term("Agility", abilities.agility),
        Term("Strength", abilities.strength),
        whole_share(
            "The higher of Learning and Active Charisma", max(abilities.learning, abilities.active_charisma), 3
        ),
        whole_share("Newoen", abilities.newoen, 3),
    )
    formula = "Agility + Strength + max(Learning, Active Charisma) ÷ 3 + Newoen ÷ 3"
    return Numbers.figure("vp", formula, terms).rounded_down(Label.HOUSE)


def _root_to_four_decimals(number: Fraction) -> Fraction:
    # Counting in halves of the last decimal lets a whole-number root round half up.
    halves = math.isqrt(math.floor(number * 20_000**2))
    return Fraction((halves + 1) // 2, 10_000)
