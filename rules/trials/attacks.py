"""One of a fighter's attacks. Its numbers come from the functions that a real use calls, and are kept."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from statistics import fmean
from typing import Any

from rules import limits
from rules.dice import Dice
from rules.effects import Change
from rules.formulas.parsing import parse
from rules.play.chances import chance_of
from rules.play.offers import effect_of
from rules.play.requests import Check, Limbs
from rules.play.roller import Roller
from rules.play.rolling import roll
from rules.play.using import Using, cost_of

# With more ways to fall than this, the middle of the dice's range stands for their mean.
_MOST_THROWS_TO_AVERAGE = 2_000


class DamageRoll:
    """What an attack deals when it hits."""

    def __init__(self, roller: Roller, using: Using, least: int, most: int) -> None:
        self._roller = replace(roller, penalty=0)
        self._sure_to_hit = replace(using, modifier=limits.CHANCE, limbs=Limbs.NONE)
        self._range = (least, most)
        handfuls = parse(using.use.damage, dice=True).root.dice
        self._dice = [(f"{'damage' if using.use.chance else 'total'}_d{each.sides}", each) for each in handfuls]
        self._by_totals: dict[tuple[int, ...], int] = {}
        self._of = lru_cache(_MOST_THROWS_TO_AVERAGE)(self._work_out)

    @cached_property
    def mean(self) -> float:
        if math.prod(each.sides**each.count for _, each in self._dice) > _MOST_THROWS_TO_AVERAGE:
            return fmean(self._range)
        throws = (product(range(1, each.sides + 1), repeat=each.count) for _, each in self._dice)
        return fmean(map(self._of, product(*throws)))

    def roll(self, dice: Dice) -> int:
        return self._of(tuple([dice.roll(name, each.sides, each.count) for name, each in self._dice]))

    def _work_out(self, throws: tuple[tuple[int, ...], ...]) -> int:
        totals = tuple([sum(each.kept(faces)) for (_, each), faces in zip(self._dice, throws, strict=True)])
        if totals not in self._by_totals:
            given = {"chance": [1]}
            for (name, _), faces in zip(self._dice, throws, strict=True):
                given.setdefault(name, []).extend(faces)
            self._by_totals[totals] = roll(self._roller, self._sure_to_hit, Dice(None, given)).damage or 0
        return self._by_totals[totals]


class PreparedAttack:
    """`changes` are what its effect adds to a target, for `seconds` or until it is ended."""

    def __init__(self, sheet: Any, carrier: Any, known_damage: dict[object, DamageRoll]) -> None:
        using = Using.of(carrier)
        worked = sheet.roll_of(carrier)
        self.carrier = carrier
        self.use = using.use
        self.cost = cost_of(using, sheet.scope, sheet.health.pools)
        self._using = using
        same_dice = (using, worked.damage, worked.least, worked.most)
        self.damage = known_damage.setdefault(same_dice, DamageRoll(sheet.roller, using, worked.least, worked.most))
        amounts, self.seconds = effect_of(using, sheet.unaffected.scope) if self.use.effect_name else ({}, None)
        self.changes = tuple(Change(target, Fraction(amount)) for target, amount in amounts.items())

    def probability(self, roller: Roller) -> int:
        """In percent. Every face of the d100 up to this one hits."""
        request = self._using.request
        if isinstance(request, Check):
            return chance_of(roller, request).probability
        return 0 if roller.useless_limb(self._using.limbs) else 100
