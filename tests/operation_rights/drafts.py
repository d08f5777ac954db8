from campaign.merging import FieldEdit
from characters.editor.drafts import operations
from tests.operation_rights import ITS_PLAYER, Right


def with_drafts(scene):
    for person in (scene.gm, scene.player):
        scene.ranil.drafts.create(member=person.member, role=person.member.role, boxes="notes=Old")
    return (scene.ranil.pk,)


RIGHTS = {
    operations.keep: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, "notes=New")),
    operations.discard: Right(ITS_PLAYER, with_drafts),
    operations.save: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, {"notes": FieldEdit("New", scene.ranil.notes)})),
}
