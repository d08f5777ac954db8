"""What a note's form and its operations both need to know."""

from typing import Any

from campaign.access import Viewer
from campaign.models import Role
from campaign.refusals import BadValue
from characters import access
from characters.models import Note


class NamesSomeoneHidden(BadValue):
    def __init__(self, names: str) -> None:
        super().__init__("text", f"Players would read “{names}”, of a hidden name. Save again to allow it.")
        self.names = names


def saved_values(viewer: Viewer, note: Note) -> dict[str, Any]:
    """Those that an edit may change. Readers and characters are ids, and only those that this writer is offered."""
    readers = note.readers.filter(role=Role.PLAYER).exclude(pk=viewer.member.pk)
    return {
        "text": note.text,
        "audience": note.audience,
        "readers": [str(pk) for pk in readers.values_list("pk", flat=True)],
        "characters": [str(pk) for pk in access.known(viewer).filter(mentions=note).values_list("pk", flat=True)],
    }
