from collections.abc import Sequence
from uuid import UUID

from campaign.access import Viewer
from campaign.bounds import check_length, check_name, check_range
from campaign.refusals import Refused
from campaign.writing import operation, require_gm
from characters import access
from characters.advancement import shop, treasure
from characters.advancement.training import Training
from characters.belongings import holders, loot
from characters.models import Change, Counter, Proposal
from characters.models.counters import counter_named
from rules import limits
from rules.numbers import count


@operation
def award(viewer: Viewer, character_ids: Sequence[UUID], name: str, amount: int, reason: str = "") -> None:
    """Each gets the whole `amount`, in their counter of that name."""
    require_gm(viewer)
    check_name(name)
    check_range("amount", amount, 1, limits.COUNTER)
    check_length("reason", reason)
    takers = holders.ticked(viewer, character_ids)
    for taker in takers:
        loot.receive_count(taker, name, amount)
    Change.log(*(Change.of(taker, viewer.person, "Awarded", after=f"{amount} × {name}") for taker in takers))
    loot.tell_the_table(viewer, f"{amount:,} {name} {holders.each_to(takers)}{f': {reason}' if reason else '.'}")


@operation
def put_in_the_stash(viewer: Viewer, hoard: str) -> str:
    """Gives what went in, in words."""
    require_gm(viewer)
    lots = treasure.lots_in(viewer, hoard)
    for thing, amount in lots:
        if isinstance(thing, Counter):
            loot.receive_count(viewer.campaign, thing.name, amount)
        else:
            loot.receive_item(viewer.campaign, thing, amount)
    loot.tell_the_table(viewer, f"Into the stash: {loot.in_words(lots)}.")
    return loot.in_words(lots)


@operation
def raise_skill(viewer: Viewer, character_id: UUID, key: str, level: int, cost: int) -> bool:
    """`level` and `cost` are those that were shown. False means that it is only proposed."""
    character_access = access.editable(viewer, character_id)
    character = character_access.character
    training = Training(character_access)
    skill = next((each for each in training.skills if each.key == key), None)
    if skill is None:
        raise Refused(f"{character} no longer has that skill, or it has no cost.")
    offer = training.next_level(skill)
    if offer.level != level:
        raise Refused(f"{skill} is at level {skill.level} now.")
    if offer.cost and offer.cost.value != cost:
        raise Refused(f"Level {level} of {skill} costs {offer.cost.shown} now.")
    if offer.problem:
        raise Refused(f"{skill} cannot be raised. {offer.problem}")
    what = f"{skill}: level"
    paid = f"{level}, for {count(cost, 'training point')}"
    if training.proposes:
        wording = (what, str(skill.level), paid)
        Proposal.put_one(character, viewer.person, "raise", key, {"level": level, "cost": cost}, wording)
        return False
    Change.log(Change.of(character, viewer.person, what, before=str(skill.level), after=paid))
    skill.level = level
    skill.save(update_fields=["level"])
    if training.counter:
        loot.take_away(training.counter, cost)
    return True


@operation
def buy(viewer: Viewer, character_id: UUID, key: str, quantity: int, price: str) -> None:
    """`key` is as in `shop.ware`, and `price` is the `Item.shown_price` that was seen."""
    character = access.editable(viewer, character_id).character
    check_range("quantity", quantity, 1, limits.QUANTITY)
    item = shop.ware(viewer, character, key)
    if item is None or item.price is None:
        raise Refused("That is no longer for sale.")
    if item.shown_price != price:
        raise Refused(f"{item} costs {item.shown_price} now.")
    total = item.price * quantity
    purse = counter_named(character.counter_rows, item.coin)
    if total > (held := purse.value if purse else 0):
        raise Refused(f"That costs {total:,} {item.coin}, and {character} has {held:,}.")
    if purse:
        loot.take_away(purse, total)
    loot.receive_item(character, item, quantity)
    bought = f"{quantity} × {item}, for {total:,} {item.coin}"
    Change.log(Change.of(character, viewer.person, "Bought", after=bought))
