"""The health panel of a sheet, and the history behind it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.site import errors
from characters import access
from characters.health.forms.base import ActionForm
from characters.health.forms.menu import FORMS, MENU
from characters.health.prognosis import Prognosis
from characters.sheet import Sheet, sheets_for

RECENT_ENTRIES = 3


def panel(
    found: access.CharacterAccess, sheet: Sheet, form: ActionForm | None = None, **initial: Any
) -> dict[str, Any]:
    menu = [each for each in MENU if each.is_offered(sheet) and found.may_record(each.action_type.do)]
    return {
        "viewer": found.viewer,
        "opened": found,
        "character": found.character,
        "sheet": sheet,
        "prognosis": Prognosis(sheet),
        "operators": _operators(found) if found.character.is_object else [],
        "could_operate": access.known(found.viewer).filter(is_object=False, retired=False),
        "entries": access.latest_entries(found, RECENT_ENTRIES),
        "health_menu": tuple((each.action_type.do, each.title) for each in menu),
        "health_form": form or (menu[0](sheet, is_gm=found.viewer.is_gm, initial=initial) if menu else None),
    }


def _operators(thing: access.CharacterAccess) -> list[dict[str, Any]]:
    characters = access.operators(thing)
    sheets = sheets_for(thing.viewer, characters)
    return [{"character": character, "sheet": sheet} for character, sheet in zip(characters, sheets, strict=True)]


def record(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A GET shows the form for the action `do`, and a POST records it."""
    do = (request.POST if request.method == "POST" else request.GET).get("do", "hit")
    found = access.to_record(request, character_id, do)
    sheet = found.sheet()
    if do not in FORMS or FORMS[do].action_type not in sheet.ruleset.wounds.actions:
        raise Http404
    form = FORMS[do](sheet, request.POST or None, is_gm=found.viewer.is_gm, initial=request.GET.dict())
    if not form.is_bound:
        form.focus()
    elif form.record(found.viewer, found.character.pk):
        # An action changes nothing else, so the rest need not be read a third time.
        found.character.refresh_from_db(fields=["health", "overrides"])
        return show_afresh(request, found, real_dice=form.cleaned_data["real_dice"])
    return show(request, panel(found, sheet, form))


def danger(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The odds of bleeding to death, which a sheet asks for once it is on the screen."""
    sheet = access.to_read(request, character_id).sheet()
    return render(request, "characters/danger.html", {"prognosis": Prognosis(sheet)})


def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    found = access.to_edit(request, character_id)
    page = Paginator(access.entries(found), 30).get_page(request.GET.get("page"))
    context = {"viewer": found.viewer, "character": found.character}
    return render(request, "characters/health_history.html", {**context, "entries": page, "page": page})


def show_afresh(request: HttpRequest, found: access.CharacterAccess, **initial: Any) -> HttpResponse:
    if not errors.from_htmx(request):
        return redirect(found.character)
    return show(request, panel(found, found.sheet(), **initial))


def show(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, "characters/health.html" + ("#recorded" if errors.from_htmx(request) else ""), context)
