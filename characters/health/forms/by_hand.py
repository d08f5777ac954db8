"""Setting a size, a pool or a wound by hand."""

from django import forms

from campaign.forms.fields import GameDateField, LineField, NumberField
from characters.fields import part_field, type_field
from characters.health.forms.base import ActionForm
from rules import actions, limits
from rules.actions import Action
from rules.body import actions as body


class ResizeForm(ActionForm):
    action_type, title = body.Resize, "Resize"
    explanation = "Overrides Body DP, and scales every wound with it."

    body_dp = NumberField(1, limits.POINTS, label="New Body DP")


class AdjustForm(ActionForm):
    action_type, title, explanation = body.Adjust, "Adjust", "Sets by hand how much of a pool is lost."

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
    reason = LineField()


class WoundForm(ActionForm):
    points = NumberField(1, limits.POINTS, label="Points still lost")
    cause = LineField(required=False)
    injury = NumberField(0, limits.POINTS, required=False, label="Of them, Injury")
    permanent = NumberField(0, limits.POINTS, required=False, label="Of those, Permanent")
    deadly = NumberField(0, limits.POINTS, required=False, label="Of those, Deadly")

    def prepare(self) -> None:
        assert self.sheet.calendar is not None
        now = self.sheet.clock
        self.fields["taken_at"] = GameDateField(self.sheet.calendar, not_after=now, initial=now, label="Taken")


class AddWoundForm(WoundForm):
    action_type, title = actions.AddWound, "Write in a wound"
    explanation = "For an old wound from paper, or one that was missed. No dice are rolled."

    part = part_field()
    type = type_field()
    field_order = ["points", "part", "type"]


class AmendWoundForm(WoundForm):
    action_type, title = actions.AmendWound, "Amend the wound"
    explanation = "A new step that puts this wound right, and touches nobody else."

    number = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        for wound in self.sheet.health.wounds:
            if str(wound.number) == str(self.initial.get("number")):
                self.initial = {**vars(wound), "points": wound.left}

    def action(self) -> Action:
        blanks = {name: 0 for name in ("injury", "permanent", "deadly") if self.cleaned_data.get(name) is None}
        return self.build(actions.AmendWound, {**self.cleaned_data, **blanks})


class StrikeWoundForm(ActionForm):
    action_type, title = actions.StrikeWound, "Strike out the wound"

    number = forms.IntegerField(widget=forms.HiddenInput)
