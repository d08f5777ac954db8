"""Two slow spots in WeasyPrint's libraries, which have no setting for them. Only a renderer process takes these."""

import re
import zlib
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import pydyf
from tinyhtml5 import inputstream


class _Runs(dict[Any, re.Pattern[str]]):
    """tinyhtml5 keeps these patterns under the wrong key, and so builds one afresh for every attribute."""

    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        characters, is_of_them = key
        self[key] = re.compile(f"[{'' if is_of_them else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


def take() -> None:
    inputstream.characters_until_regex = _Runs()
    # pydyf asks for zlib's highest level, which takes several times as long as its usual one to save very little.
    pydyf.zlib = SimpleNamespace(**{**vars(zlib), "compressobj": lambda level: zlib.compressobj()})
