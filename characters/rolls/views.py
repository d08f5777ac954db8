from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import trigger_client_event

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.site import errors
from characters import access, history_access
from characters.models import Character, Roll
from characters.rolls import operations
from characters.rolls.forms import TITLES, BlankRoll, NoticingForm, RollForm, party_of
from characters.rolls.latest import LatestRoll
from characters.rolls.log import ShownRoll
from characters.rolls.offers import Offers
from characters.sheet import Sheet
from rules.play.requests import Perceive

MOST_TARGETS_LISTED = 40


def panel(character_access: access.CharacterAccess, sheet: Sheet, form: RollForm | None = None) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "offers": Offers(character_access.character, sheet),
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
        "latest_roll": latest and LatestRoll(latest, ShownRoll.of(latest, viewer).rolled, character.ruleset.d100),
        "targets": targets(viewer) if latest and latest.hit else [],
    }


def targets(viewer: Viewer) -> list[Character]:
    """Whom a GM may send an attack to, if they are few enough to list beside every roll."""
    first = list(_in_play(viewer)[: MOST_TARGETS_LISTED + 1]) if viewer.is_gm else []
    return first if len(first) <= MOST_TARGETS_LISTED else []


def _in_play(viewer: Viewer) -> QuerySet[Character]:
    return access.known(viewer).filter(retired=False).only("name", "campaign")


def roll(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A GET shows the form for one kind of roll, and a POST rolls it."""
    character_access = access.to_edit(request, character_id)
    asked = (request.POST if request.method == "POST" else request.GET).get("kind", "")
    kinds = {kind.kind: kind for kind in character_access.character.ruleset.rolls}
    if asked and asked not in kinds:
        raise Http404
    form = RollForm(kinds.get(asked), request.POST or None, initial=request.GET.dict())
    made = form.roll(character_access.viewer, character_access.character.pk)
    if asked and not form.is_bound:
        form.focus()
    elif made and "quietly" in request.GET:
        return HttpResponse(status=204)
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
    page = Paginator(history_access.rolls(viewer), 30).get_page(request.GET.get("page"))
    context = {"page": page, "roll_lines": [ShownRoll.of(each, viewer) for each in page], "targets": targets(viewer)}
    return render(request, "characters/roll_log.html", {"viewer": viewer, "form": form, **context})


def _roll_perception(viewer: Viewer, form: NoticingForm) -> list[Roll] | None:
    party = [each.pk for each in form.characters]
    return form.attempt(lambda dice: operations.roll_perception(viewer, party, form.perceive(), form.strangers(), dice))


def send(request: HttpRequest, campaign_id: UUID, roll_id: UUID) -> HttpResponse:
    """Opens the target's hit form with the roll's damage filled in."""
    viewer = campaign_access.gm(request, campaign_id)
    sent = get_object_or_404(history_access.rolls(viewer).filter(hit__isnull=False), pk=roll_id)
    chosen = request.GET.get("target") or (sent.hit or {}).get("target")
    if not chosen:
        context = {"viewer": viewer, "line": ShownRoll.of(sent, viewer), "targets": _in_play(viewer)}
        return render(request, "characters/send_roll.html", context)
    target = access.one_of(viewer, chosen)
    query = {**(sent.hit or {}), "roll": sent.pk, "target": target.pk}
    fight = access.running_encounters(viewer).filter(combatants__character=target).first()
    if fight:
        return redirect(reverse("encounter", args=[campaign_id, fight.pk], query=query))
    return redirect(reverse("record_health", args=[target.pk], query=query))
