from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, DataError, IntegrityError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from campaign.site.backups import copying, files, schema, turns


class Command(BaseCommand):
    help = "Brings back a backup, into SQLite or PostgreSQL. Stop the site first. The secret key is left as it is."
    # Some of the checks open the database, which may be damaged.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace the site that is here, keeping a copy.")

    def handle(self, *args: Any, path: Path, overwrite: bool, **options: Any) -> None:
        with turns.turn(), ExitStack() as stack:
            try:
                backup = stack.enter_context(files.opened(path))
            except (OSError, DatabaseError) as error:
                raise CommandError(f"Nothing was changed, since {path} cannot be read: {error}") from error
            if not schema.has_accounts(backup):
                raise CommandError(f"Nothing was changed, since {path} is not a backup of a Musterbook site.")
            if schema.is_from_a_later_release(backup):
                raise CommandError(f"Nothing was changed, since {path} is from a later release. Install that first.")
            try:
                self._replace_the_site(backup, overwrite)
            except (DataError, IntegrityError) as error:
                raise CommandError(f"Nothing was changed, since the database refused a row: {error}") from error
            except OSError as error:
                raise CommandError(f"Nothing was changed, since a file could not be written: {error}") from error
        # For what Django itself does after migrating.
        call_command("migrate", interactive=False, verbosity=0, stdout=self.stdout)
        self.stdout.write(f"Restored {path}. Start the site; everyone logs in again, with the passwords of that day.")

    def _replace_the_site(self, backup: BaseDatabaseWrapper, overwrite: bool) -> None:
        """Only the last step touches the site, and it happens whole or not at all."""
        # PostgreSQL's tables of an earlier release may refuse rows that SQLite's took.
        schema.migrate(backup)
        kept = files.folder() / files.named_for_now("before-restore")
        try:
            if schema.has_accounts(connection):
                _require(overwrite)
                files.write(kept)
                self.stdout.write(f"What was here is kept in {kept}")
        except DatabaseError as error:
            # Django raises a subclass for a database that is only busy or full.
            if connection.vendor != "sqlite" or type(error) is not DatabaseError:
                raise
            _require(overwrite)
            files.replace_damaged_database(backup, kept)
            self.stdout.write(f"The damaged database is kept in {kept}")
        else:
            copying.copy(backup, connections[DEFAULT_DB_ALIAS])


def _require(overwrite: bool) -> None:
    if not overwrite:
        raise CommandError("Nothing was changed, since there is a site here already. Add --overwrite to replace it.")
