"""Passing the turn in a fight, for the operations of encounters and of the roster."""

from collections.abc import Iterable
from uuid import uuid4

from campaign.access import Viewer
from characters import access
from characters.ledger import steps
from characters.ledger.step_builder import Request, StepBuilder
from characters.ledger.turn_order import Order, Place, is_down
from characters.models import Character, Encounter
from rules.calendar import ROUND


def begin_next_round(builder: StepBuilder, encounter: Encounter) -> None:
    builder.pass_time(ROUND, stop_early=False)
    # Whoever fell as the round passed gets no turn in the next.
    combatants = encounter.combatants.select_related("character")
    standing = (each.character_id for each in combatants if not is_down(builder.of(each.character).sheet))
    builder.move_turn(encounter, encounter.round + 1, next(standing, None))


def leave_the_fight(viewer: Viewer, characters: Iterable[Character]) -> None:
    """If one of them was acting, the turn goes to whoever was to follow, in this round or the next."""
    encounter = access.running_encounters(viewer).first()
    if encounter is None:
        return
    leaving = {character.pk for character in characters}
    order = Order(encounter)
    staying = [place for place in order.places if place.character.pk not in leaving]
    following = [place for place in order.still_to_act if place in staying]
    encounter.combatants.filter(character__in=leaving).delete()
    if encounter.turn_id not in leaving:
        return
    if following:
        give_turn(encounter, following[0])
    elif staying:
        # An undo of the new round comes back to here, where nobody acts twice.
        give_turn(encounter, staying[-1])
        end_the_round(viewer, encounter)
    else:
        give_turn(encounter, None)


def end_the_round(viewer: Viewer, encounter: Encounter) -> None:
    with steps.step(viewer.campaign, "pass", Request(viewer.person, uuid4()), what=None) as builder:
        begin_next_round(builder, encounter)


def give_turn(encounter: Encounter, place: Place | None) -> None:
    """Part of rearranging the order, so it is no step."""
    encounter.turn = place.character if place else None
    encounter.save(update_fields=["turn"])
