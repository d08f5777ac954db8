"""What the commands that work on character files share."""

import io
import sys
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from characters.exchange.character import output
from characters.exchange.character.playing import Played, play
from characters.exchange.format import reading
from characters.exchange.format.schema import CharacterFile
from characters.exchange.format.scores import BOOK
from characters.exchange.spreadsheet.grid import is_a_spreadsheet, read_grid
from characters.exchange.spreadsheet.questions import Topic
from characters.exchange.spreadsheet.rows import Spreadsheet
from rules import limits
from rules.rulesets import RULESETS
from rules.skills import SkillKind


class FileCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=int, help="Roll the same dice every time.")
        parser.add_argument("--ruleset", type=str.lower, choices=RULESETS, help="For a spreadsheet.")
        kinds = [kind.value for kind in SkillKind]
        parser.add_argument("--skill-kind", type=str.lower, choices=kinds, help="For a spreadsheet's unknown skills.")

    def write_text(self, text: str) -> None:
        # A pipe on Windows would otherwise be given a code page that lacks most names' letters.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        self.stdout.write(text)

    def played_from(self, path: Path, options: dict[str, Any]) -> list[Played]:
        try:
            with path.open("rb") as opened:
                content = opened.read(limits.FILE_BYTES + 1)
            files = self.roster(path, content, options) if is_a_spreadsheet(path.name) else [reading.read(content)]
            return [play(file, Random(options["seed"])) for file in files]
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        except reading.BadFile as error:
            raise CommandError(output.printable(f"{path}: {error}")) from error

    def roster(self, path: Path, content: bytes, options: dict[str, Any]) -> list[CharacterFile]:
        grid = read_grid(path.name, content)
        first_of_the_game = next(each for each in RULESETS.values() if each.characters == grid.game)
        ruleset = RULESETS.get(options["ruleset"], first_of_the_game)
        species = {name: name for name in BOOK}
        spreadsheet = Spreadsheet(grid, ruleset, species, {})
        skills = spreadsheet.questions.on(Topic.SKILL)
        if options["skill_kind"]:
            answers = {each.key: options["skill_kind"] for each in skills if not each.likely}
            spreadsheet = Spreadsheet(grid, ruleset, species, answers)
        if problems := _problems(spreadsheet):
            raise reading.BadFile("row {}: {}".format(*min(problems, key=lambda each: each[0])))
        remarks = [*spreadsheet.remarks, *(each.remedy for each in spreadsheet.questions.on(Topic.NAMESAKES))]
        if guessed := [f"{each.text} ({each.likely})" for each in skills if each.likely]:
            remarks.append(f"Kinds taken from the skills' names: {', '.join(guessed)}. Write any other in brackets.")
        for remark in remarks:
            self.stderr.write(output.printable(f"{path}: {remark}"))
        return spreadsheet.files


def _problems(spreadsheet: Spreadsheet) -> list[tuple[int, str]]:
    """With their rows. There is nobody to ask here, so a doubt that would change a figure is one too."""
    questions = spreadsheet.questions
    problems = [(row.number, row.problems[0]) for row in spreadsheet.rows if row.problems]
    problems += [(each.row, each.remedy) for each in questions.on(Topic.HEIGHT, Topic.SPECIES)]
    unknown_skills = (each for each in questions.on(Topic.SKILL) if not questions.answer(each))
    return problems + [(each.row, f"{each.remedy}; or give --skill-kind") for each in unknown_skills]
