"""The forms that plan an encounter and start it."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField, NumberField
from characters import access
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning.fighters import Line
from characters.fields import characters_field
from characters.models import Encounter, Side
from characters.rolls.forms import NoticingForm
from rules import limits
from rules.play.requests import Perceive


class NameForm(EditForm):
    name = LineField(widget=forms.TextInput({"aria-label": "Name of the encounter", "autocomplete": "off"}))


class LineForm(forms.Form):
    """Each control of a line sends only its own value, so it undoes nothing that was changed on another page."""

    key = forms.CharField(required=False)
    side = forms.ChoiceField(choices=Side, required=False)
    unready = forms.NullBooleanField()
    how_many = NumberField(1, limits.COPIES, required=False)

    def clean_how_many(self) -> int | None:
        how_many: int | None = self.cleaned_data["how_many"]
        if how_many is None and "how_many" in self.data:
            raise forms.ValidationError("Type how many.")
        return how_many

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("side", "unready", "how_many") if name in self.data}


class NewcomerForm(forms.Form):
    """`who` is a kind and an id. The page writes its list by hand, since Django takes a template for each option."""

    who = forms.ChoiceField(error_messages={"invalid_choice": "They have been added, retired or deleted meanwhile."})
    how_many = NumberField(1, limits.COPIES, required=False, initial=1)
    side = forms.ChoiceField(choices=Side, initial=Side.FOES)
    reveal = forms.BooleanField(required=False, initial=True, label="Reveal them to the players")

    def __init__(self, viewer: Viewer, encounter: Encounter, data: QueryDict | None = None) -> None:
        super().__init__(data)
        outside = access.known(viewer).filter(retired=False).exclude(combats__encounter=encounter)
        kinds: dict[tuple[str, str], Any] = {
            ("creature", "Creatures in the library"): access.creatures(viewer),
            ("group", "Groups"): access.groups(viewer),
            ("character", "On the roster"): outside.order_by("is_npc", "name_order"),
        }
        self.offered = [
            (title, [(f"{kind} {pk}", name) for pk, name in found.values_list("pk", "name")])
            for (kind, title), found in kinds.items()
        ]
        self.fields["who"].choices = self.offered  # type: ignore[attr-defined]

    def newcomers(self) -> Newcomers:
        typed = self.cleaned_data
        kind, text = typed["who"].split()
        if kind == "creature":
            return Newcomers(creatures={UUID(text): typed["how_many"] or 1}, side=typed["side"])
        if kind == "group":
            return Newcomers(group_ids=[UUID(text)], side=typed["side"])
        return Newcomers([UUID(text)], side=typed["side"])


class StartForm(NoticingForm):
    def __init__(self, viewer: Viewer, lines: list[Line], data: QueryDict | None = None) -> None:
        everyone = list(dict.fromkeys(line.character for line in lines if line.character))
        unready = list(dict.fromkeys(line.character for line in lines if line.character and line.stored.unready))
        super().__init__(viewer, unready, data)
        self.rolls_to_notice = Perceive in viewer.campaign.ruleset.rolls
        self.fields["reveal"] = characters_field("Reveal to the players", [each for each in everyone if each.hidden])
        if not (self.rolls_to_notice and unready):
            del self.fields["difficulty"]

    @property
    def asks_who_notices(self) -> bool:
        return "difficulty" in self.fields
