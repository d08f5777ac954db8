"""The lists that go in one cell.

An export writes each skill and item as a name with its details in brackets, which reads back exactly whatever the
name is. Anything else is a list as people write one, for `characters.lists`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from characters import lists
from characters.exchange.format import belongings
from characters.exchange.format.scores import Averages, Sight, SpeciesTraits
from characters.exchange.format.values import Record, quoted
from characters.exchange.spreadsheet import details
from rules import limits
from rules.numbers import in_full
from rules.skills import SkillKind

Entry = dict[str, Any]

_ENTRY = re.compile(rf'(?P<name>.+?)\((?P<details>(?:{details.IN_QUOTES}|[^()"])*+)\)')
_AFTER_AN_ENTRY = re.compile(rf" {details.IN_QUOTES}(?=[,)])|(?P<mark>;|(?<=\)) ?,)")
# On one line, a name with this in it is more likely several entries.
_SEVERAL = re.compile(r";|[\d)] ?,|,.*,")
_LONGEST_ENTRY = 2_000


def _defaults(record: type[Record], *but: str) -> dict[str, Any]:
    return {key: field.default for key, field in record.model_fields.items() if key not in ("name", *but)}


@dataclass(frozen=True)
class _Notation:
    """How one kind of list is written in a cell.

    `head` matches what every entry's brackets begin with, and `rest` has the keys that may follow.
    """

    head: re.Pattern[str]
    rest: dict[str, Any]
    as_people_write: Callable[[str], list[Entry]]

    def read(self, cell: str) -> list[Entry]:
        in_lines = "\n" in cell
        pieces = [each for each in (cell.split("\n") if in_lines else _on_one_line(cell)) if each.strip()]
        if len(pieces) > limits.ITEMS:
            raise ValueError(f"the limit is {limits.ITEMS}")
        exact = {piece: self._exactly(piece, any_name=in_lines or ";" in cell) for piece in pieces}
        entries = []
        for is_exact, run in groupby(pieces, key=lambda piece: bool(exact[piece])):
            if is_exact:
                entries += [dict(exact[piece]) for piece in run]
            else:
                entries += self.as_people_write(("\n" if in_lines else ";").join(run))
        return entries

    def _exactly(self, piece: str, any_name: bool) -> Entry:
        """Empty unless all of it is in the notation."""
        entry = len(piece) <= _LONGEST_ENTRY and _ENTRY.fullmatch(piece.strip().rstrip(";,"))
        head = entry and self.head.match(entry["details"])
        if not (entry and head) or (not any_name and _SEVERAL.search(entry["name"])):
            return {}
        rest = entry["details"][head.end() :]
        try:
            keys = details.read(details.split(rest), self.rest)
        except ValueError:
            # The number after a misspelt word would be taken for a count or a level.
            if re.search(r"[^\W\dx]{3} \d+ *(?:,|$)", rest):
                raise
            return {}
        return {"name": entry["name"].strip(), **head.groupdict(), **keys}


def _on_one_line(cell: str) -> Iterator[str]:
    start = 0
    for found in _AFTER_AN_ENTRY.finditer(cell):
        if found["mark"]:
            yield cell[start : found.start()]
            start = found.end()
    yield cell[start:]


_SKILLS = _Notation(
    re.compile(rf" *(?P<kind>{'|'.join(SkillKind)})[ ,]+(?:level )?(?P<level>[^\s,]+) *(?:,|$)", re.IGNORECASE),
    _defaults(belongings.Skill, "kind", "level"),
    lists.read_skills,
)
_ITEMS = _Notation(
    re.compile(r" *(?:(?P<quantity>[\d,]+) ?[×x*] ?)?(?P<weight>[\d.,]+)(?: ?kg *(?:,|$)|, )", re.IGNORECASE),
    _defaults(belongings.Item, "quantity", "weight"),
    lists.read_items,
)


def _read_skills(cell: str) -> list[Entry]:
    skills = _SKILLS.read(cell)
    for skill in skills:
        if "kind" not in skill and re.search(r"\D \d+\.? \D", skill["name"]):
            raise ValueError(f"{quoted(skill['name'])} looks like several skills; put a comma after each level")
    return skills


def _read_items(cell: str) -> list[Entry]:
    """A container goes by its name, unless it has a key."""
    items = _ITEMS.read(cell)
    wanted = {item["inside"] for item in items if "inside" in item} - {item.get("key") for item in items}
    for item in items:
        if item["name"] in wanted and "key" not in item:
            item["key"] = item["name"]
            wanted.remove(item["name"])
    return items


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


def _entry(entry: Entry, head: str, notation: _Notation) -> str:
    rest = details.write({key: value for key, value in entry.items() if key in notation.rest})
    return f"{entry['name']} ({', '.join([head, *rest])})"


def _write_skills(skills: list[Entry]) -> str:
    return _joined([_entry(skill, f"{skill['kind']} {skill['level']}", _SKILLS) for skill in skills], skills)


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
        written.append(_entry(item, f"{quantity}{in_full(item['weight'])} kg", _ITEMS))
    return _joined(written, items)


def _joined(written: list[str], entries: list[Entry]) -> str:
    """A line each where a name holds a mark that could be taken for the end of an entry."""
    return _lines(written) if any(re.search(r'[;,"]', entry["name"]) for entry in entries) else "; ".join(written)


def _lines(texts: list[str]) -> str:
    return "".join(f"{text}\n" for text in texts)


READ: dict[str, Callable[[str], Any]] = {
    "skills": _read_skills,
    "items": _read_items,
    "groups": lambda cell: [name for name in cell.split("\n" if "\n" in cell else ";") if name.strip()],
    "species_profile": _read_profile,
}
WRITE: dict[str, Callable[[Any], str]] = {
    "skills": _write_skills,
    "items": _write_items,
    "groups": lambda groups: _lines(groups) if ";" in "".join(groups) else "; ".join(groups),
    "species_profile": _write_profile,
}
