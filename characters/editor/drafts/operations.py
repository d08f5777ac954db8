from collections.abc import Iterable
from uuid import UUID

from campaign.access import Viewer
from campaign.merging import Edits
from campaign.writing import operation
from characters import access
from characters.editor.differences import Division
from characters.editor.edits import RowEdit
from characters.editor.operations import save_sheet
from characters.models import Draft


@operation
def keep(viewer: Viewer, character_id: UUID, boxes: str) -> None:
    """It replaces their earlier draft. Nobody else's page shows it, so nothing is announced."""
    access.editable(viewer, character_id, patterns=True)
    whose = {"character_id": character_id, "member": viewer.member}
    values = {"role": viewer.member.role, "boxes": boxes}
    # It runs at every keystroke, and this is one query where `update_or_create` is four.
    if not Draft.objects.filter(**whose).update(**values):
        Draft.objects.create(**whose, **values)


@operation
def discard(viewer: Viewer, character_id: UUID) -> None:
    access.editable(viewer, character_id, patterns=True).character.drafts.filter(member=viewer.member).delete()


@operation
def save(
    viewer: Viewer, character_id: UUID, edits: Edits, row_edits: Iterable[RowEdit] = (), kit_ids: Iterable[str] = ()
) -> Division:
    """Saves the sheet, which ends the draft."""
    division = save_sheet(viewer, character_id, edits, row_edits, kit_ids)
    discard(viewer, character_id)
    return division
