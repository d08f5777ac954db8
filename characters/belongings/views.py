"""The panel of gear, counters and effects on a sheet."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from characters import access
from characters.access import CharacterAccess
from characters.sheet import Sheet
from rules.items import Item

# A longer list starts with its containers shut, and has a box for finding an item.
SHORT_LIST = 16


@dataclass
class PackedItem:
    """An item, and what is packed in it."""

    item: Item
    contents: list["PackedItem"] = field(default_factory=list)

    @property
    def weight(self) -> Fraction:
        """With its contents."""
        return sum((line.weight for line in self.contents), self.item.total_weight)


def panel(character_access: CharacterAccess, sheet: Sheet | None = None) -> dict[str, Any]:
    """For characters/sheet/gear.html. Give it the sheet if that has been worked out already."""
    sheet = sheet or character_access.sheet()
    items = sheet.character.items
    gear = {
        "sheet": sheet,
        "character": character_access.character,
        "lines": _lines(items),
        "is_long": len(items) > SHORT_LIST,
        "has_armour": any(item.protection or item.worn for item in items),
        "weight_carried": sum(item.total_weight for item in items if item.carried),
        "counters": character_access.character.counters.all(),
        "effects": access.effects(character_access),
        "may_act": character_access.may_edit and not character_access.viewer.borrowed,
    }
    return {"gear": gear}


def _lines(items: tuple[Item, ...]) -> list[PackedItem]:
    lines = {item.key: PackedItem(item) for item in items}
    for line in lines.values():
        if line.item.within:
            lines[line.item.inside].contents.append(line)
    return [line for line in lines.values() if not line.item.within]
