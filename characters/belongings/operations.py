"""Gear, counters and effects, and moving things between characters and the stash."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from uuid import UUID

from campaign.access import Viewer
from campaign.bounds import check_name
from campaign.merging import Edits, comparable, merged
from campaign.models.name_keys import name_key
from campaign.refusals import BadValue, NotAllowed, Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access
from characters.access import CharacterAccess
from characters.belongings import bounds, holders, loot, places
from characters.formulas.following import rename_payers
from characters.models import Change, Character, Counter, Effect, Item, Proposal
from characters.models.declarations import declarations
from characters.models.library import Kind
from characters.sheet import sheet_with_secrets
from rules import limits
from rules.play.offers import seconds_of


@operation
def place_item(viewer: Viewer, character_id: UUID, key: str, place: str) -> None:
    """`place` is one of `places.ON_THEIR_OWN`, or the key of the item to put it in."""
    character, item = _editable_item(viewer, character_id, key)
    before = places.in_words(item, character.item_rows)
    places.put(item, place, character.item_rows)
    item.save(update_fields=["worn", "carried", "inside"])
    after = places.in_words(item, character.item_rows)
    if after != before:
        Change.log(Change.of(character, viewer.person, item.name, before=before, after=after))
    else:
        # It may have gone from one sack into another.
        viewer.campaign.announce(secret=character.is_secret)


@operation
def count_item(viewer: Viewer, character_id: UUID, key: str, amount: int) -> None:
    """Adds to a stack, or takes from it if `amount` is negative. An empty one stays, to be filled again."""
    character, item = _editable_item(viewer, character_id, key)
    before = item.quantity
    bounds.check_count(amount, held=before, room=limits.QUANTITY - before)
    item.quantity += amount
    item.save(update_fields=["quantity"])
    Change.log(Change.of(character, viewer.person, item.name, before=str(before), after=str(item.quantity)))


@operation
def add_counter(
    viewer: Viewer,
    character_id: UUID,
    name: str,
    value: int,
    maximum: int | None = None,
    refills: bool = False,
    locked: bool = False,
) -> Counter:
    character_access = access.editable(viewer, character_id, patterns=True)
    character = character_access.character
    if locked:
        require_gm(viewer)
    counter = Counter(character=character, name=name, value=value, maximum=maximum, refills=refills)
    counter.locked = locked or counter.is_training_points
    bounds.check_counter(character_access, counter)
    counter.save()
    Change.log(Change.of(character, viewer.person, f"Added {counter}", after=str(value)))
    return counter


@operation
def change_counter(viewer: Viewer, character_id: UUID, counter_id: UUID, edits: Edits) -> None:
    character_access, counter = _editable_counter(viewer, character_id, counter_id)
    character = character_access.character
    bounds.check_unlocked(character_access, counter)
    if "locked" in edits:
        require_gm(viewer)
    saved = {field: getattr(counter, field) for field in declarations(Counter)}
    changes = merged(edits, saved)
    if "name" in changes and Counter.new(changes["name"]).locked and not (counter.is_training_points or counter.locked):
        changes["locked"] = True
    for field, value in changes.items():
        setattr(counter, field, value)
    bounds.check_counter(character_access, counter)
    counter.save(update_fields=changes)
    if "name" in changes:
        rename_payers(character, {saved["name"]: counter.name})
    for field, value in changes.items():
        what = f"{counter}: {field}"
        Change.log(Change.of(character, viewer.person, what, before=comparable(saved[field]), after=comparable(value)))


@operation
def remove_counter(viewer: Viewer, character_id: UUID, counter_id: UUID) -> None:
    character_access, counter = _editable_counter(viewer, character_id, counter_id)
    bounds.check_unlocked(character_access, counter)
    Change.log(Change.of(character_access.character, viewer.person, f"Removed {counter}", before=str(counter.value)))
    counter.delete()


@operation
def count(viewer: Viewer, character_id: UUID, counter_id: UUID, amount: int) -> Counter:
    """Adds to a counter, or takes from it if `amount` is negative, so that two taps at once both count.

    If it is locked, its player only proposes that.
    """
    character_access, counter = _editable_counter(viewer, character_id, counter_id)
    character = character_access.character
    before = counter.value
    bounds.check_count(amount, held=before, room=counter.room)
    if counter.locked and character_access.proposes:
        wording = (counter.name, str(before), f"{before + amount} ({amount:+})")
        Proposal.put_one(character, viewer.person, "count", str(counter.pk), {"amount": amount}, wording)
        return counter
    counter.value += amount
    counter.save(update_fields=["value"])
    Change.log(Change.of(character, viewer.person, counter.name, before=str(before), after=str(counter.value)))
    return counter


@operation
def add_effect(
    viewer: Viewer,
    character_id: UUID,
    name: str,
    amounts: Mapping[str, Decimal | str],
    *,
    lasts: int | None = None,
    until: int | None = None,
    secret: bool = False,
) -> Effect:
    """`lasts` is in seconds, and `until` is an instant on the clock. With neither, it lasts until it is ended.

    With no amounts, the name of an effect in the library gives it that one's amounts, and its length if none is given.
    """
    require_gm(viewer)
    character = access.editable(viewer, character_id, patterns=True).character
    check_name(name)
    if character.is_pattern and (lasts or until is not None):
        raise Refused("Time does not pass for a creature in the library, so its effects last until they are ended.")
    if not amounts and (entry := access.library(viewer).filter(kind=Kind.EFFECT, name_key=name_key(name)).first()):
        pattern = entry.copy()
        name = pattern.name
        amounts = pattern.effect
        if lasts is None and until is None and not character.is_pattern:
            lasts = seconds_of(pattern.lasts, pattern.lasts_unit, sheet_with_secrets(character).unaffected.scope)
    effect = character.effects.create(
        name=name,
        amounts=bounds.checked_amounts(character, amounts),
        ends_at=bounds.end_of_effect(viewer.campaign.clock, lasts, until),
        secret=secret,
    )
    Change.log(Change.of(character, viewer.person, f"Effect: {effect}", secret=secret))
    return effect


@operation
def end_effect(viewer: Viewer, character_id: UUID, effect_id: UUID) -> None:
    require_gm(viewer)
    character = access.editable(viewer, character_id, patterns=True).character
    effect = one_or_not_found(character.effects.all(), pk=effect_id)
    Change.log(Change.of(character, viewer.person, f"Effect ended: {effect}", secret=effect.secret))
    effect.delete()


@operation
def give(viewer: Viewer, giver_id: UUID | None, taker_id: UUID | None, amounts: Mapping[str, int]) -> None:
    """None stands for the stash. `amounts` says how many of each thing, by `holders.key_of`."""
    giver = access.editable(viewer, giver_id).character if giver_id else viewer.campaign
    taker = access.one_of(viewer, taker_id) if taker_id else viewer.campaign
    if giver == taker:
        raise BadValue("to", "Choose someone else to give it to.")
    if isinstance(taker, Character) and not holders.takers(viewer, giver).filter(pk=taker.pk).exists():
        raise Refused(f"{taker} is retired.") if taker.retired else NotAllowed("Take only for your own characters.")
    if isinstance(giver, Character) and not (giver.approved or viewer.is_gm or viewer.campaign.players_edit_stats):
        # Their player may type any numbers, which would reach an approved sheet unseen.
        raise Refused(f"{giver} can give things away once your GM has approved them.")
    lots = loot.lots_of(giver, amounts)
    for holder in (giver, taker):
        if isinstance(holder, Character):
            bounds.check_free_to_move(CharacterAccess(viewer, holder), lots)
    loot.move(giver, taker, lots, viewer.person)


@operation
def split(viewer: Viewer, character_ids: Sequence[UUID], amounts: Mapping[str, int]) -> str:
    """Shares out these amounts of what is in the stash, and gives one share in words. What is left over stays."""
    require_gm(viewer)
    stash = viewer.campaign
    takers = holders.ticked(viewer, character_ids)
    loot.lots_of(stash, amounts)
    shares = {key: amount // len(takers) for key, amount in amounts.items() if amount >= len(takers)}
    if not shares:
        raise Refused(f"Nothing that you chose goes round {len(takers)}.")
    share = loot.in_words(loot.lots_of(stash, shares))
    for taker in takers:
        loot.move(stash, taker, loot.lots_of(stash, shares), viewer.person)
    loot.tell_the_table(viewer, f"From the stash, {share} {holders.each_to(takers)}.")
    return share


@operation
def throw_away(viewer: Viewer, amounts: Mapping[str, int]) -> None:
    """Out of the stash, for good. The journal tells everyone what went."""
    require_gm(viewer)
    campaign = viewer.campaign
    lots = loot.lots_of(campaign, amounts)
    for thing, amount in lots:
        loot.take_away(thing, amount)
    loot.tell_the_table(viewer, f"Thrown out of the stash: {loot.in_words(lots)}.")


def _editable_item(viewer: Viewer, character_id: UUID, key: str) -> tuple[Character, Item]:
    character = access.editable(viewer, character_id).character
    item = next((item for item in character.item_rows if item.key == key), None)
    if item is None:
        raise Refused(f"{character} no longer has that.")
    return character, item


def _editable_counter(viewer: Viewer, character_id: UUID, counter_id: UUID) -> tuple[CharacterAccess, Counter]:
    character_access = access.editable(viewer, character_id, patterns=True)
    return character_access, one_or_not_found(character_access.character.counters.all(), pk=counter_id)
