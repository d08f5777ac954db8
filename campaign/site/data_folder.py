"""The one folder that holds everything a site stores."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from platformdirs import user_data_path


def path() -> Path:
    return Path(os.environ.get("MUSTERBOOK_DATA") or user_data_path("musterbook", appauthor=False)).expanduser()


def make() -> None:
    """The key gets its name only when it is whole, and two processes that start together make only one."""
    path().mkdir(mode=0o700, parents=True, exist_ok=True)
    if _has_a_key():
        return
    with locked():
        if _has_a_key():
            return
        draft = path() / "secret-key.unfinished"
        with open(draft, "w", opener=_for_this_user_only) as file:
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path() / "secret-key")


def secret_key() -> str:
    return (path() / "secret-key").read_text().strip()


@contextmanager
def locked() -> Iterator[None]:
    """Waits for any other holder, in this process or another. The system frees the lock of one that is killed."""
    descriptor = _for_this_user_only(str(path() / "lock"), os.O_RDONLY | os.O_CREAT)
    try:
        locks.lock(descriptor, locks.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _has_a_key() -> bool:
    return (path() / "secret-key").exists() and bool(secret_key())


def _for_this_user_only(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)
