"""Names that end in a number, such as "Bandit 3"."""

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


def _ways_to_say(name: str) -> set[str]:
    """“Grey Witch 3” is also “Grey Witch”, and “Witch”."""
    last_word = stem(name).rpartition(" ")[2]
    return {name.lower(), stem(name).lower(), *([last_word.lower()] if len(last_word) > 3 else [])}


class Mask:
    """Takes the names of hidden characters out of a cause that someone typed."""

    def __init__(self, familiar: Iterable[str] = (), hidden: Iterable[str] = ()) -> None:
        self._safe = {form for name in familiar for form in _ways_to_say(name)}
        self._secret = {form for name in hidden for form in _ways_to_say(name)} - self._safe

    def apply(self, cause: str) -> str:
        secret = [name for name in self._secret if name in cause.lower()]
        if not secret:
            return cause
        longest_first = sorted([*secret, *(name for name in self._safe if name in cause.lower())], key=len)[::-1]
        names = rf"(?<!\w)(?:(?:the|an?) )??({'|'.join(map(re.escape, longest_first))})(?=s?(?!\w))"
        return re.sub(names, lambda found: found[0] if found[1].lower() in self._safe else "someone", cause, flags=re.I)
