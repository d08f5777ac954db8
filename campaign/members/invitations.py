from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import log_in_newcomer
from campaign.models import Invitation, Member, Role, User
from campaign.site import errors, links

# Sent with `invitation` and `member`, so that whatever came with an invitation can be handed over.
accepted = Signal()


def show(request: HttpRequest, campaign_id: UUID, invitation_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    invitation = get_object_or_404(access.invitations(viewer), pk=invitation_id)
    # Another GM's link could bring in newcomers on that GM's right, so only its author is shown it.
    link = links.to_share(request, reverse("join", args=[invitation.token]))
    context = {"viewer": viewer, "invitation": invitation, "link": link if invitation.author == viewer.member else None}
    return render(request, "campaign/invitation.html", context)


@require_POST
def withdraw(request: HttpRequest, campaign_id: UUID, invitation_id: UUID) -> HttpResponse:
    get_object_or_404(access.invitations(access.gm(request, campaign_id)), pk=invitation_id).delete()
    messages.success(request, "The invitation is withdrawn. Its link no longer works.")
    return redirect("people", campaign_id)


@login_not_required
@transaction.atomic
def join(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, since chat apps fetch a link to preview it."""
    invitation = Invitation.objects.standing().select_for_update().filter(token=token.replace("\0", "")).first()
    if invitation is None:
        reason = (
            "It has been used or withdrawn, or has expired. "
            "If you used it yourself, the campaign is on your home page. Otherwise ask your GM for a new one."
        )
        return errors.refusal(request, 404, "This invitation no longer works", reason)
    campaign = invitation.author.campaign
    form = None
    if request.user.is_authenticated:
        if request.method == "POST" and request.user != invitation.author.user:
            return _accept(request, invitation, access.person(request))
    elif invitation.admits_newcomers:
        form = SignUpForm(request.POST or None)
        if form.is_valid():
            newcomer = form.save()
            log_in_newcomer(request, newcomer)
            return _accept(request, invitation, newcomer)
    return render(request, "campaign/join.html", {"invitation": invitation, "campaign": campaign, "form": form})


def _accept(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    campaign = invitation.author.campaign
    member, _ = Member.objects.get_or_create(campaign=campaign, user=user, defaults={"role": invitation.role})
    # An invitation can raise someone who is already here, but never lowers them.
    if invitation.role == Role.GM:
        member.role = Role.GM
        member.save()
    accepted.send(Invitation, invitation=invitation, member=member)
    invitation.delete()
    messages.success(request, f"Welcome to {campaign}.")
    return redirect(campaign)
