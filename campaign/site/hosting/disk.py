"""Tells a full or read-only disk from a fault in the program, and says which it is."""

import errno
import sqlite3
from contextlib import closing
from tempfile import TemporaryFile

from django.db import Error, connection, transaction

from campaign.site import data_folder

FULL = "The server's disk is full, so nothing can be saved until whoever runs the site makes room."
READ_ONLY = "The server's disk or database is read-only, so nothing can be saved until whoever runs the site mends it."

BY_ERRNO = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EFBIG: FULL, errno.EROFS: READ_ONLY}
BY_SQLITE_CODE = {sqlite3.SQLITE_FULL: FULL, sqlite3.SQLITE_READONLY: READ_ONLY}
BY_POSTGRESQL_CODE = {"53100": FULL, "25006": READ_ONLY}
ROOM_FOR_A_SAVE = 256_000


def trouble_behind(error: BaseException | None) -> str | None:
    """Looks through the errors that led to this one too, since a failed write is often followed by a failed undo."""
    while error:
        if trouble := _named_by(error):
            return trouble
        error = error.__cause__ or error.__context__
    return None


def trouble_now() -> str | None:
    """Tries to write, and keeps nothing."""
    return _trouble_in_the_data_folder() or _trouble_in_the_database()


def _named_by(error: BaseException) -> str | None:
    if isinstance(error, OSError):
        return BY_ERRNO.get(error.errno or 0)
    if isinstance(error, sqlite3.OperationalError):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            return _trouble_in_the_data_folder()
        return BY_SQLITE_CODE.get(code)
    code = getattr(error, "sqlstate", None)
    # PostgreSQL gives a read-only disk the same code as a missing right.
    if code == "42501" and "Read-only file system" in str(error):
        return READ_ONLY
    return BY_POSTGRESQL_CODE.get(str(code))


def _trouble_in_the_data_folder() -> str | None:
    try:
        with TemporaryFile(dir=data_folder.path()) as file:
            file.write(bytes(ROOM_FOR_A_SAVE))
    except PermissionError:
        return READ_ONLY
    except OSError as error:
        return _named_by(error)
    return None


def _trouble_in_the_database() -> str | None:
    try:
        if connection.vendor == "sqlite":
            # A connection of its own, so as not to wait behind a long write.
            with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as database:
                database.executescript("BEGIN; PRAGMA user_version = 0; ROLLBACK")
        else:
            # A new table needs new room, where a new row might fit in a page that has some left.
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("CREATE TEMPORARY TABLE room_to_write AS SELECT 1")
                transaction.set_rollback(True)
    except (Error, sqlite3.Error) as error:
        return trouble_behind(error)
    return None
