"""A sheet in pieces that can be set against another's: its own boxes, and each row, counter and lasting effect."""

from collections import Counter as Tally
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.forms.utils import pretty_name

from campaign.access import Viewer
from campaign.merging import comparable
from characters.access import CharacterAccess
from characters.editor import fields
from characters.models import Character, Counter
from characters.models.declarations import declarations
from rules.shapes import Shape

SHEET = "sheet"
# By piece and then by column, each through `comparable`. One that has its default is left out.
Snapshot = dict[str, dict[str, str]]
_COLUMNS = {"counter": tuple(declarations(Counter)), "effect": ("name", "amounts", "secret")}


@dataclass
class Piece:
    """`labels` has the columns that a copy follows."""

    kind: str
    stored: Any
    labels: dict[str, str]

    def read(self, name: str) -> Any:
        return fields.read(self.stored, name)

    def in_words(self, name: str) -> str:
        return Shape(self.stored.character.shape).listed(self.read(name)) if name == "covers" else self._text(name)

    def _text(self, name: str) -> str:
        """A species goes by its name, since a campaign's file gives it a new id."""
        return str(self.read(name)) if name == "species" else comparable(self.read(name))

    @cached_property
    def values(self) -> dict[str, str]:
        blank = type(self.stored)()
        if isinstance(blank, Character):
            blank.campaign = self.stored.campaign
            blank.stats = dict.fromkeys(self.stored.stats)
        changed = (name for name in self.labels if comparable(self.read(name)) != comparable(fields.read(blank, name)))
        return {name: self._text(name) for name in changed}


def pieces_of(viewer: Viewer, character: Character) -> dict[str, Piece]:
    """Rows go by their names, since a creature that is imported again has new keys."""
    boxes = fields.character_fields(CharacterAccess(viewer, character))
    its_own = {"name", "varies", "born_at", *(character.stats if character.varies else ())}
    labels = {name: each.label(name) for name, each in boxes.items() if name not in its_own}
    pieces = {SHEET: Piece(SHEET, character, labels)}
    rows = [row for of_a_kind in fields.stored_rows(character).values() for row in of_a_kind.values()]
    rows += [*character.counter_rows, *(each for each in character.effects_in_force if each.ends_at is None)]
    seen: Tally[str] = Tally()
    for row in rows:
        kind = row._meta.model_name
        name = f"{kind} {row.name}"
        seen[name] += 1
        pieces[f"{name} {seen[name]}"] = Piece(kind, row, _labels_of(row))
    return pieces


def _labels_of(row: Any) -> dict[str, str]:
    if undeclared := _COLUMNS.get(row._meta.model_name):
        return {name: pretty_name(name) for name in undeclared}
    return {name: each.label(name) for name, each in declarations(row._meta.model).items() if name != "inside"}


def snapshot_of(pieces: dict[str, Piece]) -> Snapshot:
    return {name: piece.values for name, piece in pieces.items()}
