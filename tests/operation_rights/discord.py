from characters.discord import operations
from tests.discord import ADDRESS, connect
from tests.operation_rights import GMS, Right


def a_channel(scene):
    connect(scene)
    return ()


RIGHTS = {
    operations.set_up: Right(GMS, lambda scene: (ADDRESS, {})),
    operations.send_a_test: Right(GMS, a_channel),
    operations.disconnect: Right(GMS, a_channel),
}
