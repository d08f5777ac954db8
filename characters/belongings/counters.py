"""The pages and buttons of a counter."""

from copy import deepcopy
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import NumberField
from campaign.forms.refusals import deleted_meanwhile, errors_in_a_line, refusal_as_message, refusal_on
from campaign.site import errors
from characters import access
from characters.belongings import operations
from characters.belongings.pages import form_page
from characters.models import Counter
from characters.models.declarations import declarations
from rules import limits


class CounterForm(forms.Form):
    def __init__(self, viewer: Viewer, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        for name, declaration in declarations(Counter).items():
            if viewer.is_gm or not declaration.is_for_gms:
                self.fields[name] = deepcopy(declaration.box)
        self.fields["name"].widget.attrs |= {"autofocus": True, "placeholder": "Coins, arrows, spell points"}


class CounterEditForm(EditForm, CounterForm):
    pass


class CountForm(forms.Form):
    amount = NumberField(1, limits.COUNTER, required=False)

    def signed_amount(self) -> int:
        amount: int = self.cleaned_data["amount"] or 1
        return -amount if "minus" in self.data else amount


def add(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id, patterns=True)
    form = CounterForm(character_access.viewer, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.add_counter(character_access.viewer, character_id, **form.cleaned_data)
            return redirect(character_access.character)
    return form_page(request, character_access, "A new counter", form)


def edit(request: HttpRequest, character_id: UUID, counter_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id, patterns=True)
    counters = character_access.character.counters
    if "name" in request.POST and not counters.filter(pk=counter_id).exists():
        typed = CounterForm(character_access.viewer, request.POST)
        deleted_meanwhile(typed)
        return form_page(request, character_access, "A deleted counter", typed, status=404)
    counter = get_object_or_404(counters, pk=counter_id)
    if "delete" in request.POST:
        with refusal_as_message(request):
            operations.remove_counter(character_access.viewer, character_id, counter_id)
        return redirect(character_access.character)
    saved = forms.model_to_dict(counter, declarations(Counter))
    form = CounterEditForm(character_access.viewer, request.POST or None, initial=saved)
    if form.is_valid():
        with refusal_on(form):
            operations.change_counter(character_access.viewer, character_id, counter_id, form.edits())
            return redirect(character_access.character)
    return form_page(request, character_access, counter.name, form, may_delete=True)


@require_POST
def count(request: HttpRequest, character_id: UUID, counter_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    counter = get_object_or_404(character_access.character.counters, pk=counter_id)
    form = CountForm(request.POST)
    if form.is_valid():
        with refusal_on(form):
            counter = operations.count(character_access.viewer, character_id, counter_id, form.signed_amount())
    problem = errors_in_a_line(form)
    if errors.from_htmx(request):
        return render(request, "characters/belongings/counters.html#counted", {"counter": counter, "problem": problem})
    return errors.refusal(request, 400, "Not counted", problem) if problem else redirect(character_access.character)
