"""From a stored character to its file, with only what the viewer may know."""

import json
from base64 import b64encode
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Model

from campaign import stored
from campaign.access import Viewer
from characters import access, history_access
from characters.exchange.format.belongings import BELONGINGS
from characters.exchange.format.history import SheetChange, StepFields
from characters.exchange.format.recordings import Course
from characters.exchange.format.schema import FORMAT, OWN_KEYS, CharacterFile, Particulars
from characters.exchange.format.scores import BOOK, SpeciesTraits
from characters.exchange.format.values import Record, formula_in_a_file, plain
from characters.masks import handout_mask
from characters.models import Change, Character, Entry, Species
from characters.models.declarations import declarations
from characters.sheet.systems import system_of
from rules import limits
from rules.body.state import PartHealth


def character_file(character_access: access.CharacterAccess) -> bytes:
    """A history too long for one file loses its oldest part, and the file says how much."""
    character = character_access.character
    viewer = character_access.viewer
    keys = sheet_keys(character_access)
    if character.health:
        keys["health"] = _state(character.state)
    if viewer.is_gm and character.health:
        handout = handout_mask(character)
        causes = [wound.cause for wound in character.state.wounds]
        keys["masked_causes"] = {cause: masked for cause in causes if (masked := handout.apply(cause)) != cause}
    portrait = b64encode(character.portrait.picture).decode() if hasattr(character, "portrait") else ""
    entries = list(history_access.entries(character_access))[::-1]
    changes = list(history_access.changes(character_access))[::-1]
    # The numbers count secret effects.
    courses = list(character.courses.values(*Course.model_fields)) if viewer.is_gm and entries else []
    whole = len(entries) + len(changes)
    while True:
        places = {entry.step_id: place for place, entry in enumerate(entries)}
        past = {
            "history": [_happening(entry, places, viewer.is_gm) for entry in entries],
            "courses": courses if entries else [],
            "changes": [_change(change, viewer.is_gm) for change in changes],
            "history_left_out": whole - len(entries) - len(changes),
        }
        content = laid_out(CharacterFile, {**keys, **past, "portrait": portrait})
        if len(content) <= limits.FILE_BYTES or not (entries or changes):
            return content
        entries = _later_half(entries)
        changes = changes[(len(changes) + 1) // 2 :]


def sheet_keys(character_access: access.CharacterAccess) -> dict[str, Any]:
    """All but health, history and portrait."""
    character = character_access.character
    viewer = character_access.viewer
    campaign = viewer.campaign
    keys = {
        "format": FORMAT,
        "ruleset": character.ruleset.key,
        **_known_keys(Particulars, character, viewer),
        "campaign": campaign.name,
        "player": str(character.player or ""),
        "species": character.species and species_key(character.species),
        system_of(character.ruleset).stats_key: _scores(character),
        "stats_past_limits": _past_limits(character),
        "born": None if character.born_at is None else vars(campaign.calendar.date_at(character.born_at)),
        "overrides": character.overrides,
        "skills": _rows("skills", character.skill_rows, viewer),
        "items": _items(character, viewer),
        "powers": _rows("powers", character.power_rows, viewer),
        "counters": _rows("counters", character.counters.all(), viewer),
        "effects": _rows("effects", access.effects(character_access), viewer),
        "house_rules": stored.dump(campaign.house, brief=True),
        "house_stats": character.house_stats,
        "calendar": stored.dump(campaign.calendar),
        "clock": campaign.clock,
    }
    if viewer.is_gm:
        keys["groups"] = [group.name for group in character.groups.all()]
    foreign = {key for own in OWN_KEYS.values() for key in own} - set(OWN_KEYS[character.ruleset.characters])
    return {key: value for key, value in keys.items() if key not in foreign}


def _scores(character: Character) -> Any:
    if character.is_object:
        return character.stats["body_dp"]
    with_height = {**character.stats, "height": character.height}
    return {key: with_height[key] for key in character.ruleset.stat_names}


def species_key(species: Species) -> Any:
    if species.rules == BOOK.get(species.name):
        return species.name
    return {**_keys(SpeciesTraits, species), "night_vision": vars(species.rules.night_vision)}


def to_json(value: Any, **options: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=_for_json, **options)


def _for_json(value: Decimal | datetime | UUID | bytes | memoryview) -> Any:
    if isinstance(value, Decimal):
        return plain(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else str(value)


def laid_out(record: type[Record], keys: dict[str, Any]) -> bytes:
    """A line for each key, and for each row of a list. Keys that say nothing are left out."""

    def shown(value: Any) -> str:
        if isinstance(value, list):
            return "[\n    " + ",\n    ".join(map(to_json, value)) + "\n  ]"
        return to_json(value)

    fields = record.model_fields
    said = {key: value for key, value in keys.items() if value or (fields[key].default and value is not None)}
    return ("{\n" + ",\n".join(f'  "{key}": {shown(value)}' for key, value in said.items()) + "\n}\n").encode()


def _keys(record: type[Record], row: Any) -> dict[str, Any]:
    values = {key: getattr(row, key) for key in record.model_fields}
    return {key: value for key, value in values.items() if value != record.model_fields[key].default}


def _known_keys(record: type[Record], row: Any, viewer: Viewer) -> dict[str, Any]:
    model: type[Model] = type(row)
    secret = () if viewer.is_gm else [name for name, each in declarations(model).items() if each.is_secret]
    return {key: value for key, value in _keys(record, row).items() if key not in secret}


def _rows(kind: str, rows: Iterable[Any], viewer: Viewer) -> list[dict[str, Any]]:
    record, _ = BELONGINGS[kind]
    written = [_known_keys(record, row, viewer) for row in rows]
    for keys in written:
        if "chance" in keys:
            keys["chance"] = formula_in_a_file(keys["chance"])
    return written


def _items(character: Character, viewer: Viewer) -> list[dict[str, Any]]:
    """Only a container needs its key."""
    rows = _rows("items", character.item_rows, viewer)
    containers = {item.inside for item in character.item_rows}
    for row in rows:
        if row["key"] not in containers:
            del row["key"]
    return rows


def _past_limits(character: Character) -> bool:
    """A new house rule or profile can leave stats outside what a new character may have."""
    species = character.species
    house = character.campaign.house
    return bool(species and species.rules.problems(character.stats, house, character.touched_by_a_god))


def _state(state: Any) -> dict[str, Any]:
    keys: dict[str, Any] = stored.dump(state, brief=True)
    if "parts" in keys:
        hurt = (each for each in state.parts if each != PartHealth(each.part))
        keys["parts"] = [{"part": each.part, **stored.dump(each, brief=True)} for each in hurt]
    return keys


def _happening(entry: Entry, places: dict[UUID, int], for_a_gm: bool) -> dict[str, Any]:
    step = _keys(StepFields, entry.step)
    if not for_a_gm:
        step.pop("remark", None)
    if entry.step.undoes_id:
        step["undoes"] = places[entry.step.undoes_id]
    state = _state(entry.loaded_state)
    outcomes = [stored.dump(each, brief=True) for each in entry.loaded_outcomes]
    return {
        **step,
        "rules": entry.rules,
        "action": entry.action,
        **({"moves": entry.moves} if for_a_gm and entry.moves is not None else {}),
        "dice": entry.dice,
        "seen_as": entry.seen_as,
        "outcomes": outcomes,
        "state": state,
    }


def _change(change: Change, for_a_gm: bool) -> dict[str, Any]:
    keys = _keys(SheetChange, change)
    withheld = ("before", "after") if change.is_prose and not for_a_gm else ()
    return {key: value for key, value in keys.items() if key not in withheld}


def _later_half(entries: list[Entry]) -> list[Entry]:
    """The cut never falls between a step and its undo."""
    start = (len(entries) + 1) // 2
    places = {entry.step_id: place for place, entry in enumerate(entries)}
    for place, entry in enumerate(entries):
        if place >= start and entry.step.undoes_id and places[entry.step.undoes_id] < start:
            start = place + 1
    return entries[start:]
