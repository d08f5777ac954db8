"""A character's sheet: the editor, with the panels of health, rolls and belongings."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access as campaign_access
from campaign.refusals import Refused
from campaign.site import errors
from characters import access
from characters.editor import operations
from characters.editor.sheet_forms import SheetForms
from characters.editor.views import saved_context, typed_context
from characters.health import views as health
from characters.ledger.turn_order import Order
from characters.rolls import views as rolls

RECENT_CHANGES = 5


def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _save(request, character_id)
    return render(request, "characters/sheet.html", _saved_page(access.to_read(request, character_id)))


def _save(request: HttpRequest, character_id: UUID) -> HttpResponse:
    found = access.to_edit(request, character_id)
    forms = SheetForms(found, request.POST)
    if not forms.is_valid():
        return _refused(request, forms)
    try:
        operations.save_sheet(found.viewer, character_id, *forms.edits())
    except Refused as refusal:
        # Read afresh, since what it clashed with may have been saved only a moment ago.
        return _refused(request, SheetForms(access.to_edit(request, character_id), request.POST), refusal)
    if not errors.from_htmx(request):
        return redirect(found.character)
    return render(request, "characters/sheet.html#saved", _saved_page(access.to_edit(request, character_id)))


def _refused(request: HttpRequest, forms: SheetForms, refusal: Refused | None = None) -> HttpResponse:
    """An operation gives one reason. The page gives them all, each beside its box."""
    context = {**typed_context(forms), "refused": True, "refusal": refusal, "is_unsaved": True}
    if errors.from_htmx(request):
        return render(request, "characters/sheet.html#recomputed", context)
    return render(request, "characters/sheet.html", _with_panels(forms.found, context))


def _saved_page(found: access.CharacterAccess) -> dict[str, Any]:
    return _with_panels(found, saved_context(SheetForms(found)))


def _with_panels(found: access.CharacterAccess, editor: dict[str, Any]) -> dict[str, Any]:
    viewer = found.viewer
    return {
        **health.panel(found, editor["preview"].before),
        **editor,
        **rolls.panel(found),
        "effects": access.effects(found),
        "fight": Order.running(viewer),
        "changes": access.changes(found)[:RECENT_CHANGES],
        "members": campaign_access.members(viewer.campaign) if viewer.is_gm else [],
    }
