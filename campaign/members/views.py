from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.forms.refusals import refusal_as_message
from campaign.members import operations


def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.viewer(request, campaign_id)
    context = {
        "viewer": viewer,
        "members": access.members(viewer.campaign),
        "invitations": access.invitations(viewer),
        "only_gm": viewer.member if viewer.is_gm and viewer.member.is_only_gm else None,
    }
    return render(request, "campaign/people.html", context)


@require_POST
def change_role(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    with refusal_as_message(request):
        member = operations.change_role(viewer, member_id, request.POST.get("role", ""))
        messages.success(request, f"{member} is now a {'GM' if member.is_gm else 'player'}.")
    return redirect("people", campaign_id)


def remove(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = access.viewer(request, campaign_id)
    leaving = member_id == viewer.member.pk
    if not (leaving or viewer.is_gm):
        raise Http404
    if request.method == "POST":
        with refusal_as_message(request):
            name = operations.remove_member(viewer, member_id)
            if leaving:
                messages.success(request, f"You have left {viewer.campaign}.")
                return redirect("home")
            messages.success(request, f"{name} has left {viewer.campaign}.")
        return redirect("people", campaign_id)
    member = get_object_or_404(access.members(viewer.campaign), pk=member_id)
    if member.is_only_gm:
        messages.error(request, operations.NEEDS_A_GM)
        return redirect("people", campaign_id)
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
