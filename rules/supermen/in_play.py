"""The abilities that the formulas read: the stored ones, changed by effects."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules import limits
from rules.effects import affected, terms_for
from rules.figures import Figure, Label, Term
from rules.house import HouseRules
from rules.numbers import Exact
from rules.supermen.character import ABILITY_NAMES, Abilities, Character

_SHORTEST = Fraction(1, 100)


def affected_abilities(character: Character) -> dict[str, Figure]:
    """The abilities that effects change, by key."""

    def figure(key: str, name: str) -> Figure:
        terms = (Term(name, getattr(character.abilities, key)),)
        low, unit = (_SHORTEST, "m") if key == "height" else (1, "")
        plain = Figure(f"affected_{key}", f"{name} with effects", f"{name} + effects", terms, Label.HOUSE, unit)
        return affected(plain, character.effects, low, limits.STAT, targets=(key,))

    return {key: figure(key, name) for key, name in ABILITY_NAMES.items() if terms_for(character.effects, key)}


def abilities_in_play(character: Character) -> Abilities:
    """Any of these may have a fraction."""
    if not character.effects:
        return character.abilities
    changed: dict[str, Any] = {key: figure.value for key, figure in affected_abilities(character).items()}
    return replace(character.abilities, **changed)


def formula_stats(character: Character, house: HouseRules) -> dict[str, Exact]:
    abilities = abilities_in_play(character)
    return {name: getattr(abilities, key) for key, name in ABILITY_NAMES.items()}
