"""The GM's one screen for a running encounter."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import errors_in_a_line
from campaign.refusals import Refused
from campaign.site import errors
from characters import access, history_access
from characters.encounters.fight_forms import (
    ACTIONS,
    AreaForm,
    ArrangeForm,
    OptionForm,
    PressForm,
    TurnForm,
    UndoForm,
    UseForm,
    action_form,
)
from characters.encounters.fight_panels import StatBlock, happenings, in_a_few_words
from characters.health.forms.menu import FORMS
from characters.health.forms.strain import HitForm
from characters.ledger import hits
from characters.ledger.turn_order import Order
from characters.models import Encounter, Side
from rules.actions import Hit
from rules.shapes import names_among

TEMPLATE = "characters/encounters/fight.html"


def screen(request: HttpRequest, viewer: Viewer, encounter: Encounter, part: str = "", **given: Any) -> HttpResponse:
    """The whole page, or for htmx the partial that `part` names. `?picked=` is whose stat block it shows."""
    order = Order(encounter, viewer)
    picked = next((each for each in order.places if str(each.character.pk) == request.GET.get("picked")), None)
    shown = picked or order.acting
    outsiders = access.known(viewer).filter(retired=False).values_list("pk", "name")
    fighting = {place.character.pk for place in order.places}
    standing = {place.combatant.side for place in order.places if not place.has_fallen}
    last_step = history_access.standing_steps(viewer).filter(number__gt=encounter.after_step).first()
    told = happenings(viewer, encounter)
    parts = names_among(place.sheet.shape for place in order.places)
    context = {
        "viewer": viewer,
        "encounter": encounter,
        "order": order,
        "acting": order.acting,
        "shown": shown,
        "stat_block": shown and StatBlock(shown),
        "beaten": [Side(side) for side in sorted({place.combatant.side for place in order.places} - standing)],
        "parts": tuple(parts.items()) if viewer.campaign.ruleset.wounds.has_parts else (),
        "last_step": last_step,
        "to_undo": last_step and in_a_few_words(last_step, told),
        "happenings": told,
        "outsiders": [(pk, name) for pk, name in outsiders if pk not in fighting],
        "menu": _menu(viewer),
        **given,
    }
    if part and errors.from_htmx(request):
        query = {"picked": picked.character.pk} if picked else {}
        address = reverse("encounter", args=[viewer.campaign.pk, encounter.pk], query=query)
        return replace_url(render(request, f"{TEMPLATE}#{part}", context), address)
    if "form" not in context:
        context["form"] = action_form(order, "hit", None, {})
    return render(request, TEMPLATE, context)


def act(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """A GET shows the form for the action `do`, and a POST records it."""
    viewer, encounter = _running(request, campaign_id, encounter_id)
    order = Order(encounter, viewer)
    typed = _posted(request, encounter) if request.POST else None
    form = action_form(order, (typed or request.GET).get("do", "hit"), typed, request.GET.dict())
    if form and form.is_valid():
        if isinstance(form, AreaForm):
            area = form
            step = area.attempt(lambda dice: area.operate(viewer, dice))
        else:
            step = form.record(viewer, form.cleaned_data["target"])
        if step:
            form = action_form(order, "hit", None, {})
    if form and not form.is_bound:
        form.focus(on_an_empty_box=True)
    if not typed and errors.from_htmx(request):
        context = {"viewer": viewer, "encounter": encounter, "form": form, "menu": _menu(viewer)}
        return render(request, f"{TEMPLATE}#action", context)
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
    kind = UndoForm if "undo" in request.POST else OptionForm if "option" in request.POST else TurnForm
    return _pressed(request, campaign_id, encounter_id, kind)


@require_POST
def arrange(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    return _pressed(request, campaign_id, encounter_id, ArrangeForm)


@require_POST
def use(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    return _pressed(request, campaign_id, encounter_id, UseForm)


def _pressed(request: HttpRequest, campaign_id: UUID, encounter_id: UUID, kind: type[PressForm]) -> HttpResponse:
    """The screen as it now stands, with the reason if nothing was done, or the real dice that are wanted first."""
    viewer, encounter = _running(request, campaign_id, encounter_id)
    form = kind(_posted(request, encounter))
    is_done = form.carry_out(viewer, encounter_id)
    encounter.refresh_from_db()
    if is_done and kind is OptionForm and errors.from_htmx(request):
        # Whoever is picked stays so, with the attack that was chosen.
        return render(request, f"{TEMPLATE}#options", {"viewer": viewer, "encounter": encounter})
    if form.question and not is_done and not form.non_field_errors():
        return screen(request, viewer, encounter, "moved", asking_form=form)
    return screen(request, viewer, encounter, "moved", refusal=errors_in_a_line(form))


def _posted(request: HttpRequest, encounter: Encounter) -> QueryDict:
    data = request.POST.copy()
    if encounter.real_dice:
        data["real_dice"] = "on"
    return data


def _menu(viewer: Viewer) -> list[tuple[str, str]]:
    offered = [FORMS[do] for do in ACTIONS if FORMS[do].action_type in viewer.campaign.ruleset.wounds.actions]
    return [*((each.action_type.do, each.title) for each in offered), (AreaForm.do, AreaForm.title)]


def _running(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> tuple[Viewer, Encounter]:
    viewer = campaign_access.gm(request, campaign_id)
    encounter = get_object_or_404(access.encounters(viewer), pk=encounter_id)
    if encounter.stage != Encounter.Stage.RUNNING:
        raise PermissionDenied("This fight is not under way.")
    return viewer, encounter
