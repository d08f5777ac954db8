from collections.abc import Container
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaign.access import Viewer
from campaign.forms.editing import read_seen
from campaign.refusals import Refused
from campaign.site import errors
from campaign.site.repeats import leaves_no_receipt
from characters import access, history_access
from characters.access import CharacterAccess
from characters.editor.differences import Division
from characters.editor.drafts import operations
from characters.editor.fields import Rights
from characters.editor.planning import PlannedSave
from characters.editor.preview import LiveFigures
from characters.editor.row_forms import RowForm
from characters.editor.sheet_forms import SheetForms
from characters.editor.taking import FilledList, Taken
from characters.models.library import ROW_KINDS
from characters.models.rows import ROW_KEY
from characters.sheet import Sheet

PAGE = "characters/editor/edit.html"
ROWS = "characters/editor/rows.html"


def edit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id, patterns=True)
    if request.method == "POST":
        return _save(request, character_access)
    if draft := character_access.drafts.first():
        forms = SheetForms.from_a_draft(character_access, draft.boxes)
        return render(request, PAGE, {**_as_typed(forms), "is_restored": True})
    return render(request, PAGE, _as_saved(character_access))


@leaves_no_receipt
@require_POST
def recompute(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A page that only follows someone else's change has nothing `new_to_keep`, and leaves the draft alone."""
    character_access = access.to_edit(request, character_id, patterns=True)
    context = _as_typed(SheetForms(character_access, request.POST))
    if "new_to_keep" in request.POST:
        # Keeping it twice does no harm, so a keystroke needs no receipt.
        viewer = replace(character_access.viewer, request_id=None)
        if context["is_unsaved"]:
            operations.keep(viewer, character_id, _without_tokens(request))
        else:
            operations.discard(viewer, character_id)
    return render(request, f"{PAGE}#recomputed", context)


def drafted_sheet(character_access: CharacterAccess) -> Sheet:
    draft = character_access.drafts.first()
    return SheetForms(character_access, QueryDict(draft.boxes)).try_out().sheet if draft else character_access.sheet()


@require_POST
def discard(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id, patterns=True)
    operations.discard(character_access.viewer, character_id)
    return _leave_for("sheet", request, character_access)


@require_POST
def open_row(request: HttpRequest, character_id: UUID, kind: str, key: str) -> HttpResponse:
    character_access = access.to_edit(request, character_id, patterns=True)
    return rarer_boxes(request, character_access.viewer, character_access.may_change, kind, key)


def rarer_boxes(request: HttpRequest, viewer: Viewer, rights: Rights, kind: str, key: str) -> HttpResponse:
    if kind not in ROW_KINDS:
        raise Http404
    seen = read_seen(request.POST.get("seen", ""))
    if seen is None or not ROW_KEY.fullmatch(key):
        raise BadRequest
    return render(
        request, f"{ROWS}#rarer", {"row": RowForm.opened(rights, kind, key, seen, request.POST.get("name", ""))}
    )


@require_POST
def add_list(request: HttpRequest, character_id: UUID, kind: str) -> HttpResponse:
    character_access = access.to_edit(request, character_id, patterns=True)
    kinds = ["item"] if character_access.character.is_object else ROW_KINDS
    return listed_rows(request, character_access.viewer, character_access.may_change, kind, kinds)


def listed_rows(request: HttpRequest, viewer: Viewer, rights: Rights, kind: str, kinds: Container[str]) -> HttpResponse:
    """Gives the rows of a list, or of one pick from the library, for the page to add. Nothing is saved."""
    if kind not in kinds:
        raise Http404
    try:
        filled = FilledList(viewer, kind, request.POST.get("list", ""), request.POST.get("entry", ""))
    except Refused as error:
        return HttpResponse(str(error), content_type="text/plain; charset=utf-8", status=400)
    rows = [
        RowForm.from_the_library(rights, each) if isinstance(each, Taken) else RowForm.from_a_list(rights, kind, each)
        for each in filled.rows
    ]
    return render(
        request, f"{ROWS}#added", {"rows": [row for row in rows if row.row_kind in kinds], "kits": filled.kits}
    )


def changes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id, patterns=True)
    page = Paginator(history_access.changes(character_access), 100).get_page(request.GET.get("page"))
    context = {
        "viewer": character_access.viewer,
        "character": character_access.character,
        "changes": page,
        "to_put_back": history_access.times_to_put_back(character_access, page),
        "page": page,
    }
    return render(request, "characters/changes.html", context)


def _save(request: HttpRequest, character_access: CharacterAccess) -> HttpResponse:
    character_id = character_access.character.pk
    forms = SheetForms(character_access, request.POST)
    if not forms.is_valid():
        return _refused(request, forms)
    try:
        division = operations.save(character_access.viewer, character_id, *forms.edits(), forms.kit_ids)
    except Refused as refusal:
        # Read afresh, since what it clashed with may have been saved only a moment ago.
        return _refused(
            request, SheetForms(access.to_edit(request, character_id, patterns=True), request.POST), refusal
        )
    if "stay" not in request.POST:
        is_joining = not (character_access.character.approved or character_access.viewer.is_gm)
        return _leave_for("review" if is_joining else "sheet", request, character_access)
    opened_rows = [row.stored.key for row in forms.typed_rows() if row.has_rarer_boxes]
    context = _as_saved(access.to_edit(request, character_id, patterns=True), opened_rows)
    response = render(request, f"{PAGE}#form", {**context, "proposed": division.proposed})
    return trigger_client_event(response, "saved")


def _refused(request: HttpRequest, forms: SheetForms, refusal: Refused | None = None) -> HttpResponse:
    """An operation gives one reason. The page gives them all, each beside its box."""
    context = {**_as_typed(forms), "refused": True, "refusal": refusal, "is_unsaved": True}
    return render(request, f"{PAGE}#recomputed" if errors.from_htmx(request) else PAGE, context)


def _leave_for(page: str, request: HttpRequest, character_access: CharacterAccess) -> HttpResponse:
    address = reverse(page, args=[character_access.character.pk])
    return HttpResponseClientRedirect(address) if errors.from_htmx(request) else redirect(address)


def _as_saved(character_access: CharacterAccess, opened_rows: list[str] | None = None) -> dict[str, Any]:
    sheet = character_access.sheet()
    return {
        **_context(SheetForms(character_access, opened_rows=opened_rows or [])),
        "preview": LiveFigures(sheet, sheet),
    }


def _as_typed(forms: SheetForms) -> dict[str, Any]:
    plan = forms.try_out()
    problems = forms.problems()
    return {
        **_context(forms),
        "preview": LiveFigures(plan.sheet, plan.saved_sheet),
        "problems": problems,
        "proposed": Division.of(plan).proposed,
        "proposed_at": _where_proposed(plan),
        "is_unsaved": plan.is_changed or bool(problems) or forms.has_loose_ends(),
    }


def _where_proposed(plan: PlannedSave) -> list[str]:
    """The ids of the boxes and rows whose changes will go to the GM."""
    boxes = [f"id_{name}" for name in plan.character.proposed]
    return boxes + [row.prefix for row in plan.rows if row.is_changed and (row.is_proposed or row.proposed)]


def _context(forms: SheetForms) -> dict[str, Any]:
    character_access = forms.character_access
    return {
        "viewer": character_access.viewer,
        "character_access": character_access,
        "character": character_access.character,
        "forms": forms,
        "form": forms.character,
    }


def _without_tokens(request: HttpRequest) -> str:
    boxes = {name: values for name, values in request.POST.lists() if name not in ("csrfmiddlewaretoken", "request_id")}
    return urlencode(boxes, doseq=True)
