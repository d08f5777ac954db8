"""The forms that plan an encounter and start it."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField, NumberField
from campaign.merging import FieldEdit
from characters import access
from characters.encounters.newcomers import Newcomers
from characters.fields import characters_field, ids_in
from characters.models import Encounter
from characters.models.character import IN_THE_PARTY
from characters.rolls.forms import NoticingForm
from rules import limits
from rules.play.requests import Perceive

NAMELESS = "Encounter"
_GONE = {"invalid_choice": "Someone that you picked has been retired or deleted meanwhile."}


class PlanForm(forms.Form):
    name = LineField(required=False, help_text="Only GMs see it.")
    copies = NumberField(1, limits.COPIES, required=False, initial=3, label="How many")

    def __init__(self, viewer: Viewer, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        in_play = access.known(viewer).filter(retired=False).order_by("is_npc", "name_order")
        rows = [(str(pk), name, is_npc) for pk, name, is_npc in in_play.values_list("pk", "name", "is_npc")]
        self.everyone = [(pk, name) for pk, name, _ in rows]
        npcs = [(pk, name) for pk, name, is_npc in rows if is_npc]
        groups = [(str(group.pk), group.name) for group in access.groups(viewer)]
        self.fields["characters"] = forms.MultipleChoiceField(
            choices=self.everyone, required=False, error_messages=_GONE
        )
        self.fields["groups"] = forms.MultipleChoiceField(
            choices=groups, required=False, widget=forms.CheckboxSelectMultiple
        )
        self.fields["copy_of"] = forms.TypedChoiceField(
            choices=[("", "Nobody"), *npcs],
            coerce=UUID,
            empty_value=None,
            required=False,
            label="New copies of",
            error_messages=_GONE,
        )

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or NAMELESS

    def ticked(self) -> set[str]:
        return set(self["characters"].value() or ())

    def newly_ticked(self) -> list[UUID]:
        return ids_in(self, "characters")

    def newcomers(self) -> Newcomers:
        typed = self.cleaned_data
        return Newcomers(self.newly_ticked(), ids_in(self, "groups"), typed["copy_of"], typed["copies"] or 1)


class NewPlanForm(PlanForm):
    """Plans a new encounter.

    It knows the id that its encounter will have, so that going Back to it leads to that plan and no second one.
    """

    encounter_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        party = access.known(viewer).filter(IN_THE_PARTY, retired=False, parked=False)
        super().__init__(viewer, data, initial={"characters": [str(pk) for pk in party.values_list("pk", flat=True)]})


class PlanEditForm(PlanForm, EditForm):
    """Changes a planned encounter.

    Each tick is a change of its own, so two people who tick different combatants do not clash.
    """

    def __init__(self, viewer: Viewer, encounter: Encounter, data: QueryDict | None) -> None:
        planned = encounter.combatants.values_list("character", flat=True)
        super().__init__(viewer, data, initial={"name": encounter.name, "characters": [str(pk) for pk in planned]})

    def edits(self) -> dict[str, FieldEdit]:
        return {name: edit for name, edit in super().edits().items() if name != "characters"}

    def newly_ticked(self) -> list[UUID]:
        return [UUID(pk) for pk in self.cleaned_data["characters"] if pk not in self._ticked_at_first()]

    def unticked(self) -> list[UUID]:
        gone = self._ticked_at_first() - self.ticked()
        return [UUID(pk) for pk in self.initial["characters"] if pk in gone]

    def _ticked_at_first(self) -> set[str]:
        return set(self.cleaned_data["seen"].get("characters", "").split(", "))


class StartForm(NoticingForm):
    def __init__(self, viewer: Viewer, encounter: Encounter, data: QueryDict | None) -> None:
        in_play = encounter.combatants.filter(character__retired=False).select_related("character")
        combatants = [each.character for each in in_play]
        people = [each for each in combatants if not each.is_object]
        super().__init__(viewer, people, data)
        self.party = [each.pk for each in people if each.in_the_party]
        self.foes = [each.pk for each in people if not each.in_the_party]
        self.rolls_to_notice = Perceive in viewer.campaign.ruleset.rolls
        label = "Who must roll to notice the fight coming?" if self.rolls_to_notice else "Who is surprised?"
        self.fields["unready"] = characters_field(label, people)
        self.fields["reveal"] = characters_field("Reveal to the players", [each for each in combatants if each.hidden])
        if not self.rolls_to_notice:
            del self.fields["difficulty"], self.fields["light"]
