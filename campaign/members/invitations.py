from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import log_in_newcomer
from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.members import lookups, operations
from campaign.models import Invitation, Member
from campaign.refusals import NotFound
from campaign.site import errors, links


def show(request: HttpRequest, campaign_id: UUID, invitation_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    invitation = get_object_or_404(access.invitations(viewer), pk=invitation_id)
    # Another GM's link could bring in newcomers on that GM's right, so only its author is shown it.
    link = links.to_share(request, reverse("join", args=[invitation.token]))
    context = {"viewer": viewer, "invitation": invitation, "link": link if invitation.author == viewer.member else None}
    return render(request, "campaign/invitation.html", context)


@require_POST
def withdraw(request: HttpRequest, campaign_id: UUID, invitation_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    with refusal_as_message(request):
        operations.withdraw_invitation(viewer, invitation_id)
        messages.success(request, "The invitation is withdrawn. Its link no longer works.")
    return redirect("people", campaign_id)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, since chat apps fetch a link to preview it."""
    try:
        invitation = lookups.invitation(token)
    except NotFound as refusal:
        return errors.refusal(request, 404, "This invitation no longer works", str(refusal))
    if request.user.is_authenticated:
        return _join_with_an_account(request, invitation)
    return _join_as_a_newcomer(request, invitation)


def _join_with_an_account(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    campaign = invitation.author.campaign
    is_member = lookups.is_member(access.person(request), campaign)
    if request.method == "POST" and not is_member:
        with refusal_as_message(request):
            return _welcome(request, operations.accept_invitation(access.caller(request), invitation.token))
    context = {"invitation": invitation, "campaign": campaign, "is_member": is_member}
    return render(request, "campaign/join.html", context)


def _join_as_a_newcomer(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = SignUpForm(request.POST or None) if invitation.admits_newcomers else None
    if form and form.is_valid():
        with refusal_on(form):
            caller = access.caller(request)
            member = operations.sign_up_by_invitation(caller, invitation.token, *form.name_and_password())
            log_in_newcomer(request, member.user)
            return _welcome(request, member)
    context = {"invitation": invitation, "campaign": invitation.author.campaign, "form": form}
    return render(request, "campaign/join.html", context)


def _welcome(request: HttpRequest, member: Member) -> HttpResponse:
    messages.success(request, f"Welcome to {member.campaign}.")
    return redirect(member.campaign)
