from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.refusals import Refused
from campaign.site import errors
from characters import access
from characters.editor import operations
from characters.editor.edits import ROW_MODELS
from characters.editor.forms import IN_A_LINE, RowForm
from characters.editor.preview import Preview
from characters.editor.sheet_forms import SheetForms


def edit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    found = access.to_edit(request, character_id)
    if request.method != "POST":
        return render(request, "characters/editor/edit.html", saved_context(SheetForms(found)))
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
    if request.POST.get("then") == "leave":
        return HttpResponse(headers={"HX-Redirect": found.character.get_absolute_url()})
    saved = SheetForms(access.to_edit(request, character_id))
    return render(request, "characters/editor/edit.html#saved", saved_context(saved))


def _refused(request: HttpRequest, forms: SheetForms, refusal: Refused | None = None) -> HttpResponse:
    """An operation gives one reason. The page gives them all, each beside its box."""
    context = {**typed_context(forms), "refused": True, "refusal": refusal, "is_unsaved": True}
    part = "#recomputed" if errors.from_htmx(request) else ""
    return render(request, f"characters/editor/edit.html{part}", context)


@require_POST
def recompute(request: HttpRequest, character_id: UUID) -> HttpResponse:
    forms = SheetForms(access.to_edit(request, character_id), request.POST)
    return render(request, "characters/editor/edit.html#recomputed", typed_context(forms))


def new_row(request: HttpRequest, character_id: UUID, kind: str) -> HttpResponse:
    found = access.to_edit(request, character_id)
    if kind not in ROW_MODELS:
        raise Http404
    form = RowForm(found.may_change, kind, ROW_MODELS[kind](), IN_A_LINE[kind])
    form.fields["name"].widget.attrs["autofocus"] = True
    return render(request, "characters/editor/edit.html#row", {"row": form})


def changes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    found = access.to_edit(request, character_id)
    page = Paginator(access.changes(found), 100).get_page(request.GET.get("page"))
    context = {"viewer": found.viewer, "character": found.character, "changes": page, "page": page}
    return render(request, "characters/changes.html", context)


def saved_context(forms: SheetForms) -> dict[str, Any]:
    sheet = forms.found.sheet()
    return {**_context(forms), "preview": Preview(sheet, sheet)}


def _context(forms: SheetForms) -> dict[str, Any]:
    found = forms.found
    return {
        "viewer": found.viewer,
        "opened": found,
        "character": found.character,
        "forms": forms,
        "form": forms.character,
    }


def typed_context(forms: SheetForms) -> dict[str, Any]:
    plan = forms.try_out()
    problems = forms.problems()
    return {
        **_context(forms),
        "preview": Preview(plan.sheet, plan.saved_sheet),
        "problems": problems,
        "is_unsaved": plan.is_changed or bool(problems) or forms.has_a_choice(),
    }
