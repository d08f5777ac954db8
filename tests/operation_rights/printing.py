from characters.printing import operations
from tests.operation_rights import ACCOUNTS, GMS, ITS_PLAYER, Right

RIGHTS = {
    operations.choose_paper: Right(ACCOUNTS, lambda scene: ("letter",)),
    operations.print_pack: Right(ITS_PLAYER, lambda scene: ([scene.ranil.pk], "a4")),
    operations.print_cards: Right(GMS, lambda scene: ([scene.ranil.pk], "a4")),
}
