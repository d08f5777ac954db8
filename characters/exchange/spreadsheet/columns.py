"""The columns of a roster, and the keys of the character file that they stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from characters.names import folded
from characters.sheet.systems import system_of
from rules.body.profile import NUMBER_NAMES
from rules.rulesets import RULESETS, Ruleset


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


def _column(key: str) -> Column:
    return Column(key.replace("_", " ").capitalize(), key, _SHORT.get(key, ()))


def _usual(ruleset: Ruleset) -> Iterator[Column]:
    system = system_of(ruleset)
    yield _NAME
    if ruleset.has_species:
        yield Column("Species", "species", ("Race",))
    for key, name in ruleset.stat_names.items():
        also = (name, f"{name} {key}", f"{key} {name}", *_SHORT.get(key, ()))
        yield Column(system.heading(key, name), f"{system.stats_key}.{key}", also, required=True)
    yield from map(_column, system.usual_columns)
    yield from _IN_ANY_GAME


def _rare(ruleset: Ruleset) -> Iterator[Column]:
    system = system_of(ruleset)
    yield from map(_column, (*system.rare_columns, "retired"))
    if "overrides" in system.file_keys:
        yield from (Column(f"{name} override", f"overrides.{key}") for key, name in NUMBER_NAMES.items())


# By the key of the character rules.
USUAL = {each.characters: tuple(_usual(each)) for each in RULESETS.values()}
COLUMNS = {each.characters: (*_usual(each), *_rare(each)) for each in RULESETS.values()}


def letters(title: str) -> str:
    """What is left of a header without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", folded(title[:100]))


BY_HEADER = {
    game: {letters(title): column for column in columns for title in (column.title, *column.also)}
    for game, columns in COLUMNS.items()
}
