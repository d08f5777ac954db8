"""Setting a size or a pool by hand."""

from django import forms

from campaign.forms.fields import MaskedLineField, NumberField
from characters.fields import part_field
from characters.health.forms.base import ActionForm
from rules import limits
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
