"""Finding the moment when something first holds, without visiting every moment before it."""

from collections.abc import Callable


def first(holds: Callable[[int], bool], low: int, high: int) -> int:
    """The lowest number from `low` for which it holds, or `high` if none before does. Once true, it must stay true."""
    while low < high:
        middle = (low + high) // 2
        if holds(middle):
            high = middle
        else:
            low = middle + 1
    return low


def next_multiple(period: int, after: int) -> int:
    return (after // period + 1) * period


def multiples(period: int, after: int, until: int) -> int:
    """How many are later than `after` and no later than `until`."""
    return until // period - after // period if until > after else 0
