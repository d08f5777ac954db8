import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from characters.exchange.character import output
from characters.exchange.character.playing import rows
from characters.exchange.format.schema import CharacterFile
from characters.exchange.spreadsheet.grid import SUFFIXES
from characters.management.reading_files import FileCommand
from characters.printing import page, pool
from characters.sheet import Sheet


class Command(FileCommand):
    help = "Works out the sheet of each character file, or each row of a spreadsheet. Needs no database or server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="Print one JSON object a line.")
        parser.add_argument("--pdf", type=Path, metavar="OUT", help="Write all the sheets to one PDF.")
        parser.add_argument("--paper", type=str.lower, choices=page.PAPERS, default="a4")
        parser.add_argument("--gm-notes", action="store_true", help="Show GM notes, secret effects and hidden names.")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], pdf: Path | None, gm_notes: bool, **options: Any) -> None:
        everyone = [each for path in files for each in self.played_from(path, options)]
        shown = [(each.sheet if gm_notes else each.handout, each.file) for each in everyone]
        if pdf:
            write_pdf([_html(*each, options["paper"], gm_notes) for each in shown], pdf, sources=files)
        if options["json"]:
            self.stdout.write("\n".join(json.dumps(output.as_json(sheet)) for sheet, _ in shown))
        elif not pdf:
            self.write_text("\n\n\n".join(output.as_text(sheet, **_beside(file, gm_notes)) for sheet, file in shown))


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
    an_input = path.suffix.lower() in (".json", *SUFFIXES)
    if path.exists() and (an_input or any(path.samefile(source) for source in sources)):
        raise CommandError(f"{path}: --pdf would write over this character file; give it a name of its own")
    try:
        path.write_bytes(pool.joined(pool.render(pages)))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from error
    except pool.PrintFailed as error:
        raise CommandError(str(error)) from error
