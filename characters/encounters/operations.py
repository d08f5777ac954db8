"""Taking turns in a fight, rearranging its order, area attacks, and ending it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from uuid import UUID

from campaign.access import Viewer
from campaign.bounds import check_length, check_range
from campaign.refusals import BadValue, Refused
from campaign.writing import operation
from characters import access, ledger
from characters.belongings import loot
from characters.encounters import arranging, combatants, ending
from characters.encounters.newcomers import Newcomers
from characters.encounters.stages import at_stage
from characters.ledger import turns
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.turn_order import Order, Place
from characters.models import Encounter, Step
from characters.rolls import applying
from characters.roster import operations as roster
from rules import limits
from rules.actions import Hit
from rules.play.offers import Offer
from rules.play.requests import Avoidance

Stage = Encounter.Stage
OPTIONS = ("passes_turns", "real_dice")


@operation
def next_turn(
    viewer: Viewer, encounter_id: UUID, position: str, dice: DiceSource = RANDOM_DICE, *, whole_round: bool = False
) -> Step:
    """Moves on from the `Encounter.position` that its author saw. The last turn of a round leads into the next."""
    encounter = at_stage(viewer, encounter_id, Stage.RUNNING)
    if encounter.position != position:
        raise Refused("The turn has moved on meanwhile.")
    following = [] if whole_round else Order(encounter).still_to_act
    if not following:
        return turns.end_the_round(viewer, encounter, dice)
    with ledger.step(viewer, "turn") as builder:
        builder.move_turn(encounter, encounter.round, following[0].character.pk, encounter.acted)
    return builder.step


@operation
def end_turn(viewer: Viewer, character_id: UUID, round: int) -> Step:
    """A player ends their own turn in the `round` that they saw. It goes by the order as they know it."""
    character = access.editable(viewer, character_id).character
    known = Order.running(viewer)
    if known is None or known.encounter.round != round or known.marked != character_id:
        raise Refused(f"It is no longer the turn of {character}.")
    with ledger.step(viewer, "turn") as builder:
        turns.finish_turn(builder, Order(known.encounter), character_id)
    return builder.step


@operation
def set_option(viewer: Viewer, encounter_id: UUID, name: str, wanted: bool) -> None:
    encounter = at_stage(viewer, encounter_id, Stage.RUNNING)
    if name not in OPTIONS:
        raise BadValue("name", f"An option is one of {', '.join(OPTIONS)}.")
    setattr(encounter, name, wanted)
    encounter.save(update_fields=[name])
    viewer.campaign.announce(secret=True)


@operation
def add_combatant(viewer: Viewer, encounter_id: UUID, character_id: UUID) -> None:
    """At the end of the order."""
    encounter = at_stage(viewer, encounter_id, Stage.RUNNING)
    combatants.bring_in(viewer, encounter, Newcomers([character_id]))
    viewer.campaign.announce(secret=access.one_of(viewer, character_id).is_secret)


@operation
def remove_combatant(viewer: Viewer, encounter_id: UUID, character_id: UUID) -> None:
    with _rearranging(viewer, encounter_id, character_id) as (_, place):
        turns.leave_the_fight(viewer, [place.character])


@operation
def set_order(viewer: Viewer, encounter_id: UUID, character_id: UUID, number: Decimal) -> None:
    """They go behind anyone else who has that number."""
    with _rearranging(viewer, encounter_id, character_id) as (order, place):
        check_range("order", number, 0, limits.ORDER)
        place.combatant.order = number
        place.combatant.place = max(each.combatant.place for each in order.places) + 1
        place.combatant.save(update_fields=["order", "place"])
        arranging.pass_the_turn_if_overtaken(order, place)


@operation
def set_surprised(viewer: Viewer, encounter_id: UUID, character_id: UUID, surprised: bool) -> None:
    with _rearranging(viewer, encounter_id, character_id) as (order, place):
        if order.encounter.round > 1:
            raise Refused("Surprise counts only in the first round.")
        place.combatant.surprised = surprised
        place.combatant.save(update_fields=["surprised"])
        arranging.pass_the_turn_if_overtaken(order, place)


@operation
def set_side(viewer: Viewer, encounter_id: UUID, character_id: UUID, side: str) -> None:
    with _rearranging(viewer, encounter_id, character_id) as (_, place):
        place.combatant.side = combatants.checked_side(side)
        place.combatant.save(update_fields=["side"])


@operation
def act_earlier(viewer: Viewer, encounter_id: UUID, character_id: UUID) -> None:
    with _rearranging(viewer, encounter_id, character_id) as (order, place):
        arranging.shift(order, place, by=-1)


@operation
def delay(viewer: Viewer, encounter_id: UUID, character_id: UUID, dice: DiceSource = RANDOM_DICE) -> None:
    """On their own turn they let the next one act first. If nobody is left to act, the round is over."""
    with _rearranging(viewer, encounter_id, character_id) as (order, place):
        if place != order.current:
            arranging.shift(order, place, by=1)
        elif following := order.still_to_act:
            arranging.shift(order, place, by=order.places.index(following[0]) - order.places.index(place))
            turns.give_turn(order.encounter, following[0])
        else:
            turns.end_the_round(viewer, order.encounter, dice)


@operation
def area_attack(
    viewer: Viewer,
    encounter_id: UUID,
    target_ids: Sequence[UUID],
    hit: Hit,
    dice: DiceSource = RANDOM_DICE,
    *,
    against: Avoidance = Avoidance.AREA,
    all_or_nothing: bool = False,
    past_armour: bool = False,
) -> Step:
    """One step, in which each target rolls their avoidance and takes what is left of the hit."""
    encounter = at_stage(viewer, encounter_id, Stage.RUNNING)
    check_range("points", hit.damage, 1, limits.POINTS)
    check_length("cause", hit.cause)
    picked = encounter.combatants.filter(character__in=target_ids).select_related("character")
    targets = [combatant.character for combatant in picked]
    if not targets or len(targets) < len(set(target_ids)):
        raise BadValue("targets", "Pick targets from among those in the fight.")
    offer = Offer(hit.cause, hit.damage, avoidance=against)
    with ledger.step(viewer, "area", dice) as builder:
        for pending in builder.of_each(targets):
            damage = applying.avoided(pending, offer, all_or_nothing=all_or_nothing).damage
            builder.act(pending.character, replace(hit, damage=damage), past_armour=past_armour)
    return builder.step


@operation
def end(viewer: Viewer, encounter_id: UUID, *, retire: Collection[UUID] = (), strip: Collection[UUID] = ()) -> None:
    """Writes a summary in the journal. Of the fallen, some may be retired and some stripped of gear for the stash."""
    encounter = at_stage(viewer, encounter_id, Stage.RUNNING)
    places = Order(encounter).places
    fallen = {place.character.pk: place.character for place in places if place.has_fallen}
    if not fallen.keys() >= {*retire, *strip}:
        raise Refused("Only the fallen can be retired or stripped of their gear here.")
    encounter.stage = Stage.ENDED
    encounter.save(update_fields=["stage"])
    ending.write_summary(viewer, encounter, places)
    for pk in strip:
        if kit := loot.whole_kit(fallen[pk]):
            loot.move(fallen[pk], viewer.campaign, kit, viewer.person)
    roster.switch(viewer, list(retire), "retire")
    viewer.campaign.announce()


@contextmanager
def _rearranging(viewer: Viewer, encounter_id: UUID, character_id: UUID) -> Iterator[tuple[Order, Place]]:
    """Gives the order as it was. Afterwards, players' pages hear of it only if they have something new to show."""
    encounter = at_stage(viewer, encounter_id, Stage.RUNNING)
    order = Order(encounter)
    place = order.place_of(character_id)
    if place is None:
        raise Refused("They have left the fight.")
    seen_before = order.as_players_see_it
    yield order, place
    encounter.refresh_from_db(fields=["round", "turn", "acted"])
    viewer.campaign.announce(secret=place.character.is_secret and seen_before == Order(encounter).as_players_see_it)
