"""How the copies of a creature differ from each other. It is a house rule."""

from collections.abc import Mapping
from fractions import Fraction

from rules import limits
from rules.dice import Dice
from rules.energion.species import Species
from rules.house import HouseRules

PERCENT = 20
# A species of the GM's own may have limits that leave next to no room.
_TRIES = 20


def varied(stats: Mapping[str, int], species: Species | None, house: HouseRules, dice: Dice) -> dict[str, int]:
    """Each is up to a fifth off the species' average, and most are near it. With no species, `stats` are the middle."""
    middle = species.averages if species else stats
    for _ in range(_TRIES):
        rolled = {stat: _near(middle[stat], dice) for stat in sorted(stats)}
        if not (species and species.problems(rolled, house)):
            return rolled
    return dict(middle)


def _near(middle: int, dice: Dice) -> int:
    percent_off = sum(dice.roll("variation", PERCENT + 1, 2)) - (PERCENT + 2)
    return min(max(round(middle * Fraction(100 + percent_off, 100)), 1), limits.STAT)
