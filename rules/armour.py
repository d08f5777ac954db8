"""Armour, a house rule: what is worn takes its points off a hit before anything else does."""

from collections.abc import Iterable

from rules.actions import Armour, Hit, Part
from rules.figures import Label
from rules.health import Kind, Outcome, check_amount
from rules.items import Item


def armour_for(items: Iterable[Item], part: Part = Part.BODY) -> Armour:
    """Different items add up. A spare of the same one does not."""
    return tuple((item.name, item.protection) for item in items if item.protects(part))


def through_armour(hit: Hit, now: int) -> tuple[int, list[Outcome]]:
    """The damage that gets through, and a step for each piece that stopped some."""
    damage = hit.damage
    steps = []
    for name, points in hit.armour:
        check_amount("Protection", points)
        if stopped := min(points, damage):
            text = f"{name} stops {stopped} of {damage} damage, leaving {damage - stopped or 'none'}."
            steps.append(Outcome(now, Kind.NOTE, text, Label.HOUSE))
            damage -= stopped
    return damage, steps
