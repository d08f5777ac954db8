from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.models import Role

NEEDS_A_GM = "A campaign needs a GM. Make someone else a GM first, or delete the campaign in its settings."


def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.viewer(request, campaign_id)
    context = {"viewer": viewer, "members": access.members(viewer.campaign), "invitations": access.invitations(viewer)}
    return render(request, "campaign/people.html", context)


@require_POST
@transaction.atomic
def change_role(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    campaign = access.gm(request, campaign_id).campaign
    campaign.lock()
    member = get_object_or_404(access.members(campaign), pk=member_id)
    member.role = Role.GM if request.POST.get("role") == Role.GM else Role.PLAYER
    if not member.is_gm and member.is_only_gm:
        messages.error(request, NEEDS_A_GM)
    else:
        member.save()
        if not member.is_gm:
            member.invitations.all().delete()
        messages.success(request, f"{member} is now a {'GM' if member.is_gm else 'player'}.")
    return redirect("people", campaign_id)


def remove(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    """A GM removes anyone, and anyone leaves."""
    viewer = access.viewer(request, campaign_id)
    leaving = member_id == viewer.member.pk
    if not (leaving or viewer.is_gm):
        raise Http404
    with access.alone(request, viewer.campaign):
        member = get_object_or_404(access.members(viewer.campaign), pk=member_id)
        if member.is_only_gm:
            messages.error(request, NEEDS_A_GM)
            return redirect("people", campaign_id)
        if request.method == "POST":
            member.delete()
            messages.success(request, f"{'You have' if leaving else f'{member} has'} left {viewer.campaign}.")
            return redirect("home") if leaving else redirect("people", campaign_id)
    return render(request, "campaign/remove_member.html", {"viewer": viewer, "member": member, "leaving": leaving})


@require_POST
def view_as(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    campaign = access.gm(request, campaign_id).campaign
    access.view_as(request, campaign, get_object_or_404(access.players(campaign), pk=member_id))
    return redirect(campaign)


@require_POST
def view_as_gm(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = access.membership(request, campaign_id).campaign
    access.view_as(request, campaign, None)
    return redirect(campaign)
