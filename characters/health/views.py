"""The health panel of a sheet, and the history behind it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.site import errors
from characters import access, ledger
from characters.health.forms.base import ActionForm
from characters.health.forms.menu import FORMS, MENU
from characters.health.prognosis import Prognosis
from characters.masks import name_mask
from characters.sheet import Sheet, sheet_for
from rules.health import Refused

RECENT_ENTRIES = 3


def panel(
    opened: access.CharacterAccess, sheet: Sheet, form: ActionForm | None = None, **initial: Any
) -> dict[str, Any]:
    menu = [each for each in MENU if each.is_offered(sheet) and opened.may_record(each.action_type.do)]
    return {
        "viewer": opened.viewer,
        "opened": opened,
        "character": opened.character,
        "sheet": sheet,
        "prognosis": Prognosis(sheet),
        "operators": [{"character": each, "sheet": sheet_for(opened.viewer, each)} for each in access.operators(opened)]
        if opened.character.is_object
        else [],
        "could_operate": access.known(opened.viewer).filter(is_object=False, retired=False),
        "mask": name_mask(opened.viewer),
        "entries": access.latest_entries(opened, RECENT_ENTRIES),
        "health_menu": tuple((each.action_type.do, each.title) for each in menu),
        "health_form": form or (menu[0](sheet, is_gm=opened.viewer.is_gm, initial=initial) if menu else None),
    }


def record(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A GET shows the form for the action `do`, and a POST records it."""
    do = (request.POST if request.method == "POST" else request.GET).get("do", "hit")
    opened = access.to_record(request, character_id, do)
    sheet = opened.sheet()
    if do not in FORMS or FORMS[do].action_type not in sheet.ruleset.wounds.actions:
        raise Http404
    form = FORMS[do](sheet, request.POST or None, is_gm=opened.viewer.is_gm, initial=request.GET.dict())
    if not form.is_bound:
        form.focus()
    elif form.record(opened.character, opened.viewer.person):
        # An action changes nothing else, so the rest need not be read a third time.
        opened.character.refresh_from_db(fields=["health", "overrides"])
        return _afresh(request, opened, real_dice=form.cleaned_data["real_dice"])
    return _show(request, panel(opened, sheet, form))


@require_POST
def undo(request: HttpRequest, character_id: UUID, step_id: UUID) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    try:
        ledger.undo(get_object_or_404(access.steps(opened.viewer), pk=step_id), by=opened.viewer.person)
    except Refused as refusal:
        return _show(request, {**panel(opened, opened.sheet()), "refusal": str(refusal)})
    return _afresh(request, access.to_edit(request, character_id))


def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    page = Paginator(access.entries(opened), 30).get_page(request.GET.get("page"))
    context = {"viewer": opened.viewer, "character": opened.character, "mask": name_mask(opened.viewer)}
    return render(request, "characters/health_history.html", {**context, "entries": page, "page": page})


def _afresh(request: HttpRequest, opened: access.CharacterAccess, **initial: Any) -> HttpResponse:
    if not errors.from_htmx(request):
        return redirect(opened.character)
    return _show(request, panel(opened, opened.sheet(), **initial))


def _show(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, "characters/health.html" + ("#recorded" if errors.from_htmx(request) else ""), context)
