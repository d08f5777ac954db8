from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign import errors
from characters import access
from characters.encounters.order import Order
from characters.health import views as health
from characters.rolls import views as rolls
from characters.sheets.editing import SheetEdit
from characters.sheets.forms import ROW_FORMS
from characters.sheets.preview import Preview

RECENT_CHANGES = 5


def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _save(request, character_id)
    return render(request, "characters/sheet.html", _page(SheetEdit(access.to_read(request, character_id))))


@require_POST
def recompute(request: HttpRequest, character_id: UUID) -> HttpResponse:
    edit = SheetEdit(access.to_edit(request, character_id), request.POST)
    return render(request, "characters/sheet.html#recomputed", _typed(edit))


def new_row(request: HttpRequest, character_id: UUID, kind: str) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    if kind not in ROW_FORMS:
        raise Http404
    form = ROW_FORMS[kind](ROW_FORMS[kind].is_open_to(opened), ROW_FORMS[kind].model())
    form.fields["name"].widget.attrs["autofocus"] = True
    return render(request, "characters/sheet.html#row", {"row": form})


def changes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    page = Paginator(access.changes(opened), 100).get_page(request.GET.get("page"))
    context = {"viewer": opened.viewer, "character": opened.character, "changes": page, "page": page}
    return render(request, "characters/changes.html", context)


def _save(request: HttpRequest, character_id: UUID) -> HttpResponse:
    with transaction.atomic():
        edit = SheetEdit(access.to_edit_alone(request, character_id), request.POST)
        if not edit.problems:
            edit.save()
    if edit.problems and errors.from_htmx(request):
        return render(request, "characters/sheet.html#refused", {**_typed(edit), "refused": True})
    if edit.problems:
        return render(request, "characters/sheet.html", {**_page(edit), "refused": True})
    if not errors.from_htmx(request):
        return redirect(edit.character)
    fresh = SheetEdit(access.to_edit(request, character_id))
    return render(request, "characters/sheet.html#saved", _page(fresh))


def _typed(edit: SheetEdit) -> dict[str, Any]:
    preview = Preview(edit.sheet, edit.saved_sheet, edit.opened.may_edit)
    return {"edit": edit, "form": edit.form, "preview": preview, "problems": edit.problems}


def _page(edit: SheetEdit) -> dict[str, Any]:
    viewer = edit.opened.viewer
    return {
        **health.panel(edit.opened, edit.saved_sheet),
        **_typed(edit),
        **rolls.panel(edit.opened),
        "effects": access.effects(edit.opened),
        "fight": Order.running(viewer),
        "changes": access.changes(edit.opened)[:RECENT_CHANGES],
        "members": campaign_access.members(viewer.campaign) if viewer.is_gm else [],
    }
