"""The page on which a character gives things away, and the same page for the stash."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import NumberField
from characters import access
from characters.belongings import loot
from characters.belongings.pages import alone
from characters.models import Character, Counter, Item
from rules.health import Refused

STASH, NOBODY, AMOUNT = "stash", "nobody", "amount-"


class GiveForm(forms.Form):
    request_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def __init__(self, viewer: Viewer, giver: loot.Holder, data: QueryDict | None, everything: bool) -> None:
        super().__init__(data)
        self.viewer, self.giver = viewer, giver
        things: list[Item | Counter] = [*giver.items.all(), *giver.counters.all()]
        self.things = {self._name(thing): thing for thing in things if loot.how_many(thing)}
        self.held = {name: loot.how_many(thing) for name, thing in self.things.items()}
        for name, thing in self.things.items():
            self.fields[name] = NumberField(0, loot.how_many(thing), required=False, label=thing.name)
        if everything:
            self.initial = {self._name(thing): amount for thing, amount in loot.whole_kit(giver)}
        self.takers = self._takers()
        choices = [
            (key, loot.name_of(taker) if taker else "nobody: throw it away") for key, taker in self.takers.items()
        ]
        self.fields["to"] = forms.ChoiceField(choices=choices)

    def rows(self) -> list[tuple[forms.BoundField, Item | Counter, int]]:
        return [(self[name], thing, self.held[name]) for name, thing in self.things.items()]

    def clean(self) -> None:
        self.lots = [
            (thing, self.cleaned_data[name]) for name, thing in self.things.items() if self.cleaned_data.get(name)
        ]
        if any(name.startswith(AMOUNT) and name not in self.things and typed for name, typed in self.data.items()):
            raise forms.ValidationError("Something that you chose has been moved already. Nothing more was given.")
        if not (self.lots or self.errors):
            raise forms.ValidationError("Type how many to give of at least one thing.")

    def give(self) -> bool:
        data = self.cleaned_data
        request_id = uuid5(data["request_id"], str(sorted(data.items())))
        try:
            with transaction.atomic():
                loot.give(self.giver, self.takers[data["to"]], self.lots, self.viewer.person, request_id)
        except Refused as refusal:
            self.add_error(None, str(refusal))
            return False
        return True

    def _takers(self) -> dict[str, loot.Holder | None]:
        known = access.known(self.viewer).filter(retired=False).order_by("is_npc", "name")
        if isinstance(self.giver, Character):
            return {STASH: self.viewer.campaign, **{str(each.pk): each for each in known.exclude(pk=self.giver.pk)}}
        if self.viewer.is_gm:
            return {**{str(each.pk): each for each in known}, NOBODY: None}
        return {str(each.pk): each for each in known.filter(player=self.viewer.member)}

    @staticmethod
    def _name(thing: Item | Counter) -> str:
        return AMOUNT + (thing.key if isinstance(thing, Item) else str(thing.pk))


@alone
def give(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    return _page(request, opened.viewer, opened.character, {"character": opened.character})


def stash(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    with campaign_access.alone(request, viewer.campaign):
        return _page(request, viewer, viewer.campaign, {})


def _page(request: HttpRequest, viewer: Viewer, giver: loot.Holder, context: dict[str, Any]) -> HttpResponse:
    form = GiveForm(viewer, giver, request.POST or None, everything="everything" in request.GET)
    if form.is_valid() and form.give():
        taker = form.takers[form.cleaned_data["to"]]
        messages.success(request, f"Given to {loot.name_of(taker)}." if taker else "Thrown away.")
        return redirect(giver) if isinstance(giver, Character) else redirect("stash", giver.pk)
    return render(request, "characters/give.html", {"viewer": viewer, "form": form, **context})
