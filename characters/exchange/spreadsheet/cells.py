"""Lists in one cell, and text that a spreadsheet must not take for a formula."""

import re
from collections.abc import Callable
from typing import Any

from characters.exchange.format.values import quoted
from rules.numbers import in_full

# A spreadsheet that expects another separator starts a new cell after any of these, quotes or no quotes.
_CELL_START = r"(^|[,;\t\r\n])"
_FORMULA = r"""(?=['" ]{0,200}[-=+@＝＋－＠])"""
_ENTRY = re.compile(r"(?P<name>.+)\((?P<about>[^()]*)\)")
_SKILL = re.compile(r"(?P<kind>[a-z]+)[ ,]+(?:level )?(?P<level>\S+)")
_ITEM = re.compile(
    r"(?:(?P<quantity>[\d,]+) ?[×x*] ?)?(?P<weight>[\d.,]+?)(?: ?kg)?"
    r"(?:, factor (?P<encumbrance_factor>[\d.,]+?))?"
    r"(?:, maneuver (?P<maneuver_factor>\d+)%?)?(?P<carried>, not carried)?"
)
# On one line, a name with this in it is more likely two entries, of which the first lacks its brackets.
_TWO_IN_ONE = r";|[\d)] ?,"
_LONGEST_ENTRY = 300


def disarmed(text: str) -> str:
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def as_typed(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)


def _entries(cell: str, about: re.Pattern[str], example: str) -> list[dict[str, Any]]:
    """One to a line, or all on one line with a semicolon or comma after each bracket."""
    found = []
    for typed in cell.split("\n") if "\n" in cell else re.split(r"(?<=\)) ?[;,]", cell):
        if text := " ".join(typed.split()).rstrip(";,"):
            entry = _ENTRY.fullmatch(text) if len(text) <= _LONGEST_ENTRY else None
            details = entry and about.fullmatch(entry["about"].strip().lower())
            if not (entry and details) or ("\n" not in cell and re.search(_TWO_IN_ONE, entry["name"])):
                raise ValueError(f"write each like {example}, not {quoted(text)}")
            found.append({"name": entry["name"], **details.groupdict()})
    return found


def _read_items(cell: str) -> list[dict[str, Any]]:
    items = _entries(cell, _ITEM, "Sword (1.5 kg); Rations (6 × 0.75 kg)")
    return [{**item, "carried": not item["carried"]} for item in items]


def _item(item: dict[str, Any]) -> str:
    patterns = {
        "quantity": "{} × ",
        "weight": "{} kg",
        "encumbrance_factor": ", factor {}",
        "maneuver_factor": ", maneuver {}",
    }
    about = "".join(pattern.format(in_full(item[key])) for key, pattern in patterns.items() if key in item)
    return f"{item['name']} ({about}{'' if item.get('carried', True) else ', not carried'})"


def _joined(entries: list[str], mark: str) -> str:
    """A line each where a name holds the mark that would otherwise part them."""
    return (
        "".join(f"{each}\n" for each in entries)
        if any(re.search(mark, each) for each in entries)
        else "; ".join(entries)
    )


READ_LIST: dict[str, Callable[[str], list[Any]]] = {
    "skills": lambda cell: _entries(cell, _SKILL, "Sword (combat 6); Riding (physical 3)"),
    "items": _read_items,
    "groups": lambda cell: [name for name in cell.split("\n" if "\n" in cell else ";") if name.strip()],
}
WRITE_LIST: dict[str, Callable[[list[Any]], str]] = {
    "skills": lambda skills: _joined([f"{s['name']} ({s['kind']} {s['level']})" for s in skills], _TWO_IN_ONE),
    "items": lambda items: _joined([_item(item) for item in items], _TWO_IN_ONE),
    "groups": lambda groups: _joined(groups, ";"),
}
