"""A character's sheet: the editor, with the panels of health, rolls and belongings."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access as campaign_access
from campaign.site import errors
from characters import access
from characters.editor.editing import SheetEdit
from characters.editor.views import typed_context
from characters.health import views as health
from characters.ledger.turn_order import Order
from characters.rolls import views as rolls

RECENT_CHANGES = 5


def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _save(request, character_id)
    return render(request, "characters/sheet.html", _page(SheetEdit(access.to_read(request, character_id))))


def _save(request: HttpRequest, character_id: UUID) -> HttpResponse:
    with transaction.atomic():
        edit = SheetEdit(access.to_edit_alone(request, character_id), request.POST)
        if not edit.problems:
            edit.save()
    if edit.problems and errors.from_htmx(request):
        return render(request, "characters/sheet.html#refused", {**typed_context(edit), "refused": True})
    if edit.problems:
        return render(request, "characters/sheet.html", {**_page(edit), "refused": True})
    if not errors.from_htmx(request):
        return redirect(edit.character)
    fresh = SheetEdit(access.to_edit(request, character_id))
    return render(request, "characters/sheet.html#saved", _page(fresh))


def _page(edit: SheetEdit) -> dict[str, Any]:
    viewer = edit.opened.viewer
    return {
        **health.panel(edit.opened, edit.saved_sheet),
        **typed_context(edit),
        **rolls.panel(edit.opened),
        "effects": access.effects(edit.opened),
        "fight": Order.running(viewer),
        "changes": access.changes(edit.opened)[:RECENT_CHANGES],
        "members": campaign_access.members(viewer.campaign) if viewer.is_gm else [],
    }
