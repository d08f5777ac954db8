"""The API tokens on the account page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.forms.fields import LineField
from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.models import ApiToken
from campaign.site import errors
from campaign.tokens import operations


class TokenForm(forms.Form):
    name = LineField(label="Name of a new token", help_text="What it is for, such as Dice bot.")
    campaign = forms.ChoiceField()
    only_reads = forms.BooleanField(required=False, help_text="It sees all that you see, and changes nothing.")

    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(data, auto_id="token_%s")
        self.members = {str(each.campaign_id): each for each in access.memberships(request)}
        box: Any = self.fields["campaign"]
        box.choices = [(key, member.campaign.name) for key, member in self.members.items()]


def panel(request: HttpRequest) -> dict[str, Any]:
    own = ApiToken.objects.filter(member__user=access.person(request))
    return {"tokens": own.select_related("member__campaign").order_by("pk"), "token_form": TokenForm(request)}


@require_POST
def make(request: HttpRequest) -> HttpResponse:
    """Answers with the secret itself, since a redirect would have to keep it somewhere."""
    form = TokenForm(request, request.POST)
    shown: dict[str, Any] = {"token_form": form}
    if form.is_valid():
        typed = form.cleaned_data
        viewer = Viewer(form.members[typed["campaign"]], request_id=access.request_id(request))
        with refusal_on(form):
            shown = {"secret": operations.make_token(viewer, typed["name"], only_reads=typed["only_reads"])}
    template = "campaign/tokens.html#panel" if errors.from_htmx(request) else "campaign/tokens.html"
    return render(request, template, panel(request) | shown)


@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    with refusal_as_message(request):
        operations.revoke_token(access.caller(request), token_id)
        messages.success(request, "That token is revoked.")
    return redirect("account")
