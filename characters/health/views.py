"""The health panel of a sheet, and the history behind it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.site import errors
from characters import access, history_access
from characters.health.forms.base import ActionForm
from characters.health.forms.menu import FORMS
from characters.health.forms.strain import BlankHit, HealForm, HitForm
from characters.health.offers import HealthMenu
from characters.health.prognosis import Prognosis
from characters.ledger import undoing
from characters.models import Entry, Step
from characters.sheet import Sheet, sheets_for

RECENT_ENTRIES = 3
SHEET_FORMS: dict[str, type[ActionForm]] = {**FORMS, HealForm.action_type.do: HealForm}


def panel(
    character_access: access.CharacterAccess, sheet: Sheet, form: ActionForm | None = None, *, real_dice: bool = False
) -> dict[str, Any]:
    """With no `form` none is open, and the one for a hit waits out of sight."""
    entries = list(history_access.latest_entries(character_access, RECENT_ENTRIES)) if character_access.may_edit else []
    waiting = not form and character_access.may_record(HitForm.action_type.do)
    return {
        "viewer": character_access.viewer,
        "character_access": character_access,
        "character": character_access.character,
        "sheet": sheet,
        "prognosis": Prognosis(sheet),
        **(_operators(character_access) if character_access.character.is_object else {}),
        "entries": entries,
        "to_undo": _to_undo(character_access, entries),
        "record_url": reverse("record_health", args=[character_access.character.pk]),
        "health_menu": HealthMenu.of(character_access, sheet),
        "health_form": form,
        "blank_hit": BlankHit(sheet.ruleset, sheet.shape, character_access.viewer.is_gm, real_dice)
        if waiting
        else None,
        "form_is_open": form is not None,
    }


def _to_undo(character_access: access.CharacterAccess, entries: Iterable[Entry]) -> Step | None:
    """Only their latest standing step can be taken back, since it is in the way of all before it."""
    if not character_access.viewer.is_gm:
        return None
    latest = next((entry.step for entry in entries if entry.step.stands), None)
    return latest if latest and undoing.can_be_undone(character_access.viewer.campaign, latest) else None


def _operators(character_access: access.CharacterAccess) -> dict[str, Any]:
    characters = access.operators(character_access)
    sheets = sheets_for(character_access.viewer, characters)
    return {
        "operators": [{"character": each, "sheet": sheet} for each, sheet in zip(characters, sheets, strict=True)],
        "could_operate": access.known(character_access.viewer).filter(is_object=False, retired=False),
    }


def record(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A GET shows the form for the action `do`, and a POST records it."""
    if request.method == "GET" and "closed" in request.GET:
        return show_afresh(request, access.to_edit(request, character_id))
    do = (request.POST if request.method == "POST" else request.GET).get("do", "hit")
    character_access = access.to_record(request, character_id, do)
    sheet = character_access.sheet()
    if do not in SHEET_FORMS or SHEET_FORMS[do].action_type not in sheet.ruleset.wounds.actions:
        raise Http404
    form = SHEET_FORMS[do](sheet, request.POST or None, is_gm=character_access.viewer.is_gm, initial=request.GET.dict())
    if not form.is_bound:
        form.focus()
    elif form.record(character_access.viewer, character_access.character.pk):
        # An action changes nothing else, so the rest need not be read a third time.
        character_access.character.refresh_from_db(fields=["health", "overrides"])
        # One hit is often followed by another, so its form stays open.
        return show_afresh(
            request, character_access, is_open=isinstance(form, HitForm), real_dice=form.cleaned_data["real_dice"]
        )
    return show(request, panel(character_access, sheet, form))


def danger(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The odds of bleeding to death, which a sheet asks for once it is on the screen."""
    sheet = access.to_read(request, character_id).sheet()
    return render(request, "characters/danger.html", {"prognosis": Prognosis(sheet)})


def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    page = Paginator(history_access.entries(character_access), 30).get_page(request.GET.get("page"))
    context = {
        "viewer": character_access.viewer,
        "character": character_access.character,
        "to_undo": _to_undo(character_access, page),
    }
    return render(request, "characters/health_history.html", {**context, "entries": page, "page": page})


def show_afresh(
    request: HttpRequest, character_access: access.CharacterAccess, *, is_open: bool = False, real_dice: bool = False
) -> HttpResponse:
    if not errors.from_htmx(request):
        return redirect(character_access.character)
    context = panel(character_access, character_access.sheet(), real_dice=real_dice)
    return show(request, {**context, "form_is_open": is_open})


def show(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, "characters/sheet/health.html" + ("#recorded" if errors.from_htmx(request) else ""), context)
