"""The library file. Its key names are public: add to them, and never change one."""

import collections
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Self

from pydantic import AfterValidator, create_model, model_validator

from campaign.models.name_keys import name_key
from characters.exchange.format import formulas, reading
from characters.exchange.format.belongings import Counter, row_key
from characters.exchange.format.house import HouseSettings
from characters.exchange.format.reading import BadFile
from characters.exchange.format.schema import CharacterFile, Versioned
from characters.exchange.format.schema_from_model import declared_keys
from characters.exchange.format.values import Line, Name, Record, Text, at_most, one_of
from characters.library.operations import NewEntry
from characters.models.library import ROW_KINDS, Kind, columns_of
from rules import limits
from rules.house import HouseRules
from rules.rulesets import RULESETS, Ruleset

# What a character has and a pattern does not, or has from the library's own keys.
NOT_OF_A_CREATURE = (
    *("format", "ruleset", "house_rules", "campaign", "player", "groups", "is_npc", "retired", "parked", "origin"),
    *("calendar", "clock", "age", "born"),
    *("health", "masked_causes", "history", "changes", "history_left_out", "events"),
)
_RowKey = Annotated[Line, AfterValidator(lambda label: label and row_key(label))]


def _record(kind: str, **more: Any) -> Any:
    """Only the name is required."""
    declared = declared_keys(ROW_KINDS.get(kind, ROW_KINDS[Kind.SKILL])).model_fields
    keys: dict[str, Any] = {name: (declared[name].annotation, declared[name]) for name in columns_of(kind)}
    return create_model(kind.capitalize(), __base__=Record, **keys | more)


def _list_of(record: Any, most: int = limits.LIBRARY) -> Any:
    return Annotated[list[record], at_most(most)], []


_IN_A_CONTAINER = {"key": (_RowKey, ""), "inside": (_RowKey, "")}
_IN_A_KIT = {
    f"{kind}s": _list_of(
        _record(kind, copy_of=(Line, ""), **_IN_A_CONTAINER if kind == Kind.ITEM else {}), limits.KIT_LINES
    )
    for kind in ROW_KINDS
} | {"counters": _list_of(Counter, limits.COUNTERS)}
_PLAIN_KINDS = [kind for kind in Kind.values if kind != Kind.CREATURE]
_Entries: Any = create_model(
    "Entries",
    __base__=Versioned,
    **{
        f"{kind}s": _list_of(_record(kind, open_to_players=(bool, True), **_IN_A_KIT if kind == Kind.KIT else {}))
        for kind in _PLAIN_KINDS
    },
)


class _Heading(Versioned):
    library: Name
    text: Text = ""
    ruleset: Annotated[str, one_of(RULESETS)]
    house_rules: HouseSettings = HouseSettings()


class LibraryFile(_Entries, _Heading):
    creatures: Annotated[list[CharacterFile], at_most(limits.LIBRARY)] = []

    @model_validator(mode="before")
    @classmethod
    def _creatures_share_its_rules(cls, data: Any) -> Any:
        if not isinstance(data, dict) or "library" not in data:
            raise ValueError("the key library is missing; a character's file is imported from the roster")
        if not isinstance(data.get("creatures"), list):
            return data
        creatures = []
        for index, keys in enumerate(data["creatures"]):
            if isinstance(keys, dict) and (foreign := keys.keys() & NOT_OF_A_CREATURE):
                raise ValueError(f"creatures[{index}].{min(foreign)}: a creature has no use for this")
            shared = {key: data.get(key) for key in ("ruleset", "house_rules")}
            creatures.append(keys | shared if isinstance(keys, dict) else keys)
        return data | {"creatures": creatures}

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        formulas.check_house(RULESETS[self.ruleset], self.house, "house_rules")
        for kind in Kind.values:
            times_named = collections.Counter(name_key(each.name) for each in getattr(self, f"{kind}s"))
            for each in getattr(self, f"{kind}s"):
                if times_named[name_key(each.name)] > 1:
                    raise ValueError(f"{kind}s: two have the name {each.name}; each needs its own")
        return self

    @property
    def house(self) -> HouseRules:
        house: HouseRules = self.house_rules.rules()
        return house

    @property
    def entries(self) -> list[NewEntry]:
        """All but its creatures."""
        return [
            NewEntry(kind, each.name, _written(each, but=("name", "open_to_players")), each.open_to_players)
            for kind in _PLAIN_KINDS
            for each in getattr(self, f"{kind}s")
        ]


def _written(record: Record, but: tuple[str, ...]) -> dict[str, Any]:
    return record.model_dump(exclude_unset=True, exclude=set(but))


def read(content: bytes) -> LibraryFile:
    if len(content) > limits.FILE_BYTES:
        raise BadFile(reading.TOO_LARGE)
    return reading.validated(LibraryFile, reading.parsed(content))


def starter_content(ruleset: Ruleset) -> bytes:
    """Empty for a game that has no starter library."""
    path = files(__package__) / "starters" / f"{ruleset.characters}.json"
    return path.read_bytes() if path.is_file() else b""


@cache
def starter(ruleset: Ruleset) -> LibraryFile | None:
    content = starter_content(ruleset)
    return read(content) if content else None
