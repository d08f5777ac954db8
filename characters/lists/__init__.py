"""Reads a list of skills, items or powers, as people write one or as an export did.

Each entry comes back by the names of its columns, for their boxes to judge. It has only the columns that were written,
and words that are not understood stay in the name.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from characters.lists import details
from characters.models import Item, Power, Skill
from characters.models.declarations import declarations
from characters.models.rows import Row
from rules import limits, numbers
from rules.actions import DamageType
from rules.skills import SkillKind

Entry = dict[str, Any]

_LONGEST_ENTRY = 300
_NOTHING = {"", "none", "nothing", "n/a"}
KILOGRAMS = {"kg": "1", "kilo": "1", "g": "0.001", "gram": "0.001", "lb": "0.453592", "oz": "0.02835"}
KILOGRAMS |= {"pound": KILOGRAMS["lb"], "ounce": KILOGRAMS["oz"]}
_HEADINGS = {
    "name": "name item items skill skills gear equipment power powers spell spells",
    "level": "level lvl rank",
    "kind": "kind type",
    "weight": "weight wt kg each",
    "quantity": "quantity qty count number amount",
    "chance": "chance",
    "damage": "damage dmg",
}
COLUMN_OF = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}

_BULLET = re.compile(r"^(?:[-–—*•·◦▪]\s*|\d+[.)]\s+)?(?:\[[ x]?\]\s*)?")
# A comma between two digits is part of a number.
_SEPARATOR = r"[;•]|(?<!\d),|,(?!\d)"
_NUMBER = r"(?:\d+(?:[.,]\d+)*|\.\d+)"
_WHOLE = r"\d+(?:,\d{3})*"
_ROLL = (
    rf"(?<=[\s(])(?P<damage>\d*d\d+(?: ?[-+] ?\d+)?)(?:,? (?P<damage_type>{'|'.join(DamageType)}))?\b",
    r"\b(?P<chance>\d+) ?%",
)
_LEVELS = (r"\b(?:level|lvl|lv|rank)\.? ?(?P<level>\d+)\b", rf"(?<=[\s(,:=])\+?(?P<level>{_NUMBER})(?=[\s(),]*$)")
_OF_A_SKILL = (
    *_ROLL,
    rf"(?<=[(,:\t]) ?(?P<kind>{'|'.join(SkillKind)})\b(?=[ ,]*(?:$|[)\t\d]|level))",
    *_LEVELS,
)
_COUNTS = (
    rf"(?<![\w.,])(?P<quantity>{_WHOLE}) ?[x×*](?!\w)",
    rf"(?:\bx|[×*]) ?(?P<quantity>{_WHOLE})\b",
    rf"^(?P<quantity>{_WHOLE})\s(?!(?:m|cm|ft|feet|foot|metres?|meters?|yards?|inch|inches)\b)",
)
_COUNT_AT_THE_END = rf"(?<=[\s(:=])(?P<quantity>{_WHOLE})(?=[\s(),]*$)"
_OF_AN_ITEM = (
    rf"\bfactor (?P<encumbrance_factor>{_NUMBER})",
    r"\bmaneuver (?P<maneuver_factor>\d+)%?",
    r"\b(?P<carried>not carried)\b",
    rf"(?:@ ?)?(?P<weight>{_NUMBER} ?(?:{'|'.join(KILOGRAMS)}))s?\b\.?(?: each\b)?",
    *_ROLL,
    *_COUNTS,
    # Bare numbers: a whole one is a count, whether it stands after the weight or before it.
    _COUNT_AT_THE_END,
    rf"(?<=[\s(:=])(?P<weight>{_NUMBER})(?=[\s(),]*$)",
    _COUNT_AT_THE_END,
)


@dataclass(frozen=True)
class Notation:
    """How one kind of list is written.

    In full, an entry is a name and then brackets, which begin as `head` does and go on with any other column by its
    name. Anything else is searched for `patterns`.
    """

    model: type[Row]
    head: re.Pattern[str]
    patterns: tuple[str, ...]

    @cached_property
    def details(self) -> dict[str, Any]:
        """The default of each column that may follow the head."""
        blank = self.model()
        names = (name for name in declarations(self.model) if name not in ("name", *self.head.groupindex))
        return {name: getattr(blank, name) for name in names} | ({"key": ""} if self.model is Item else {})

    def read(self, text: str) -> list[Entry]:
        """Raises ValueError for a misspelt detail."""
        if any("\t" in _BULLET.sub("", line.strip()) for line in text.splitlines()):
            entries = self._from_cells(text)
        else:
            lines = [line.strip() for line in text.splitlines() if line.strip()]
            entries = [entry for line in lines for entry in self._from_a_line(line, is_alone=len(lines) == 1)]
        return [entry for entry in entries if entry["name"].lower() not in _NOTHING or len(entry) > 1]

    def read_a_cell(self, cell: str) -> list[Entry]:
        """One that is all in full may be an export's, so its names stand as they are, whatever they hold."""
        pieces = [each for each in (cell.split("\n") if "\n" in cell else _split(cell, ";")) if each.strip()]
        if len(pieces) > self.model.MOST_ON_A_SHEET:
            raise ValueError(f"the limit is {self.model.MOST_ON_A_SHEET}")
        entries = [self._in_full(piece.strip().rstrip(";,")) for piece in pieces]
        several = r"\) ?," if "\n" in cell or ";" in cell else r"[\d)] ?,|,.*,"
        is_exported = all(entry and not re.search(several, entry["name"]) for entry in entries)
        return entries if is_exported else self.read(cell)

    def _from_a_line(self, line: str, is_alone: bool) -> list[Entry]:
        line = _BULLET.sub("", line)
        heading, colon, rest = line.partition(":")
        if colon and COLUMN_OF.get(heading.lower()) == "name":
            line = rest
        entries = self._from_pieces(list(_split(line, _SEPARATOR)), ", ")
        # Among other lines, "Rope, hempen" is one thing.
        is_one_thing = len(entries) == 2 and len(entries[0]) == 1 and not is_alone and ";" not in line
        return [self._entry(line)] if is_one_thing else entries

    def _from_pieces(self, pieces: list[str], joint: str) -> list[Entry]:
        """A piece that names nothing, such as "2 kg", tells more of the one before it."""
        written: list[str] = []
        for piece in filter(None, map(str.strip, pieces)):
            if written and self._entry(f"it, {piece}")["name"] == "it":
                written[-1] += joint + piece
            else:
                written.append(piece.removeprefix("and ") if written else piece)
        return [self._entry(each) for each in written]

    def _from_cells(self, text: str) -> list[Entry]:
        cells = csv.reader(io.StringIO(text, newline=None), delimiter="\t")
        rows = [[" ".join(cell.split()) for cell in row] for row in cells if "".join(row).strip()]
        if not rows:
            return []
        columns = [COLUMN_OF.get(re.split(r"\W", cell.lower())[0]) for cell in rows[0]]
        if "name" in columns and not re.search(r"\d", "".join(rows[0])):
            return [_under_headings(columns, row) for row in rows[1:]]
        if len(rows) == 1 and not re.fullmatch(_NUMBER, rows[0][0]):
            return self._from_pieces(rows[0], "\t")
        return [self._entry("\t".join(row).strip()) for row in rows]

    def _entry(self, text: str) -> Entry:
        in_full = self._in_full(text)
        name = in_full.pop("name", text)
        # Beside brackets, only a count is looked for in the name, as in "3 torches (0.5 kg)".
        patterns = tuple(each for each in self.patterns if not in_full or each in _COUNTS)
        entry = _taken_apart(name, patterns) | in_full
        if "weight" in entry:
            entry["weight"] = in_kilograms(entry["weight"])
        if entry.get("carried") == "not carried":
            entry["carried"] = False
        return entry

    def _in_full(self, piece: str) -> Entry:
        """Empty unless all of it is written in full."""
        start = _without_quotes(piece).rfind("(")
        head = start > 0 and piece.endswith(")") and self.head.match(piece[:-1], start + 1)
        if not head:
            return {}
        rest = piece[head.end() : -1]
        try:
            keys = details.read(details.split(rest), self.details)
        except ValueError:
            # The number after a misspelt word would be taken for a count or a level.
            if re.search(r"[^\W\dx]{3} \d+ *(?:,|$)", rest):
                raise
            return {}
        begun = {column: value.lower() for column, value in head.groupdict().items() if value}
        return {"name": piece[:start].strip(), **begun, **keys}


