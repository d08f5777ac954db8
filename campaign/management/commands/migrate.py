from contextlib import ExitStack
from typing import Any

from django.apps import AppConfig
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.models.signals import pre_migrate
from django.dispatch import receiver

from campaign.site.backups import automatic, schema, turns


class Command(migrate.Command):
    help = f"{migrate.Command.help} It makes a backup first."

    def handle(self, *args: Any, **options: Any) -> None:
        with turns.turn(), ExitStack() as self._one_migration:
            if schema.is_from_a_later_release(connection):
                raise CommandError(
                    "This database was last used by a later release of Musterbook. "
                    "Install that release again, or restore a backup from before it."
                )
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        """Puts each migration in one transaction with the record of it.

        Django commits some before it records them. After a kill between the two, every start would fail on tables
        that exist already.
        """
        if action in ("apply_start", "unapply_start") and migration.atomic:
            # SQLite must have these off to alter a table, and cannot switch them inside a transaction.
            self._one_migration.enter_context(connection.constraint_checks_disabled())
            self._one_migration.enter_context(transaction.atomic())
        elif action in ("apply_success", "unapply_success"):
            self._one_migration.close()
        super().migration_progress_callback(action, migration, fake)


@receiver(pre_migrate)
def back_up_first(app_config: AppConfig, plan: list[Any], stdout: Any, **kwargs: Any) -> None:
    # The signal is sent once for each app.
    if not plan or app_config.label != "campaign":
        return
    try:
        made = automatic.before_migrating()
    except OSError as error:
        raise CommandError(f"Nothing was migrated, since no backup could be made first: {error}") from error
    if made:
        stdout.write(f"Backed up to {made} before migrating.")
