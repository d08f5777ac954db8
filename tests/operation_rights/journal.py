from campaign.merging import FieldEdit
from characters.journal import operations
from tests.operation_rights import ITS_PLAYER, MEMBERS, Right

RIGHTS = {
    operations.write_note: Right(MEMBERS, lambda scene: ("Rain", "everyone", (), [scene.ranil.pk])),
    operations.change_note: Right(ITS_PLAYER, lambda scene: (scene.note.pk, {"text": FieldEdit("Rain", "# Camp")})),
    operations.pin_note: Right(ITS_PLAYER, lambda scene: (scene.note.pk, False)),
    operations.delete_note: Right(ITS_PLAYER, lambda scene: (scene.note.pk, 1)),
}
