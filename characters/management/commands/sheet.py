import io
import json
import sys
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from characters.exchange import output, reading
from characters.printing import page, pool
from characters.sheet import Sheet
from rules import limits


class Command(BaseCommand):
    help = "Works out the sheet of each character file. Needs no database, account or server."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="Print one JSON object a line.")
        parser.add_argument("--pdf", type=Path, metavar="OUT", help="Write all the sheets to one PDF.")
        parser.add_argument("--paper", type=str.lower, choices=page.PAPERS, default="a4")
        parser.add_argument("--seed", type=int, help="Roll the same dice every time.")

    def handle(self, *args: Any, files: list[Path], pdf: Path | None, **options: Any) -> None:
        sheets = [sheet_in(file, Random(options["seed"])) for file in files]
        if pdf:
            write_pdf(sheets, options["paper"], pdf, sources=files)
        if options["json"]:
            self.stdout.write("\n".join(json.dumps(output.as_json(sheet)) for sheet in sheets))
        elif not pdf:
            # A pipe on Windows would otherwise be given a code page that lacks most names' letters.
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            self.stdout.write("\n\n\n".join(output.as_text(sheet) for sheet in sheets))


def sheet_in(path: Path, random: Random) -> Sheet:
    try:
        with path.open("rb") as file:
            return reading.play(reading.read(file.read(limits.FILE_BYTES + 1)), random)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from error
    except reading.BadFile as error:
        raise CommandError(f"{path}: {error}") from error


def write_pdf(sheets: list[Sheet], paper: str, path: Path, sources: list[Path]) -> None:
    # `sheet --pdf *.json` hands the first character file to --pdf.
    if path.exists() and (path.suffix.lower() == ".json" or any(path.samefile(source) for source in sources)):
        raise CommandError(f"{path}: --pdf would write over this character file; give it a name of its own")
    try:
        path.write_bytes(pool.joined(pool.render([page.sheet_html(sheet, paper) for sheet in sheets])))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from error
    except pool.PrintFailed as error:
        raise CommandError(str(error)) from error
