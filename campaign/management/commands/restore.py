from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, DataError, IntegrityError, connection, connections

from campaign.site.backups import copying, files, schema


class Command(BaseCommand):
    help = "Brings back a backup, into SQLite or PostgreSQL. Stop the site first. The secret key is left as it is."
    # Some of the checks open the database, which may be damaged.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace the site that is here, keeping a copy.")

    def handle(self, *args: Any, path: Path, overwrite: bool, **options: Any) -> None:
        with ExitStack() as stack:
            try:
                backup = stack.enter_context(files.opened(path))
            except (OSError, DatabaseError) as error:
                raise CommandError(f"Nothing was changed, since {path} cannot be read: {error}") from error
            if not schema.has_accounts(backup):
                raise CommandError(f"Nothing was changed, since {path} is not a backup of a Musterbook site.")
            if schema.is_from_a_later_release(backup):
                raise CommandError(f"Nothing was changed, since {path} is from a later release. Install that first.")
            self._keep_what_is_here(overwrite)
            try:
                copying.copy(backup, connections[DEFAULT_DB_ALIAS])
            except (DataError, IntegrityError) as error:
                raise CommandError(f"Nothing was changed, since the database refused a row: {error}") from error
        call_command("migrate", interactive=False, verbosity=0, stdout=self.stdout)
        self.stdout.write(f"Restored {path}. Start the site; everyone logs in again, with the passwords of that day.")

    def _keep_what_is_here(self, overwrite: bool) -> None:
        kept = files.folder() / files.named_for_now("before-restore")
        refusal = CommandError(
            "Nothing was changed, since there is a site here already. Add --overwrite to replace it."
        )
        try:
            if not schema.has_accounts(connection):
                return
            if not overwrite:
                raise refusal
            files.write(kept)
        except DatabaseError as error:
            # Django raises a subclass for a database that is only busy or full.
            if connection.vendor != "sqlite" or type(error) is not DatabaseError:
                raise
            if not overwrite:
                raise refusal from error
            _move_the_damaged_file(kept)
        self.stdout.write(f"What was here is kept in {kept}")


def _move_the_damaged_file(destination: Path) -> None:
    connection.close()
    for ending in ("", "-wal", "-shm"):
        if (file := Path(connection.settings_dict["NAME"] + ending)).exists():
            file.rename(f"{destination}{ending}")
