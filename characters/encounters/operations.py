"""Planning a fight, starting it, taking turns, rearranging its order, area attacks, and ending it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from uuid import UUID, uuid4

from campaign.access import Viewer
from campaign.bounds import check_length, check_name, check_range
from campaign.merging import Edits, merged
from campaign.refusals import BadValue, Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access, ledger
from characters.belongings import loot
from characters.encounters import arranging, ending, planning, rolling
from characters.encounters.newcomers import Newcomers
from characters.ledger import turns
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.turn_order import Order, Place
from characters.models import Encounter, Step
from characters.roster import operations as roster
from rules import limits
from rules.actions import Hit
from rules.play.requests import Avoidance, Perceive

Stage = Encounter.Stage
_NOT_AT_THAT_STAGE = {
    Stage.PLANNED: "This fight has been started already.",
    Stage.RUNNING: "This fight is not under way.",
}


@operation
def plan(viewer: Viewer, name: str, newcomers: Newcomers, encounter_id: UUID | None = None) -> Encounter:
    """A page that must find its way back to the plan chooses the `encounter_id`."""
    require_gm(viewer)
    check_name(name)
    if encounter_id and Encounter.objects.filter(pk=encounter_id).exists():
        raise Refused("This was planned already. Change it in the list of encounters.")
    encounter = viewer.campaign.encounters.create(pk=encounter_id or uuid4(), name=name)
    planning.bring_in(viewer, encounter, newcomers)
    return encounter


@operation
def change_plan(
    viewer: Viewer, encounter_id: UUID, edits: Edits, newcomers: Newcomers, leaving: Collection[UUID] = ()
) -> Encounter:
    """Its one field to edit is `name`. Whoever is neither a newcomer nor leaving stays as they are."""
    encounter = _encounter(viewer, encounter_id, Stage.PLANNED)
    encounter.name = merged(edits, {"name": encounter.name}).get("name", encounter.name)
    check_name(encounter.name)
    encounter.save(update_fields=["name"])
    encounter.combatants.filter(character__in=leaving).delete()
    planning.bring_in(viewer, encounter, newcomers)
    return encounter


@operation
def delete_plan(viewer: Viewer, encounter_id: UUID) -> None:
    _encounter(viewer, encounter_id, Stage.PLANNED).delete()
    viewer.campaign.announce(secret=True)


@operation
def start(
    viewer: Viewer,
    encounter_id: UUID,
    dice: DiceSource = RANDOM_DICE,
    *,
    reveal: Collection[UUID] = (),
    unready: Collection[UUID] = (),
    notice: Perceive | None = None,
    strangers: Collection[UUID] = (),
) -> Encounter:
    """The `unready` are surprised, unless they make the roll to `notice`. `strangers` make it without skill."""
    encounter = _encounter(viewer, encounter_id, Stage.PLANNED)
    if running := access.running_encounters(viewer).first():
        raise Refused(f"{running} is under way. End it first.")
    encounter.combatants.filter(character__retired=True).delete()
    roster.switch(viewer, list(reveal), "reveal")
    for number, place in enumerate(Order(encounter).places, 1):
        character = place.character
        if character.pk in unready:
            asked = notice and replace(notice, skilled=character.pk not in strangers)
            place.combatant.surprised = not (asked and rolling.notices(viewer, character, asked, dice))
        reaction_time = rolling.reaction_time(viewer, character, dice)
        place.combatant.order = Decimal(number) if reaction_time is None else reaction_time
        place.combatant.save(update_fields=["surprised", "order"])
    turns.give_turn(encounter, next(iter(Order(encounter).still_to_act), None))
    encounter.stage = Stage.RUNNING
    encounter.after_step = ledger.last_number(viewer.campaign)
    encounter.save(update_fields=["stage", "after_step"])
    viewer.campaign.announce()
    return encounter


@operation
def next_turn(
    viewer: Viewer, encounter_id: UUID, position: str, dice: DiceSource = RANDOM_DICE, *, whole_round: bool = False
) -> Step:
    """Moves on from the `Encounter.position` that its author saw. The last turn of a round leads into the next."""
    encounter = _encounter(viewer, encounter_id, Stage.RUNNING)
    if encounter.position != position:
        raise Refused("The turn has moved on meanwhile.")
    following = [] if whole_round else Order(encounter).still_to_act
    if not following:
        return turns.end_the_round(viewer, encounter, dice)
    with ledger.step(viewer, "turn") as builder:
        builder.move_turn(encounter, encounter.round, following[0].character.pk)
    return builder.step


@operation
def add_combatant(viewer: Viewer, encounter_id: UUID, character_id: UUID) -> None:
    """At the end of the order."""
    encounter = _encounter(viewer, encounter_id, Stage.RUNNING)
    planning.bring_in(viewer, encounter, Newcomers([character_id]))
    viewer.campaign.announce(secret=access.one_of(viewer, character_id).is_secret)


@operation
def remove_combatant(viewer: Viewer, encounter_id: UUID, character_id: UUID, dice: DiceSource = RANDOM_DICE) -> None:
    with _rearranging(viewer, encounter_id, character_id) as (_, place):
        turns.leave_the_fight(viewer, [place.character], dice)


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
    encounter = _encounter(viewer, encounter_id, Stage.RUNNING)
    check_range("points", hit.damage, 1, limits.POINTS)
    check_length("cause", hit.cause)
    picked = encounter.combatants.filter(character__in=target_ids).select_related("character")
    targets = [combatant.character for combatant in picked]
    if not targets or len(targets) < len(set(target_ids)):
        raise BadValue("targets", "Pick targets from among those in the fight.")
    with ledger.step(viewer, "area", dice) as builder:
        for pending in builder.of_each(targets):
            damage = rolling.after_avoidance(pending, hit.damage, against, all_or_nothing=all_or_nothing)
            builder.act(pending.character, replace(hit, damage=damage), past_armour=past_armour)
    return builder.step


@operation
def end(viewer: Viewer, encounter_id: UUID, *, retire: Collection[UUID] = (), strip: Collection[UUID] = ()) -> None:
    """Writes a summary in the journal. Of the fallen, some may be retired and some stripped of gear for the stash."""
    encounter = _encounter(viewer, encounter_id, Stage.RUNNING)
    places = Order(encounter).places
    fallen = {place.character.pk: place.character for place in places if place.is_down}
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


def _encounter(viewer: Viewer, encounter_id: UUID, stage: Stage) -> Encounter:
    require_gm(viewer)
    encounter = one_or_not_found(access.encounters(viewer), pk=encounter_id)
    if encounter.stage != stage:
        raise Refused(_NOT_AT_THAT_STAGE[stage])
    return encounter


@contextmanager
def _rearranging(viewer: Viewer, encounter_id: UUID, character_id: UUID) -> Iterator[tuple[Order, Place]]:
    """Gives the order as it was. Afterwards, players' pages hear of it only if they have something new to show."""
    encounter = _encounter(viewer, encounter_id, Stage.RUNNING)
    order = Order(encounter)
    place = order.place_of(character_id)
    if place is None:
        raise Refused("They have left the fight.")
    seen_before = order.as_players_see_it
    yield order, place
    encounter.refresh_from_db(fields=["round", "turn"])
    viewer.campaign.announce(secret=place.character.is_secret and seen_before == Order(encounter).as_players_see_it)
