"""The page for a row's rarer columns: the roll that a skill or item carries, and the armour that an item gives."""

from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.forms.refusals import refusal_on
from characters import access
from characters.editor import fields, operations
from characters.editor.edits import ROW_MODELS, WHOLE_ROW
from characters.editor.forms import IN_A_LINE, RowForm


def edit(request: HttpRequest, character_id: UUID, kind: str, key: str) -> HttpResponse:
    found = access.to_edit(request, character_id)
    rows = fields.stored_rows(found.character)
    if kind not in rows:
        raise Http404
    model = ROW_MODELS[kind]
    # What was typed for a row that has gone, or been closed to its player, is answered with the reason.
    if not request.POST and not (key in rows[kind] and model.PLAYER in found.may_change):
        raise Http404
    rarer = [name for name in fields.row_fields(found.may_change, kind) if name not in IN_A_LINE[kind]]
    form = RowForm(found.may_change, kind, rows[kind].get(key) or model(key=key), rarer, request.POST or None)
    form.fields[WHOLE_ROW].widget = forms.HiddenInput()
    if form.is_valid():
        row_edit = form.row_edit()
        with refusal_on(form):
            operations.save_sheet(found.viewer, character_id, {}, [row_edit] if row_edit else [])
            return redirect(found.character)
    context = {"viewer": found.viewer, "character": found.character, "form": form}
    return render(request, "characters/uses.html", context)
