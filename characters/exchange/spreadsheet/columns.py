"""The columns of a roster, and the keys of the character file that they stand for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django import forms

from campaign.forms.fields import NumberField
from characters.models import Character
from characters.models.declarations import Declaration, declarations
from characters.names import ascii_lower
from characters.sheet.systems import system_of
from rules.body.profile import NUMBER_NAMES
from rules.house import HouseRules
from rules.rulesets import RULESETS, Ruleset


class Holds(Enum):
    TEXT = auto()
    WORD = auto()
    NUMBER = auto()
    HEIGHT = auto()
    YES_OR_NO = auto()
    LIST = auto()


@dataclass(frozen=True)
class Column:
    """A spreadsheet's column, and its key in a character file. `key` may be a key within a key, such as "stats.ST"."""

    title: str
    key: str
    holds: Holds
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


# What else people write at the head of a column, by its key. DEX is left out: it may mean AG or CO.
_ALSO = {
    "name": ("Character", "Character name", "Full name"),
    "ST": ("STR",),
    "AG": ("AGI", "AGL"),
    "CO": ("COO", "COOR", "COORD", "CRD"),
    "EN": ("END",),
    "HE": ("HEA", "HLT", "HLTH"),
    "IQ": ("INT",),
    "WI": ("WIL", "Will", "WP"),
    "FO": ("FOR", "FORT"),
    "strength": ("STR", "ST"),
    "agility": ("AGI", "AGL", "AG"),
    "constitution": ("CON",),
    "learning": ("LRN", "LEA"),
    "newoen": ("NEW",),
    "active_charisma": ("Charisma", "CHA"),
    "willpower": ("Will", "WIL", "WP"),
    "build": ("BLD",),
    "appearance": ("AP",),
    "leadership": ("LD",),
    "attractiveness": ("AT",),
    "height": tuple(f"Height {unit}" for unit in ("m", "in m", "cm", "in cm", "in", "inches", "ft", "feet")),
    "is_npc": ("Is NPC", "PC or NPC", "PC/NPC"),
    "background": ("Backstory", "Bio"),
    "notes": ("Note", "Comments"),
}
_TITLES = {"is_npc": "NPC", "height": "Height"}
_NAME = Column("Name", "name", Holds.TEXT, _ALSO["name"], required=True)
SPECIES = Column("Species", "species", Holds.WORD, ("Race",))
SPECIES_PROFILE = Column("Species profile", "species_profile", Holds.LIST)
_LISTS = (
    Column("Groups", "groups", Holds.LIST, ("Group",)),
    Column("Skills", "skills", Holds.LIST, ("Skill",)),
    Column("Items", "items", Holds.LIST, ("Equipment", "Gear", "Inventory")),
    Column("Powers", "powers", Holds.LIST, ("Spells",)),
)


def _declared(key: str) -> Column:
    declaration = declarations(Character)[key]
    holds = Holds.HEIGHT if key == "height" else _holds(declaration)
    return Column(_TITLES.get(key, declaration.label(key)), key, holds, _ALSO.get(key, ()))


def _holds(declaration: Declaration) -> Holds:
    match declaration.box:
        case forms.BooleanField():
            return Holds.YES_OR_NO
        case NumberField():
            return Holds.NUMBER
        case forms.ChoiceField():
            return Holds.WORD
    return Holds.TEXT


def _usual(ruleset: Ruleset) -> Iterator[Column]:
    system = system_of(ruleset)
    yield _NAME
    if ruleset.has_species:
        yield SPECIES
    for key, name in ruleset.stat_names.items():
        also = (name, f"{name} {key}", f"{key} {name}", *_ALSO.get(key, ()))
        holds = Holds.HEIGHT if key == "height" else Holds.NUMBER
        yield Column(system.heading(key, name), f"{system.stats_key}.{key}", holds, also, required=True)
    yield from map(_declared, system.usual_columns)
    yield Column("Age", "age", Holds.NUMBER, ("Age years",))
    yield _declared("is_npc")
    yield from _LISTS
    yield from map(_declared, ("background", "notes", "gm_notes"))


def _rare(ruleset: Ruleset) -> Iterator[Column]:
    # Under "Origin" people write a homeland, and not how the stats were rolled.
    placed = {"origin", *(column.key for column in _usual(ruleset))}
    for key, declaration in declarations(Character).items():
        if declaration.is_in(ruleset) and key not in placed:
            yield _declared(key)
    if ruleset.has_species:
        yield Column("Stats past limits", "stats_past_limits", Holds.YES_OR_NO)
        yield SPECIES_PROFILE
    if "overrides" in system_of(ruleset).file_keys:
        yield from (Column(f"{name} override", f"overrides.{key}", Holds.NUMBER) for key, name in NUMBER_NAMES.items())


# By the key of the character rules. A rare column is exported only if someone has a value in it.
USUAL = {each.characters: tuple(_usual(each)) for each in RULESETS.values()}
COLUMNS = {each.characters: (*_usual(each), *_rare(each)) for each in RULESETS.values()}


def letters(title: str) -> str:
    """What is left of a header without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", ascii_lower(title[:100]))


def house_columns(game: str, house: HouseRules) -> list[Column]:
    """One for each of a GM's own stats. If its name already heads another column, it has "(house)" after it."""
    columns = []
    for stat in house.stats:
        marked = f"{stat.name} (house)"
        is_free = letters(stat.name) and letters(stat.name) not in BY_HEADER[game]
        columns.append(Column(stat.name if is_free else marked, f"house_stats.{stat.name}", Holds.NUMBER, (marked,)))
    return columns


def by_header(columns: Iterable[Column]) -> dict[str, Column]:
    return {letters(title): column for column in columns for title in (column.title, *column.also)}


BY_HEADER = {game: by_header(columns) for game, columns in COLUMNS.items()}
