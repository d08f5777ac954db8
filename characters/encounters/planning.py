"""Picking who is in an encounter, and starting it."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Max
from django.http import QueryDict

from campaign import stored
from campaign.access import Viewer
from campaign.forms.fields import LineField, NumberField, StoredChoiceField, offer
from characters import access, ledger
from characters.fields import characters_field
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import Order
from characters.models import Character, Encounter
from characters.rolls import making
from characters.rolls.forms import NoticingForm
from characters.roster import actions
from characters.roster import operations as roster
from rules import limits
from rules.health import Refused
from rules.play.requests import Perceive, ReactionTime
from rules.play.results import Rolled


class PlanForm(forms.Form):
    name = LineField(required=False, help_text="Only GMs see it.")
    characters = forms.ModelMultipleChoiceField(None, required=False, widget=forms.CheckboxSelectMultiple)  # type: ignore[var-annotated]
    groups = forms.ModelMultipleChoiceField(None, required=False, widget=forms.CheckboxSelectMultiple)  # type: ignore[var-annotated]
    copy_of = StoredChoiceField(required=False, label="New copies of", empty_label="Nobody")
    copies = NumberField(1, limits.COPIES, required=False, initial=3, label="How many")

    def __init__(self, viewer: Viewer, data: QueryDict | None, encounter: Encounter | None = None) -> None:
        super().__init__(data)
        self.viewer, self.encounter = viewer, encounter
        in_play = access.known(viewer).filter(retired=False)
        offer(self.fields["characters"], in_play.order_by("is_npc", "name"))
        offer(self.fields["groups"], access.groups(viewer))
        offer(self.fields["copy_of"], in_play.filter(is_npc=True))
        if encounter:
            self.initial = {"name": encounter.name, "characters": list(in_play.filter(combats__encounter=encounter))}
        else:
            self.initial = {"characters": [each for each in in_play if each.in_the_party and not each.parked]}

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        in_groups = access.known(self.viewer).filter(retired=False, groups__in=data["groups"])
        self.chosen = list(dict.fromkeys([*data["characters"], *in_groups]))
        copies = (data["copies"] or 1) if data["copy_of"] else 0
        actions.check_room(self.viewer.campaign, copies)
        if not 1 <= len(self.chosen) + copies <= limits.COMBATANTS:
            raise forms.ValidationError(f"Pick from 1 to {limits.COMBATANTS} combatants.")

    def save(self) -> Encounter:
        data = self.cleaned_data
        encounter = self.encounter or Encounter(campaign=self.viewer.campaign)
        encounter.name = data["name"] or "Encounter"
        encounter.save()
        if data["copy_of"]:
            self.chosen += actions.numbered_copies(data["copy_of"], data["copies"] or 1)
        encounter.combatants.exclude(character__in=self.chosen).delete()
        for character in self.chosen:
            join(encounter, character)
        self.viewer.campaign.announce(secret=True)
        return encounter


def join(encounter: Encounter, character: Character) -> None:
    """At the end of the order."""
    last = encounter.combatants.aggregate(order=Max("order"), place=Max("place"))
    behind = {"order": last["order"] or 0, "place": (last["place"] or 0) + 1}
    encounter.combatants.get_or_create(character=character, defaults=behind)


class StartForm(NoticingForm):
    def __init__(self, viewer: Viewer, encounter: Encounter, data: QueryDict | None) -> None:
        self.encounter = encounter
        self.places = [each for each in Order(encounter).places if not each.character.retired]
        people = [place.character for place in self.places if not place.character.is_object]
        super().__init__(viewer, people, data)
        self.party = [each.pk for each in people if each.in_the_party]
        self.foes = [each.pk for each in people if not each.in_the_party]
        self.rolls_to_notice = Perceive in viewer.campaign.ruleset.rolls
        label = "Who must roll to notice the fight coming?" if self.rolls_to_notice else "Who is surprised?"
        self.fields["unready"] = characters_field(label, people)
        self.fields["reveal"] = characters_field(
            "Reveal to the players", [p.character for p in self.places if p.character.hidden]
        )
        if not self.rolls_to_notice:
            del self.fields["difficulty"], self.fields["light"]

    @transaction.atomic
    def write(self, viewer: Viewer, dice: DiceSource) -> Encounter:
        campaign, encounter, data = self.viewer.campaign, self.encounter, self.cleaned_data
        campaign.lock()
        if running := access.running_encounters(self.viewer).first():
            raise Refused(f"{running} is under way. End it first.")
        encounter.combatants.filter(character__retired=True).delete()
        for number, place in enumerate(self.places, 1):
            character, combatant = place.character, place.combatant
            if str(character.pk) in data["reveal"]:
                roster.switch(Viewer(self.viewer.member), [character.pk], "reveal")
            if str(character.pk) in data["unready"]:
                combatant.surprised = not (self.rolls_to_notice and self._notices(character, dice))
            combatant.order = Decimal(number)
            if ReactionTime in character.ruleset.rolls:
                seconds = _rolled(making.make(viewer, character, ReactionTime(), dice, secret=True)).hundredths
                combatant.order = Decimal(seconds or 0) / 100
            combatant.save()
        first = next(iter(Order(encounter).still_to_act), None)
        encounter.stage, encounter.turn = Encounter.Stage.RUNNING, first.character if first else None
        encounter.after_step = ledger.last_number(campaign)
        encounter.save()
        campaign.announce()
        return encounter

    def _notices(self, character: Character, dice: DiceSource) -> bool:
        asked = replace(self.perceive(), skilled=character.pk not in self.strangers())
        return bool(_rolled(making.make(self.viewer, character, asked, dice, secret=True)).succeeded)


def _rolled(roll: Any) -> Rolled:
    return stored.load(Rolled, roll.result)
