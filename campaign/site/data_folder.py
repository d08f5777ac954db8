"""The one folder that holds everything a site stores."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def path() -> Path:
    return Path(os.environ.get("MUSTERBOOK_DATA") or user_data_path("musterbook", appauthor=False)).expanduser()


def make() -> None:
    path().mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError), open(path() / "secret-key", "x", opener=_for_this_user_only) as file:
        file.write(secrets.token_urlsafe(50))


def secret_key() -> str:
    return (path() / "secret-key").read_text().strip()


def _for_this_user_only(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)
