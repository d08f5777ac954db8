"""Moving items and counters between characters and the stash. The caller holds the campaign's lock."""

from copy import copy
from uuid import UUID

from django.forms import model_to_dict

from campaign.models import Campaign, User
from characters.ledger import AlreadyRecorded
from characters.models import Change, Character, Counter, Item
from characters.models.rows import new_row_key
from rules import limits
from rules.health import Refused

# A campaign stands for its stash.
Holder = Character | Campaign
Lot = tuple[Item | Counter, int]


def name_of(holder: Holder) -> str:
    return holder.name if isinstance(holder, Character) else "the stash"


def how_many(thing: Item | Counter) -> int:
    return thing.quantity if isinstance(thing, Item) else thing.value


def whole_kit(holder: Holder) -> list[Lot]:
    """A counter that refills, such as spell points, is part of the person and not of their kit."""
    things: list[Item | Counter] = [*holder.items.all(), *holder.counters.filter(refills=False)]
    return [(thing, how_many(thing)) for thing in things if how_many(thing)]


def give(giver: Holder, taker: Holder | None, lots: list[Lot], by: User, request_id: UUID | None = None) -> None:
    """With no taker the things are thrown away. On a refusal the caller must roll back."""
    if request_id and Change.objects.filter(request_id=request_id).exists():
        raise AlreadyRecorded
    for thing, amount in lots:
        if amount > how_many(thing):
            raise Refused(f"Only {how_many(thing)} of {thing} are left with {name_of(giver)}.")
        if taker and isinstance(thing, Item):
            _receive_item(taker, thing, amount)
        elif taker and isinstance(thing, Counter):
            _receive_count(taker, thing, amount)
        _take_away(thing, amount)
    what = ", ".join(f"{amount} × {thing}" for thing, amount in lots)
    told = [(giver, f"Gave to {_as_known_to(giver, taker)}"), (taker, f"Received from {_as_known_to(taker, giver)}")]
    changes = [Change.of(holder, by, title, after=what) for holder, title in told if isinstance(holder, Character)]
    for first in changes[:1]:
        first.request_id = request_id
    Change.log(*changes)
    for stash in (holder for holder in (giver, taker) if isinstance(holder, Campaign)):
        stash.announce()


def _as_known_to(reader: Holder | None, other: Holder | None) -> str:
    """A player reads their character's log, so it never names anyone hidden."""
    if other is None:
        return "nobody"
    unknown = isinstance(other, Character) and not other.in_plain_sight
    return "someone" if unknown and isinstance(reader, Character) and reader.player_id else name_of(other)


def _take_away(thing: Item | Counter, amount: int) -> None:
    if isinstance(thing, Item):
        thing.quantity -= amount
    else:
        thing.value -= amount
    # A character keeps an empty purse.
    if how_many(thing) or (isinstance(thing, Counter) and thing.character_id):
        thing.save()
    else:
        thing.delete()


def _receive_item(taker: Holder, item: Item, amount: int) -> None:
    def kind(each: Item) -> dict[str, object]:
        return model_to_dict(each, exclude=["id", "key", "character", "stash", "quantity", "worn"])

    received = copy(item)
    received.pk, received.key, received.quantity = None, new_row_key(), amount
    received.worn, received.carried = False, True
    received.character, received.stash = (taker, None) if isinstance(taker, Character) else (None, taker)
    for stack in Item.objects.filter(character=received.character, stash=received.stash, name=item.name):
        if kind(stack) == kind(received) and stack.quantity + amount <= limits.QUANTITY:
            stack.quantity += amount
            return stack.save()
    if taker.items.count() >= limits.ITEMS:
        raise Refused(f"The limit is {limits.ITEMS} items, and {name_of(taker)} has that many.")
    return received.save()


def _receive_count(taker: Holder, counter: Counter, amount: int) -> None:
    own = list(taker.counters.all())
    same = next((each for each in own if each.name.casefold() == counter.name.casefold()), None)
    if same is None and len(own) >= limits.COUNTERS:
        raise Refused(f"The limit is {limits.COUNTERS} counters, and {name_of(taker)} has that many.")
    same = same or taker.counters.create(name=counter.name)
    if amount > same.room:
        raise Refused(f"{name_of(taker)} has room for only {same.room} more {same}.")
    same.value += amount
    same.save()
