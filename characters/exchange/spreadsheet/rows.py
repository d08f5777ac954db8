"""Each row of a spreadsheet as a character file, or as what is wrong with it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from campaign.models.name_keys import name_key
from characters.editor.skill_kinds import suggested_kind
from characters.exchange.format.reading import BadFile, reason
from characters.exchange.format.schema import CharacterFile
from characters.exchange.format.scores import BOOK
from characters.exchange.format.values import quoted
from characters.exchange.spreadsheet import cells, entries
from characters.exchange.spreadsheet.columns import COLUMNS, SPECIES, SPECIES_PROFILE, Column, Holds
from characters.exchange.spreadsheet.grid import Grid
from characters.exchange.spreadsheet.questions import Question, Questions, Topic
from characters.names import listed
from characters.sheet.systems import SYSTEMS, system_of
from rules.energion.species import HUMAN
from rules.numbers import in_full
from rules.rulesets import Ruleset
from rules.skills import SkillKind

_UNITS = {"cm": "Centimetres", "in": "Inches", "ft": "Feet", "m": "Metres"}
_KINDS = {kind.value: kind.capitalize() for kind in SkillKind}
_ROLES = {"player": "Player characters", "npc": "NPCs"}
_NAMESAKES = {"all": "Import every row", "first": "Only the first of each name", "last": "Only the last of each name"}
# No species has a name that begins with a space.
_NEW_SPECIES = " new"


@dataclass
class SpreadsheetRow:
    number: int
    typed: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    file: CharacterFile | None = None

    @property
    def scores(self) -> list[tuple[str, Any]]:
        assert self.file is not None
        ruleset = self.file.rules
        scores = self.file.scores
        return [(system_of(ruleset).heading(key, name), scores[key]) for key, name in ruleset.stat_names.items()]

    @property
    def description(self) -> str:
        role = {True: "NPC", False: "player character", None: ""}[self.typed.get("is_npc")]
        metres = self.typed.get("height", 0)
        # A greater one may still be waiting for its unit.
        height = f"{in_full(metres)} m" if 0 < metres < cells.DOUBTFUL_HEIGHT else ""
        return ", ".join(filter(None, (self.typed.get("species"), height, role)))

    @property
    def lists(self) -> list[tuple[str, str]]:
        """As they were understood, for the GM to check."""
        assert self.file is not None
        skills = [f"{skill.name} {skill.level}" for skill in self.file.skills]
        items = [item.name if item.quantity == 1 else f"{item.quantity} × {item.name}" for item in self.file.items]
        return [(title, " · ".join(each)) for title, each in (("Skills", skills), ("Items", items)) if each]


class Spreadsheet:
    """A grid's rows, read under the answers given so far.

    `species` has the value for a file's `species` key, by the name of each species that is at hand.
    """

    def __init__(
        self, grid: Grid, ruleset: Ruleset, species: dict[str, Any], answers: Mapping[str, str], house_rules: Any = None
    ) -> None:
        if grid.game != ruleset.characters:
            needed = ", ".join(column.title for column in COLUMNS[ruleset.characters] if column.required)
            raise BadFile(f"these columns are another game's; {ruleset.name} needs {needed}")
        self.grid = grid
        self.questions = Questions(answers)
        self._ruleset = ruleset
        self._house_rules = house_rules
        self._species = species
        self._ticked = {column for place, column in enumerate(grid.columns) if _is_ticked(grid, place)}
        self._profiles: dict[str, Any] = {name_key(name): name for name in BOOK}
        self._lacking: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._totals = [number for number, texts in grid.rows if cells.is_a_total(texts)]
        typed = [self._typed(number, texts) for number, texts in grid.rows if number not in self._totals]
        if not typed:
            raise BadFile("there are only totals under the header; give each character a row")
        for row in typed:
            if profile := row.typed.pop(SPECIES_PROFILE.key, None):
                name = row.typed.get(SPECIES.key, HUMAN.name)
                self._profiles[name_key(name)] = {"name": name, **profile}
        self._profiles |= {name_key(name): profile for name, profile in species.items()}
        self.rows = self._without_unwanted_namesakes(typed)
        for row in self.rows:
            self._complete(row)

    @property
    def files(self) -> list[CharacterFile]:
        return [row.file for row in self.rows if row.file]

    @property
    def remarks(self) -> Iterator[str]:
        """What is left out or filled in, with no need to ask."""
        if ignored := self.grid.ignored:
            yield f"These columns are not read: {', '.join(ignored)}."
        if self._totals:
            yield f"Totals and averages are left out: row {listed([str(number) for number in self._totals], 10)}."
        if names := self._lacking["level"]:
            yield f"These skills have no level, and start at 0: {listed(list(names), 10)}."
        if names := self._lacking["weight"]:
            yield f"These items have no weight, and count as 0 kg: {listed(list(names), 10)}."

    def _typed(self, number: int, texts: list[str]) -> SpreadsheetRow:
        row = SpreadsheetRow(number)
        if _spills_over(self.grid, texts):
            row.problems.append("it has more cells than the header; put quotes round a cell that holds the separator")
        for place, column in enumerate(self.grid.columns):
            text = texts[place] if place < len(texts) else ""
            try:
                if column and (value := self._value(column, self.grid.header[place], text, number)) is not None:
                    column.put(row.typed, value)
            except ValueError as error:
                row.problems.append(f"{column and column.title}: {error}")
        return row

    def _value(self, column: Column, heading: str, cell: str, row: int) -> Any:
        if not cell.strip():
            return False if column.holds is Holds.YES_OR_NO and column in self._ticked else None
        cells.check_for_a_failed_formula(cell)
        text = cells.as_typed(cell)
        match column.holds:
            case Holds.TEXT:
                return text.strip()
            case Holds.YES_OR_NO:
                return cells.yes_or_no(text)
            case _ if cells.says_nothing(cell):
                return None
            case Holds.NUMBER:
                return cells.number(text)
            case Holds.HEIGHT:
                return self._metres(text, heading, row)
            case Holds.LIST:
                return entries.READ[column.key](text)
        return text.strip()

    def _metres(self, cell: str, heading: str, row: int) -> Decimal:
        amount, unit = cells.length(cell)
        unit = unit or cells.unit_of(heading)[1]
        if not unit and amount >= cells.DOUBTFUL_HEIGHT:
            shown = in_full(amount)
            size = "feet" if amount < 25 else "inches" if amount < 100 else "centimetres"
            text = f"What is a height such as {shown} measured in?"
            remedy = f"Height: {shown} has no unit; write it like {shown} cm or {shown} m, or head the column Height cm"
            likely = "cm" if size == "centimetres" else ""
            unit = self.questions.ask(Question(Topic.HEIGHT, size, row, text, _UNITS, likely, remedy))
        return Decimal(f"{amount * cells.METRES_IN[unit or 'm']:.2f}")

    def _without_unwanted_namesakes(self, rows: list[SpreadsheetRow]) -> list[SpreadsheetRow]:
        by_name = defaultdict(list)
        for row in rows:
            by_name[name_key(row.typed.get("name", ""))].append(row)
        repeats = [same for name, same in by_name.items() if name and len(same) > 1]
        if not repeats:
            return rows
        who = listed(
            [f"{same[0].typed['name']} (rows {listed([str(row.number) for row in same], 10)})" for same in repeats], 10
        )
        text = f"More than one row has the name {who}. Are they all wanted?"
        remedy = f"More than one row has the name {who}. Each gets a sheet; take out any that is a repeat."
        answer = self.questions.ask(
            Question(Topic.NAMESAKES, "", repeats[0][1].number, text, _NAMESAKES, "all", remedy)
        )
        unwanted = {"first": slice(1, None), "last": slice(-1)}.get(answer, slice(0))
        left_out = {row.number for same in repeats for row in same[unwanted]}
        return [row for row in rows if row.number not in left_out]

    def _complete(self, row: SpreadsheetRow) -> None:
        keys = {**row.typed, "ruleset": self._ruleset.key, "house_rules": self._house_rules}
        keys["skills"] = [self._skill(each, row.number) for each in keys.get("skills", ())]
        keys["items"] = [self._with_a_number(each, "weight") for each in keys.get("items", ())]
        if "is_npc" not in keys:
            text = "Are those with nothing under NPC player characters or NPCs?"
            if not any(column and column.key == "is_npc" for column in self.grid.columns):
                text = "There is no NPC column. Who are these characters?"
            keys["is_npc"] = self.questions.ask(Question(Topic.ROLE, "", row.number, text, _ROLES, "npc")) != "player"
        if self._ruleset.has_species:
            keys |= self._species_keys(keys.get("species", HUMAN.name), row.number)
        try:
            row.file = CharacterFile.model_validate(keys)
        except ValidationError as error:
            found = [_in_its_column(self.grid, each) for each in error.errors()]
            already = tuple(problem.partition(":")[0] + ":" for problem in row.problems)
            row.problems += [problem for problem in found if not problem.startswith(already)]

    def _skill(self, skill: dict[str, Any], row: int) -> dict[str, Any]:
        skill = self._with_a_number(skill, "level")
        if "kind" in skill:
            return skill
        name = skill["name"][:120]
        likely = suggested_kind(name)
        if system_of(self._ruleset).kinds_of_skill_count:
            remedy = f"Skills: {name} has no kind; write it like {name} (physical {skill['level']}), with one of "
            question = Question(Topic.SKILL, name_key(name), row, name, _KINDS, likely, remedy + ", ".join(_KINDS))
            likely = self.questions.ask(question)
        return {**skill, "kind": likely or SkillKind.OTHER.value}

    def _with_a_number(self, entry: dict[str, Any], key: str) -> dict[str, Any]:
        if key not in entry:
            self._lacking[key][entry["name"][:120]] = None
        return {key: 0, **entry}

    def _species_keys(self, name: str, row: int) -> dict[str, Any]:
        if profile := self._profiles.get(name_key(name)):
            return {"species": profile}
        choices = {each: each for each in self._species} | {_NEW_SPECIES: "A new species, with human averages"}
        remedy = f"Species: {quoted(name)} is not one of {', '.join(self._species)}; use one, or give a Species profile"
        text = f"This campaign has no species {quoted(name)}. What shall it be?"
        answer = self.questions.ask(Question(Topic.SPECIES, name_key(name), row, text, choices, remedy=remedy))
        if answer in self._species:
            return {"species": self._species[answer]}
        return {"species": {"name": name, "averages": dict(HUMAN.averages)}, "stats_past_limits": True}


def _is_ticked(grid: Grid, place: int) -> bool:
    """Where a column has only ticks and gaps, a gap means no."""
    filled = [cell for cell in grid.cells_under(place) if cell.strip()]
    return bool(filled) and all(map(cells.is_yes, filled))


def _spills_over(grid: Grid, texts: list[str]) -> bool:
    """Empty cells at the end do no harm, unless a decimal comma without quotes may have pushed them there."""
    extra = texts[len(grid.columns) :]
    pairs = zip(grid.columns, texts, texts[1:], strict=False)
    split = any(column and column.decimal and whole.isdecimal() and part.isdecimal() for column, whole, part in pairs)
    return bool(extra) and (split or bool("".join(extra).strip()))


def _in_its_column(grid: Grid, error: ErrorDetails) -> str:
    place = ".".join(map(str, error["loc"]))
    why = reason(error).replace("true or false", "yes or no")
    if not place:
        place, _, why = why.partition(": ")
    if place == SYSTEMS[grid.game].stats_key:
        return "it has no scores; fill them in, or take the row out"
    if why.startswith("Type a"):
        why = f"{quoted(error['input'])} cannot be read. {why}"
    for column in filter(None, grid.columns):
        if place == column.key:
            return f"{column.title}: {why.replace('touched_by_a_god', 'a yes under “Touched by a god”')}"
        if place.startswith(f"{column.key}."):
            index, _, key = place.removeprefix(f"{column.key}.").partition(".")
            entry = f", number {int(index) + 1}" if index.isdecimal() else f", {index}"
            return f"{column.title}{entry}: {f'{key}: ' if key else ''}{why}"
    return f"{place}: {why}"
