from campaign.merging import FieldEdit
from characters.editor import operations
from tests.operation_rights import ITS_PLAYER, Right

RIGHTS = {
    operations.save_sheet: Right(
        ITS_PLAYER, lambda scene: (scene.ranil.pk, {"notes": FieldEdit("New", scene.ranil.notes)})
    ),
}
