"""What a character or the stash has, and who may be given it."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from campaign.access import Viewer
from campaign.models import Campaign
from campaign.refusals import BadValue
from characters import access
from characters.models import Character, Counter, Item
from rules.containers import nested

# A campaign stands for its stash.
Holder = Character | Campaign
Thing = Item | Counter
Lot = tuple[Thing, int]

ALREADY_MOVED = "Something that you chose has been moved already. Nothing more was given."


def name_of(holder: Holder) -> str:
    return holder.name if isinstance(holder, Character) else "the stash"


def key_of(thing: Thing) -> str:
    return thing.key if isinstance(thing, Item) else str(thing.pk)


def how_many(thing: Thing) -> int:
    return thing.quantity if isinstance(thing, Item) else thing.value


def things_of(holder: Holder) -> dict[str, Thing]:
    """All that they have any of, by its key. Contents come straight after their container."""
    items = (item for item, _ in nested(list(holder.items.all())))
    things: list[Thing] = [*holder.counters.all(), *items]
    return {key_of(thing): thing for thing in things if how_many(thing)}


def takers(viewer: Viewer, giver: Holder) -> QuerySet[Character]:
    """The characters to whom the viewer may pass the giver's things."""
    in_play = access.known(viewer).filter(retired=False).order_by("is_npc", "name_order")
    if isinstance(giver, Character):
        return in_play.exclude(pk=giver.pk)
    return in_play if viewer.is_gm else in_play.filter(player=viewer.member)


def ticked(viewer: Viewer, character_ids: Sequence[UUID]) -> list[Character]:
    """Those who share in an award."""
    if not character_ids:
        raise BadValue("takers", "Tick at least one character.")
    return access.several_of(viewer, character_ids)


def each_to(takers: list[Character]) -> str:
    return f"{'each ' if len(takers) > 1 else ''}to {', '.join(map(str, takers))}"
