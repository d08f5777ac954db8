"""Numbering, folding and ordering names, such as "Bandit 3"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

from rules import limits

_NUMBERED = re.compile(r"(.+) (\d{1,9})")
# Chinese and Japanese put no spaces between words, so each of their signs counts as one.
_SIGN = r"[\u3040-\u9fff]"
_LETTER = r"(?:[^\W_ʼ\u3040-\u9fff]|[\u0300-\u036f])"
# An apostrophe is part of "O'Neil", and not of "Vorga's".
WORD = re.compile(rf"{_SIGN}|{_LETTER}+(?:['’‘ʼ](?![sS]\b){_LETTER}+)*")


def stem(name: str) -> str:
    found = _NUMBERED.fullmatch(name)
    return found[1] if found else name


def numbered(name: str, how_many: int, taken: Iterable[str]) -> list[str]:
    """Goes on from the highest number in use, and never starts below the name's own: "Agent 47", "Agent 48"."""
    own = _NUMBERED.fullmatch(name)
    digits = own[2] if own else "1"
    base = stem(name)[: limits.NAME_LENGTH - 11].rstrip()
    matches = (_NUMBERED.fullmatch(each) for each in taken)
    last = max((int(found[2]) for found in matches if found and found[1].casefold() == base.casefold()), default=0)
    first = max(last + 1, int(digits))
    return [f"{base} {number:0{len(digits)}}" for number in range(first, first + how_many)]


def ascii_lower(text: str) -> str:
    """In plain small letters, for searching and ordering: "Łukasz O’Neil" is "lukasz o'neil"."""
    return (text if text.isascii() else anyascii(text)).lower()


@lru_cache(maxsize=20_000)
def spelling(word: str) -> str:
    """What all the ways to write one `WORD` have in common."""
    return re.sub(r"\W", "", ascii_lower(word)) or word


def phrase(text: str) -> str:
    """The same for a line."""
    return " ".join(map(spelling, WORD.findall(text)))


def searchable(texts: Iterable[str]) -> str:
    """Each of their words once, folded."""
    return " ".join(dict.fromkeys(ascii_lower(" ".join(texts)).split()))


def in_order(name: str) -> str:
    """A sort key that puts "Bandit 2" before "Bandit 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), ascii_lower(name))


def listed(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def as_markdown(name: str) -> str:
    """Escaped, so that a note shows it as it was typed."""
    return re.sub(r"([\\`*_\[\]<>#~&|]|^[-+]|(?<=^\d)[.)])", r"\\\1", name)
