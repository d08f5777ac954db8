"""What a healer or the GM does for someone who is hurt."""

from django import forms

from campaign.forms.fields import LineField, NumberField
from characters.fields import part_field
from characters.health.forms.base import ActionForm
from characters.sheet import Sheet
from rules import actions, limits
from rules.actions import Action, Part
from rules.body import actions as body
from rules.health import Condition


class BleedingForm(ActionForm):
    def bleeding_parts(self) -> list[Part]:
        """Refuses a treatment that would do nothing, so that nobody thinks it has."""
        bleeding = [each.part for each in self.sheet.health.parts if each.bleeding_every]
        chosen = self.cleaned_data.get("part")
        if not bleeding or (chosen and chosen not in bleeding):
            self.add_error("part", f"{chosen.label if chosen else 'Nothing'} is {'not ' if chosen else ''}bleeding.")
        return bleeding


class FirstAidForm(BleedingForm):
    action_type, title, rolls_dice = body.FirstAid, "First aid", True
    explanation = "A success doubles the time between the part's bleeding rolls."

    part = part_field(("", "Whichever bleeds"), empty_value=None)
    chance = NumberField(0, limits.STAT, label="Helper's chance, %")
    field_order = ["chance"]

    def clean(self) -> None:
        bleeding = self.bleeding_parts()
        if bleeding and not self.cleaned_data.get("part"):
            self.cleaned_data["part"] = bleeding[0]


class BindForm(BleedingForm):
    action_type, title, explanation = body.Bind, "Bind", "Stops the bleeding, with no roll."

    part = part_field(("", "Every part"), empty_value=None)

    def clean(self) -> None:
        self.bleeding_parts()


class StabiliseForm(ActionForm):
    action_type, title = body.Stabilise, "Stabilise"
    explanation = "Ends dying, stops all bleeding, and leaves Deadly points merely Permanent."


class CareForm(ActionForm):
    action_type, title, explanation = actions.Care, "Care", "Someone under care heals twice as fast."

    on = forms.BooleanField(required=False, label="Under care")

    def prepare(self) -> None:
        self.fields["on"].initial = not self.sheet.state.under_care


class CureForm(ActionForm):
    action_type, title = body.Cure, "Cure"
    explanation = "Removes Permanent points, or a disability's. The DP that it frees then heals as usual."

    what = forms.ChoiceField()
    points = NumberField(1, limits.POINTS)

    def prepare(self) -> None:
        parts = dict.fromkeys(wound.part for wound in self.sheet.health.wounds if wound.permanent)
        disabilities = [(f"disability {each.name}", each.name) for each in self.sheet.state.disabilities]
        choices = [*((f"part {part}", part.label) for part in parts), *disabilities]
        self.fields["what"] = forms.ChoiceField(choices=choices or [("", "Nothing is Permanent")])

    def action(self) -> Action:
        kind, name = self.cleaned_data["what"].split(" ", 1)
        points = self.cleaned_data["points"]
        return body.Cure(points, part=Part(name)) if kind == "part" else body.Cure(points, disability=name)


class DisabilityForm(ActionForm):
    action_type, title = body.TakeDisability, "Take a disability"
    explanation = "Trades an Injury's Permanent points for a disability that is one point stronger."

    part = part_field()
    name = LineField(label="Disability")

    def prepare(self) -> None:
        if lasting := [wound for wound in self.sheet.health.wounds if wound.permanent]:
            self.fields["part"].initial = lasting[0].part.value


class WakeForm(ActionForm):
    action_type, title, explanation = body.Wake, "Wake", "Ends sleep or unconsciousness now."


class DeclareDeadForm(ActionForm):
    action_type, title, explanation = body.DeclareDead, "Declare dead", "Under these rules only a GM kills."

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return super().is_offered(sheet) and Condition.DEAD not in sheet.health.conditions


class ReviveForm(ActionForm):
    action_type, title, explanation = body.Revive, "Revive", "Brings the character back, stabilised, with their wounds."

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return super().is_offered(sheet) and Condition.DEAD in sheet.health.conditions
