"""Rolling a set of stats, and what a player may then do with it."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.dice import Dice
from rules.energion.species import STAT_NAMES, Species, Stats
from rules.house import HouseRules
from rules.numbers import count


class Method(StrEnum):
    ROLLED = "rolled"
    DESIGNED = "designed"
    TYPED = "typed"


@dataclass(frozen=True)
class Budget:
    """How the stats that a player chose stand against the ones that were rolled."""

    pool: int
    taken: int
    spent: int

    @property
    def exchanged(self) -> int:
        return self.taken // 2

    @property
    def left(self) -> int:
        return self.pool + self.exchanged - self.spent


def rolled_dice(species: Species, stat: str, house: HouseRules) -> tuple[int, int]:
    """The base of a rolled stat, and the size of the three dice that are added to it."""
    low = max(species.minimum(stat), species.averages[stat] - 50)
    high = species.maximum(stat) - Fraction(house.rolled_pool, len(STAT_NAMES))
    return low, max(0, math.floor((high - low) / 3))


def roll_stats(method: Method, species: Species, house: HouseRules, dice: Dice) -> dict[str, int]:
    roll = _rolled if method is Method.ROLLED else _designed
    while True:
        stats = {stat: roll(species, stat, house, dice) for stat in STAT_NAMES}
        if not species.problems(stats, house):
            return stats


def pool(method: Method, species: Species, house: HouseRules) -> int:
    if method is Method.ROLLED:
        return house.rolled_pool
    return max(0, house.designed_total - sum(species.averages.values()))


def budget(pool_size: int, rolled: Stats, chosen: Stats) -> Budget:
    moves = [chosen[stat] - rolled[stat] for stat in STAT_NAMES]
    return Budget(pool_size, taken=-sum(min(move, 0) for move in moves), spent=sum(max(move, 0) for move in moves))


def spending_problems(method: Method, pool_size: int, rolled: Stats, chosen: Stats) -> dict[str, str]:
    """Why these stats cannot be had from that roll, by stat."""
    lowered = [stat for stat in STAT_NAMES if chosen[stat] < rolled[stat]]
    if method is Method.ROLLED and lowered:
        return {stat: f"A rolled stat can only go up, and this one was {rolled[stat]}." for stat in lowered}
    left = budget(pool_size, rolled, chosen).left
    raised = [stat for stat in STAT_NAMES if chosen[stat] > rolled[stat]]
    return dict.fromkeys(raised, f"That is {count(-left, 'point')} more than the pool holds.") if left < 0 else {}


def roll_npc(method: Method, species: Species, house: HouseRules, dice: Dice) -> dict[str, int]:
    """A roll with its pool dealt out over the stats in turn, as far as the limits allow."""
    stats = roll_stats(method, species, house, dice)
    left = pool(method, species, house)
    with_room = list(STAT_NAMES)
    while left and with_room:
        stat = with_room.pop(0)
        raised = {**stats, stat: stats[stat] + 1}
        if not species.problems(raised, house):
            stats = raised
            left -= 1
            with_room.append(stat)
    return stats


def _rolled(species: Species, stat: str, house: HouseRules, dice: Dice) -> int:
    low, sides = rolled_dice(species, stat, house)
    return low + (sum(dice.roll(stat, sides, 3)) if sides else 0)


def _designed(species: Species, stat: str, house: HouseRules, dice: Dice) -> int:
    # A d51 less 16 gives −15 to 35. Only a GM's own species can have a range too narrow for that.
    rolled = species.averages[stat] + sum(dice.roll(stat, 51)) - 16
    return min(max(rolled, species.minimum(stat)), species.maximum(stat))
