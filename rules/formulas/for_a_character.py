"""A character's saved rolls and effects, with their formulas worked out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules import limits
from rules.actions import DamageType
from rules.effects import Change, Effect, on_a_chance, on_damage, title_of
from rules.figures import NO_VALUE, Figure
from rules.formulas.arithmetic import value_of
from rules.formulas.parsing import parse
from rules.formulas.scope import Scope
from rules.formulas.tree import FormulaError
from rules.formulas.workings import dice_to_throw, least_and_most
from rules.items import Item
from rules.numbers import Exact, hundredths, show
from rules.play.d100 import D100
from rules.play.saved import Use
from rules.powers import Power
from rules.skills import Skill


@dataclass(frozen=True)
class WorkedRoll:
    """A saved roll as a sheet shows it. `chance` is before wounds and fatigue, and `damage` is the dice to throw.

    `filled_in` is the use with all of its numbers put in, to be read. If it cannot be worked out, there is an `error`.
    """

    saved: Use
    figure: Figure | None = None
    damage: str = ""
    least: int = 0
    most: int = 0
    error: str = ""
    filled_in: Use = field(default_factory=Use)

    def __str__(self) -> str:
        return self.error or str(self.filled_in)

    @property
    def shown_chance(self) -> str:
        """As the whole number to roll against."""
        return NO_VALUE if self.error else self.filled_in.shown_chance

    @property
    def chance(self) -> Exact | None:
        return self.figure.value if self.figure else None

    @property
    def type(self) -> DamageType:
        return self.saved.type

    @property
    def penetration(self) -> int:
        return self.saved.penetration


def worked_roll(
    scope: Scope, unaffected: Scope, carrier: Skill | Item | Power, d100: D100, titles: Mapping[str, str]
) -> WorkedRoll:
    """With the effects on it. `titles` names the stats and figures that its own effect may add to.

    That effect's formulas read its user `unaffected`, as every effect's do.
    """
    use = carrier.roll
    assert use is not None
    level = None if isinstance(carrier, Item) else carrier.level
    read = scope.reader(level)

    def value(formula: str, among: Scope) -> Exact:
        return value_of(parse(formula).root, among.reader(level))

    def amount(formula: str) -> str:
        return show(amount_of(formula, unaffected, level))

    try:
        figure = _chance(scope, carrier, use) if use.chance else None
        damage = ""
        least = most = 0
        if use.damage:
            dice = parse(use.damage, dice=True)
            extra = sum(term.value for term in on_damage(scope.effects, carrier.name, use.chance))
            least, most = (min(max(each, 0), limits.POINTS) for each in least_and_most(dice, read, extra))
            damage = dice_to_throw(dice, read, extra)
        filled_in = replace(
            use,
            chance=show(d100.whole(figure.value)) if figure else "",
            damage=damage,
            healing=use.healing and dice_to_throw(parse(use.healing, dice=True), read),
            cost=use.cost and show(max(math.ceil(value(use.cost, scope)), 0)),
            effect=tuple((title_of(target, titles), amount(formula)) for target, formula in use.effect),
            lasts=use.lasts and show(value(use.lasts, unaffected)),
        )
    except FormulaError as error:
        return WorkedRoll(use, error=f"It cannot be worked out. {error}")
    return WorkedRoll(use, figure, damage, least, most, filled_in=filled_in)


def _chance(scope: Scope, carrier: Skill | Item | Power, use: Use) -> Figure:
    formula = parse(use.chance)
    if isinstance(carrier, Skill):
        figure = scope.worked_out(carrier)
    else:
        figure = scope.figure(formula, "Chance", carrier.level if isinstance(carrier, Power) else None)
    if figure.error:
        raise FormulaError(figure.error)
    terms = on_a_chance(scope.effects, carrier.name, use.chance, is_an_attack=bool(use.damage))
    # A chance that is typed as 0 is no chance, whatever is added to it.
    return figure.plus(*terms) if terms and (figure.value or not formula.is_constant) else figure


def worked_effect(unaffected: Scope, effect: Effect) -> Effect:
    """Its formulas read the character under no effect at all, so that effects cannot feed on each other."""
    return replace(effect, changes=tuple(_worked_change(unaffected, each) for each in effect.changes))


def amount_of(formula: str, unaffected: Scope, level: int | None = None) -> Fraction:
    """What an effect adds: within the limit, and to two decimals. Raises FormulaError."""
    amount = unaffected.figure(parse(formula), "Amount", level).within(-limits.POINTS, limits.POINTS).value
    return Fraction(hundredths(amount), 100)


def _worked_change(scope: Scope, change: Change) -> Change:
    if not change.formula:
        return change
    try:
        return replace(change, amount=amount_of(change.formula, scope), error="")
    except FormulaError as error:
        return replace(change, amount=0, error=str(error))
