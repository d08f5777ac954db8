"""Setting a size, a pool or a wound by hand."""

from uuid import UUID

from django import forms

from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import GameDateField, MaskedLineField, NumberField
from characters.fields import part_field, type_field
from characters.health import operations
from characters.health.forms.base import ActionForm
from characters.health.wound_fields import amendable
from characters.ledger.dice import DiceSource
from characters.models import Step
from rules import actions, limits
from rules.body import actions as body


class ResizeForm(ActionForm):
    action_type = body.Resize
    title = "Resize"
    explanation = "Overrides Body DP, and scales every wound with it."

    body_dp = NumberField(1, limits.POINTS, label="New Body DP")


class AdjustForm(ActionForm):
    action_type = body.Adjust
    title = "Adjust"
    explanation = "Sets by hand how much of a pool is lost."

    pool = forms.TypedChoiceField(
        coerce=body.Adjustable,
        choices=[
            ("vp", "VP"),
            ("round_ep", "Round EP"),
            ("hour_ep", "Hour EP"),
            ("held_ep", "Held EP"),
            ("bludgeoning", "Bludgeoning DP"),
            ("penetrating", "Penetrating DP"),
        ],
    )
    part = part_field(label="Part, for DP")
    lost = NumberField(0, limits.POINTS)
    reason = MaskedLineField()


class WoundForm(ActionForm):
    points = NumberField(1, limits.POINTS, label="Points still lost")
    cause = MaskedLineField(required=False)
    injury = NumberField(0, limits.POINTS, required=False, label="Of them, Injury")
    permanent = NumberField(0, limits.POINTS, required=False, label="Of those, Permanent")
    deadly = NumberField(0, limits.POINTS, required=False, label="Of those, Deadly")

    def prepare(self) -> None:
        assert self.sheet.calendar is not None
        now = self.sheet.clock
        self.fields["taken_at"] = GameDateField(self.sheet.calendar, not_after=now, initial=now, label="Taken")


class AddWoundForm(WoundForm):
    action_type = actions.AddWound
    title = "Write in a wound"
    explanation = "For an old wound from paper, or one that was missed. No dice are rolled."

    part = part_field()
    type = type_field()
    field_order = ["points", "part", "type"]


class AmendWoundForm(WoundForm, EditForm):
    action_type = actions.AmendWound
    title = "Amend the wound"
    explanation = "A new step that puts this wound right, and touches nobody else."

    number = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        number = self["number"].value()
        wound = next((each for each in self.sheet.health.wounds if str(each.number) == str(number)), None)
        self.initial = {"number": number, **(amendable(wound) if wound else {})}

    def clean(self) -> None:
        for name in ("injury", "permanent", "deadly"):
            if name in self.cleaned_data and self.cleaned_data[name] is None:
                self.cleaned_data[name] = 0

    def operate(self, viewer: Viewer, character_id: UUID, dice: DiceSource) -> Step:
        return operations.amend_wound(viewer, character_id, self.cleaned_data["number"], self.edits())


class StrikeWoundForm(ActionForm):
    action_type = actions.StrikeWound
    title = "Strike out the wound"

    number = forms.IntegerField(widget=forms.HiddenInput)
