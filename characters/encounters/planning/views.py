"""The list of encounters, and the page that plans one and starts it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import errors_in_a_line, refusal_as_message, refusal_on
from campaign.site import errors
from characters import access
from characters.encounters import fight
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations
from characters.encounters.planning.fighters import lines_of
from characters.encounters.planning.forms import LineForm, NameForm, NewcomerForm, StartForm
from characters.fields import ids_in
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import Order
from characters.models import Encounter, Side
from characters.rolls.forms import party_of

PAGE = "characters/encounters/plan.html"
NAMELESS = "Encounter"
FOUGHT_ON_A_PAGE = 15


def encounters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    running = Order.running(viewer)
    if not viewer.is_gm:
        return render(request, "characters/encounters/watching.html", {"viewer": viewer, "fight": running})
    if running and "all" not in request.GET:
        return redirect(running.encounter)
    found = access.encounters(viewer).prefetch_related("creatures__creature")
    fought = Paginator(found.filter(stage=Encounter.Stage.ENDED), FOUGHT_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"viewer": viewer, "encounters": found.exclude(stage=Encounter.Stage.ENDED), "page": fought}
    return render(request, "characters/encounters/list.html", context)


@require_POST
def plan(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    with refusal_as_message(request):
        return redirect(operations.plan(viewer, NAMELESS, Newcomers([each.pk for each in party_of(viewer)])))
    return _to_the_list(campaign_id)


@require_POST
def plan_again(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    with refusal_as_message(request):
        return redirect(operations.plan_again(viewer, encounter_id))
    return _to_the_list(campaign_id)


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    with refusal_as_message(request):
        operations.delete_plan(viewer, encounter_id)
    return _to_the_list(campaign_id)


def encounter(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """The plan, which a POST starts, or the fight itself."""
    viewer, found = _load(request, campaign_id, encounter_id)
    if found.stage == Encounter.Stage.ENDED:
        return _leave_for(request, reverse("encounters", args=[campaign_id]))
    if found.stage == Encounter.Stage.RUNNING:
        return _leave_for(request, request.path) if request.method == "POST" else fight.screen(request, viewer, found)
    lines = lines_of(found)
    form = StartForm(viewer, lines, request.POST or None)

    def start(dice: DiceSource) -> Encounter:
        notice = form.perceive() if form.asks_who_notices else None
        return operations.start(viewer, encounter_id, dice, reveal=ids_in(form, "reveal"), notice=notice)

    if form.attempt(start):
        return _leave_for(request, request.path)
    context: dict[str, Any] = {"viewer": viewer, "encounter": found, "form": form}
    if form.is_bound and errors.from_htmx(request):
        return render(request, f"{PAGE}#start", context)
    context["sides"] = [(side, [line for line in lines if line.stored.side == side]) for side in Side]
    context["name_form"] = NameForm(initial={"name": found.name})
    context["newcomer_form"] = NewcomerForm(viewer, found)
    return render(request, PAGE, context)


@require_POST
def rename(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer, found = _load(request, campaign_id, encounter_id)
    form = NameForm(request.POST, initial={"name": found.name})
    if form.is_valid():
        with refusal_on(form):
            operations.rename(viewer, encounter_id, form.edits())
            found.refresh_from_db()
            form = NameForm(initial={"name": found.name})
    return render(request, f"{PAGE}#name", {"viewer": viewer, "encounter": found, "name_form": form})


@require_POST
def change(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """Of one line, or with no `key` of a whole side."""
    viewer, found = _load(request, campaign_id, encounter_id)
    form = LineForm(request.POST)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_on(form):
            if "take_out" in request.POST:
                operations.take_out(viewer, encounter_id, typed["key"])
            elif typed["key"]:
                operations.change_line(viewer, encounter_id, typed["key"], **form.changes())
            else:
                operations.catch_unready(viewer, encounter_id, typed["side"], bool(typed["unready"]))
    return _changed(request, found, errors_in_a_line(form))


def bring_in(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """A plan has this form under each side. For a running fight it is a page."""
    viewer, found = _load(request, campaign_id, encounter_id)
    form = NewcomerForm(viewer, found, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.bring_in(viewer, encounter_id, form.newcomers(), reveal=form.cleaned_data["reveal"])
    if form.is_valid() or found.stage != Encounter.Stage.RUNNING:
        return _changed(request, found, errors_in_a_line(form))
    context = {"viewer": viewer, "encounter": found, "newcomer_form": form}
    return render(request, "characters/encounters/bring_in.html", context)


def _load(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> tuple[Viewer, Encounter]:
    viewer = campaign_access.gm(request, campaign_id)
    return viewer, get_object_or_404(access.encounters(viewer), pk=encounter_id)


def _changed(request: HttpRequest, changed: Encounter, refusal: str) -> HttpResponse:
    """An empty reply has the page fetch itself again, and the trial panel follows that."""
    if refusal:
        return errors.refusal(request, 400, "Not changed", refusal)
    if errors.from_htmx(request):
        return HttpResponse(status=204)
    return redirect(changed)


def _leave_for(request: HttpRequest, address: str) -> HttpResponse:
    is_sent_by_htmx = request.method == "POST" and errors.from_htmx(request)
    return HttpResponseClientRedirect(address) if is_sent_by_htmx else redirect(address)


def _to_the_list(campaign_id: UUID) -> HttpResponse:
    return redirect(reverse("encounters", args=[campaign_id], query={"all": 1}))
