"""Numbering, folding and ordering names, such as "Bandit 3"."""

import re
import unicodedata
from collections.abc import Iterable

from rules import limits

_NUMBERED = re.compile(r"(.+) (\d{1,9})")


def stem(name: str) -> str:
    found = _NUMBERED.fullmatch(name)
    return found[1] if found else name


def numbered(name: str, how_many: int, taken: Iterable[str]) -> list[str]:
    """Goes on from the highest number that is in use."""
    base = stem(name)[: limits.NAME_LENGTH - 11].rstrip()
    matches = (_NUMBERED.fullmatch(each) for each in taken)
    last = max((int(found[2]) for found in matches if found and found[1].casefold() == base.casefold()), default=0)
    return [f"{base} {last + step}" for step in range(1, how_many + 1)]


def folded(text: str) -> str:
    """Without case or accents, for searching. SQLite folds only ASCII."""
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def in_order(name: str) -> str:
    """A sort key that puts "Bandit 2" before "Bandit 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), folded(name))


def as_markdown(name: str) -> str:
    """Escaped, so that a note shows it as it was typed."""
    return re.sub(r"([\\`*_\[\]<>#~&|]|^[-+]|(?<=^\d)[.)])", r"\\\1", name)
