from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters import access
from characters.editor.edits import ROW_MODELS
from characters.editor.forms import IN_A_LINE, RowForm
from characters.editor.preview import Preview
from characters.editor.sheet_forms import SheetForms


@require_POST
def recompute(request: HttpRequest, character_id: UUID) -> HttpResponse:
    forms = SheetForms(access.to_edit(request, character_id), request.POST)
    return render(request, "characters/sheet.html#recomputed", typed_context(forms))


def new_row(request: HttpRequest, character_id: UUID, kind: str) -> HttpResponse:
    found = access.to_edit(request, character_id)
    if kind not in ROW_MODELS:
        raise Http404
    form = RowForm(found.may_change, kind, ROW_MODELS[kind](), IN_A_LINE[kind])
    form.fields["name"].widget.attrs["autofocus"] = True
    return render(request, "characters/sheet.html#row", {"row": form})


def changes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    found = access.to_edit(request, character_id)
    page = Paginator(access.changes(found), 100).get_page(request.GET.get("page"))
    context = {"viewer": found.viewer, "character": found.character, "changes": page, "page": page}
    return render(request, "characters/changes.html", context)


def saved_context(forms: SheetForms) -> dict[str, Any]:
    sheet = forms.found.sheet()
    return {"forms": forms, "form": forms.character, "preview": Preview(sheet, sheet, forms.found.may_edit)}


def typed_context(forms: SheetForms) -> dict[str, Any]:
    plan = forms.try_out()
    problems = forms.problems()
    return {
        "forms": forms,
        "form": forms.character,
        "preview": Preview(plan.sheet, plan.saved_sheet, forms.found.may_edit),
        "problems": problems,
        "is_unsaved": plan.is_changed or bool(problems) or forms.has_a_choice(),
    }
