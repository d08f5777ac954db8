"""Backups, restores and migrations take turns, so any unfinished work that one of them finds is from a crash."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from django.db import connection

from campaign.site import data_folder

UNFINISHED = ".unfinished-"
# Any number does, if every process uses the same.
ADVISORY_LOCK = 1


@contextmanager
def turn() -> Iterator[None]:
    """Waits for the others, and clears away what a killed one left. A turn cannot be taken inside another."""
    with data_folder.locked(), _other_servers_waiting():
        _clear_away()
        yield


@contextmanager
def scratch_folder(inside: Path) -> Iterator[Path]:
    """Use it during a turn. It is gone after this block or, if the process is killed, when the next turn begins."""
    folder = inside.absolute() / f"{UNFINISHED}{uuid4().hex}"
    # A site whose own disk is full must still be able to back up to another.
    with suppress(OSError):
        _note().write_bytes(os.fsencode(folder))
    try:
        folder.mkdir(mode=0o700)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _forget_the_note()


def _clear_away() -> None:
    data = data_folder.path()
    left = [*data.glob(f"{UNFINISHED}*"), *data.glob(f"backups/{UNFINISHED}*")]
    if _note().exists():
        left.append(Path(os.fsdecode(_note().read_bytes())))
    for folder in left:
        # A note that was cut short could name any folder on the way to ours.
        if folder.name.startswith(UNFINISHED):
            shutil.rmtree(folder, ignore_errors=True)
    _forget_the_note()


def _note() -> Path:
    """Names the latest scratch folder, which may be on another disk, among the folders of other sites."""
    return data_folder.path() / "scratch-folder"


def _forget_the_note() -> None:
    with suppress(OSError):
        _note().unlink()


@contextmanager
def _other_servers_waiting() -> Iterator[None]:
    """Servers that share a PostgreSQL database need not share a data folder."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
