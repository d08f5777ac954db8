"""Plain characters, for tests to vary."""

from fractions import Fraction

from rules.effects import Change, Effect
from rules.energion.character import Character
from rules.energion.species import HUMAN
from rules.supermen import character as supermen

# Mass (0 + 10 + 1) × 8 ÷ 2.2 = 40 kg, Body DP 2, VP 10 + 10 + 3 + 4 = 27 and EP 22.
ABILITIES = supermen.Abilities(10, 10, 10, 10, 14, 10, 10, 10, Fraction(2))


def human(*effects, stats=None, **fields):
    return Character({**HUMAN.averages, **(stats or {})}, effects=effects, **fields)


def hero(*effects, **fields):
    return supermen.Character(ABILITIES, effects=effects, **fields)


def effect(name="Spell", ends_at=None, **amounts):
    return Effect(name, tuple(Change(target, Fraction(amount)) for target, amount in amounts.items()), ends_at)
