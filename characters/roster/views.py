from collections import Counter
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_on
from characters import access
from characters.models import Character, Injury, Item, Skill
from characters.roster import operations
from characters.roster.forms import BulkForm
from characters.roster.listing import RosterFilter, page_of_others, with_their_sheets
from characters.roster.reports import report_for
from characters.roster.summaries import offers_for
from characters.roster.switches import SWITCHES
from rules.numbers import count


def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    return _gm_roster(request, viewer, BulkForm(viewer, [])) if viewer.is_gm else _party(request, viewer)


@require_POST
def act(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = BulkForm(viewer, access.several_of(viewer, request.POST.getlist("character")), request.POST)
    if form.is_valid():
        do = form.cleaned_data["do"]
        if do == "delete" and "confirmed" not in request.POST:
            return _ask_before_deleting(request, viewer, form.ticked)
        with refusal_on(form):
            messages.success(request, _carry_out(viewer, form.ticked, form.cleaned_data))
            if "from_sheet" in request.POST and do not in ("delete", "copy"):
                return redirect(form.ticked[0])
            return redirect(reverse("roster", args=[campaign_id], query=request.GET))
    return _gm_roster(request, viewer, form)


def _carry_out(viewer: Viewer, ticked: list[Character], asked: dict[str, Any]) -> str:
    """Calls the operation of the button that was pressed, and returns what to tell the GM."""
    ids = [character.pk for character in ticked]
    who = ticked[0].name if len(ticked) == 1 else count(len(ticked), "character")
    match asked["do"]:
        case "hand_over":
            player = asked["player"]
            operations.hand_over(viewer, ids, player and player.pk)
            return f"Handed to {player or 'nobody'}: {who}."
        case "add_to_group":
            operations.add_to_group(viewer, ids, asked["group_name"])
            return f"Added to {asked['group_name']}: {who}."
        case "remove_from_group":
            operations.remove_from_group(viewer, ids, asked["group_name"])
            return f"Removed from {asked['group_name']}: {who}."
        case "copy":
            made = operations.copy(viewer, ids, asked["copies"])
            return f"Copied {who} into {count(len(made), 'hidden NPC')}."
        case "delete":
            operations.delete(viewer, ids)
            return f"Deleted for good: {who}."
        case switch:
            operations.switch(viewer, ids, switch)
            return f"{SWITCHES[switch].done}: {who}."


def _ask_before_deleting(request: HttpRequest, viewer: Viewer, ticked: list[Character]) -> HttpResponse:
    characters = access.with_faces(access.known(viewer)).filter(pk__in=[each.pk for each in ticked])
    skills, items, wounds = (_how_many_each(model, ticked) for model in (Skill, Item, Injury))
    losses = [(each, skills[each.pk], items[each.pk], wounds[each.pk]) for each in characters]
    return render(request, "characters/delete.html", {"viewer": viewer, "losses": losses})


def _how_many_each(model: Any, characters: list[Character]) -> Counter[UUID]:
    counts = model.objects.filter(character__in=characters).order_by().values_list("character").annotate(Count("pk"))
    return Counter(dict(counts))


def _gm_roster(request: HttpRequest, viewer: Viewer, bulk: BulkForm) -> HttpResponse:
    filters = RosterFilter(viewer, request.GET)
    page, rows = filters.page()
    context = {
        "viewer": viewer,
        "filters": filters,
        "page": page,
        "rows": rows,
        "ticked": [(character, offers_for(character)) for character in bulk.ticked],
        "bulk": bulk,
        "is_empty": not rows and not access.known(viewer).exists(),
    }
    searching = request.headers.get("HX-Target") == "roll"
    return render(request, "characters/roster.html" + ("#roll" if searching else ""), context)


def _party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    own = list(access.with_faces(access.known(viewer)).filter(player=viewer.member))
    page, others = page_of_others(viewer, request.GET.get("page"))
    rows = [
        {"character": character, "about": sheet.species, "report": report_for(viewer, character, sheet)}
        for character, sheet in with_their_sheets(viewer, [*own, *others])
    ]
    context = {"viewer": viewer, "page": page, "own": rows[: len(own)], "others": rows[len(own) :]}
    return render(request, "characters/party.html", context)
