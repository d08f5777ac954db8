"""Each row of a spreadsheet as a character file, or as what is wrong with it."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from characters.exchange.format.reading import BadFile, reason
from characters.exchange.format.schema import CharacterFile
from characters.exchange.format.values import match, quoted
from characters.exchange.spreadsheet.cells import READ_LIST, as_typed
from characters.exchange.spreadsheet.columns import COLUMNS
from characters.exchange.spreadsheet.grid import Grid
from characters.sheet.systems import SYSTEMS, system_of
from rules.energion.species import HUMAN
from rules.rulesets import Ruleset


@dataclass
class SpreadsheetRow:
    number: int
    typed: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    file: CharacterFile | None = None

    @property
    def scores(self) -> list[tuple[str, Any]]:
        assert self.file is not None
        ruleset, scores = self.file.rules, self.file.scores
        return [(system_of(ruleset).heading(key, name), scores[key]) for key, name in ruleset.stat_names.items()]


def read_rows(grid: Grid, ruleset: Ruleset, species: dict[str, Any], house_rules: Any = None) -> list[SpreadsheetRow]:
    """`species` gives the value for a file's `species` key, by each name that a row may use."""
    if grid.game != ruleset.characters:
        needed = ", ".join(column.title for column in COLUMNS[ruleset.characters] if column.required)
        raise BadFile(f"these columns are another game's; {ruleset.name} needs {needed}")
    return [_row(grid, *each, species, {"ruleset": ruleset.key, "house_rules": house_rules}) for each in grid.rows]


def _row(grid: Grid, number: int, cells: list[str], species: dict[str, Any], setting: dict[str, Any]) -> SpreadsheetRow:
    row = SpreadsheetRow(number)
    if _spills_over(grid, cells):
        row.problems.append("it has more cells than the header; put quotes round a cell that holds the separator")
    for column, cell in zip(grid.columns, cells, strict=False):
        if column and cell.strip():
            text = as_typed(cell)
            try:
                value = READ_LIST[column.key](text) if column.key in READ_LIST else text.strip()
                column.put(row.typed, match(value, species) if column.key == "species" else value)
            except ValueError as error:
                row.problems.append(f"{column.title}: {error}")
    keys = {**row.typed, **setting}
    if species:
        keys["species"] = species[row.typed.get("species", HUMAN.name)]
    try:
        row.file = CharacterFile.model_validate(keys)
    except ValidationError as error:
        row.problems += [_in_its_column(grid.game, each) for each in error.errors()]
    return row


def _spills_over(grid: Grid, cells: list[str]) -> bool:
    """Empty cells at the end do no harm, unless a decimal comma without quotes may have pushed them there."""
    extra = cells[len(grid.columns) :]
    pairs = zip(grid.columns, cells, cells[1:], strict=False)
    split = any(column and column.decimal and whole.isdecimal() and part.isdecimal() for column, whole, part in pairs)
    return bool(extra) and (split or bool("".join(extra).strip()))


def _in_its_column(game: str, error: ErrorDetails) -> str:
    place, why = ".".join(map(str, error["loc"])), reason(error).replace("true or false", "yes or no")
    if not place:
        place, _, why = why.partition(": ")
    if place == SYSTEMS[game].stats_key:
        return "it has no scores; fill them in, or take the row out"
    if why.startswith("Type a"):
        why = f"{quoted(error['input'])} cannot be read. {why}"
    for column in COLUMNS[game]:
        if place == column.key:
            return f"{column.title}: {why.replace('touched_by_a_god', 'a yes under “Touched by a god”')}"
        if place.startswith(f"{column.key}."):
            index, _, key = place.removeprefix(f"{column.key}.").partition(".")
            return f"{column.title}, number {int(index) + 1}: {f'{key}: ' if key else ''}{why}"
    return f"{place}: {why}"
