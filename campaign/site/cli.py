"""The `musterbook` command, which is also `manage.py`."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from campaign.site import data_folder


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    try:
        # Django would hide this error behind another.
        import_module("campaign.site.settings")
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    # These store nothing, and must work for someone who has nowhere to write.
    if sys.argv[1:2] not in (["sheet"], ["trial"]):
        try:
            data_folder.make()
        except OSError as error:
            sys.exit(f"Cannot keep data in {data_folder.path()}: {error.strerror}. Set MUSTERBOOK_DATA to a folder.")
    try:
        execute_from_command_line()
    except DatabaseError as error:
        # Django's other kinds are faults in the program, and need their traceback.
        if type(error) not in (DatabaseError, OperationalError) or "--traceback" in sys.argv:
            raise
        sys.exit(f"Cannot use the database: {str(error).strip()}\n{_what_to_check()}")


def _what_to_check() -> str:
    if os.environ.get("DATABASE_URL"):
        return "Check DATABASE_URL, and that PostgreSQL is running."
    return (
        f"Check that {data_folder.path()} is yours to write in, and has room. "
        "If the database is damaged, use `restore --overwrite` with a file from the backups folder there."
    )
