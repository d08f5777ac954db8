from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.access import Viewer
from characters import access, names
from characters.roster.forms import BulkForm
from characters.roster.listing import RosterFilter, lines


def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    return _gm_roster(request, viewer, BulkForm(viewer, [])) if viewer.is_gm else _player_roster(request, viewer)


@require_POST
@transaction.atomic
def act(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    viewer.campaign.lock()
    form = BulkForm(viewer, access.several_of(viewer, request.POST.getlist("character")), request.POST)
    if not form.is_valid():
        return _gm_roster(request, viewer, form)
    do = form.cleaned_data["do"]
    if do == "delete" and "confirmed" not in request.POST:
        return render(request, "characters/delete.html", {"viewer": viewer, "chosen": form.chosen})
    messages.success(request, form.carry_out())
    if "from_sheet" in request.POST and do not in ("delete", "copy"):
        return redirect(form.chosen[0])
    return redirect(reverse("roster", args=[campaign_id], query=request.GET))


def _gm_roster(request: HttpRequest, viewer: Viewer, bulk: BulkForm) -> HttpResponse:
    filters = RosterFilter(viewer, request.GET)
    page, shown = filters.page()
    context = {
        "viewer": viewer,
        "filters": filters,
        "page": page,
        "rows": shown,
        "ticked": {character.pk for character in bulk.chosen},
        "bulk": bulk,
        "waiting": access.known(viewer).filter(approved=False, retired=False).only("campaign", "name", "origin"),
        "is_empty": not shown and not access.known(viewer).exists(),
    }
    searching = request.headers.get("HX-Target") == "roll"
    return render(request, "characters/roster.html" + ("#roll" if searching else ""), context)


def _player_roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    known = access.with_sheets(access.known(viewer))
    others = sorted(
        known.exclude(player=viewer.member).filter(retired=False),
        key=lambda character: (character.is_npc, names.in_order(character.name)),
    )
    context = {"viewer": viewer, "own": lines(known.filter(player=viewer.member)), "others": lines(others)}
    return render(request, "characters/party.html", context)
