"""Slow spots in WeasyPrint and its libraries, which have no setting for them. Only a renderer process takes these."""

import re
import zlib
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import pydyf
from tinyhtml5 import inputstream

_UNUSED_DEFAULT = re.compile(r"^(::(foot)?note-|\[dir|:is.*\[dir).*\}$", re.MULTILINE)


class _Runs(dict[Any, re.Pattern[str]]):
    """tinyhtml5 keeps these patterns under the wrong key, and so builds one afresh for every attribute."""

    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        characters, is_of_them = key
        self[key] = re.compile(f"[{'' if is_of_them else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


def trim_the_default_styles() -> None:
    """WeasyPrint styles the footnotes, notes and list marker that each element might have, and asks its `dir`."""
    import weasyprint

    rules = _UNUSED_DEFAULT.sub("", weasyprint.html.UA).replace("\n::marker", "\nli::marker")
    weasyprint.UA_STYLESHEET = weasyprint.CSS(string=rules)


def take() -> None:
    inputstream.characters_until_regex = _Runs()
    # pydyf asks for zlib's highest level, which takes several times as long as its usual one to save very little.
    pydyf.zlib = SimpleNamespace(**{**vars(zlib), "compressobj": lambda level: zlib.compressobj()})
