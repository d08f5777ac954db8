from typing import Any

from django.apps import AppConfig
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.models.signals import pre_migrate
from django.dispatch import receiver

from campaign.site.backups import automatic, schema

# Any number does, if every process uses the same.
MIGRATING = 1


class Command(migrate.Command):
    help = f"{migrate.Command.help} On SQLite, it makes a backup first."

    def handle(self, *args: Any, **options: Any) -> None:
        if schema.is_from_a_later_release(connection):
            raise CommandError(
                "This database was last used by a later release of Musterbook. "
                "Install that release again, or restore a backup from before it."
            )
        self._take_turns("pg_advisory_lock")
        super().handle(*args, **options)
        self._take_turns("pg_advisory_unlock")

    def _take_turns(self, function: str) -> None:
        """Several servers may start on one PostgreSQL database at once."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT {function}(%s)", [MIGRATING])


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
