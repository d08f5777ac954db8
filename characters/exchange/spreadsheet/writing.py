"""The roster as CSV, and the template to fill in."""

import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import StringIO
from typing import Any

from django.db.models import Prefetch

from campaign.access import Viewer
from characters import access, names
from characters.exchange.character.writing import sheet_keys
from characters.exchange.spreadsheet import entries
from characters.exchange.spreadsheet.cells import DOUBTFUL_HEIGHT, disarmed
from characters.exchange.spreadsheet.columns import COLUMNS, USUAL, Column, Holds, house_columns
from characters.models import Character
from characters.sheet.systems import system_of
from rules.energion.aging import age_at
from rules.energion.species import HUMAN
from rules.house import HouseRules
from rules.numbers import in_full
from rules.rulesets import Ruleset

_EXAMPLE = {
    "name": "Example",
    "species": HUMAN.name,
    "height": Decimal("1.75"),
    "age": 25,
    "is_npc": True,
    "skills": [{"name": "Sword", "kind": "combat", "level": 6}, {"name": "Riding", "kind": "physical", "level": 3}],
    "items": [
        {"name": "Sword", "weight": Decimal("1.5"), "chance": 70, "damage": "2d8+4", "damage_type": "penetrating"},
        {"name": "Jerkin", "weight": 4, "worn": True, "protection": 1, "covers": ["body", "neck"]},
        {"name": "Rations", "weight": Decimal("0.75"), "quantity": 6},
    ],
}


def roster_csv(viewer: Viewer) -> bytes:
    """A rare column is there only if someone has a value in it."""
    people = access.with_sheets(access.readable(viewer).filter(is_object=False))
    people = people.prefetch_related("groups", "counters", Prefetch("powers", to_attr="power_rows"))  # type: ignore[no-redef]
    rows = [_keys(viewer, character) for character in sorted(people, key=lambda each: names.in_order(each.name))]
    game = viewer.campaign.ruleset.characters
    used = [
        each for each in COLUMNS[game] if each in USUAL[game] or any(each.get(row) not in (None, "") for row in rows)
    ]
    return _csv([*used, *house_columns(game, viewer.campaign.house)], rows)


def template_csv(ruleset: Ruleset, house: HouseRules) -> bytes:
    system = system_of(ruleset)
    stats = {stat.key: stat.value for stat in system.stats(ruleset.specimen, touched_by_a_god=False)}
    columns = [*USUAL[ruleset.characters], *house_columns(ruleset.characters, house)]
    return _csv(columns, [{**_EXAMPLE, system.stats_key: {**stats, "height": _EXAMPLE["height"]}}])


def _keys(viewer: Viewer, character: Character) -> dict[str, Any]:
    keys = sheet_keys(access.CharacterAccess(viewer, character))
    calendar = viewer.campaign.calendar
    if character.born_at is not None:
        keys["age"] = int(age_at(calendar, calendar.date_at(character.born_at), viewer.campaign.clock))
    keys["stats_past_limits"] = keys.get("stats_past_limits") or None
    keys["species_profile"] = keys["species"] if isinstance(keys.get("species"), dict) else None
    return keys | {"species": character.species and character.species.name, "is_npc": character.is_npc}


def _cell(column: Column, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Decimal):
        needs_its_unit = column.holds is Holds.HEIGHT and value >= DOUBTFUL_HEIGHT
        return in_full(value) + (" m" if needs_its_unit else "")
    return disarmed(entries.WRITE[column.key](value) if value and column.holds is Holds.LIST else value or "")


def _csv(columns: Sequence[Column], rows: Iterable[dict[str, Any]]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(disarmed(column.title) for column in columns)
    writer.writerows([_cell(column, column.get(row)) for column in columns] for row in rows)
    # Excel takes a file for UTF-8 only if it starts with the mark.
    return text.getvalue().encode("utf-8-sig")
