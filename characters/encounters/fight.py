"""The GM's one screen for a running encounter."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import errors_in_a_line, refusal_on
from campaign.refusals import Refused
from campaign.site import errors
from characters import access, history_access
from characters.clock import operations as clock
from characters.encounters import operations
from characters.encounters.fight_forms import ACTIONS, AreaForm, ArrangeForm, TurnForm, UndoForm, action_form
from characters.health.forms.menu import FORMS
from characters.health.forms.strain import HitForm
from characters.ledger import hits
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import Order
from characters.models import Encounter, Entry, Step
from characters.rolls.log import ShownRoll
from characters.rolls.saved import saved_rolls
from characters.roster import operations as roster
from rules.actions import Hit

TEMPLATE = "characters/encounters/fight.html"
RECENT_STEPS = 4
RECENT_ROLLS = 4


def screen(request: HttpRequest, viewer: Viewer, encounter: Encounter, part: str = "", **given: Any) -> HttpResponse:
    """The whole page, or for htmx the partial that `part` names."""
    order = Order(encounter, viewer)
    steps = history_access.standing_steps(viewer).filter(number__gt=encounter.after_step)
    eventful = Entry.objects.filter(step=OuterRef("pk")).exclude(outcomes=[])
    rolls = history_access.rolls(viewer).filter(character__combats__encounter=encounter, at__gte=encounter.made_at)
    latest_rolls = history_access.for_a_log(rolls.exclude(result__kind="reaction_time"))[:RECENT_ROLLS]
    outsiders = access.known(viewer).filter(retired=False).values_list("pk", "name")
    fighting = {place.character.pk for place in order.places}
    offered = [FORMS[do] for do in ACTIONS if FORMS[do].action_type in viewer.campaign.ruleset.wounds.actions]
    context = {
        "viewer": viewer,
        "encounter": encounter,
        "order": order,
        "last_step": steps.first(),
        "steps": Step.with_summaries(steps.filter(Exists(eventful))[:RECENT_STEPS]),
        "roll_lines": [ShownRoll.of(each, viewer) for each in latest_rolls],
        "saved_rolls": saved_rolls(order.current.character) if order.current else {},
        "outsiders": [(pk, name) for pk, name in outsiders if pk not in fighting],
        "menu": [*((each.action_type.do, each.title) for each in offered), (AreaForm.do, AreaForm.title)],
        "turn_form": TurnForm(encounter),
        **given,
    }
    if part and errors.from_htmx(request):
        return render(request, f"{TEMPLATE}#{part}", context)
    if "form" not in context:
        context["form"] = action_form(order, "hit", None, request.GET.dict())
    return render(request, TEMPLATE, context)


def act(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """A GET shows the form for the action `do`, and a POST records it."""
    viewer, encounter = _running(request, campaign_id, encounter_id)
    order = Order(encounter, viewer)
    form = action_form(order, (request.POST or request.GET).get("do", "hit"), request.POST or None, request.GET.dict())
    if form and form.is_valid():
        if isinstance(form, AreaForm):
            area = form
            step = area.attempt(lambda dice: area.operate(viewer, dice))
        else:
            step = form.record(viewer, form.cleaned_data["target"])
        if step:
            form = action_form(order, "hit", None, {"real_dice": form.cleaned_data["real_dice"]})
    if form and not form.is_bound:
        form.focus(on_an_empty_box=True)
    return screen(request, viewer, encounter, "acted", form=form)


@require_POST
def odds(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer, encounter = _running(request, campaign_id, encounter_id)
    order = Order(encounter, viewer)
    typed = request.POST.copy()
    typed.pop("dice_so_far", None)
    form = action_form(order, "hit", typed, {})
    context: dict[str, Any] = {}
    if isinstance(form, HitForm) and form.is_valid() and isinstance(hit := form.action(), Hit):
        sheet = form.sheet
        target = order.place_of(form.cleaned_data["target"])
        assert target is not None
        hit = hits.as_it_lands(hit, sheet, past_armour=form.is_past_armour, surprised=target.surprised)
        try:
            context = {
                "odds": sheet.health.rules.odds(sheet.health.profile, sheet.state, hit),
                "hit": hit,
                "sheet": sheet,
            }
        except Refused as refusal:
            context = {"refusal": str(refusal)}
    return render(request, f"{TEMPLATE}#odds", context)


@require_POST
def turn(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer, encounter = _running(request, campaign_id, encounter_id)
    if "undo" in request.POST:
        return _undo(request, viewer, encounter)
    form = TurnForm(encounter, request.POST)
    whole_round = "round" in request.POST
    step = form.attempt(
        lambda dice: operations.next_turn(
            viewer, encounter_id, form.cleaned_data["position"], dice, whole_round=whole_round
        )
    )
    encounter.refresh_from_db(fields=["round", "turn", "acted"])
    if form.question and not step:
        return screen(request, viewer, encounter, "moved", turn_form=form)
    fresh = TurnForm(encounter, real_dice="real_dice" in request.POST)
    return screen(request, viewer, encounter, "moved", turn_form=fresh, refusal=errors_in_a_line(form))


@require_POST
def arrange(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer, encounter = _running(request, campaign_id, encounter_id)
    form = ArrangeForm(request.POST)
    is_done = form.attempt(lambda dice: _carry_out(viewer, encounter_id, form.cleaned_data, dice))
    encounter.refresh_from_db(fields=["round", "turn", "acted"])
    if form.question and not is_done:
        return screen(request, viewer, encounter, "moved", asking_form=form)
    return screen(request, viewer, encounter, "moved", refusal=errors_in_a_line(form))


def _carry_out(viewer: Viewer, encounter_id: UUID, asked: dict[str, Any], dice: DiceSource) -> bool:
    character_id = asked["character"]
    match asked["do"]:
        case "add":
            operations.add_combatant(viewer, encounter_id, character_id)
        case "remove":
            operations.remove_combatant(viewer, encounter_id, character_id)
        case "earlier":
            operations.act_earlier(viewer, encounter_id, character_id)
        case "later":
            operations.delay(viewer, encounter_id, character_id, dice)
        case "surprised" | "not_surprised":
            operations.set_surprised(viewer, encounter_id, character_id, asked["do"] == "surprised")
        case "reveal":
            roster.switch(viewer, [character_id], "reveal")
        case _:
            operations.set_order(viewer, encounter_id, character_id, asked["order"])
    return True


def _undo(request: HttpRequest, viewer: Viewer, encounter: Encounter) -> HttpResponse:
    form = UndoForm(request.POST)
    if form.is_valid():
        with refusal_on(form):
            clock.undo(viewer, form.cleaned_data["undo"])
    encounter.refresh_from_db(fields=["round", "turn", "acted"])
    return screen(request, viewer, encounter, "moved", refusal=errors_in_a_line(form))


def _running(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> tuple[Viewer, Encounter]:
    viewer = campaign_access.gm(request, campaign_id)
    encounter = get_object_or_404(access.encounters(viewer), pk=encounter_id)
    if encounter.stage != Encounter.Stage.RUNNING:
        raise PermissionDenied("This fight is not under way.")
    return viewer, encounter
