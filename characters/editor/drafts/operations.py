from collections.abc import Iterable
from uuid import UUID

from campaign.access import Viewer
from campaign.merging import Edits
from campaign.writing import operation
from characters import access
from characters.editor.differences import Division
from characters.editor.edits import RowEdit
from characters.editor.operations import save_sheet


@operation
def keep(viewer: Viewer, character_id: UUID, boxes: str) -> None:
    """It replaces their earlier draft. Nobody else's page shows it, so nothing is announced."""
    character = access.editable(viewer, character_id).character
    values = {"role": viewer.member.role, "boxes": boxes}
    # It runs at every keystroke, and this is one query where `update_or_create` is four.
    if not character.drafts.filter(member=viewer.member).update(**values):
        character.drafts.create(member=viewer.member, **values)


@operation
def discard(viewer: Viewer, character_id: UUID) -> None:
    access.editable(viewer, character_id).character.drafts.filter(member=viewer.member).delete()


@operation
def save(viewer: Viewer, character_id: UUID, edits: Edits, row_edits: Iterable[RowEdit] = ()) -> Division:
    """Saves the sheet, which ends the draft."""
    division = save_sheet(viewer, character_id, edits, row_edits)
    discard(viewer, character_id)
    return division
