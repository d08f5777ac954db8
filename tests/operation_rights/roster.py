from characters.roster import operations
from tests.operation_rights import GMS, Right

RIGHTS = {
    operations.switch: Right(GMS, lambda scene: ([scene.ranil.pk], "share")),
    operations.hand_over: Right(GMS, lambda scene: ([scene.ranil.pk], scene.other.member.pk)),
    operations.add_to_group: Right(GMS, lambda scene: ([scene.ranil.pk], "Officers")),
    operations.remove_from_group: Right(GMS, lambda scene: ([scene.ranil.pk], "Ridge gang")),
    operations.copy: Right(GMS, lambda scene: ([scene.ranil.pk], 2)),
    operations.delete: Right(GMS, lambda scene: ([scene.ranil.pk],)),
}
