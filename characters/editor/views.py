from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters import access
from characters.editor.editing import SheetEdit
from characters.editor.forms import ROW_FORMS
from characters.editor.preview import Preview


@require_POST
def recompute(request: HttpRequest, character_id: UUID) -> HttpResponse:
    edit = SheetEdit(access.to_edit(request, character_id), request.POST)
    return render(request, "characters/sheet.html#recomputed", typed_context(edit))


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


def typed_context(edit: SheetEdit) -> dict[str, Any]:
    preview = Preview(edit.sheet, edit.saved_sheet, edit.opened.may_edit)
    return {"edit": edit, "form": edit.form, "preview": preview, "problems": edit.problems}
