"""Writing a backup, and opening one. The caller holds a `turn`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.utils import timezone

from campaign.site import data_folder
from campaign.site.backups import copying
from campaign.site.backups.turns import scratch_folder

SUFFIX = ".sqlite3"


def folder() -> Path:
    path = data_folder.path() / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def named_for_now(kind: str) -> str:
    return f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}{SUFFIX}"


def write(destination: Path) -> None:
    """The file gets its name only when it is whole and sound."""
    with scratch_folder(destination.parent) as scratch:
        draft = scratch / destination.name
        draft.touch(mode=0o600)
        with _connected(draft) as backup:
            copying.copy(connections[DEFAULT_DB_ALIAS], backup)
            _check(backup)
            with backup.cursor() as cursor:
                # Whoever found the file could otherwise use these as cookies.
                if "django_session" in backup.introspection.table_names():
                    cursor.execute("DELETE FROM django_session")
                cursor.execute("PRAGMA journal_mode=DELETE")
                cursor.execute("VACUUM")
        draft.replace(destination)


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens a copy, so that nothing can change the backup or leave files beside it."""
    with scratch_folder(data_folder.path()) as scratch:
        copy = scratch / "backup"
        shutil.copyfile(path, copy)
        # A site's own database file may be given too, and its latest changes are in its write-ahead log.
        if (log := Path(f"{path}-wal")).exists():
            shutil.copyfile(log, f"{copy}-wal")
        with _connected(copy) as backup:
            _check(backup)
            yield backup


def replace_damaged_database(backup: BaseDatabaseWrapper, kept: Path) -> None:
    """SQLite cannot write into a damaged file. It is copied and not moved, or a kill would leave an empty site."""
    site = connections[DEFAULT_DB_ALIAS]
    site.close()
    backup.close()
    damaged = site.settings_dict["NAME"]
    with scratch_folder(kept.parent) as scratch:
        for ending in ("", "-wal"):
            if Path(damaged + ending).exists():
                Path(shutil.copy(damaged + ending, scratch)).replace(f"{kept}{ending}")
    for ending in ("-wal", "-shm"):
        Path(damaged + ending).unlink(missing_ok=True)
    Path(backup.settings_dict["NAME"]).replace(damaged)


@contextmanager
def _connected(path: Path) -> Iterator[BaseDatabaseWrapper]:
    given = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    alias = str(path)
    connections[alias] = database = DatabaseWrapper(connections.configure_settings(given)[DEFAULT_DB_ALIAS], alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def _check(backup: BaseDatabaseWrapper) -> None:
    with backup.cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DatabaseError(f"the database is damaged ({' '.join(verdict.split())})")
