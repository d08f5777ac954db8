from django import forms

from campaign.forms.fields import LineField
from campaign.members.operations import MOST_HOURS
from campaign.models import Role


class InvitationForm(forms.Form):
    note = LineField(label="Who is it for?", required=False, help_text="Only GMs see this.")
    role = forms.ChoiceField(choices=Role.choices, help_text="A GM sees and changes everything in the campaign.")
    hours = forms.TypedChoiceField(
        label="Expires after",
        coerce=int,
        choices=[(1, "An hour"), (24, "A day"), (7 * 24, "A week"), (MOST_HOURS, "30 days")],
        initial=7 * 24,
    )
