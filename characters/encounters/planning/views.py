"""The list of encounters, and the page that plans one."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_as_message, refusal_on
from characters import access
from characters.encounters import fight
from characters.encounters.planning import operations
from characters.encounters.planning.forms import NewPlanForm, PlanEditForm, StartForm
from characters.fields import ids_in
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import Order
from characters.models import Encounter


def encounters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    running = Order.running(viewer)
    if not viewer.is_gm:
        return render(request, "characters/encounters/watching.html", {"viewer": viewer, "fight": running})
    if running and "all" not in request.GET:
        return redirect(running.encounter)
    return _list(request, viewer, NewPlanForm(viewer, None))


def plan(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`?sent=` is where Back leads once the form has been sent: to the plan that it made, if it made one."""
    viewer = campaign_access.gm(request, campaign_id)
    if any(str(each.pk) == request.GET.get("sent") for each in _unfinished(viewer)):
        return redirect("replan_encounter", campaign_id, request.GET["sent"])
    form = NewPlanForm(viewer, request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_on(form):
            return _after_planning(
                request, operations.plan(viewer, typed["name"], form.newcomers(), typed["encounter_id"])
            )
    return _list(request, viewer, form)


def replan(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    found = get_object_or_404(access.encounters(viewer), pk=encounter_id)
    if found.stage != Encounter.Stage.PLANNED:
        messages.info(request, f"{found} has been started, so its plan can no longer be changed.")
        return redirect(found)
    if "delete" in request.POST:
        with refusal_as_message(request):
            operations.delete_plan(viewer, encounter_id)
        return _to_the_list(campaign_id)
    form = PlanEditForm(viewer, found, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.change_plan(viewer, encounter_id, form.edits(), form.newcomers(), form.unticked())
            return _after_planning(request, found)
    return render(request, "characters/encounters/list.html", {"viewer": viewer, "form": form, "editing": found})


def encounter(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """The page that starts it, or the fight itself."""
    viewer = campaign_access.gm(request, campaign_id)
    found = get_object_or_404(access.encounters(viewer), pk=encounter_id)
    if found.stage == Encounter.Stage.RUNNING:
        return redirect(found) if request.method == "POST" else fight.screen(request, viewer, found)
    if found.stage == Encounter.Stage.ENDED:
        return redirect("encounters", campaign_id)
    form = StartForm(viewer, found, request.POST or None)

    def start(dice: DiceSource) -> Encounter:
        return operations.start(
            viewer,
            encounter_id,
            dice,
            reveal=ids_in(form, "reveal"),
            unready=ids_in(form, "unready"),
            notice=form.perceive() if form.rolls_to_notice else None,
        )

    if form.attempt(start):
        return redirect(found)
    return render(request, "characters/encounters/start.html", {"viewer": viewer, "encounter": found, "form": form})


def _unfinished(viewer: Viewer) -> list[Encounter]:
    return list(access.encounters(viewer).exclude(stage=Encounter.Stage.ENDED))


def _list(request: HttpRequest, viewer: Viewer, form: NewPlanForm) -> HttpResponse:
    context = {"viewer": viewer, "encounters": _unfinished(viewer), "form": form}
    return render(request, "characters/encounters/list.html", context)


def _after_planning(request: HttpRequest, planned: Encounter) -> HttpResponse:
    return redirect(planned) if "start" in request.POST else _to_the_list(planned.campaign_id)


def _to_the_list(campaign_id: UUID) -> HttpResponse:
    return redirect(reverse("encounters", args=[campaign_id], query={"all": 1}))
