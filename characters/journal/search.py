"""Finds words whatever their case and accents.

The database only narrows the field. What decides is the text as its reader is shown it, so a masked name finds nothing.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from django.db.models import Q

from characters.names import folded

_WORDS_SENT_TO_THE_DATABASE = 3


class Search:
    def __init__(self, typed: str = "") -> None:
        self._words = sorted(filter(folded, re.split(r'[\s"“”]+', typed)), key=len, reverse=True)

    def narrow(self, has_word: Callable[[str], Q]) -> Q:
        """`has_word` is given each word as a regular expression."""
        return Q(*(has_word(_pattern(word)) for word in self._words[:_WORDS_SENT_TO_THE_DATABASE]))

    def finds(self, texts: Iterable[str]) -> bool:
        if not self._words:
            return True
        shown = _plain(" ".join(texts))
        return all(_plain(word) in shown for word in self._words)


def in_any(pattern: str, *columns: str) -> Q:
    return Q(*((f"{column}__iregex", pattern) for column in columns), _connector=Q.OR)


def _plain(text: str) -> str:
    # Phones curl an apostrophe as it is typed.
    return folded(text).replace("’", "'")


def _pattern(word: str) -> str:
    return "".join(f"[{re.escape(char + _spellings().get(_plain(char), ''))}]" for char in word if folded(char))


@cache
def _spellings() -> dict[str, str]:
    """Each plain letter, and all that fold to it."""
    found: dict[str, str] = defaultdict(str)
    for char in map(chr, range(0x21, 0x2020)):
        found[_plain(char)] += char
    return dict(found)
