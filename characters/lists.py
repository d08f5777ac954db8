"""Reads a list of skills or items as people write one: in lines, with commas or bullets, or as a spreadsheet's cells.

Each entry comes back as text by the name of a column, for that column's box to judge. It has only the columns that
were written, and words that are not understood stay in the name.
"""

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal

from rules import limits, numbers
from rules.actions import DamageType
from rules.skills import SkillKind

Entry = dict[str, str]

_LONGEST_ENTRY = 300
_NOTHING = {"", "none", "nothing", "n/a"}
_KILOGRAMS = {"kg": "1", "kilo": "1", "g": "0.001", "gram": "0.001", "lb": "0.453592", "oz": "0.02835"}
_HEADINGS = {
    "name": "name item items skill skills gear equipment",
    "level": "level lvl rank",
    "kind": "kind type",
    "weight": "weight wt kg each",
    "quantity": "quantity qty count number amount",
    "chance": "chance",
    "damage": "damage dmg",
}
_COLUMN_OF = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}

_BULLET = re.compile(r"^(?:[-–—*•·◦▪]\s*|\d+[.)]\s+)?(?:\[[ x]?\]\s*)?")
# Not inside brackets, nor between two digits.
_SEPARATOR = re.compile(r"(?:[;•]|(?<!\d),|,(?!\d))(?![^()]{0,300}\))")
_NUMBER = r"(?:\d+(?:[.,]\d+)*|\.\d+)"
_WHOLE = r"\d+(?:,\d{3})*"
_ROLL = (
    rf"(?<=[\s(])(?P<damage>\d*d\d+(?: ?[-+] ?\d+)?)(?:,? (?P<damage_type>{'|'.join(DamageType)}))?\b",
    r"\b(?P<chance>\d+) ?%",
)
_OF_A_SKILL = (
    *_ROLL,
    rf"(?<=[(,:\t]) ?(?P<kind>{'|'.join(SkillKind)})\b(?=[ ,]*(?:$|[)\t\d]|level))",
    r"\b(?:level|lvl|lv|rank)\.? ?(?P<level>\d+)\b",
    rf"(?<=[\s(,:=])\+?(?P<level>{_NUMBER})(?=[\s(),]*$)",
)
_COUNT_AT_THE_END = rf"(?<=[\s(:=])(?P<quantity>{_WHOLE})(?=[\s(),]*$)"
_OF_AN_ITEM = (
    rf"\bfactor (?P<encumbrance_factor>{_NUMBER})",
    r"\bmaneuver (?P<maneuver_factor>\d+)%?",
    r"\b(?P<carried>not carried)\b",
    rf"(?:@ ?)?(?P<weight>{_NUMBER} ?(?:{'|'.join(_KILOGRAMS)}))s?\b\.?(?: each\b)?",
    *_ROLL,
    rf"(?<![\w.,])(?P<quantity>{_WHOLE}) ?[x×*](?!\w)",
    rf"(?:\bx|[×*]) ?(?P<quantity>{_WHOLE})\b",
    rf"^(?P<quantity>{_WHOLE})\s(?!(?:m|cm|ft|feet|foot|metres?|meters?|yards?|inch|inches)\b)",
    # Bare numbers: a whole one is a count, whether it stands after the weight or before it.
    _COUNT_AT_THE_END,
    rf"(?<=[\s(:=])(?P<weight>{_NUMBER})(?=[\s(),]*$)",
    _COUNT_AT_THE_END,
)


def read_skills(text: str) -> list[Entry]:
    """Such as "Sword 6, Riding 3", or "Sword (combat 6) 70%"."""
    return _read(text, _skill)


def read_items(text: str) -> list[Entry]:
    """Such as "3 torches 0.5 kg", "rope x2" or "Sword 1.5 kg 70% 2d8+4". A weight is that of one, in kilograms."""
    return _read(text, _item)


def _read(text: str, read_one: Callable[[str], Entry]) -> list[Entry]:
    if any("\t" in _BULLET.sub("", line.strip()) for line in text.splitlines()):
        entries = _from_cells(text, read_one)
    else:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        entries = [entry for line in lines for entry in _from_a_line(line, read_one, is_alone=len(lines) == 1)]
    return [entry for entry in entries if entry["name"].lower() not in _NOTHING or len(entry) > 1]


