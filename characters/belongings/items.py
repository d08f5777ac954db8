"""The taps on one item, and the tray that opens to give it away or pack it."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.forms.fields import LineField, NumberField
from campaign.forms.refusals import errors_in_a_line, refusal_on
from campaign.site import errors
from characters import access
from characters.access import CharacterAccess
from characters.belongings import holders, operations
from characters.belongings.giving import STASH
from characters.belongings.pages import done, not_done, tapped
from characters.models import Item
from rules import limits
from rules.containers import contents_of

# With more people than this, only the party have buttons, and the rest are in a list.
MOST_BUTTONS = 8


class PlaceForm(forms.Form):
    key = LineField()
    place = LineField(error_messages={"required": "Choose where to put it."})


class CountItemForm(forms.Form):
    key = LineField()
    by = NumberField(-limits.QUANTITY, limits.QUANTITY)


class HandOverForm(forms.Form):
    """Gives one item. `to` is the button that was pressed. The one beside the list of `others` has no value."""

    amount = NumberField(1, limits.COUNTER, initial=1, label="How many")

    def __init__(self, character_access: CharacterAccess, data: QueryDict | None) -> None:
        super().__init__(data, auto_id="tray-%s")
        takers = holders.takers(character_access.viewer, character_access.character).values_list("pk", "name", "is_npc")
        is_short = len(takers) <= MOST_BUTTONS
        self.buttons = [(str(pk), name) for pk, name, is_npc in takers if is_short or not is_npc]
        self.buttons.append((STASH, "The stash"))
        self.listed = [(str(pk), name) for pk, name, is_npc in takers if is_npc and not is_short]
        self.fields["to"] = forms.ChoiceField(required=False, choices=self.buttons + self.listed)
        self.fields["others"] = forms.ChoiceField(
            required=False, label="Someone else", choices=[("", "Choose…"), *self.listed]
        )

    def clean(self) -> None:
        self.taker = self.cleaned_data.get("to") or self.cleaned_data.get("others")
        if not self.taker:
            raise forms.ValidationError("Choose who gets it.")

    def taker_id(self) -> UUID | None:
        return None if self.taker == STASH else UUID(self.taker)


@require_POST
def place(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    form = PlaceForm(request.POST)
    page = character_access.character.get_absolute_url()
    if not form.is_valid():
        return not_done(request, page, errors_in_a_line(form))
    return tapped(
        request, page, lambda: operations.place_item(character_access.viewer, character_id, **form.cleaned_data)
    )


@require_POST
def count(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    form = CountItemForm(request.POST)
    page = character_access.character.get_absolute_url()
    if not form.is_valid():
        return not_done(request, page, errors_in_a_line(form))
    key = form.cleaned_data["key"]
    amount = form.cleaned_data["by"]
    return tapped(request, page, lambda: operations.count_item(character_access.viewer, character_id, key, amount))


def tray(request: HttpRequest, character_id: UUID, key: str) -> HttpResponse:
    """`key` is that of an item or a counter, as in `holders.key_of`."""
    character_access = access.to_edit(request, character_id)
    character = character_access.character
    things: list[holders.Thing] = [*character.item_rows, *character.counters.all()]
    thing = next((each for each in things if holders.key_of(each) == key), None)
    if thing is None:
        return errors.refusal(request, 404, "Not found", f"{character} no longer has that.")
    form = HandOverForm(character_access, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.give(character_access.viewer, character_id, form.taker_id(), {key: form.cleaned_data["amount"]})
            return done(request, character.get_absolute_url())
    context = {
        "viewer": character_access.viewer,
        "character": character,
        "thing": thing,
        "held": holders.how_many(thing),
        "form": form,
    }
    if isinstance(thing, Item):
        context |= _packing(thing, character.item_rows)
    return render(request, f"characters/belongings/tray.html{'#tray' if errors.from_htmx(request) else ''}", context)


def _packing(item: Item, items: list[Item]) -> dict[str, Any]:
    """Where it could go. What already holds something is one tap away."""
    contents = contents_of(item, items)
    ruled_out = {item.key, item.inside, *(each.key for each in contents)}
    elsewhere = [each for each in items if each.key not in ruled_out and each.quantity]
    in_use = {each.inside for each in items}
    return {
        "item": item,
        "contents": contents,
        "container": next((each for each in items if each.key == item.inside), None),
        "containers": [each for each in elsewhere if each.key in in_use],
        "other_items": [each for each in elsewhere if each.key not in in_use],
    }
