from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from campaign.access import Viewer
from campaign.forms.fields import LineField
from campaign.models import Invitation, Role


class InvitationForm(forms.Form):
    note = LineField(label="Who is it for?", required=False, help_text="Only GMs see this.")
    role = forms.ChoiceField(choices=Role.choices, help_text="A GM sees and changes everything in the campaign.")
    hours = forms.TypedChoiceField(
        label="Expires after",
        coerce=int,
        choices=[(1, "An hour"), (24, "A day"), (7 * 24, "A week"), (30 * 24, "30 days")],
        initial=7 * 24,
    )

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.viewer = viewer

    def save(self) -> Invitation:
        return Invitation.objects.create(
            author=self.viewer.member,
            role=self.cleaned_data["role"],
            note=self.cleaned_data["note"],
            expires_at=timezone.now() + timedelta(hours=self.cleaned_data["hours"]),
        )
