"""The link that `serve` prints while the site has no owner."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import log_in_newcomer
from campaign.models import User
from campaign.site import errors

LASTS = timedelta(days=1)


def link_path() -> str:
    return reverse("first_run", args=[_signer().sign("owner")])


def announcement(site: str) -> str:
    return f"\nOpen this link to make the owner's account:\n\n    {site}{link_path()}\n"


@login_not_required
@transaction.atomic
def make_owner(request: HttpRequest, token: str) -> HttpResponse:
    if User.objects.has_owner():
        return errors.refusal(request, 404, "This link is used up", "The site has its owner. Log in instead.")
    try:
        _signer().unsign(token, max_age=LASTS)
    except signing.BadSignature:
        return errors.refusal(request, 404, "This link does not work", "Start the server again for a new one.")
    form = SignUpForm(request.POST or None, instance=User(is_owner=True, may_invite_newcomers=True))
    if form.is_valid():
        log_in_newcomer(request, form.save())
        return redirect("home")
    return render(request, "campaign/first_run.html", {"form": form})


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-run")
