from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access
from campaign.access import Viewer
from campaign.forms.fields import StoredChoiceField, offer
from campaign.forms.refusals import refusal_on
from campaign.members.forms import InvitationForm
from characters.roster.inviting import operations
from characters.roster.inviting.choices import NO_LONGER_FREE, free_characters


class InvitationWithCharacterForm(InvitationForm):
    character = StoredChoiceField(
        required=False,
        label="Comes with",
        empty_label="No character: they make their own",
        error_messages={"invalid_choice": NO_LONGER_FREE},
    )
    field_order = ["note", "role", "character"]

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer(self.fields["character"], free_characters(viewer))


def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    initial = {"character": request.GET.get("character")}
    form = InvitationWithCharacterForm(viewer, request.POST or None, initial=initial)
    if form.is_valid():
        typed = form.cleaned_data
        character_id = typed["character"].pk if typed["character"] else None
        with refusal_on(form):
            invitation = operations.invite_to_play(viewer, typed["role"], typed["hours"], typed["note"], character_id)
            return redirect(invitation)
    return render(request, "characters/invite.html", {"viewer": viewer, "form": form})
