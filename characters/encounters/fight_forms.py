"""The forms on the screen of a running fight."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, QueryDict

from campaign.access import Viewer
from campaign.forms.fields import MaskedLineField, NumberField
from characters.encounters import operations
from characters.fields import characters_field, ids_in, type_field
from characters.health.forms.base import ActionForm
from characters.health.forms.menu import FORMS
from characters.ledger.dice import DiceSource
from characters.ledger.step_form import StepForm
from characters.ledger.turn_order import Order
from characters.models import Encounter, Step
from characters.rolls.forms import FIELDS
from rules import limits
from rules.actions import Hit
from rules.health import Condition
from rules.play.requests import Avoid, Avoidance

ARRANGEMENTS = ("earlier", "later", "surprised", "not_surprised", "reveal", "add", "remove")
ACTIONS = ("hit", "exert", "first_aid", "bind", "stabilise")


class TurnForm(StepForm):
    position = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, encounter: Encounter, data: QueryDict | None = None, *, real_dice: bool = False) -> None:
        super().__init__(data, auto_id="turn_%s", initial={"position": encounter.position, "real_dice": real_dice})


class UndoForm(forms.Form):
    undo = forms.UUIDField()


class ArrangeForm(StepForm):
    """A number that is typed beside a combatant comes with no `do`. It needs dice only if it ends the round."""

    do = forms.ChoiceField(choices=[(each, each) for each in ARRANGEMENTS], required=False)
    character = forms.UUIDField()
    order = NumberField(0, limits.ORDER, decimals=2)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data, auto_id="turn_%s")
        self.fields["order"].required = not data.get("do")


class AreaForm(StepForm):
    do = "area"
    title = button = "Area attack"
    rolls_dice = True
    has_parts = True

    points = NumberField(1, limits.POINTS, label="Base damage")
    against = FIELDS["against"]()
    type = type_field()
    cause = MaskedLineField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    all_or_nothing = forms.BooleanField(required=False)
    past_armour = forms.BooleanField(required=False)

    def __init__(self, order: Order, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.encounter = order.encounter
        living = [place.character for place in order.places if Condition.DEAD not in place.sheet.health.conditions]
        self.fields["targets"] = characters_field("Targets", living)
        self.fields["targets"].required = True
        if Avoid not in self.encounter.campaign.ruleset.rolls:
            del self.fields["against"], self.fields["all_or_nothing"]

    def operate(self, viewer: Viewer, dice: DiceSource) -> Step:
        typed = self.cleaned_data
        return operations.area_attack(
            viewer,
            self.encounter.pk,
            ids_in(self, "targets"),
            Hit(typed["points"], typed["cause"], typed["type"]),
            dice,
            against=typed.get("against", Avoidance.AREA),
            all_or_nothing=typed.get("all_or_nothing", False),
            past_armour=typed["past_armour"],
        )


def action_form(order: Order, do: str, data: QueryDict | None, initial: dict[str, Any]) -> ActionForm | AreaForm | None:
    """A sheet's form for the action `do`, with a list of targets in front. None if the fight is empty."""
    if do == AreaForm.do:
        return AreaForm(order, data)
    if not order.places:
        return None
    if do not in (*ACTIONS, "heal"):
        raise Http404
    offered = {str(each.character.pk): each for each in order.places if FORMS[do].is_offered(each.sheet)}
    if not offered:
        raise Http404
    # Until a target is picked, the form is made for a person, so that it has every field.
    anyone = min(offered.values(), key=lambda each: each.character.is_object)
    target = offered.get(str(data.get("target")), anyone) if data else anyone
    form = FORMS[do](target.sheet, data, initial=initial)
    form.fields["target"] = forms.TypedChoiceField(
        coerce=UUID,
        choices=[("", "Who?"), *((pk, each.character.name) for pk, each in offered.items())],
        widget=forms.Select({"accesskey": "t"}),
        error_messages={"invalid_choice": "That cannot be done to them, or they have left the fight."},
    )
    form.order_fields(["target"])
    return form
