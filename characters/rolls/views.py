from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_on
from campaign.site import errors
from characters import access, history_access
from characters.models import Roll
from characters.rolls import operations
from characters.rolls.forms import TITLES, BlankRoll, NoticingForm, OfferForm, RollForm, SceneForm, party_of
from characters.rolls.latest import LatestRoll
from characters.rolls.log import ShownRoll
from characters.rolls.panel import Panel
from characters.rolls.saved import saved_rolls
from characters.rolls.targets import Picker, waiting
from characters.sheet import Sheet
from rules.play.requests import Perceive

WAITING = "characters/rolls/waiting.html"
SCENE = "characters/rolls/scene.html"


def panel(
    character_access: access.CharacterAccess, sheet: Sheet, form: RollForm | None = None, *, in_a_fight: bool = False
) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "offers": Panel(character_access.character, sheet, in_a_fight=in_a_fight),
        **_form_and_result(character_access, form),
    }


def _form_and_result(character_access: access.CharacterAccess, form: RollForm | None) -> dict[str, Any]:
    character = character_access.character
    viewer = character_access.viewer
    latest = history_access.latest_rolls(character_access, 1).first() if character_access.may_edit else None
    blank = BlankRoll(
        url=reverse("roll", args=[character.pk]),
        menu=tuple((kind.kind, TITLES[kind.kind]) for kind in character.ruleset.rolls),
        may_roll=character_access.may_edit and not viewer.borrowed,
        log_url=reverse("rolls", args=[viewer.campaign.pk]),
    )
    return {
        "viewer": viewer,
        "character_access": character_access,
        "character": character,
        "may_roll": blank.may_roll,
        "roll_url": blank.url,
        "roll_form": form,
        "blank_roll": blank,
        "latest_roll": latest and LatestRoll(ShownRoll.of(latest, viewer), character.ruleset.d100),
    }


def roll(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A GET shows the form for one kind of roll, and a POST rolls it. A tap that must `aim` first asks for a target."""
    character_access = access.to_edit(request, character_id)
    asked = (request.POST if request.method == "POST" else request.GET).get("kind", "")
    kinds = {kind.kind: kind for kind in character_access.character.ruleset.rolls}
    if asked and asked not in kinds:
        raise Http404
    form = RollForm(kinds.get(asked), request.POST or None, initial=request.GET.dict())
    character = character_access.character
    row = saved_rolls(character).get(request.POST["aim"]) if "aim" in request.POST else None
    if row and row.roll and form.is_valid():
        form.picker = Picker.of(character_access.viewer, character, row.roll)
        form.aimed = Panel(character, character_access.sheet()).line_for(request.POST["aim"], row)
    made = None if form.picker else form.roll(character_access.viewer, character.pk)
    if asked and not form.is_bound:
        form.focus()
    elif made:
        form = RollForm(None, None, initial={name: form.cleaned_data[name] for name in ("real_dice", "secret")})
    if not errors.from_htmx(request):
        return render(request, "characters/sheet/rolls.html", panel(character_access, character_access.sheet(), form))
    response = render(request, "characters/sheet/rolls.html#rolled", _form_and_result(character_access, form))
    return trigger_client_event(response, "rolled") if made else response


def log(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = (campaign_access.gm if request.method == "POST" else campaign_access.viewer)(request, campaign_id)
    form = None
    if viewer.is_gm and Perceive in viewer.campaign.ruleset.rolls:
        form = NoticingForm(viewer, party_of(viewer), request.POST or None)
        if _roll_perception(viewer, form):
            return redirect("rolls", campaign_id)
    rolls = history_access.with_corrections(history_access.rolls(viewer), viewer)
    page = Paginator(rolls, 30).get_page(request.GET.get("page"))
    context = {"page": page, "roll_lines": [ShownRoll.of(each, viewer) for each in page]}
    return render(request, "characters/roll_log.html", {"viewer": viewer, "form": form, **context})


def _roll_perception(viewer: Viewer, form: NoticingForm) -> list[Roll] | None:
    party = [each.pk for each in form.characters]
    return form.attempt(lambda dice: operations.roll_perception(viewer, party, form.perceive(), dice))


def offer(request: HttpRequest, campaign_id: UUID, roll_id: UUID) -> HttpResponse:
    """A GET asks whom a waiting offer is for, and a POST applies it."""
    viewer = campaign_access.gm(request, campaign_id)
    line = ShownRoll.of(get_object_or_404(history_access.rolls(viewer), offer__isnull=False, pk=roll_id), viewer)
    assert line.offer is not None
    real_dice = (access.running_encounter(viewer) or line.roll).real_dice
    form = OfferForm(request.POST if request.method == "POST" else None, initial={"real_dice": real_dice})
    if "closed" in request.GET or form.confirm(viewer, roll_id):
        return _those_left(request, viewer)
    is_settled = form.question or not line.roll.waits
    picker = None if is_settled else Picker.of(viewer, line.roll.character, line.offer)
    context = {"viewer": viewer, "line": line, "form": form, "picker": picker}
    return render(request, WAITING + ("#applying" if errors.from_htmx(request) else ""), context)


@require_POST
def dismiss(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    try:
        roll_ids = [UUID(each) for each in request.POST.get("rolls", "").split()]
    except ValueError as error:
        raise BadRequest from error
    operations.dismiss(viewer, roll_ids)
    return _those_left(request, viewer)


def _those_left(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not errors.from_htmx(request):
        return redirect("rolls", viewer.campaign.pk)
    response = render(request, f"{WAITING}#tray", {"viewer": viewer, "lines": waiting(viewer)})
    return trigger_client_event(response, "applied")


def scene(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = SceneForm(viewer.campaign, request.POST or None)
    part = "#form"
    if form.is_valid():
        with refusal_on(form):
            operations.set_scene(viewer, form.edits())
            if not errors.from_htmx(request):
                return redirect("rolls", campaign_id)
            part = "#line"
    return render(request, SCENE + (part if errors.from_htmx(request) else ""), {"viewer": viewer, "scene_form": form})