def _from_a_line(line: str, read_one: Callable[[str], Entry], is_alone: bool) -> list[Entry]:
    line = _BULLET.sub("", line)
    heading, colon, rest = line.partition(":")
    if colon and _COLUMN_OF.get(heading.lower()) == "name":
        line = rest
    entries = _from_pieces(_SEPARATOR.split(line), ", ", read_one)
    # Among other lines, "Rope, hempen" is one thing.
    is_one_thing = len(entries) == 2 and len(entries[0]) == 1 and not is_alone and ";" not in line
    return [read_one(line)] if is_one_thing else entries


def _from_pieces(pieces: list[str], joint: str, read_one: Callable[[str], Entry]) -> list[Entry]:
    """A piece that names nothing, such as "2 kg", tells more of the one before it."""
    written: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        if written and read_one(f"it, {piece}")["name"] == "it":
            written[-1] += joint + piece
        else:
            written.append(piece.removeprefix("and ") if written else piece)
    return [read_one(each) for each in written]


def _from_cells(text: str, read_one: Callable[[str], Entry]) -> list[Entry]:
    cells = csv.reader(io.StringIO(text, newline=None), delimiter="\t")
    rows = [[" ".join(cell.split()) for cell in row] for row in cells if "".join(row).strip()]
    if not rows:
        return []
    columns = [_COLUMN_OF.get(re.split(r"\W", cell.lower())[0]) for cell in rows[0]]
    if "name" in columns and not re.search(r"\d", "".join(rows[0])):
        return [_under_headings(columns, row) for row in rows[1:]]
    if len(rows) == 1 and not re.fullmatch(_NUMBER, rows[0][0]):
        return _from_pieces(rows[0], "\t", read_one)
    return [read_one("\t".join(row).strip()) for row in rows]


def _under_headings(columns: list[str | None], row: list[str]) -> Entry:
    entry = {"name": ""} | {column: cell for column, cell in zip(columns, row, strict=False) if column and cell}
    tidy: dict[str, Callable[[str], str]] = {
        "weight": _in_kilograms,
        "kind": str.lower,
        "chance": lambda cell: cell.rstrip(" %"),
    }
    return {column: tidy.get(column, str)(cell) for column, cell in entry.items()}


def _skill(text: str) -> Entry:
    return _taken_apart(text, _OF_A_SKILL)


def _item(text: str) -> Entry:
    entry = _taken_apart(text, _OF_AN_ITEM)
    if "weight" in entry:
        entry["weight"] = _in_kilograms(entry["weight"])
    if "carried" in entry:
        entry["carried"] = "no"
    return entry


def _taken_apart(text: str, patterns: tuple[str, ...]) -> Entry:
    entry: Entry = {}
    if len(text) > _LONGEST_ENTRY:
        return {"name": text}
    for pattern in patterns:
        found = re.search(pattern, text, re.IGNORECASE)
        if found and not entry.keys() & found.groupdict().keys():
            entry |= {column: value.lower() for column, value in found.groupdict().items() if value}
            text = f"{text[: found.start()]} {text[found.end() :]}"
    without_empty_brackets = re.sub(r"\([\s,]*", "(", text).replace("()", "")
    name = " ".join(re.sub(r"[\s,]+\)", ")", without_empty_brackets).split())
    return {"name": name.strip(" ,;:=-–—").removesuffix("."), **entry}


def _in_kilograms(written: str) -> str:
    """What cannot be read is left for its box to explain."""
    found = re.fullmatch(rf"({_NUMBER}) ?({'|'.join(_KILOGRAMS)})s?", written.lower())
    if not found:
        return written
    with suppress(ValueError):
        weight = numbers.read(found[1]) * Decimal(_KILOGRAMS[found[2]])
        return numbers.in_full(Decimal(f"{weight:.{limits.WEIGHT_DECIMALS}f}"))
    return found[1] if _KILOGRAMS[found[2]] == "1" else written
