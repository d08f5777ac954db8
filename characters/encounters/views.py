from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaign import access as campaign_access
from campaign.writing import operation
from characters import access
from characters.encounters.ending import EndForm
from characters.encounters.fight import Fight
from characters.encounters.planning import PlanForm, StartForm
from characters.ledger.turn_order import Order
from characters.models import Encounter
from rules.health import Refused


def encounters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    fight = Order.running(viewer)
    if not viewer.is_gm:
        return render(request, "characters/encounters/watching.html", {"viewer": viewer, "fight": fight})
    if fight and "all" not in request.GET:
        return redirect(fight.encounter)
    unfinished = access.encounters(viewer).exclude(stage=Encounter.Stage.ENDED)
    context = {"viewer": viewer, "encounters": unfinished, "form": PlanForm(viewer, None)}
    return render(request, "characters/encounters/list.html", context)


def plan(request: HttpRequest, campaign_id: UUID, encounter_id: UUID | None = None) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    planned = access.encounters(viewer).filter(stage=Encounter.Stage.PLANNED)
    with campaign_access.alone(request, viewer.campaign):
        encounter = get_object_or_404(planned, pk=encounter_id) if encounter_id else None
        if encounter and "delete" in request.POST:
            encounter.delete()
            return redirect("encounters", campaign_id)
        form = PlanForm(viewer, request.POST or None, encounter)
        if form.is_valid():
            saved = form.save()
            return (
                redirect(saved)
                if "start" in request.POST
                else redirect(reverse("encounters", args=[campaign_id], query={"all": 1}))
            )
    return render(request, "characters/encounters/list.html", {"viewer": viewer, "form": form, "planning": True})


def encounter(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    found = get_object_or_404(access.encounters(viewer), pk=encounter_id)
    if found.stage == Encounter.Stage.RUNNING:
        return Fight(request, campaign_id, encounter_id).show("")
    if found.stage == Encounter.Stage.ENDED:
        return redirect("encounters", campaign_id)
    form = StartForm(viewer, found, request.POST or None)
    if form.attempt(lambda dice: operation(form.write)(viewer, dice)):
        return redirect(found)
    return render(request, "characters/encounters/start.html", {"viewer": viewer, "encounter": found, "form": form})


def end(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    running = access.running_encounters(viewer)
    if get_object_or_404(access.encounters(viewer), pk=encounter_id).stage != Encounter.Stage.RUNNING:
        return redirect("encounters", campaign_id)
    try:
        with campaign_access.alone(request, viewer.campaign):
            form = EndForm(
                viewer, get_object_or_404(running, pk=encounter_id), request.POST if request.method == "POST" else None
            )
            if form.is_valid():
                form.save()
                needy = [
                    each.character.name
                    for each in form.in_need
                    if str(each.character.pk) not in form.cleaned_data["retire"]
                ]
                messages.success(request, "The fight is over, and its summary is in the journal.")
                if needy:
                    messages.warning(request, f"Still in need of help: {', '.join(needy)}.")
                return redirect(viewer.campaign)
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return render(
        request, "characters/encounters/end.html", {"viewer": viewer, "encounter": form.encounter, "form": form}
    )
