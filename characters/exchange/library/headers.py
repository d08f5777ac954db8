"""The header of a price list or a spell list."""

import re
import unicodedata
from dataclasses import dataclass

from characters.exchange.spreadsheet.columns import letters
from characters.lists import COLUMN_OF, KILOGRAMS
from characters.models.counters import COIN_OF
from characters.models.library import ROW_KINDS, Kind, columns_of

_NAMES = {
    Kind.ITEM: "item gear equipment good weapon armour armor",
    Kind.POWER: "spell power superpower",
    Kind.SKILL: "skill",
}
_KIND_NAMED = {
    f"{word}{end}": kind for kind, words in _NAMES.items() for word in words.split() for end in ("", "s", "name")
}
_TITLES = {
    "text": "description desc effect effects notes note details",
    "cost": "cost price value",
    "ep": "ep epcost",
    "points": "mana manacost mp spellpoints powerpoints",
    "level": "spelllevel",
    "damage": "dam",
    "healing": "heals",
    "protection": "prot dr",
    "range": "range",
    "duration": "duration lasts",
}
# A column's own name is a title too. A quantity is not, since a price and a weight are those of one.
_COLUMN_OF = (
    {letters(name): name for kind in ROW_KINDS for name in columns_of(kind)}
    | COLUMN_OF
    | dict.fromkeys(_KIND_NAMED, "name")
    | {title: column for column, titles in _TITLES.items() for title in titles.split()}
)
_LEFT_AS_WORDS = ("quantity", "inside", "covers")
_OF_ONE_KIND = {"weight": Kind.ITEM, "protection": Kind.ITEM, **dict.fromkeys(("ep", "points", "duration"), Kind.POWER)}
_UNIT = "|".join(map(re.escape, (*KILOGRAMS, *COIN_OF, "ep")))
_WITH_A_UNIT = re.compile(rf"(.+?)(?: ?[(\[/] ?(?:in )?| in |,? (?=(?:{_UNIT})s?\.?$))([^)\]]+?)\.?[)\]]?")


@dataclass(frozen=True)
class Title:
    """`column` is empty if it means nothing here. `unit` is the "lb" of "Weight (lb)"."""

    written: str
    column: str = ""
    unit: str = ""


def titles_in(cells: list[str]) -> list[Title]:
    """Of two that mean one column, only the first does."""
    titles: list[Title] = []
    for cell in cells:
        written = " ".join(unicodedata.normalize("NFKC", cell[:100]).split())
        split = _WITH_A_UNIT.fullmatch(written.lower())
        words, unit = split.groups() if split and letters(written) not in _COLUMN_OF else (written, "")
        column = _COLUMN_OF.get(letters(words), "")
        is_taken = column in _LEFT_AS_WORDS or any(each.column == column for each in titles)
        titles.append(Title(written) if is_taken else Title(written, column, unit))
    return titles


def known_among(cells: list[str]) -> int:
    return sum(bool(title.column) for title in titles_in(cells))


def kind_under(titles: list[Title]) -> tuple[str, bool]:
    """The likeliest kind of entry, and whether the title of the names settles it."""
    for title in titles:
        if title.column == "name" and letters(title.written) in _KIND_NAMED:
            return _KIND_NAMED[letters(title.written)].value, True
    return next((_OF_ONE_KIND[each.column].value for each in titles if each.column in _OF_ONE_KIND), ""), False
