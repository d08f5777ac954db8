"""From a campaign's library to its file."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from campaign.access import Viewer
from campaign.models.name_keys import name_key
from characters.access import CharacterAccess
from characters.exchange.character.writing import laid_out, sheet_keys
from characters.exchange.format.schema import FORMAT
from characters.exchange.library.file import NOT_OF_A_CREATURE, LibraryFile
from characters.models import Character, LibraryEntry
from characters.models.library import ROW_KINDS, Kind, Values, columns_of, row_from
from rules.formulas.renaming import names_in
from rules.formulas.tree import folded
from rules.house import HouseRules

Library = dict[tuple[str, str], LibraryEntry]
_FORMULAS = {column for model in ROW_KINDS.values() for column in model.FORMULA_COLUMNS}


def library_of(viewer: Viewer) -> Library:
    """For a GM. By kind and folded name."""
    return {(each.kind, each.name_key): each for each in viewer.campaign.library.prefetch_related("creature")}


def library_file(viewer: Viewer) -> bytes:
    return laid_out(LibraryFile, library_keys(viewer))


def library_keys(viewer: Viewer) -> dict[str, Any]:
    campaign = viewer.campaign
    library = library_of(viewer)
    by_id = {str(entry.pk): entry for entry in library.values()}
    lists: dict[str, list[Values]] = {f"{kind}s": [] for kind in Kind.values}
    for entry in library.values():
        keys = creature_keys(viewer, entry.creature) if entry.creature else _entry_keys(entry, library, by_id)
        lists[f"{entry.kind}s"].append(keys)
    house = _house_rules_for(campaign.house, set(_names_in(lists)))
    return {"format": FORMAT, "library": campaign.name, "ruleset": campaign.ruleset_key, "house_rules": house, **lists}


def creature_keys(viewer: Viewer, creature: Character) -> Values:
    campaign = viewer.campaign
    creature.campaign = campaign
    keys = sheet_keys(CharacterAccess(viewer, creature))
    for effect in keys["effects"]:
        if "ends_at" in effect:
            effect["ends_at"] -= campaign.clock
    return {key: value for key, value in keys.items() if key not in NOT_OF_A_CREATURE and value not in ([], {}, None)}


def _entry_keys(entry: LibraryEntry, library: Library, by_id: dict[str, LibraryEntry]) -> Values:
    keys: Values = entry.columns | ({} if entry.open_to_players else {"open_to_players": False})
    containers = {line.get("inside") for _, line in entry.lines()}
    for kind, line in entry.lines():
        # A line says only how it differs from its entry.
        namesake = library.get((kind, name_key(line["name"])))
        original = by_id.get(line.get("source", ""), namesake)
        usual = original.columns if original else {}
        blank = row_from(kind, {})
        own = {name: line.get(name, getattr(blank, name)) for name in columns_of(kind) if name in usual | line}
        written = {name: value for name, value in own.items() if name == "name" or value != usual.get(name)}
        if original is not namesake:
            # Or a renamed copy of what is kept for GMs would arrive open to players.
            written["copy_of"] = usual["name"]
        keys.setdefault(f"{kind}s", []).append(written | ({"key": line["key"]} if line["key"] in containers else {}))
    return keys | ({"counters": entry.values["counters"]} if "counters" in entry.values else {})


def _names_in(keys: Any) -> Iterator[str]:
    """Folded. All that may be a house stat or figure."""
    if isinstance(keys, list):
        for each in keys:
            yield from _names_in(each)
    elif isinstance(keys, dict):
        for key, value in keys.items():
            if key in ("effect", "amounts", "house_stats"):
                yield from map(folded, value)
                yield from (name for amount in value.values() for name in names_in(str(amount)))
            else:
                yield from names_in(str(value or "")) if key in _FORMULAS else _names_in(value)


def _house_rules_for(house: HouseRules, names: set[str]) -> dict[str, Any]:
    """The house stats and figures of those names, and all that those figures use."""
    uses = {folded(figure.name): names_in(figure.formula) for figure in house.figures}
    while more := {used for name in names & uses.keys() for used in uses[name]} - names:
        names |= more
    needed = {
        "stats": [asdict(each) for each in house.stats if folded(each.name) in names],
        "figures": [asdict(each) for each in house.figures if folded(each.name) in names],
    }
    return {key: each for key, each in needed.items() if each}
