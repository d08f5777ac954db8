from campaign.accounts.passwords import NewPassword
from campaign.members import operations
from characters.roster.inviting.operations import invite_to_play
from tests.operation_rights import ANYONE, GMS, ITS_PLAYER, Right

RIGHTS = {
    operations.change_role: Right(GMS, lambda scene: (scene.player.member.pk, "gm")),
    operations.remove_member: Right(ITS_PLAYER, lambda scene: (scene.player.member.pk,)),
    operations.invite: Right(GMS, lambda scene: ("player", 24)),
    invite_to_play: Right(GMS, lambda scene: ("player", 24, "Nia", scene.ambusher.pk)),
    operations.withdraw_invitation: Right(GMS, lambda scene: (scene.invitation.pk,)),
    operations.accept_invitation: Right(("outsider",), lambda scene: (scene.invitation.token,)),
    operations.sign_up_by_invitation: Right(
        ANYONE, lambda scene: (scene.invitation.token, "Nia", NewPassword("a hash"))
    ),
}
