from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign import access as campaign_access
from campaign.merging import comparable
from characters import access
from characters.access import CharacterAccess
from characters.models import Change


def alone(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a character's form: when it is sent, the view reads them only once every other writer has finished."""

    @wraps(view)
    def locked(request: HttpRequest, character_id: UUID, **more: Any) -> HttpResponse:
        with campaign_access.alone(request, access.viewer_of(request, character_id).campaign):
            return view(request, character_id, **more)

    return locked


def form_page(
    request: HttpRequest, opened: CharacterAccess, title: str, form: forms.BaseForm, **more: Any
) -> HttpResponse:
    context = {"viewer": opened.viewer, "character": opened.character, "title": title, "form": form, **more}
    return render(request, "characters/form_page.html", context)


class ChangesOnly(forms.Form):
    """Remembers what it started from, so that saving it never puts back a value that someone else has changed."""

    def __init__(self, stored: Any, data: QueryDict | None) -> None:
        super().__init__(data, initial=vars(stored).copy())
        self.stored = stored
        for field in self.fields.values():
            field.show_hidden_initial = not stored._state.adding

    def apply(self) -> list[tuple[str, Any, Any]]:
        """Gives each change as its label, and the values before and after."""
        names = list(self.fields) if self.stored._state.adding else self.changed_data
        changes = [(name, getattr(self.stored, name), self.cleaned_data[name]) for name in names]
        for name, _, after in changes:
            setattr(self.stored, name, after)
        return [(str(self[name].label).lower(), before, after) for name, before, after in changes if before != after]


def logged(opened: CharacterAccess, thing: object, changes: list[tuple[str, Any, Any]]) -> list[Change]:
    """What `ChangesOnly.apply` gave, as lines for the character's log."""
    character, by = opened.character, opened.viewer.person
    return [
        Change.of(character, by, f"{thing}: {what}", before=comparable(before), after=comparable(after))
        for what, before, after in changes
    ]
