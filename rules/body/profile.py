"""The six numbers that these wound rules need from a character of any game."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rules import limits
from rules.actions import Part
from rules.effects import Effects, affected
from rules.figures import Figure, Label, Section, Term
from rules.house import HouseRules
from rules.shapes import Shape

NUMBER_NAMES = {
    "body_dp": "Body DP",
    "vp": "VP",
    "ep": "EP",
    "constitution": "Constitution",
    "willpower": "Willpower",
    "resist_death": "Resist Death",
}
OVERRIDE_BOUNDS = {
    "body_dp": (1, limits.POINTS),
    "vp": (0, limits.POINTS),
    "ep": (1, limits.POINTS),
    "constitution": (1, limits.POINTS),
    "willpower": (0, limits.POINTS),
    "resist_death": (-limits.POINTS, limits.POINTS),
}
_EFFECT_BOUNDS = {**OVERRIDE_BOUNDS, "willpower": (1, limits.POINTS)}
SHARES = {
    Part.BODY: Fraction(1),
    Part.HEAD: Fraction(3, 5),
    Part.NECK: Fraction(1, 2),
    Part.LEFT_ARM: Fraction(2, 3),
    Part.RIGHT_ARM: Fraction(2, 3),
    Part.LEFT_LEG: Fraction(3, 4),
    Part.RIGHT_LEG: Fraction(3, 4),
}
_NOTES = {
    "body_dp": "The Body's Damage Points. Each other part has a share of them.",
    "vp": "Virtual Damage Points: luck and skill, which a hit uses up before it does any harm.",
    "ep": "Endurance Points. At 0 or less the character is tired.",
    "constitution": "Sets the speed of healing, and helps against bleeding and blacking out.",
    "willpower": "Helps the character to stay conscious, and awake.",
    "resist_death": "Added to the dice in an Injury Roll.",
}


@dataclass(frozen=True)
class Profile:
    body_dp: int
    vp: int
    ep: int
    constitution: int
    willpower: int
    resist_death: int
    special: bool = True
    house: HouseRules = field(default_factory=HouseRules)
    shape: Shape = Shape.PERSON

    @cached_property
    def names(self) -> dict[Part, str]:
        return {part: self.shape.name_of(part) for part in Part}

    @cached_property
    def maxima(self) -> dict[Part, int]:
        return {part: math.ceil(share * self.body_dp) for part, share in SHARES.items()}


@dataclass(frozen=True)
class Overrides:
    """What the GM has set by hand, for powers, monsters and magic."""

    body_dp: int | None = None
    vp: int | None = None
    ep: int | None = None
    constitution: int | None = None
    willpower: int | None = None
    resist_death: int | None = None

    def applied_to(self, figure: Figure) -> Figure:
        value = getattr(self, figure.key)
        return figure if value is None else figure.becomes(value, "Set by the GM", Label.HOUSE)


def settled(figure: Figure, overrides: Overrides, effects: Effects, *other_targets: str) -> Figure:
    """One of the six numbers as it counts. Effects add to what the GM has set."""
    low, high = _EFFECT_BOUNDS[figure.key]
    return affected(overrides.applied_to(figure), effects, low, high, whole=True, targets=(figure.key, *other_targets))


@dataclass(frozen=True)
class Numbers:
    """A profile's numbers with their explanations."""

    body_dp: Figure
    vp: Figure
    ep: Figure
    constitution: Figure
    willpower: Figure
    resist_death: Figure

    @staticmethod
    def figure(key: str, formula: str, terms: tuple[Term, ...], label: Label = Label.BOOK) -> Figure:
        return Figure(key, NUMBER_NAMES[key], formula, terms, label, note=_NOTES[key])

    @property
    def section(self) -> Section:
        return Section("Body", tuple(getattr(self, key) for key in NUMBER_NAMES))

    def profile(self, special: bool, house: HouseRules, shape: Shape = Shape.PERSON) -> Profile:
        return Profile(
            **{key: int(getattr(self, key).value) for key in NUMBER_NAMES}, special=special, house=house, shape=shape
        )
