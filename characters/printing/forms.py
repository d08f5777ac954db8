"""Choosing whom to print."""

from typing import Any
from uuid import UUID

from django import forms

from campaign.access import Viewer
from characters import access, names
from characters.models import Character
from characters.models.character import CharacterQuerySet
from characters.printing.operations import MOST_CARDS, MOST_IN_A_PACK


class ChoiceOfCharacters(forms.Form):
    most: int
    character = forms.TypedMultipleChoiceField(
        coerce=UUID,
        error_messages={
            "required": "Tick at least one character.",
            "invalid_choice": "One of those is no longer on the list. Check the ticks and try again.",
        },
    )

    def __init__(self, viewer: Viewer, data: Any = None) -> None:
        super().__init__(data)
        self.viewer = viewer
        self.offered = sorted(
            self.candidates().defer("background", "notes", "gm_notes", "health"),
            key=lambda each: (not each.in_the_party, each.is_npc, names.in_order(each.name)),
        )
        self.fields["character"].choices = [(each.pk, each.name) for each in self.offered]  # type: ignore[attr-defined]
        self.initial["character"] = [str(each.pk) for each in self.offered if self.starts_ticked(each)][: self.most]

    def candidates(self) -> CharacterQuerySet:
        return access.readable(self.viewer).filter(retired=False)

    def starts_ticked(self, character: Character) -> bool:
        return False

    def lines(self) -> list[tuple[Character, bool]]:
        ticked = set(self["character"].value())
        return [(each, str(each.pk) in ticked) for each in self.offered]

    def clean_character(self) -> list[UUID]:
        """In the order of the list."""
        ticked = set(self.cleaned_data["character"])
        return [each.pk for each in self.offered if each.pk in ticked]


class PackForm(ChoiceOfCharacters):
    most = MOST_IN_A_PACK
    two_sided = forms.BooleanField(
        label="For printing on both sides",
        help_text="Adds a blank back where one is needed, so that each sheet starts on a fresh leaf.",
        required=False,
        initial=True,
    )
    explained = forms.BooleanField(label="With a page that explains every figure", required=False)

    def starts_ticked(self, character: Character) -> bool:
        if self.viewer.is_gm:
            return not character.is_npc and not character.hidden and character.approved
        return character.player_id == self.viewer.member.pk


class CardsForm(ChoiceOfCharacters):
    most = MOST_CARDS

    def candidates(self) -> CharacterQuerySet:
        """A creature's card is asked for from its own sheet."""
        return access.readable(self.viewer, patterns=self.is_bound).filter(retired=False, is_npc=True)
