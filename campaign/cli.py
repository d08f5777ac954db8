"""The `musterbook` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from campaign import data_folder


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    # `sheet` stores nothing, and must work for someone who has nowhere to write.
    if sys.argv[1:2] != ["sheet"]:
        try:
            data_folder.make()
        except OSError as error:
            sys.exit(f"Cannot keep data in {data_folder.path()}: {error.strerror}. Set MUSTERBOOK_DATA to a folder.")
    execute_from_command_line()
