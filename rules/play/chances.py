"""The chance of each d100 roll, before any die is thrown."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from rules import limits
from rules.effects import on_a_chance, passed_on
from rules.figures import Figure, Label, Term
from rules.formulas.parsing import parse
from rules.health import Refused, check_range
from rules.numbers import Exact, show
from rules.play.requests import (
    AtRange,
    Attack,
    Avoid,
    Check,
    Looking,
    Maneuver,
    Perceive,
    React,
    SpotSneak,
    TypedChance,
)
from rules.play.roller import Roller
from rules.play.scene import Light

HARDEST, EASIEST = 1, 10
_UNSKILLED = -5
_CO_TO_A_POINT = 5


@dataclass(frozen=True)
class Chance:
    """`probability` is the true percentage of rolls that succeed. `steps` are the figures that led to this one.

    A chance that is `ruled_out` is not rolled. One that merely adds up to 0 or less is.
    `hindrances` are those of its terms that come of hurt limbs, a load and the light.
    """

    title: str
    figure: Figure
    probability: int = 0
    ruled_out: bool = False
    steps: tuple[Figure, ...] = ()
    hindrances: tuple[Term, ...] = ()


def chance_of(roller: Roller, check: Check) -> Chance:
    """Raises Refused if the character cannot make this roll, or a number is out of range."""
    check_range("The modifier", check.modifier, -limits.CHANCE, limits.CHANCE)
    chance = _unhurt(roller, check)
    figure = replace(chance.figure, key="chance", name="Chance", unit="%", note="")
    if useless := roller.useless_limb(check.limbs):
        figure = figure.becomes(0, f"{roller.shape.name_of(useless)} is useless", Label.BOOK)
        chance = replace(chance, ruled_out=True)
    if not chance.ruled_out:
        figure = figure.plus(*_effects_on(roller, check))
        limbs = roller.limbs_for(check.limbs).items()
        hindrances = (
            *(_aiming(roller, figure) if isinstance(check, Attack | AtRange) else ()),
            *(
                Term(f"Hurt {roller.shape.name_of(part).lower()}", score or 0, label=Label.BOOK)
                for part, score in limbs
            ),
        )
        terms = (*hindrances, Term("Modifier", check.modifier), Term("Wounds and fatigue", roller.penalty))
        figure = figure.plus(*(term for term in terms if term.value))
        chance = replace(chance, probability=roller.d100.probability(figure.value), hindrances=hindrances)
    return replace(chance, title=check.title or chance.title, figure=figure)


def _unhurt(roller: Roller, check: Check) -> Chance:
    match check:
        case Avoid():
            return Chance(f"{check.against.capitalize()} avoidance", roller.figure(f"avoid_{check.against}"))
        case React():
            return Chance(f"{check.reaction.capitalize()} reaction", roller.figure(f"reaction_{check.reaction}"))
        case Perceive():
            check_range("The difficulty", check.difficulty, HARDEST, EASIEST)
            return _perception(roller, check, "Perception", check.difficulty)
        case SpotSneak():
            difficulty = _sneak_rating(check)
            chance = _perception(roller, check, "Spotting a sneak", difficulty.value)
            return replace(chance, steps=(difficulty, *chance.steps))
        case Maneuver():
            return _maneuver(roller, _typed("Maneuver", check.chance))
        case AtRange():
            return _at_range(roller, _given(roller, "Ranged shot", check), check.metres)
        case Attack():
            return _at_range(roller, _given(roller, "Attack", check), check.metres)
        case TypedChance():
            return _given(roller, "Chance", check)
    raise Refused("There is no such roll.")


def _effects_on(roller: Roller, check: Check) -> tuple[Term, ...]:
    typed = getattr(check, "chance", "")
    formula = typed if isinstance(typed, str) else ""
    return on_a_chance(roller.effects, check.title, formula, is_an_attack=isinstance(check, Attack | AtRange))


def _given(roller: Roller, title: str, check: AtRange | Attack | TypedChance) -> Chance:
    if not isinstance(check.chance, str):
        return _typed(title, check.chance)
    formula = parse(check.chance)
    figure = roller.scope.figure(formula, "Chance", check.level)
    return _typed(title, figure.value) if formula.is_constant else Chance(title, figure)


def _typed(title: str, chance: Exact) -> Chance:
    check_range("The chance", chance, 0, limits.CHANCE)
    return Chance(title, Figure("chance", "Chance", "as typed", (Term("As typed", chance),)), ruled_out=not chance)


def _aiming(roller: Roller, figure: Figure) -> tuple[Term, ...]:
    """What a load and the scene's light take from an attack. Only an Energion character has figures for either."""
    aimed = figure
    if (load := roller.figures.get("co_penalty")) and load.value >= _CO_TO_A_POINT:
        working = f"CO penalty {load.shown} ÷ {_CO_TO_A_POINT}, rounded down"
        aimed = aimed.plus(Term("Load", -(load.value // _CO_TO_A_POINT), working, Label.HOUSE))
    if (sight := roller.figures.get(f"sight_{roller.scene.light}")) and aimed.value > 0:
        aimed = _scaled(aimed, sight, roller.scene.light.label, Label.READING)
    return aimed.terms[len(figure.terms) :]


def _maneuver(roller: Roller, chance: Chance) -> Chance:
    factor = roller.figure("maneuver_factor")
    figure = replace(_scaled(chance.figure, factor, "× maneuver factor"), formula="chance × maneuver factor")
    return replace(chance, figure=figure, ruled_out=not figure.value, steps=(factor,))


def _at_range(roller: Roller, chance: Chance, metres: Exact) -> Chance:
    check_range("The range", metres, 0, limits.METRES)
    if not metres or chance.ruled_out:
        return chance
    terms = passed_on(
        roller.figure("vision_bonus"),
        "Range",
        lambda bonus: -5 * _hundreds_of_metres(metres, bonus),
        f"{show(metres)} m ÷ 100 × 5 × (1 − {{}}%)",
    )
    formula = "chance − range ÷ 100 × 5 × (1 − vision bonus)"
    return replace(chance, figure=replace(chance.figure.plus(*terms), formula=formula, label=Label.READING))


def _perception(roller: Roller, looking: Looking, title: str, difficulty: Exact) -> Chance:
    rating = _rating(roller, looking, difficulty)
    terms = passed_on(roller.figure("base_perception"), "Base perception", lambda base: base)
    figure = Figure("chance", "Chance", "base perception × rating × light", terms)
    if rating.value < HARDEST:
        figure = figure.becomes(0, "A rating under 1 is no chance")
    else:
        figure = figure.times(rating.value, "× rating")
        if (light := looking.light or roller.scene.light) != Light.DAY:
            figure = _scaled(figure, roller.figure(f"sight_{light}"), "× light")
    return Chance(title, figure, ruled_out=not figure.value, steps=(rating,))


def _rating(roller: Roller, looking: Looking, difficulty: Exact) -> Figure:
    check_range("The distance", looking.metres, 0, limits.METRES)
    scene = roller.scene
    is_skilled = scene.is_known_by(roller.environments) if looking.skilled is None else looking.skilled
    in_woods = scene.is_woods if looking.woods is None else looking.woods
    terms = (
        Term("Difficulty", difficulty),
        Term("No skill in this environment", 0 if is_skilled else _UNSKILLED, scene.surroundings, Label.BOOK),
        Term("At home in woods", roller.woods_bonus if in_woods else 0),
        *passed_on(
            roller.figure("vision_bonus"),
            "Distance",
            lambda bonus: -math.floor(_hundreds_of_metres(looking.metres, bonus)),
            f"{show(looking.metres)} m ÷ 100 × (1 − {{}}%), rounded down",
        ),
    )
    formula = "difficulty, changed by skill, woods and distance"
    return Figure("rating", "Rating", formula, tuple(term for term in terms if term.value)).at_most(EASIEST)


def _sneak_rating(spot: SpotSneak) -> Figure:
    check_range("The sneak's roll", spot.sneak_roll, 1, 100)
    check_range("The sneak's skill", spot.sneak_skill, 0, limits.CHANCE)
    tens = math.trunc(Fraction(spot.sneak_roll - spot.sneak_skill, 10))
    missed_by = Term("Full tens that it failed by", tens, f"({spot.sneak_roll} − {show(spot.sneak_skill)}) ÷ 10")
    figure = Figure("difficulty", "Difficulty", "1 + (roll − skill) ÷ 10", (Term("Base", 1), missed_by))
    return figure.within(HARDEST, EASIEST)


def _hundreds_of_metres(metres: Exact, vision_bonus: Exact) -> Fraction:
    """How far off it seems, to these eyes."""
    return Fraction(metres, 100) * Fraction(100 - min(vision_bonus, 100), 100)


def _scaled(figure: Figure, percent: Figure, name: str, label: Label | None = None) -> Figure:
    value = figure.value
    terms = passed_on(percent, name, lambda each: value * (Fraction(each, 100) - 1), f"{figure.shown} × {{}}%")
    return figure.plus(*(replace(term, label=term.label or label) for term in terms if term.value))
