"""Passing the turn in a fight, for the operations of encounters and of the roster."""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from campaign.access import Viewer
from characters import access
from characters.ledger import passing, steps
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.step_builder import StepBuilder
from characters.ledger.turn_order import Order, Place, is_down
from characters.models import Character, Encounter, Step
from rules.calendar import ROUND
from rules.dice import DiceNeeded
from rules.fighting import cost_of_a_round


def leave_the_fight(viewer: Viewer, characters: Iterable[Character]) -> None:
    """If one of them was acting, the turn goes to whoever was to follow, in this round or the next."""
    encounter = access.running_encounters(viewer).first()
    if encounter is None:
        return
    leaving = {character.pk for character in characters}
    order = Order(encounter)
    staying = [place for place in order.places if place.character.pk not in leaving]
    following = [place for place in order.still_to_act if place in staying]
    seen_before = order.as_players_see_it
    encounter.combatants.filter(character__in=leaving).delete()
    if encounter.turn_id not in leaving:
        return
    if following:
        give_turn(encounter, following[0])
    elif staying:
        # An undo of the new round comes back to here, where nobody acts twice.
        encounter.acted = [str(place.character.pk) for place in staying]
        give_turn(encounter, staying[-1])
        # If it needs real dice, the new round waits for the GM on the fight's screen.
        with suppress(DiceNeeded):
            end_the_round(viewer, encounter, DiceSource(random=None) if encounter.real_dice else RANDOM_DICE)
    else:
        give_turn(encounter, None)
    viewer.campaign.announce(secret=Order(encounter).as_players_see_it == seen_before)


def finish_turn(builder: StepBuilder, order: Order, character_id: UUID) -> None:
    """Ends someone's turn within a step, and never begins a round. That is left to a GM's word: it passes time, it
    may need their dice, and a round that began at once would tell players that no hidden foe was left to act.

    A player may be shown their turn while a hidden foe is still acting. The true turn then passes over them later.
    """
    encounter = order.encounter
    turn_id = encounter.turn_id
    if turn_id == character_id:
        # Whoever fell in this very step gets no turn.
        following = (builder.of(place.character) for place in order.still_to_act)
        turn_id = next((each.character.pk for each in following if not is_down(each.sheet)), turn_id)
    builder.move_turn(encounter, encounter.round, turn_id, [*encounter.acted, str(character_id)])


def finish_turn_with_a_use(builder: StepBuilder, viewer: Viewer, character_id: UUID) -> bool:
    """If it is their turn, in a fight that passes turns by itself. Says whether it did."""
    encounter = access.running_encounter(viewer)
    if encounter is None or not encounter.passes_turns or str(character_id) in encounter.acted:
        return False
    order = Order(encounter)
    if character_id != encounter.turn_id and character_id != order.as_players_see_it[1]:
        return False
    if not builder.touched():
        builder.step.do = "turn"
    finish_turn(builder, order, character_id)
    return True


def end_the_round(viewer: Viewer, encounter: Encounter, dice: DiceSource = RANDOM_DICE) -> Step:
    """A round's time passes, and the next begins."""
    with steps.step(viewer, "pass", dice) as builder:
        combatants = builder.of_each(each.character for each in encounter.combatants.select_related("character"))
        for each in combatants:
            cost = cost_of_a_round(each.sheet.ruleset.wounds, each.sheet.house, each.sheet.health.conditions)
            if cost and each.character.pk not in builder.surprised:
                builder.act(each.character, cost)
        passing.pass_time(builder, ROUND, stop_early=False)
        # Whoever fell as the round passed gets no turn in the next.
        standing = (each.character.pk for each in combatants if not is_down(each.sheet))
        builder.move_turn(encounter, encounter.round + 1, next(standing, None), acted=[])
    return builder.step


def give_turn(encounter: Encounter, place: Place | None) -> None:
    """Part of rearranging the order, so it is no step."""
    encounter.turn = place.character if place else None
    encounter.save(update_fields=["turn", "acted"])
