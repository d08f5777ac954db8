"""The link that `serve` prints while the site has no owner."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign import access
from campaign.accounts import operations, tokens
from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import log_in_newcomer
from campaign.forms.refusals import refusal_on
from campaign.refusals import NotFound
from campaign.site import errors


def link_path() -> str:
    return reverse("first_run", args=[tokens.first_run_token()])


def announcement(site: str) -> str:
    return f"\nOpen this link to make the owner's account:\n\n    {site}{link_path()}\n"


@login_not_required
def make_owner(request: HttpRequest, token: str) -> HttpResponse:
    try:
        tokens.check_first_run_token(token)
    except NotFound as refusal:
        return errors.refusal(request, 404, "This link no longer works", str(refusal))
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            log_in_newcomer(request, operations.make_owner(access.caller(request), token, *form.name_and_password()))
            return redirect("home")
    return render(request, "campaign/first_run.html", {"form": form})
