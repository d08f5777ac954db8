"""The forms on the screen of a running fight."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, QueryDict

from campaign.access import Viewer
from campaign.forms.fields import MaskedLineField, NumberField
from characters.clock import operations as clock
from characters.encounters import operations
from characters.fields import characters_field, ids_in, type_field
from characters.health.forms.base import ActionForm
from characters.health.forms.menu import FORMS
from characters.ledger.dice import DiceSource
from characters.ledger.step_form import StepForm
from characters.ledger.turn_order import Order
from characters.models import Side, Step
from characters.rolls.forms import FIELDS, RollForm
from characters.roster import operations as roster
from rules import limits
from rules.actions import Hit
from rules.health import Condition
from rules.play.requests import Avoid, Avoidance

ARRANGEMENTS = ("earlier", "later", "surprised", "not_surprised", "reveal", "add", "remove", *Side.values)
ACTIONS = ("hit", "exert", "first_aid", "bind", "stabilise")
_NEW_EACH_TIME = ("csrfmiddlewaretoken", "request_id", "dice_so_far", "face_")


class PressForm(StepForm):
    """What a button on the screen sends. The form is never shown again, but it may have to ask for real dice."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data, auto_id="press_%s")

    @property
    def sent(self) -> list[tuple[str, str]]:
        """To be sent again with the faces."""
        assert isinstance(self.data, QueryDict)
        kept = (name for name in self.data if not name.startswith(_NEW_EACH_TIME))
        return [(name, value) for name in kept for value in self.data.getlist(name)]

    def carry_out(self, viewer: Viewer, encounter_id: UUID) -> bool:
        def operate(dice: DiceSource) -> bool:
            self.operate(viewer, encounter_id, dice)
            return True

        return bool(self.attempt(operate))

    def operate(self, viewer: Viewer, encounter_id: UUID, dice: DiceSource) -> None:
        raise NotImplementedError


class TurnForm(PressForm):
    position = forms.CharField()

    def operate(self, viewer: Viewer, encounter_id: UUID, dice: DiceSource) -> None:
        operations.next_turn(
            viewer, encounter_id, self.cleaned_data["position"], dice, whole_round="round" in self.data
        )


class UndoForm(PressForm):
    undo = forms.UUIDField()

    def operate(self, viewer: Viewer, encounter_id: UUID, dice: DiceSource) -> None:
        clock.undo(viewer, self.cleaned_data["undo"])


class OptionForm(PressForm):
    option = forms.CharField()
    wanted = forms.BooleanField(required=False)

    def operate(self, viewer: Viewer, encounter_id: UUID, dice: DiceSource) -> None:
        operations.set_option(viewer, encounter_id, self.cleaned_data["option"], self.cleaned_data["wanted"])


class ArrangeForm(PressForm):
    """A number that is typed for a combatant comes with no `do`."""

    do = forms.ChoiceField(choices=[(each, each) for each in ARRANGEMENTS], required=False)
    character = forms.UUIDField()
    order = NumberField(0, limits.ORDER, decimals=2)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["order"].required = not data.get("do")

    def operate(self, viewer: Viewer, encounter_id: UUID, dice: DiceSource) -> None:
        character_id = self.cleaned_data["character"]
        match do := self.cleaned_data["do"]:
            case "add":
                operations.add_combatant(viewer, encounter_id, character_id)
            case "remove":
                operations.remove_combatant(viewer, encounter_id, character_id)
            case "earlier":
                operations.act_earlier(viewer, encounter_id, character_id)
            case "later":
                operations.delay(viewer, encounter_id, character_id, dice)
            case "surprised" | "not_surprised":
                operations.set_surprised(viewer, encounter_id, character_id, do == "surprised")
            case Side.PARTY | Side.FOES:
                operations.set_side(viewer, encounter_id, character_id, do)
            case "reveal":
                roster.switch(viewer, [character_id], "reveal")
            case _:
                operations.set_order(viewer, encounter_id, character_id, self.cleaned_data["order"])


class UseForm(PressForm, RollForm):
    """A tap in a stat block, or the attack chosen there as `aim`, with one `target` or the ticks of an `area`."""

    character = forms.UUIDField()

    def __init__(self, data: QueryDict) -> None:
        if "saved" not in data and "figure" not in data:
            data["saved"] = data.get("aim", "")
            data.setlist("targets", [each for each in data.getlist("target") or data.getlist("area") if each])
        RollForm.__init__(self, None, data)

    def carry_out(self, viewer: Viewer, encounter_id: UUID) -> bool:
        return self.is_valid() and bool(self.roll(viewer, self.cleaned_data["character"]))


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
    form.name_parts(*(each.sheet.shape for each in offered.values()))
    form.fields["target"] = forms.TypedChoiceField(
        coerce=UUID,
        choices=[("", "Who?"), *((pk, each.character.name) for pk, each in offered.items())],
        widget=forms.Select({"accesskey": "t"}),
        error_messages={"invalid_choice": "That cannot be done to them, or they have left the fight."},
    )
    form.order_fields(["target"])
    return form
