"""Ending an encounter: the fallen, their gear, and the summary in the journal."""

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from characters.belongings import loot
from characters.fields import characters_field
from characters.ledger.turn_order import Order, Place
from characters.models import Character, Encounter
from characters.names import as_markdown
from characters.roster import operations as roster
from rules.health import Condition
from rules.numbers import count

NEEDS_HELP = {Condition.DYING, Condition.BLEEDING, Condition.UNCONSCIOUS, Condition.INCAPACITATED}


class EndForm(forms.Form):
    def __init__(self, viewer: Viewer, encounter: Encounter, data: QueryDict | None) -> None:
        super().__init__(data)
        self.viewer, self.encounter, self.places = viewer, encounter, Order(encounter).places
        self.fallen = [place.character for place in self.places if place.is_down]
        foes = [str(each.pk) for each in self.fallen if not each.in_the_party]
        self.fields["retire"] = characters_field("Retire the fallen", self.fallen)
        self.fields["strip"] = characters_field("Move their gear to the stash", self.fallen)
        # The stash is open to players, so a hidden foe's gear goes there only if the GM says so.
        self.initial = {"retire": foes, "strip": [pk for pk in foes if not self._character(pk).is_secret]}

    @property
    def in_need(self) -> list[Place]:
        return [place for place in self.places if NEEDS_HELP.intersection(place.sheet.health.conditions)]

    def save(self) -> None:
        """The caller holds the campaign's lock, and rolls back on a refusal."""
        campaign, by = self.viewer.campaign, self.viewer.person
        for pk in self.cleaned_data["strip"]:
            if kit := loot.whole_kit(self._character(pk)):
                loot.move(self._character(pk), campaign, kit, by)
        self.encounter.stage = Encounter.Stage.ENDED
        self.encounter.save(update_fields=["stage"])
        roster.switch(self.viewer, self.cleaned_data["retire"], "retire")
        seen = [place for place in self.places if place.character.in_plain_sight]
        note = campaign.notes.create(
            by=by,
            by_name=by.username,
            clock=campaign.clock,
            by_a_gm=True,
            encounter=self.encounter,
            text=self._summary(seen),
        )
        note.characters.set(place.character for place in seen)
        campaign.announce()

    def _summary(self, seen: list[Place]) -> str:
        """Everyone reads it, so it holds only what everyone may know."""
        lines = [f"- {as_markdown(place.character.name)}: {place.sheet.health.word}" for place in seen]
        in_need = [
            as_markdown(place.character.name)
            for place in self.in_need
            if place in seen and place.character.in_the_party
        ]
        closing = [f"\nStill in need of help: {', '.join(in_need)}."] if in_need else []
        return "\n".join([f"A fight of {count(self.encounter.round, 'round')}.\n", *lines, *closing])

    def _character(self, pk: str) -> Character:
        return next(each for each in self.fallen if str(each.pk) == pk)
