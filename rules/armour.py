"""Armour, a house rule: what is worn takes its points off a hit before anything else does."""

import math
from collections.abc import Iterable

from rules.actions import Armour, Hit, Part
from rules.effects import ALL_ARMOUR, Effects, terms_for
from rules.figures import Label
from rules.health import Kind, Outcome, check_amount
from rules.items import Item


def armour_for(items: Iterable[Item], part: Part = Part.BODY, effects: Effects = ()) -> Armour:
    """Different items add up. A spare of the same one does not.

    An effect covers every part and comes first. One that takes armour away weakens the pieces in turn.
    """
    added = [(term.name, math.trunc(term.value)) for term in terms_for(effects, ALL_ARMOUR)]
    pieces = [each for each in added if each[1] > 0]
    pieces += [(item.name, item.protection) for item in items if item.protects(part)]
    for effect, to_add in added:
        for place, (name, points) in enumerate(pieces):
            if (lost := min(points, -to_add)) > 0:
                pieces[place] = f"{name} (−{lost} for {effect})", points - lost
                to_add += lost
    return tuple(pieces)


def points_of(armour: Armour) -> int:
    return sum(points for _, points in armour)


def through_armour(hit: Hit, now: int, quiet: bool = False) -> tuple[int, list[Outcome]]:
    """The damage that gets through, and a step for each piece that stopped some, unless it is `quiet`."""
    damage = hit.damage
    steps = []
    for name, points in hit.armour:
        check_amount("Protection", points)
        stopped = min(points, damage)
        if stopped and not quiet:
            text = f"{name} stops {stopped} of {damage} damage, leaving {damage - stopped or 'none'}."
            steps.append(Outcome(now, Kind.NOTE, text, Label.HOUSE))
        damage -= stopped
    return damage, steps
