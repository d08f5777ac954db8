"""The columns of a roster, and the keys of the character file that they stand for."""

import re
from dataclasses import dataclass
from typing import Any

from characters.names import folded
from rules.body.profile import NUMBER_NAMES
from rules.energion.species import STAT_NAMES
from rules.supermen.character import ABILITY_NAMES


@dataclass(frozen=True)
class Column:
    """`key` may be a key within a key, such as "stats.ST"."""

    title: str
    key: str
    also: tuple[str, ...] = ()
    required: bool = False

    @property
    def decimal(self) -> bool:
        return self.key.endswith(("height", "factor"))

    def get(self, keys: dict[str, Any]) -> Any:
        outer, _, inner = self.key.partition(".")
        return keys.get(outer, {}).get(inner) if inner else keys.get(outer)

    def put(self, keys: dict[str, Any], value: Any) -> None:
        outer, _, inner = self.key.partition(".")
        keys[outer] = {**keys.get(outer, {}), inner: value} if inner else value


_SHORT = {
    "strength": ("STR", "ST"),
    "agility": ("AGI", "AG"),
    "constitution": ("CON",),
    "learning": ("LRN",),
    "newoen": ("NEW",),
    "active_charisma": ("Charisma", "CHA"),
    "willpower": ("Will", "WIL"),
    "height": ("Height m",),
}
_NAME = Column("Name", "name", ("Character", "Character name"), required=True)
_IN_ANY_GAME = (
    Column("Age", "age"),
    Column("NPC", "is_npc"),
    Column("Groups", "groups", ("Group",)),
    Column("Skills", "skills"),
    Column("Items", "items", ("Equipment",)),
    Column("Background", "background"),
    Column("Notes", "notes"),
    Column("GM notes", "gm_notes"),
)
_RARE = (
    Column("Retired", "retired"),
    Column("Special", "special"),
    *(Column(f"{name} override", f"overrides.{key}") for key, name in NUMBER_NAMES.items()),
)
# By the key of the character rules.
USUAL = {
    "energion": (
        _NAME,
        Column("Species", "species", ("Race",)),
        *(
            Column(stat, f"stats.{stat}", (name, f"{name} {stat}", f"{stat} {name}"), True)
            for stat, name in STAT_NAMES.items()
        ),
        *(Column(key.capitalize(), key) for key in ("appearance", "leadership", "attractiveness")),
        Column("Height", "height", _SHORT["height"]),
        *_IN_ANY_GAME,
    ),
    "men-and-supermen": (
        _NAME,
        *(Column(name, f"abilities.{key}", _SHORT.get(key, ()), True) for key, name in ABILITY_NAMES.items()),
        Column("Powers", "powers"),
        *_IN_ANY_GAME,
    ),
}
_RARE_IN_ENERGION = ("encumbrance_factor", "night_vision", "touched_by_a_god", "stats_past_limits")
COLUMNS = {
    "energion": (
        *USUAL["energion"],
        *(Column(key.replace("_", " ").capitalize(), key) for key in _RARE_IN_ENERGION),
        *_RARE,
    ),
    "men-and-supermen": (*USUAL["men-and-supermen"], *_RARE),
}


def letters(title: str) -> str:
    """What is left of a header without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", folded(title[:100]))


BY_HEADER = {
    game: {letters(title): column for column in columns for title in (column.title, *column.also)}
    for game, columns in COLUMNS.items()
}
