"""What a healer or the GM does for someone who is hurt."""

from uuid import UUID

from django import forms

from campaign.access import Viewer
from campaign.forms.fields import MaskedLineField, NumberField
from characters.fields import part_field
from characters.health import operations
from characters.health.forms.base import ActionForm
from characters.ledger.dice import DiceSource
from characters.models import Step
from characters.sheet import Sheet
from rules import actions, limits
from rules.actions import Action, Part
from rules.body import actions as body
from rules.body.state import Pace
from rules.health import Condition


class FirstAidForm(ActionForm):
    action_type = body.FirstAid
    title = "First aid"
    rolls_dice = True
    explanation = "A success doubles the time between the part's bleeding rolls."

    part = part_field(("", "Whichever bleeds"), empty_value=None)
    chance = NumberField(0, limits.STAT, label="Helper's chance, %")
    field_order = ["chance"]

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return Condition.BLEEDING in sheet.health.conditions

    def operate(self, viewer: Viewer, character_id: UUID, dice: DiceSource) -> Step:
        data = self.cleaned_data
        return operations.give_first_aid(viewer, character_id, data["chance"], data["part"], dice)


class BindForm(ActionForm):
    action_type = body.Bind
    title = "Bind"
    explanation = "Stops the bleeding, with no roll."

    part = part_field(("", "Every part"), empty_value=None)

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return Condition.BLEEDING in sheet.health.conditions


class StabiliseForm(ActionForm):
    action_type = body.Stabilise
    title = "Stabilise"
    explanation = "Ends dying, stops all bleeding, and leaves Deadly points merely Permanent."

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return Condition.DYING in sheet.health.conditions or any(wound.deadly for wound in sheet.health.wounds)


class CareForm(ActionForm):
    """Begins or ends care. It says how things stand, and its one button says what it will change them to."""

    action_type = actions.Care
    title = "Care"

    on = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return bool(sheet.state.under_care or sheet.health.wounds) and Condition.DEAD not in sheet.health.conditions

    def prepare(self) -> None:
        under_care = self.sheet.state.under_care
        self.initial = {**self.initial, "on": not under_care}
        if under_care:
            self.explanation = f"{self.sheet.name} is under care, and heals twice as fast."
        else:
            self.explanation = f"{self.sheet.name} is not under care. Someone under care heals twice as fast."

    @property
    def button(self) -> str:
        return "Put under care" if self.fields["on"].to_python(self["on"].value()) else "End the care"


class CureForm(ActionForm):
    action_type = body.Cure
    title = "Cure"
    explanation = "Removes Permanent points, or a disability's. The DP that it frees then heals as usual."

    what = forms.ChoiceField()
    points = NumberField(1, limits.POINTS)

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return bool(sheet.health.disabilities) or any(wound.permanent for wound in sheet.health.wounds)

    def prepare(self) -> None:
        parts = dict.fromkeys(wound.part for wound in self.sheet.health.wounds if wound.permanent)
        disabilities = [(f"disability {each.name}", each.name) for each in self.sheet.state.disabilities]
        choices = [*((f"part {part}", self.sheet.shape.name_of(part)) for part in parts), *disabilities]
        self.fields["what"] = forms.ChoiceField(choices=choices or [("", "Nothing is Permanent")])

    def action(self) -> Action:
        kind, name = self.cleaned_data["what"].split(" ", 1)
        points = self.cleaned_data["points"]
        return body.Cure(points, part=Part(name)) if kind == "part" else body.Cure(points, disability=name)


class DisabilityForm(ActionForm):
    action_type = body.TakeDisability
    title = "Take a disability"
    explanation = "Trades an Injury's Permanent points for a disability that is one point stronger."

    part = part_field()
    name = MaskedLineField(label="Disability")

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return any(wound.permanent and not wound.deadly for wound in sheet.health.wounds)

    def prepare(self) -> None:
        if lasting := [wound for wound in self.sheet.health.wounds if wound.permanent]:
            self.fields["part"].initial = lasting[0].part.value


class WakeForm(ActionForm):
    action_type = body.Wake
    title = "Wake"
    explanation = "Ends sleep or unconsciousness now."

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return Condition.UNCONSCIOUS in sheet.health.conditions or sheet.state.pace == Pace.ASLEEP


class DeclareDeadForm(ActionForm):
    action_type = body.DeclareDead
    title = "Declare dead"
    explanation = "Under these rules only a GM kills."

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return super().is_offered(sheet) and Condition.DEAD not in sheet.health.conditions


class ReviveForm(ActionForm):
    action_type = body.Revive
    title = "Revive"
    explanation = "Brings the character back, stabilised, with their wounds."

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return super().is_offered(sheet) and Condition.DEAD in sheet.health.conditions
