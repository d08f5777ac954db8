"""What an entry's update means for a creature and its copies, when it reaches rows of both."""

from collections.abc import Collection
from functools import cache

from django.db.models import Q

from campaign.access import Viewer
from characters.library.pieces import Snapshot, pieces_of, snapshot_of
from characters.models import Character, CreatureCopy


def note_agreement(viewer: Viewer, updated: Collection[Character]) -> None:
    """What a copy now has in common with its creature is not its own, so it will follow the creature's next change."""

    @cache
    def snapshot(character: Character) -> Snapshot:
        return snapshot_of(pieces_of(viewer, character))

    links = CreatureCopy.objects.filter(Q(character__in=updated) | Q(entry__creature__in=updated))
    for link in links.select_related("character", "entry__creature"):
        assert link.entry.creature
        own = snapshot(link.character)
        original = snapshot(link.entry.creature)
        link.copied = {name: piece for name, piece in link.copied.items() if name in own or name in original}
        for name in own.keys() & original.keys():
            link.copied[name] = _agreed(link.copied.get(name, {}), own[name], original[name])
        link.save(update_fields=["copied"])


def _agreed(copied: dict[str, str], own: dict[str, str], original: dict[str, str]) -> dict[str, str]:
    still_apart = {name: value for name, value in copied.items() if own.get(name) != original.get(name)}
    return still_apart | {name: value for name, value in original.items() if own.get(name) == value}