# Such as "Sword 6, Riding 3", or "Sword (combat 6) 70%".
SKILLS = Notation(
    Skill,
    re.compile(rf" *(?P<kind>{'|'.join(SkillKind)})[ ,]+(?:level )?(?P<level>[^\s,]+) *(?:,|$)", re.IGNORECASE),
    _OF_A_SKILL,
)
# Such as "3 torches 0.5 kg", "rope x2" or "Sword 1.5 kg 70% 2d8+4". A weight is that of one, in kilograms.
ITEMS = Notation(
    Item,
    re.compile(r" *(?:(?P<quantity>[\d,]+) ?[×x*] ?)?(?P<weight>[\d.,]+)(?: ?kg *(?:,|$)|, )", re.IGNORECASE),
    _OF_AN_ITEM,
)
# Such as "Mend 60%, Bolt 3", or "Mend (level 1, healing 2d4, cost 3)".
POWERS = Notation(Power, re.compile(r" *level (?P<level>[^\s,]+) *(?:,|$)", re.IGNORECASE), (*_ROLL, *_LEVELS))


def _without_quotes(text: str) -> str:
    """As long as it was, so that a place in it is the same place in the text."""
    return re.sub(rf" {details.IN_QUOTES}(?=[,)])", _blanked, text)


def _blanked(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _split(text: str, separator: str) -> Iterator[str]:
    """Never inside brackets."""
    start = 0
    for found in re.finditer(separator, re.sub(r"\([^()]*\)", _blanked, _without_quotes(text))):
        yield text[start : found.start()]
        start = found.end()
    yield text[start:]


def _under_headings(columns: list[str | None], row: list[str]) -> Entry:
    entry = {"name": ""} | {column: cell for column, cell in zip(columns, row, strict=False) if column and cell}
    tidy: dict[str, Callable[[str], str]] = {
        "weight": in_kilograms,
        "kind": str.lower,
        "chance": lambda cell: cell.rstrip(" %"),
    }
    return {column: tidy.get(column, str)(cell) for column, cell in entry.items()}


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


def in_kilograms(written: str) -> str:
    """What cannot be read is left for its box to explain."""
    found = re.fullmatch(rf"({_NUMBER}) ?({'|'.join(KILOGRAMS)})s?", written.lower())
    if not found:
        return written
    with suppress(ValueError):
        weight = numbers.read(found[1]) * Decimal(KILOGRAMS[found[2]])
        return numbers.in_full(Decimal(f"{weight:.{limits.WEIGHT_DECIMALS}f}"))
    return found[1] if KILOGRAMS[found[2]] == "1" else written
