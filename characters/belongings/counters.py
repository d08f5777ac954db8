from uuid import UUID, uuid5

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.forms.fields import LineField, NumberField
from campaign.site import errors
from characters import access
from characters.belongings.pages import ChangesOnly, alone, form_page, logged
from characters.models import Change, Counter
from rules import limits


class CounterForm(ChangesOnly):
    name = LineField(widget=forms.TextInput({"autofocus": True, "placeholder": "Coins, arrows, spell points"}))
    value = NumberField(0, limits.COUNTER)
    maximum = NumberField(1, limits.COUNTER, required=False)
    refills = forms.BooleanField(required=False, label="Refills after a night's sleep")

    def clean(self) -> None:
        if self.errors:
            return
        self.changes, counter = self.apply(), self.stored
        others = counter.character.counters.exclude(pk=counter.pk)
        if counter.room < 0:
            self.add_error("maximum", f"It holds {counter.value}, which is more than that.")
        if counter.refills and counter.maximum is None:
            self.add_error("maximum", "Say what it refills to.")
        if any(other.name.casefold() == counter.name.casefold() for other in others):
            self.add_error("name", "There is a counter of that name already.")
        elif len(others) >= limits.COUNTERS:
            self.add_error("name", f"The limit is {limits.COUNTERS} counters on a character.")


@alone
def edit(request: HttpRequest, character_id: UUID, counter_id: UUID | None = None) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    character, by = opened.character, opened.viewer.person
    counter = get_object_or_404(character.counters, pk=counter_id) if counter_id else Counter(character=character)
    if counter_id and "delete" in request.POST:
        Change.log(Change.of(character, by, f"Removed {counter}", before=str(counter.value)))
        counter.delete()
        return redirect(character)
    title, form = counter.name or "A new counter", CounterForm(counter, request.POST or None)
    if not form.is_valid():
        return form_page(request, opened, title, form, may_delete=bool(counter_id))
    counter.save()
    edits = logged(opened, counter, form.changes)
    Change.log(*(edits if counter_id else [Change.of(character, by, f"Added {counter}", after=str(counter.value))]))
    return redirect(character)


@require_POST
@transaction.atomic
def count(request: HttpRequest, character_id: UUID, counter_id: UUID) -> HttpResponse:
    """Adds or takes away, so that two taps at once both count."""
    opened = access.to_edit_alone(request, character_id)
    counter, problem = get_object_or_404(opened.character.counters, pk=counter_id), ""
    try:
        amount = NumberField(1, limits.COUNTER).clean(request.POST.get("amount") or "1")
        tap = forms.UUIDField(required=False).clean(request.POST.get("request_id"))
        _add(
            opened,
            counter,
            -amount if "minus" in request.POST else amount,
            tap and uuid5(tap, f"{counter.pk} {amount}"),
        )
    except forms.ValidationError as error:
        problem = " ".join(error.messages)
    if errors.from_htmx(request):
        return render(request, "characters/belongings.html#counted", {"counter": counter, "problem": problem})
    return errors.refusal(request, 400, "Not counted", problem) if problem else redirect(opened.character)


def _add(opened: access.CharacterAccess, counter: Counter, amount: int, request_id: UUID | None) -> None:
    if request_id and Change.objects.filter(request_id=request_id).exists():
        return
    if -amount > counter.value:
        raise forms.ValidationError(f"There {'is' if counter.value == 1 else 'are'} only {counter.value}.")
    if amount > counter.room:
        raise forms.ValidationError(f"There is room for only {counter.room} more.")
    before, counter.value = counter.value, counter.value + amount
    counter.save(update_fields=["value"])
    Change.log(
        Change.of(
            opened.character,
            opened.viewer.person,
            counter.name,
            before=str(before),
            after=str(counter.value),
            request_id=request_id,
        )
    )
