"""What a viewer may take from the library, as rows for a sheet or a kit.

A page names what it took by a reference: an entry's id, or a kit's id, a dot and the key of one of its lines.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from campaign.access import Viewer
from campaign.refusals import Refused
from characters import access, lists
from characters.models import LibraryEntry
from characters.models.library import ROW_KINDS, Kind, Values, row_from
from characters.models.rows import new_row_key
from characters.names import ascii_lower, phrase
from rules import limits

NOTATIONS = {"skill": lists.SKILLS, "item": lists.ITEMS, "power": lists.POWERS}
_MOST_WORDS = 8
_PRIVATE_SIGNS = 0xF0000
_ARTICLE = re.compile(r"^(?:an?|the) ")
_PLURAL = re.compile(r"(?<=\w\w)(?:(?<=[sxh])es|(?<!s)s)\b")


@dataclass(frozen=True)
class Taken:
    """One row as the library has it. `line` is as a kit stores it, with a new key. `typed` goes over it."""

    reference: str
    kind: str
    line: Values
    typed: Mapping[str, Any] = field(default_factory=dict)

    def row(self, **more: Any) -> Any:
        return row_from(self.kind, self.line, **more)


def contents(viewer: Viewer, entry: LibraryEntry) -> list[Taken]:
    """The entry itself, or a kit's lines. A player gets no copy of an entry that is kept for GMs."""
    if entry.kind in ROW_KINDS:
        return [Taken(str(entry.pk), entry.kind, {**entry.as_a_line, "key": new_row_key()})]
    hidden = () if viewer.is_gm else entry.closed_sources()
    lines = [(kind, line) for kind, line in entry.lines() if line.get("source") not in hidden]
    keys = {line["key"]: new_row_key() for _, line in lines}
    return [
        Taken(f"{entry.pk}.{line['key']}", kind, line | {"key": keys[line["key"]]} | _container(line, keys))
        for kind, line in lines
    ]


def _container(line: Values, new_keys: Mapping[str, str]) -> Values:
    return {"inside": new_keys.get(line["inside"], "")} if "inside" in line else {}


def entries_behind(viewer: Viewer, references: Iterable[str]) -> list[LibraryEntry]:
    """One that is gone, or that the viewer may not read, is left out."""
    ids = set()
    for reference in references:
        with suppress(ValueError):
            ids.add(UUID(reference.partition(".")[0]))
    return list(access.library(viewer).filter(pk__in=ids)) if ids else []


def taken_by(viewer: Viewer, references: Iterable[str]) -> dict[str, Taken]:
    """Each is loose, since only the page knows the key that it gave to the container."""
    return {
        each.reference: replace(each, line={name: value for name, value in each.line.items() if name != "inside"})
        for entry in entries_behind(viewer, references)
        for each in contents(viewer, entry)
    }


def kits_with_counters(viewer: Viewer, ids: Iterable[str]) -> list[LibraryEntry]:
    """Once for each time that it is named."""
    ids = list(ids)
    kits = {str(each.pk): each for each in entries_behind(viewer, ids) if "counters" in each.values}
    return [kits[each] for each in ids if each in kits]


class FilledList:
    """A typed list, in which each name that the library knows has its numbers. A kit's name stands for its contents.

    With `picked`, an entry's id, the text is only what was typed to find that one, such as "3 torc". `rows` has a
    `Taken` for each row that the library gave, and what was typed for each other. Raises `Refused`.
    """

    def __init__(self, viewer: Viewer, kind: str, text: str, picked: str = "") -> None:
        self.rows: list[Taken | lists.Entry] = []
        self.kits: list[LibraryEntry] = []
        if len(text) > limits.TEXT_LENGTH:
            raise Refused(f"A list may have {limits.TEXT_LENGTH:,} characters, and this has {len(text):,}.")
        try:
            typed = read_list(viewer, kind, text)
        except ValueError as error:
            raise Refused(f"{error}.") from error
        if picked:
            entry = next((each for each in entries_behind(viewer, [picked]) if each.kind in (kind, Kind.KIT)), None)
            if entry is None:
                raise Refused("That is no longer in the library.")
            typed = [(typed[0][0] if typed and not fits(entry.name, words_in(text)) else {}, entry)]
        self._check_length(kind, len(typed))
        for numbers, entry in typed:
            if entry:
                self._take(viewer, entry, numbers)
            else:
                self.rows.append(numbers)
            self._check_length(kind, len(self.rows))

    def _take(self, viewer: Viewer, entry: LibraryEntry, typed: lists.Entry) -> None:
        numbers = {name: value for name, value in typed.items() if name not in ("name", "key", "inside")}
        self.rows += [
            replace(each, typed={} if entry.kind == Kind.KIT else numbers) for each in contents(viewer, entry)
        ]
        if "counters" in entry.values:
            self.kits.append(entry)

    @staticmethod
    def _check_length(kind: str, length: int) -> None:
        most = ROW_KINDS[kind].MOST_ON_A_SHEET
        if length > most:
            raise Refused(f"The limit is {most} {kind}s on a character, and this list has {length:,}.")


def words_in(typed: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d]+", _singular(ascii_lower(typed)))[:_MOST_WORDS]


def fits(name: str, words: Iterable[str]) -> bool:
    return all(word in ascii_lower(name) for word in words)


def _singular(text: str) -> str:
    """Roughly: enough that "torches" finds "Torch"."""
    return _PLURAL.sub("", text)


def read_list(viewer: Viewer, kind: str, text: str) -> list[tuple[lists.Entry, LibraryEntry | None]]:
    """Each thing in a list, with the entry of that name. A kit answers to its name in a list of any kind.

    Raises ValueError, as `lists.Notation.read` does.
    """
    library = access.library(viewer).filter(kind__in=(kind, Kind.KIT))
    # Of two that fit, the later wins: an entry over a kit, and a closer spelling over a looser.
    rows = sorted(library.values_list("kind", "name", "pk"), key=lambda row: row[0] == kind)
    stems = Counter(_stem(name) for _, name, _ in rows)
    ids = {_stem(name): pk for _, name, pk in rows if stems[_stem(name)] == 1}
    ids |= {_singular(phrase(name)): pk for _, name, pk in rows} | {phrase(name): pk for _, name, pk in rows}
    ids.pop("", None)
    typed = _read_around([name for _, name, _ in rows], kind, text)
    phrases = (phrase(each["name"]) for each in typed)
    wanted = [
        ids.get(each) or ids.get(_singular(each)) or ids.get(_singular(_ARTICLE.sub("", each))) for each in phrases
    ]
    found = library.in_bulk(set(filter(None, wanted)))
    return [(each, found.get(pk)) for each, pk in zip(typed, wanted, strict=True)]


def _stem(name: str) -> str:
    """By which "rope" finds "Rope, 15 m", if there is no other rope."""
    return _singular(phrase(re.split(r"[,(]", name)[0]))


def _read_around(names: list[str], kind: str, text: str) -> list[lists.Entry]:
    """A name such as "Rope, 15 m" would be taken apart, so one sign stands in for it while the list is read."""
    in_small_letters = text.lower()
    awkward = [name for name in names if re.search(r"[\d,;(%]", name) and name.lower() in in_small_letters]
    signs = dict(enumerate(sorted(awkward, key=len, reverse=True), _PRIVATE_SIGNS))
    for sign, name in signs.items():
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w|[.,]\d)", chr(sign), text, flags=re.IGNORECASE)
    return [
        {column: value.translate(signs) if isinstance(value, str) else value for column, value in each.items()}
        for each in NOTATIONS[kind].read(text)
    ]
