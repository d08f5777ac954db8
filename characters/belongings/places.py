"""Where a character has an item: on them, in hand, on the ground, or in another item."""

from collections.abc import Sequence

from campaign.refusals import BadValue
from characters.models import Item
from rules import containers

WORN = "worn"
CARRIED = "carried"
DOWN = "down"
ON_THEIR_OWN = (WORN, CARRIED, DOWN)


def put(item: Item, place: str, items: Sequence[Item]) -> None:
    """Moves one of `items`, in memory. Any other place than those `ON_THEIR_OWN` is the key of a container."""
    if not place:
        raise BadValue("place", "Choose where to put it.")
    item.worn = place == WORN
    item.carried = place != DOWN
    item.inside = "" if place in ON_THEIR_OWN else place
    if problems := containers.problems(items):
        raise BadValue("place", problems.get(item.key) or next(iter(problems.values())))


def in_words(item: Item, items: Sequence[Item]) -> str:
    if not item.carried:
        return "put down"
    container = next((each for each in items if each.key == item.inside), None)
    if container:
        return f"in {container}"
    return "worn" if item.worn else "carried"
