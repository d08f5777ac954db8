from characters.portraits import operations
from tests.operation_rights import ITS_PLAYER, Right

RIGHTS = {
    operations.set_portrait: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, b"picture", b"thumbnail")),
    operations.remove_portrait: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, scene.ranil.portrait_version)),
}
