"""A character's saved rolls and effects, with their formulas worked out."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules import limits
from rules.actions import DamageType
from rules.effects import Change, Effect
from rules.figures import NO_VALUE, Figure
from rules.formulas.parsing import parse
from rules.formulas.scope import Scope
from rules.formulas.tree import FormulaError
from rules.formulas.workings import dice_to_throw, least_and_most
from rules.numbers import Exact, hundredths, show
from rules.play.d100 import D100
from rules.play.saved import Use, roll_in_words
from rules.powers import Power
from rules.skills import Skill


@dataclass(frozen=True)
class WorkedRoll:
    """A saved roll as a sheet shows it. `chance` is before wounds and fatigue, and `damage` is the dice to throw.

    If it cannot be worked out, it has neither, and an `error`.
    """

    saved: Use
    d100: D100
    figure: Figure | None = None
    damage: str = ""
    least: int = 0
    most: int = 0
    error: str = ""

    def __str__(self) -> str:
        return self.error or roll_in_words(self.shown_chance, self.damage, self.type, self.penetration)

    @property
    def shown_chance(self) -> str:
        """As the whole number to roll against."""
        if self.error:
            return NO_VALUE
        return "" if self.chance is None else f"{show(self.d100.whole(self.chance))}%"

    @property
    def chance(self) -> Exact | None:
        return self.figure.value if self.figure else None

    @property
    def type(self) -> DamageType:
        return self.saved.type

    @property
    def penetration(self) -> int:
        return self.saved.penetration


def worked_roll(scope: Scope, saved: Use, d100: D100, owner: Skill | Power | None = None) -> WorkedRoll:
    """`owner` is the skill or power that carries the roll."""
    level = owner.level if owner else None
    read = scope.reader(level)
    try:
        figure = None
        if saved.chance and isinstance(owner, Skill):
            figure = scope.worked_out(owner)
        elif saved.chance:
            figure = scope.figure(parse(saved.chance), "Chance", level)
        if figure and figure.error:
            raise FormulaError(figure.error)
        if not saved.damage:
            return WorkedRoll(saved, d100, figure)
        damage = parse(saved.damage, dice=True)
        least, most = (min(max(each, 0), limits.POINTS) for each in least_and_most(damage, read))
        return WorkedRoll(saved, d100, figure, dice_to_throw(damage, read), least, most)
    except FormulaError as error:
        return WorkedRoll(saved, d100, error=f"It cannot be worked out. {error}")


def worked_effect(unaffected: Scope, effect: Effect) -> Effect:
    """Its formulas read the character under no effect at all, so that effects cannot feed on each other."""
    return replace(effect, changes=tuple(_worked_change(unaffected, each) for each in effect.changes))


def _worked_change(scope: Scope, change: Change) -> Change:
    if not change.formula:
        return change
    try:
        amount = scope.figure(parse(change.formula), "Amount").within(-limits.POINTS, limits.POINTS).value
    except FormulaError as error:
        return replace(change, amount=0, error=str(error))
    return replace(change, amount=Fraction(hundredths(amount), 100), error="")
