from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from campaign.site import data_folder
from campaign.site.backups import files, schema, turns


class Command(BaseCommand):
    help = "Writes the whole site to one file, even while it runs. The secret key is not in the file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", nargs="?", type=Path, help="A new file, or a folder. By default, beside the data.")

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if not schema.has_accounts(connection):
            where = data_folder.path() if connection.vendor == "sqlite" else "this PostgreSQL database"
            raise CommandError(f"There is no site to back up in {where}. Check MUSTERBOOK_DATA and DATABASE_URL.")
        if connection.vendor != "sqlite" and schema.is_from_a_later_release(connection):
            raise CommandError("This database is from a later release of Musterbook. Back it up with that release.")
        path = path or files.folder()
        if path.is_dir():
            path /= files.named_for_now("musterbook")
        if path.exists():
            raise CommandError(f"{path} exists already. Give a new name, or a folder.")
        try:
            with turns.turn():
                files.write(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        self.stdout.write(f"Backed up to {path}")
