"""The backups that a site makes of itself, and the rest of its daily housekeeping."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from django.core.management import call_command
from django.db import Error, connection
from django.utils import timezone

from campaign.models import Receipt
from campaign.site.backups import files, schema, turns

DAYS_KEPT = 7
MONTHS_KEPT = 6
UPGRADES_KEPT = 3
LOOK_EVERY = timedelta(minutes=15)

logger = logging.getLogger(__name__)


def before_migrating() -> Path | None:
    """The caller holds a `turn`."""
    if not _is_wanted():
        return None
    # Named by how far the database has come, so that an upgrade that fails at every restart crowds out no other.
    made = files.folder() / f"before-migration-{len(schema.applied(connection)) + 1}{files.SUFFIX}"
    files.write(made)
    by_age = sorted(files.folder().glob(f"before-migration-*{files.SUFFIX}"), key=lambda each: each.stat().st_mtime)
    for old in by_age[:-UPGRADES_KEPT]:
        old.unlink()
    return made


def for_the_day(day: date) -> None:
    made = files.folder() / f"daily-{day}{files.SUFFIX}"
    if made.exists():
        return
    with turns.turn():
        # Another server with this data folder may have had its turn meanwhile.
        if not made.exists() and _is_wanted():
            files.write(made)
            _thin_out_the_days(made)


def _thin_out_the_days(made: Path) -> None:
    newest_first = sorted(files.folder().glob(f"daily-????-??-??{files.SUFFIX}"), reverse=True)
    first_of_each_month = {each.stem.rpartition("-")[0]: each for each in newest_first}
    for old in set(newest_first[DAYS_KEPT:]) - {made, *list(first_of_each_month.values())[:MONTHS_KEPT]}:
        old.unlink()


@contextmanager
def daily() -> Iterator[None]:
    """Goes by the date and not by a timer, since a laptop sleeps and a server restarts."""
    stopping = threading.Event()

    def keep_looking() -> None:
        while True:
            try:
                call_command("clearsessions")
                Receipt.forget_old_ones()
                for_the_day(timezone.now().date())
            except (OSError, Error) as error:
                logger.error("Today's backup was not made, and will be tried again: %s", error)
            finally:
                connection.close()
            if stopping.wait(LOOK_EVERY.total_seconds()):
                return

    thread = threading.Thread(target=keep_looking)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _is_wanted() -> bool:
    """Copies of an emptied site must never take the place of good ones.

    Nor must copies that lack the tables of a later release, to which another server has taken the database.
    """
    return schema.has_accounts(connection) and not schema.is_from_a_later_release(connection)
