"""The panel of gear, counters and effects on a sheet."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from uuid import UUID

from django.urls import reverse

from characters import access
from characters.access import CharacterAccess
from characters.sheet import Sheet
from rules.items import Item

# A longer list starts with its containers shut, and has a box for finding an item.
SHORT_LIST = 16


@dataclass(frozen=True)
class PackedItem:
    """An item, and what is packed in it. `key` is the item's, which two that are otherwise equal differ in."""

    key: str
    item: Item
    contents: tuple["PackedItem", ...]

    def __hash__(self) -> int:
        return hash((self.key, self.item.quantity))

    @property
    def weight(self) -> Fraction:
        """With its contents."""
        return sum((line.weight for line in self.contents), self.item.total_weight)


@dataclass(frozen=True)
class Bearer:
    """All that an item's line needs to know of whose it is. The line is then written again only once it changes."""

    pk: UUID
    may_act: bool
    place_url: str
    count_url: str


def panel(character_access: CharacterAccess, sheet: Sheet | None = None) -> dict[str, Any]:
    """For characters/sheet/gear.html. Give it the sheet if that has been worked out already."""
    sheet = sheet or character_access.sheet()
    items = sheet.character.items
    pk = character_access.character.pk
    may_act = character_access.may_edit and not character_access.viewer.borrowed
    gear = {
        "sheet": sheet,
        "character": character_access.character,
        "lines": _lines(items),
        "is_long": len(items) > SHORT_LIST,
        "has_armour": any(item.protection or item.worn for item in items),
        "weight_carried": sum(item.total_weight for item in items if item.carried),
        "counters": character_access.character.counter_rows,
        "effects": access.effects(character_access),
        "may_act": may_act,
        "proposes": character_access.proposes,
        "bearer": Bearer(pk, may_act, reverse("place_item", args=[pk]), reverse("count_item", args=[pk])),
    }
    return {"gear": gear}


def _lines(items: tuple[Item, ...]) -> list[PackedItem]:
    by_container = defaultdict(list)
    for item in items:
        by_container[item.inside if item.within else None].append(item)

    def line(item: Item) -> PackedItem:
        return PackedItem(item.key, item, tuple(map(line, by_container[item.key])))

    return [line(item) for item in by_container[None]]
