"""Who would fight, as sheets. Nothing here writes."""

from copy import copy

from characters import names
from characters.models import Encounter, PlannedCreature, Side
from characters.sheet import Sheet, sheet_with_secrets, sheets_with_secrets


def lineup(encounter: Encounter) -> dict[str, list[Sheet]]:
    """Each side's true sheets: the combatants in their order, and then the copies that a plan would make."""
    sides: dict[str, list[Sheet]] = {side: [] for side in Side.values}
    combatants = list(encounter.combatants.filter(character__retired=False).select_related("character__campaign"))
    for combatant, sheet in zip(combatants, sheets_with_secrets([each.character for each in combatants]), strict=True):
        sides[combatant.side].append(sheet)
    if encounter.stage == Encounter.Stage.PLANNED:
        for planned in encounter.creatures.exclude(creature=None):
            sides[planned.side] += copies_to_come(planned)
    return sides


def copies_to_come(planned: PlannedCreature) -> list[Sheet]:
    assert planned.creature is not None
    sheets = []
    for name in names.numbered(planned.creature.name, planned.how_many, ()):
        twin = copy(planned.creature)
        twin.name = name
        sheets.append(sheet_with_secrets(twin))
    return sheets
