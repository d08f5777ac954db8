"""Moving the turn and the round, and rearranging the order."""

from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from characters import ledger
from characters.ledger.dice import DiceSource
from characters.ledger.step_form import StepForm
from characters.ledger.turn_order import Order, Place, is_down
from characters.models import Combatant, Encounter, Step
from rules.calendar import ROUND
from rules.health import Refused


def position(encounter: Encounter) -> str:
    return f"{encounter.round} {encounter.turn_id}"


class TurnForm(StepForm):
    """The last turn of a round leads into the next, and a round moves the clock."""

    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, encounter: Encounter, data: QueryDict | None = None, **initial: Any) -> None:
        super().__init__(data, auto_id="turn_%s", initial={"seen": position(encounter), **initial})
        self.encounter = encounter

    def write(self, viewer: Viewer, dice: DiceSource) -> Step:
        encounter, whole_round = self.encounter, "round" in self.data
        with ledger.step(viewer, "turn", dice) as draft:
            encounter.refresh_from_db(fields=["round", "turn"])
            if position(encounter) != self.cleaned_data["seen"]:
                raise Refused("The turn has moved on meanwhile.")
            order = Order(encounter)
            if following := None if whole_round else next(iter(order.still_to_act), None):
                draft.move_turn(encounter, encounter.round, following.character.pk)
            else:
                draft.step.do = "pass"
                ledger.pass_time(draft, ROUND, stop_early=False)
                # Whoever fell as the round passed gets no turn in the next.
                combatants = encounter.combatants.select_related("character")
                standing = (each for each in combatants if not is_down(draft.of(each.character).sheet))
                draft.move_turn(encounter, encounter.round + 1, next((each.character_id for each in standing), None))
        return draft.step


def set_order(order: Order, place: Place, number: Decimal) -> None:
    """They go behind anyone else who has that number."""
    place.combatant.order, place.combatant.place = number, max(each.combatant.place for each in order.places) + 1
    place.combatant.save()
    _pass_the_turn_if_they_delay(order, place)


def shift(order: Order, place: Place, by: int) -> None:
    peers = [each.combatant for each in order.places if each.surprised == place.surprised]
    here = peers.index(place.combatant)
    if 0 <= here + by < len(peers):
        one, other = peers[here], peers[here + by]
        one.order, one.place, other.order, other.place = other.order, other.place, one.order, one.place
        Combatant.objects.bulk_update([one, other], ["order", "place"])
        _pass_the_turn_if_they_delay(order, place)


def _pass_the_turn_if_they_delay(before: Order, moved: Place) -> None:
    encounter = before.encounter
    if moved.character.pk != encounter.turn_id:
        return
    was_next, after = next(iter(before.still_to_act), None), [each.character for each in Order(encounter).places]
    if was_next and after.index(was_next.character) < after.index(moved.character):
        _give_turn(encounter, was_next)


def _give_turn(encounter: Encounter, place: Place | None) -> None:
    encounter.turn = place.character if place else None
    encounter.save(update_fields=["turn"])
