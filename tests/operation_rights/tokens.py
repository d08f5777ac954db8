from campaign.tokens import operations
from tests.operation_rights import MEMBERS, Right


def the_players_token(scene):
    return (scene.player.member.tokens.create(name="Bot", digest="0").pk,)


RIGHTS = {
    operations.make_token: Right(MEMBERS, lambda scene: ("Bot",)),
    operations.revoke_token: Right(("owner",), the_players_token),
}
