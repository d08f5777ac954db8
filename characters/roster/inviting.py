"""Making an invitation, which can come with a character."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access as campaign_access
from campaign.forms.fields import StoredChoiceField, offer
from campaign.members.forms import InvitationForm
from campaign.models import Invitation
from characters import access


class InvitationWithCharacterForm(InvitationForm):
    character = StoredChoiceField(required=False, label="Comes with", empty_label="No character: they make their own")
    field_order = ["note", "role", "character"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        promised = campaign_access.invitations(self.viewer)
        free = access.known(self.viewer).filter(player=None, retired=False).exclude(invitation__in=promised)
        offer(self.fields["character"], free.order_by("is_npc", "name"))

    def save(self) -> Invitation:
        invitation = super().save()
        if character := self.cleaned_data["character"]:
            character.invitation = invitation
            character.save(update_fields=["invitation"])
        return invitation


def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = InvitationWithCharacterForm(
        viewer, request.POST or None, initial={"character": request.GET.get("character")}
    )
    if form.is_valid():
        with transaction.atomic():
            return redirect(form.save())
    return render(request, "characters/invite.html", {"viewer": viewer, "form": form})
