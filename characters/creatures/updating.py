"""What a creature that has changed would do to one of its copies. Nothing here writes."""

from collections.abc import Container, Iterator

from django.db.models import QuerySet

from campaign.access import Viewer
from characters.library.pieces import SHEET, Piece, pieces_of
from characters.library.updating import update_of
from characters.models import Character, Counter, CreatureCopy


def copies_of(creature: Character) -> QuerySet[CreatureCopy]:
    in_play = CreatureCopy.objects.filter(entry__creature=creature, character__retired=False)
    return in_play.select_related("character__species", "character__campaign").order_by("character__name_order")


class CopyUpdate:
    """What was changed on the copy stays, and what was taken off it stays off.

    `changed` has the copy's piece, the creature's, and the columns to take. `kept` tells what both have changed.
    """

    def __init__(self, viewer: Viewer, copy: CreatureCopy, original: dict[str, Piece]) -> None:
        self.character = copy.character
        own = pieces_of(viewer, copy.character)
        self.added = [piece for name, piece in original.items() if name not in own and name not in copy.copied]
        self.removed: list[Piece] = []
        self.changed: list[tuple[Piece, Piece, list[str]]] = []
        self.kept: list[str] = []
        for name, piece in own.items():
            if name in original:
                self._follow(piece, copy.copied.get(name, {}), original[name])
            elif piece.values == copy.copied.get(name):
                self.removed.append(piece)
            elif name in copy.copied:
                self.kept.append(piece.stored.name)

    def _follow(self, own: Piece, copied: dict[str, str], original: Piece) -> None:
        shared = [name for name in original.labels if name in own.labels]
        mine, before, now = (
            {name: each.get(name) for name in shared} for each in (own.values, copied, original.values)
        )
        update = update_of(mine, before, now)
        held_back = _overfilling(own.stored, original.stored, update.changes) if own.kind == "counter" else []
        if taken := [name for name in update.changes if name not in held_back]:
            self.changed.append((own, original, taken))
        self.kept += [_title(own, name) for name in update.kept + held_back]

    def changes_in_words(self) -> Iterator[tuple[str, str, str]]:
        for own, original, names in self.changed:
            yield from ((_title(own, name), own.in_words(name), original.in_words(name)) for name in names)


def _overfilling(own: Counter, original: Counter, changes: Container[str]) -> list[str]:
    """The columns that would leave the copy's counter with more than its maximum."""
    taken = {name: getattr(original, name) for name in ("value", "maximum") if name in changes}
    updated = Counter(**{"value": own.value, "maximum": own.maximum, **taken})
    return list(taken) if updated.room < 0 else []


def _title(piece: Piece, name: str) -> str:
    return piece.labels[name] if piece.kind == SHEET else f"{piece.stored.name}, {piece.labels[name].lower()}"
