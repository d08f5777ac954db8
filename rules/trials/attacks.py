"""A fighter's attacks. Each number comes from the rule that a real roll uses, and is kept for the next time."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import product
from statistics import fmean
from typing import Any

from rules.dice import Dice
from rules.formulas.parsing import parse
from rules.play.chances import chance_of
from rules.play.requests import Check, TypedDice
from rules.play.rolling import roll

# With more ways to fall than this, the middle of the dice's range stands for their mean.
_MOST_THROWS_TO_AVERAGE = 2_000


class Attack:
    def __init__(self, sheet: Any, carrier: Any) -> None:
        self.name = carrier.name
        self.use = carrier.roll.saved
        self._worked = carrier.roll
        self._roller = sheet.roller
        self._level = getattr(carrier, "level", None)
        self._request = self.use.request(carrier.name, level=self._level)
        self._handfuls = parse(self.use.damage, dice=True).root.dice
        self._probabilities: dict[int, int] = {}
        self._damages: dict[tuple[int, ...], int] = {}

    def probability(self, penalty: int) -> int:
        """In percent. Every face up to this one succeeds."""
        if penalty not in self._probabilities:
            roller = replace(self._roller, penalty=penalty)
            is_rolled = isinstance(self._request, Check)
            self._probabilities[penalty] = chance_of(roller, self._request).probability if is_rolled else 100
        return self._probabilities[penalty]

    @cached_property
    def mean_damage(self) -> float:
        if math.prod(each.sides**each.count for each in self._handfuls) > _MOST_THROWS_TO_AVERAGE:
            return fmean((self._worked.least, self._worked.most))
        throws = (product(range(1, each.sides + 1), repeat=each.count) for each in self._handfuls)
        return fmean(map(self._damage_of, product(*throws)))

    def hits(self, penalty: int, dice: Dice) -> bool:
        return not self.use.chance or dice.roll("chance", 100)[0] <= self.probability(penalty)

    def damage(self, dice: Dice) -> int:
        return self._damage_of(tuple(dice.roll(f"damage_d{e.sides}", e.sides, e.count) for e in self._handfuls))

    def _damage_of(self, faces: tuple[tuple[int, ...], ...]) -> int:
        totals = tuple(sum(each.kept(thrown)) for each, thrown in zip(self._handfuls, faces, strict=True))
        if totals not in self._damages:
            given: dict[str, list[int]] = {}
            for each, thrown in zip(self._handfuls, faces, strict=True):
                given.setdefault(f"total_d{each.sides}", []).extend(thrown)
            rolled = roll(self._roller, TypedDice(self.use.damage, level=self._level), Dice(None, given))
            self._damages[totals] = min(max(0, (rolled.hundredths or 0) // 100), 1_000_000)
        return self._damages[totals]
