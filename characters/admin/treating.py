"""The site's health forms, on a page of the admin."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest

from campaign import access as campaign_access
from characters import access
from characters.health.forms.base import ActionForm
from characters.health.prognosis import Prognosis
from characters.models import Character


class Patient:
    """A character whose page is open, and the form on it."""

    def __init__(self, request: HttpRequest, character: Character) -> None:
        self.request = request
        self.viewer = campaign_access.gm(request, character.campaign_id)
        self.character_access = access.editable(self.viewer, character.pk)
        self.character = self.character_access.character
        self.sheet = self.character_access.sheet()
        self.form: ActionForm | None = None
        self.menu: list[type[ActionForm]] = []

    def offer(self, menu: Sequence[type[ActionForm]], also: Sequence[type[ActionForm]] = (), **initial: Any) -> None:
        """Opens the form that was asked for, or else the most urgent. Those in `also` are reached by a button."""
        request = self.request
        sheet = self.sheet
        self.menu = [each for each in menu if each.is_offered(sheet)]
        # What is no longer offered may still be sent from a stale page, and the rules then say why it is refused.
        forms = {
            each.action_type.do: each for each in (*menu, *also) if each.action_type in sheet.ruleset.wounds.actions
        }
        urgent = sheet.ruleset.wounds.steadying(sheet.health.profile, sheet.state)
        usual = urgent.do if urgent and urgent.do in forms else self.menu[0].action_type.do
        do = (request.POST or request.GET).get("do", usual)
        if do not in forms:
            raise Http404
        self.form = forms[do](sheet, request.POST or None, initial=initial)

    def record(self) -> bool:
        """False while the form must be shown: new, with errors, or asking for dice."""
        step = self.form and self.form.record(self.viewer, self.character.pk)
        if step:
            told = step.entries.get(character=self.character).loaded_outcomes
            messages.success(self.request, " ".join(outcome.text for outcome in told) or step.title)
        return bool(step)

    @property
    def context(self) -> dict[str, Any]:
        return {
            "viewer": self.viewer,
            "character": self.character,
            "sheet": self.sheet,
            "prognosis": Prognosis(self.sheet),
            "form": self.form,
            "menu": [(each.action_type.do, each.title) for each in self.menu],
        }
