"""Asking to use a skill, an item or a power: what it costs, and whether that can be paid."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules import limits
from rules.formulas.parsing import parse
from rules.formulas.scope import Scope
from rules.formulas.tree import folded
from rules.health import Pool
from rules.items import Item
from rules.numbers import Exact, show
from rules.play.requests import Check, Limbs, Request
from rules.play.saved import Use
from rules.powers import Power
from rules.skills import Skill, SkillKind


@dataclass(frozen=True)
class Using(Request):
    """The roll of a `Use`, with all that it brings."""

    kind = "use"
    use: Use
    limbs: Limbs = Limbs.NONE
    modifier: Exact = 0
    metres: Exact = 0

    @classmethod
    def of(cls, carrier: Skill | Item | Power, modifier: Exact = 0, metres: Exact = 0) -> "Using":
        assert carrier.roll is not None
        limbs = carrier.roll.limbs or _usual_limbs(carrier)
        level = None if isinstance(carrier, Item) else carrier.level
        return cls(carrier.roll, limbs, modifier, metres, title=carrier.name, level=level)

    @property
    def request(self) -> Request:
        """Its chance and its damage alone."""
        request = self.use.request(self.title, self.modifier, self.metres, self.level)
        return replace(request, limbs=self.limbs) if isinstance(request, Check) else request


def _usual_limbs(carrier: Skill | Item | Power) -> Limbs:
    if isinstance(carrier, Skill):
        return {SkillKind.COMBAT: Limbs.WEAPON_ARM, SkillKind.PHYSICAL: Limbs.LEGS}.get(carrier.kind, Limbs.NONE)
    return Limbs.WEAPON_ARM if isinstance(carrier, Item) and carrier.roll and carrier.roll.damage else Limbs.NONE


@dataclass(frozen=True)
class Cost:
    """It is in EP, unless `paid_with` names a counter or an item."""

    amount: int
    paid_with: str = ""

    def __str__(self) -> str:
        return f"{self.amount} × {self.paid_with}" if self.paid_with else f"{self.amount} EP"


def cost_of(using: Using, scope: Scope, pools: Iterable[Pool]) -> Cost | None:
    """Rounded up. Under wound rules that have no EP, a cost in EP is not charged."""
    use = using.use
    if not use.cost or not (use.paid_with or _ep(pools)):
        return None
    amount = math.ceil(scope.figure(parse(use.cost), "Cost", using.level).value)
    return Cost(min(amount, limits.POINTS), use.paid_with) if amount > 0 else None


def holdings(counters: Iterable[tuple[str, int]], items: Iterable[Item]) -> dict[str, int]:
    """How much there is to pay with, by folded name. A counter is taken before any items of its name."""
    held: dict[str, int] = {}
    for item in items:
        if item.is_at_hand:
            held[folded(item.name)] = held.get(folded(item.name), 0) + item.quantity
    # Of two counters that fold alike, the first pays.
    return held | {folded(name): value for name, value in reversed(list(counters))}


def left_after_paying(items: Sequence[Item], cost: Cost, key_in_use: str) -> tuple[Item, ...]:
    """Of several stacks of the name that it is paid with, the one that is being used goes first."""
    left = list(items)
    owed = cost.amount
    for place, item in sorted(enumerate(items), key=lambda each: each[1].key != key_in_use):
        if owed and item.is_at_hand and folded(item.name) == folded(cost.paid_with):
            left[place] = replace(item, quantity=max(item.quantity - owed, 0))
            owed = max(owed - item.quantity, 0)
    return tuple(left)


def shortfall(cost: Cost, pools: Iterable[Pool], held: Mapping[str, int]) -> str:
    """Why it cannot be paid, or nothing. EP may run below zero, as in the book, but not past the point of collapse."""
    if cost.paid_with:
        there = held.get(folded(cost.paid_with), 0)
        return "" if there >= cost.amount else f"needs {cost}, with {f'only {there}' if there else 'none'} at hand"
    ep = _ep(pools)
    if ep is None or ep.left - cost.amount >= -ep.maximum:
        return ""
    return f"needs {cost}, with {show(ep.left)} left and collapse at {show(-ep.maximum)}"


def _ep(pools: Iterable[Pool]) -> Pool | None:
    return next((pool for pool in pools if pool.name == "EP"), None)
