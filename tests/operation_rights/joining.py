from characters import access
from characters.joining import operations
from characters.joining.review import Review
from tests.operation_rights import GMS, ITS_PLAYER, Right


def unapproved(scene):
    scene.set(scene.ranil, approved=False)
    return scene.ranil.pk


def looked_over(scene):
    return unapproved(scene), Review(access.editable(scene.as_gm, scene.ranil.pk)).fingerprint


RIGHTS = {
    operations.set_stage: Right(ITS_PLAYER, lambda scene: (unapproved(scene), "draft")),
    operations.approve: Right(GMS, looked_over),
    operations.send_back: Right(GMS, lambda scene: (unapproved(scene), "Too strong")),
    operations.take_approval_back: Right(GMS, lambda scene: (scene.ranil.pk, "Too strong")),
    operations.accept_proposal: Right(GMS, lambda scene: (scene.proposal.pk,)),
    operations.decline_proposal: Right(GMS, lambda scene: (scene.proposal.pk,)),
    operations.withdraw_proposal: Right(ITS_PLAYER, lambda scene: (scene.proposal.pk,)),
}
