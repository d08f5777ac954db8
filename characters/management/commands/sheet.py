import io
import json
import sys
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from characters.exchange.character import output
from characters.exchange.character.playing import Played, play, rows
from characters.exchange.format import reading
from characters.exchange.format.schema import CharacterFile
from characters.exchange.format.scores import BOOK
from characters.exchange.spreadsheet.grid import is_a_spreadsheet, read_grid
from characters.exchange.spreadsheet.rows import read_rows
from characters.printing import page, pool
from characters.sheet import Sheet
from rules import limits
from rules.rulesets import RULESETS


class Command(BaseCommand):
    help = "Works out the sheet of each character file, or each row of a CSV. Needs no database, account or server."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="Print one JSON object a line.")
        parser.add_argument("--pdf", type=Path, metavar="OUT", help="Write all the sheets to one PDF.")
        parser.add_argument("--paper", type=str.lower, choices=page.PAPERS, default="a4")
        parser.add_argument("--seed", type=int, help="Roll the same dice every time.")
        parser.add_argument("--gm-notes", action="store_true", help="Show GM notes, secret effects and hidden names.")
        parser.add_argument("--ruleset", type=str.lower, choices=RULESETS, help="For a CSV. Its columns tell the game.")

    def handle(self, *args: Any, files: list[Path], pdf: Path | None, gm_notes: bool, **options: Any) -> None:
        everyone = [each for path in files for each in self.played_from(path, options["ruleset"], options["seed"])]
        shown = [(each.sheet if gm_notes else each.handout, each.file) for each in everyone]
        if pdf:
            write_pdf([_html(*each, options["paper"], gm_notes) for each in shown], pdf, sources=files)
        if options["json"]:
            self.stdout.write("\n".join(json.dumps(output.as_json(sheet)) for sheet, _ in shown))
        elif not pdf:
            # A pipe on Windows would otherwise be given a code page that lacks most names' letters.
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            self.stdout.write("\n\n\n".join(output.as_text(sheet, **_beside(file, gm_notes)) for sheet, file in shown))

    def played_from(self, path: Path, ruleset: str | None, seed: int | None) -> list[Played]:
        try:
            with path.open("rb") as opened:
                content = opened.read(limits.FILE_BYTES + 1)
            files = self.roster(path, content, ruleset) if is_a_spreadsheet(path.name) else [reading.read(content)]
            return [play(file, Random(seed)) for file in files]
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        except reading.BadFile as error:
            raise CommandError(output.printable(f"{path}: {error}")) from error

    def roster(self, path: Path, content: bytes, key: str | None) -> list[CharacterFile]:
        grid = read_grid(content)
        ruleset = RULESETS[key] if key else next(each for each in RULESETS.values() if each.characters == grid.game)
        found = read_rows(grid, ruleset, {name: name for name in BOOK if ruleset.has_species})
        for row in found:
            if row.problems:
                raise reading.BadFile(f"row {row.number}: {row.problems[0]}")
        if grid.ignored:
            self.stderr.write(output.printable(f"{path}: these columns are not read: {', '.join(grid.ignored)}"))
        return [row.file for row in found if row.file]


def _beside(file: CharacterFile, gm_notes: bool) -> dict[str, Any]:
    counters = sorted(rows(file, "counters"), key=lambda counter: counter.name)
    return {"counters": counters, "gm_notes": file.gm_notes if gm_notes else ""}


def _html(sheet: Sheet, file: CharacterFile, paper: str, gm_notes: bool) -> str:
    portrait = file.portrait.picture if file.portrait else b""
    return page.sheet_html(
        sheet,
        paper,
        campaign=file.campaign,
        player=file.player,
        portrait=portrait,
        for_gm=gm_notes,
        **_beside(file, gm_notes),
    )


def write_pdf(pages: list[str], path: Path, sources: list[Path]) -> None:
    # `sheet --pdf *.json` hands the first character file to --pdf.
    an_input = path.suffix.lower() in (".json", ".csv", ".tsv")
    if path.exists() and (an_input or any(path.samefile(source) for source in sources)):
        raise CommandError(f"{path}: --pdf would write over this character file; give it a name of its own")
    try:
        path.write_bytes(pool.joined(pool.render(pages)))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from error
    except pool.PrintFailed as error:
        raise CommandError(str(error)) from error
