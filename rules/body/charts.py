"""The game's charts, which turn large amounts into small modifiers."""

import math
from bisect import bisect_right
from enum import IntEnum

from rules.calendar import DAY, HOUR, MINUTE, ROUND
from rules.numbers import Exact

# fmt: off
SPHERE_STEPS = (
    1, 2, 3, 4, 5, 6, 7, 8, 10, 14, 18, 24, 32, 43, 57, 75, 100, 133, 178, 237, 316, 421, 561, 748, 997, 1329,
    1772, 2363, 3150, 4200, 5600, 7467, 9955, 13274, 17698, 23597,
)
# fmt: on


class Effort(IntEnum):
    """Its value is the hour EP that an hour of it costs someone who has been awake too long."""

    RESTING = 1
    ACTIVE = 2
    ENERGETIC = 4


def doubles(number: int) -> int:
    return number.bit_length() if number >= 0 else -number.bit_length()


def square(number: Exact) -> int:
    return math.isqrt(math.floor(number))


def sphere(number: int) -> int:
    steps = bisect_right(SPHERE_STEPS, abs(number))
    return steps if number >= 0 else -steps


def row_cost(row: int) -> tuple[int, int]:
    """The EP that an EP row costs, and the seconds between payments."""
    return ((0, DAY), (1, DAY), (1, HOUR), (1, 10 * MINUTE), (1, MINUTE))[row] if row < 5 else (row - 4, ROUND)


def row_effort(row: int) -> Effort:
    if row <= 2:
        return Effort.RESTING
    return Effort.ACTIVE if row <= 4 else Effort.ENERGETIC


def describe_row(row: int) -> str:
    cost = ("no EP", "1 EP a day", "1 EP an hour", "1 EP in ten minutes", "1 EP a minute")
    return f"{cost[row] if row < 5 else f'{row - 4} EP a round'}, {row_effort(row).name.lower()}"
