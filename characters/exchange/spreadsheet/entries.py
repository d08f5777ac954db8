"""The lists that go in one cell. An export writes each entry in full, which reads back whatever its name is."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from characters.exchange.format.scores import Averages, Sight, SpeciesTraits
from characters.exchange.format.values import Record, quoted
from characters.lists import ITEMS, POWERS, SKILLS, Entry, Notation, details
from rules.numbers import in_full


def _defaults(record: type[Record], *but: str) -> dict[str, Any]:
    return {key: field.default for key, field in record.model_fields.items() if key not in ("name", *but)}


def _read_skills(cell: str) -> list[Entry]:
    skills = SKILLS.read_a_cell(cell)
    for skill in skills:
        if "kind" not in skill and re.search(r"\D \d+\.? \D", skill["name"]):
            raise ValueError(f"{quoted(skill['name'])} looks like several skills; put a comma after each level")
    return skills


def _read_items(cell: str) -> list[Entry]:
    """A container goes by its name, unless it has a key."""
    items = ITEMS.read_a_cell(cell)
    wanted = {item["inside"] for item in items if "inside" in item} - {item.get("key") for item in items}
    for item in items:
        if item["name"] in wanted and "key" not in item:
            item["key"] = item["name"]
            wanted.remove(item["name"])
    return items


def _read_powers(cell: str) -> list[Entry] | str:
    """Unless they are written in full, they are prose, which a character file keeps as it is."""
    return POWERS.read_a_cell(cell) if re.search(r"\(level \d+[,)]", cell) and cell.rstrip().endswith(")") else cell


def _write_powers(powers: list[Entry]) -> str:
    return _joined([_entry(power, f"level {power.get('level', 1)}", POWERS) for power in powers], powers)


def _read_profile(cell: str) -> Entry:
    averages = _defaults(Averages)
    sight = _defaults(Sight)
    keys = details.read(details.split(cell), averages | sight | _defaults(SpeciesTraits, "averages"))
    return {
        "averages": {key: keys.pop(key) for key in averages if key in keys},
        "night_vision": {key: keys.pop(key) for key in sight if key in keys},
        **keys,
    }


def _write_profile(profile: Entry) -> str:
    traits = {key: value for key, value in profile.items() if key not in ("name", "averages", "night_vision")}
    return ", ".join(details.write(profile["averages"] | traits | profile["night_vision"]))


def _entry(entry: Entry, head: str, notation: Notation) -> str:
    rest = details.write({key: value for key, value in entry.items() if key in notation.details})
    return f"{entry['name']} ({', '.join([head, *rest])})"


def _write_skills(skills: list[Entry]) -> str:
    return _joined([_entry(skill, f"{skill['kind']} {skill['level']}", SKILLS) for skill in skills], skills)


def _write_items(items: list[Entry]) -> str:
    times_named = Counter(item["name"] for item in items)
    names = {item["key"]: item["name"] for item in items if "key" in item and times_named[item["name"]] == 1}
    written = []
    for item in map(dict, items):
        if item.get("key") in names:
            del item["key"]
        if item.get("inside") in names:
            item["inside"] = names[item["inside"]]
        quantity = f"{item['quantity']} × " if "quantity" in item else ""
        written.append(_entry(item, f"{quantity}{in_full(item['weight'])} kg", ITEMS))
    return _joined(written, items)


def _joined(written: list[str], entries: list[Entry]) -> str:
    """A line each where a name holds a mark that could be taken for the end of an entry."""
    return _lines(written) if any(re.search(r'[;,"()]', entry["name"]) for entry in entries) else "; ".join(written)


def _lines(texts: list[str]) -> str:
    return "".join(f"{text}\n" for text in texts)


READ: dict[str, Callable[[str], Any]] = {
    "skills": _read_skills,
    "items": _read_items,
    "powers": _read_powers,
    "groups": lambda cell: [name for name in cell.split("\n" if "\n" in cell else ";") if name.strip()],
    "species_profile": _read_profile,
}
WRITE: dict[str, Callable[[Any], str]] = {
    "skills": _write_skills,
    "items": _write_items,
    "powers": _write_powers,
    "groups": lambda groups: _lines(groups) if ";" in "".join(groups) else "; ".join(groups),
    "species_profile": _write_profile,
}
