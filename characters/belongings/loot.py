"""Moving items and counters between characters and the stash, as part of an operation that has checked the right."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.forms import model_to_dict
from django.utils.text import Truncator

from campaign.access import Viewer
from campaign.models import Campaign, User
from campaign.refusals import Refused
from characters import names
from characters.belongings.holders import ALREADY_MOVED, Holder, Lot, Thing, how_many, key_of, name_of, things_of
from characters.masks import table_mask
from characters.models import Change, Character, Counter, Item
from characters.models.counters import counter_named
from characters.models.rows import new_row_key
from rules import limits
from rules.containers import nested


def whole_kit(holder: Holder) -> list[Lot]:
    kit = (thing for thing in things_of(holder).values() if not _is_part_of_them(thing))
    return _with_contents(holder, {key_of(thing): how_many(thing) for thing in kit})


def _is_part_of_them(thing: Item | Counter) -> bool:
    """Weightless armour, such as a wolf's fur, or a counter that refills or is locked, such as spell points."""
    if isinstance(thing, Item):
        return bool(thing.worn and thing.protection and not thing.weight)
    return thing.refills or thing.locked


def lots_of(holder: Holder, amounts: Mapping[str, int]) -> list[Lot]:
    """Refuses unless the holder has it all."""
    if not amounts or min(amounts.values()) < 1:
        raise Refused("Type how many of at least one thing.")
    things = things_of(holder)
    for key, amount in amounts.items():
        if key not in things:
            raise Refused(ALREADY_MOVED)
        if amount > how_many(things[key]):
            raise Refused(f"Only {how_many(things[key])} of {things[key]} are left with {name_of(holder)}.")
    return _with_contents(holder, amounts)


def _with_contents(holder: Holder, amounts: Mapping[str, int]) -> list[Lot]:
    """All that a container holds goes with it. Part of a stack goes empty, and the rest keeps the contents."""
    lots: list[Lot] = []
    gone_whole = set()
    for item, _ in nested(list(holder.items.all())):
        goes_along = item.inside in gone_whole
        if goes_along or item.key in amounts:
            amount = item.quantity if goes_along else amounts[item.key]
            lots.append((item, amount))
            if amount == item.quantity:
                gone_whole.add(item.key)
    return lots + [(each, amounts[key_of(each)]) for each in holder.counters.all() if key_of(each) in amounts]


def in_words(lots: list[Lot]) -> str:
    return ", ".join(f"{amount} × {thing}" for thing, amount in lots if amount)


def move(giver: Holder, taker: Holder, lots: list[Lot], by: User) -> None:
    containers = {thing.inside for thing, _ in lots if isinstance(thing, Item)}
    new_keys: dict[str, str] = {}
    for thing, amount in lots:
        if isinstance(thing, Item):
            received = _as_received(taker, thing, amount, inside=new_keys.get(thing.inside, ""))
            if thing.key in containers and amount == thing.quantity:
                new_keys[thing.key] = received.key
                _add_item(taker, received)
            elif not _joins_a_stack(taker, received):
                _add_item(taker, received)
        else:
            receive_count(taker, thing.name, amount)
        take_away(thing, amount)
    for holder, verb, other in ((giver, "Gave to", taker), (taker, "Received from", giver)):
        if isinstance(holder, Character):
            Change.log(Change.of(holder, by, f"{verb} {_as_known_to(holder, other)}", after=in_words(lots)))
        else:
            holder.announce()


def receive_item(taker: Holder, item: Item, amount: int) -> None:
    """New ones, like `item`. They join a stack wherever it is packed."""
    received = _as_received(taker, item, amount, inside="")
    if not _joins_a_stack(taker, received, anywhere=True):
        _add_item(taker, received)


def receive_count(taker: Holder, name: str, amount: int) -> None:
    same = own_or_new_counter(taker, name)
    if amount > same.room:
        raise Refused(f"{name_of(taker)} has room for only {same.room} more {same}.")
    same.value += amount
    same.save()


def tell_the_table(viewer: Viewer, line: str) -> None:
    """In a note, since the stash has no log of its own. Players read a note as it was written, so it is masked now."""
    campaign = viewer.campaign
    text = Truncator(names.as_markdown(table_mask(campaign).apply(line))).chars(limits.TEXT_LENGTH)
    person = viewer.person
    campaign.notes.create(by=person, by_name=person.username, by_a_gm=True, clock=campaign.clock, text=text)
    campaign.announce()


def take_away(thing: Thing, amount: int) -> None:
    if isinstance(thing, Item):
        thing.quantity -= amount
    else:
        thing.value -= amount
    # A character keeps an empty purse.
    if how_many(thing) or (isinstance(thing, Counter) and thing.character_id):
        thing.save()
    else:
        thing.delete()


def _as_known_to(reader: Character, other: Holder) -> str:
    """A player reads their character's log, so it never names anyone hidden."""
    is_unknown = isinstance(other, Character) and not other.in_plain_sight
    return "someone" if is_unknown and reader.player_id else name_of(other)


def _as_received(taker: Holder, item: Item, amount: int, inside: str) -> Item:
    received = copy(item)
    received.pk = None
    received.key = new_row_key()
    received.quantity = amount
    received.inside = inside
    received.worn = False
    received.carried = True
    received.character = taker if isinstance(taker, Character) else None
    received.stash = taker if isinstance(taker, Campaign) else None
    return received


def _joins_a_stack(taker: Holder, received: Item, *, anywhere: bool = False) -> bool:
    """Only one that is alike in every column and holds nothing, so that nothing is lost by it."""
    for stack in taker.items.filter(name=received.name).exclude(key__in=taker.items.values("inside")):
        is_alike = _kind_of(stack) == _kind_of(received) and (anywhere or stack.inside == received.inside)
        if is_alike and stack.quantity + received.quantity <= limits.QUANTITY:
            stack.quantity += received.quantity
            stack.save(update_fields=["quantity"])
            return True
    return False


def _add_item(taker: Holder, received: Item) -> None:
    if taker.items.count() >= limits.ITEMS:
        raise Refused(f"The limit is {limits.ITEMS} items, and {name_of(taker)} has that many.")
    received.save()


def _kind_of(item: Item) -> dict[str, object]:
    return model_to_dict(
        item, exclude=["id", "key", "character", "stash", "quantity", "worn", "inside", "source", "copied"]
    )


def own_or_new_counter(taker: Holder, name: str, **columns: Any) -> Counter:
    """A new one has these columns, and is not saved yet."""
    own = list(taker.counters.all())
    if same := counter_named(own, name):
        return same
    if len(own) >= limits.COUNTERS:
        raise Refused(f"The limit is {limits.COUNTERS} counters, and {name_of(taker)} has that many.")
    holder = {"character" if isinstance(taker, Character) else "stash": taker}
    return Counter(name=name, **{"locked": Counter.new(name).locked, **columns, **holder})
