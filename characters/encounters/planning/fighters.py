"""Who would fight, as sheets. Nothing here writes."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from characters.creatures.litters import litter
from characters.models import Character, Combatant, Encounter, PlannedCreature
from characters.sheet import Sheet, sheet_with_secrets, sheets_with_secrets


@dataclass(frozen=True)
class Line:
    """One character in a plan, or so many of a creature. One that has been deleted has no `character` or `sheet`."""

    stored: Combatant | PlannedCreature
    character: Character | None
    sheet: Sheet | None

    @property
    def is_a_creature(self) -> bool:
        return isinstance(self.stored, PlannedCreature)

    @property
    def attacks(self) -> list[Any]:
        return [each for each in self.sheet.with_saved_rolls if each.roll.damage] if self.sheet else []


def lines_of(encounter: Encounter) -> list[Line]:
    """The combatants in their order, and then the creatures. Their sheets hold every secret."""
    in_play = encounter.combatants.filter(character__retired=False).select_related("character")
    stored: list[tuple[Combatant | PlannedCreature, Character | None]] = [(each, each.character) for each in in_play]
    stored += [(each, each.creature) for each in encounter.creatures.select_related("creature")]
    characters = [character for _, character in stored if character]
    for character in characters:
        character.campaign = encounter.campaign
        if character.is_pattern and character.varies and character.species:
            # The middle of its copies, whatever its own are.
            character.stats = character.species.averages
    sheets = iter(sheets_with_secrets(characters))
    return [Line(each, character, next(sheets) if character else None) for each, character in stored]


def copies_to_come(planned: PlannedCreature, taken: Iterable[str] = ()) -> list[Sheet]:
    """Of the very copies that the start would make. They have no rows yet, so the creature stands in for each."""
    assert planned.creature is not None
    stand_in = copy(planned.creature)
    sheets = []
    for each in litter(planned.creature, planned.how_many, taken, planned.seed):
        stand_in.name = each.name
        stand_in.stats = each.stats
        sheets.append(sheet_with_secrets(stand_in))
    return sheets
