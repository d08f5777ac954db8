from characters.advancement import operations
from tests.operation_rights import GMS, ITS_PLAYER, Right


def a_free_lesson(scene):
    return scene.ranil.pk, scene.ranil.skills.create(name="Dance", next_level_cost="0").key, 1, 0


def an_apple(scene):
    return scene.ranil.pk, scene.ranil.items.create(name="Apple", price=1).key, 1, "1 Coins"


RIGHTS = {
    operations.award: Right(GMS, lambda scene: ([scene.ranil.pk], "Coins", 3)),
    operations.put_in_the_stash: Right(GMS, lambda scene: ("3 Coins",)),
    operations.raise_skill: Right(ITS_PLAYER, a_free_lesson),
    operations.buy: Right(ITS_PLAYER, an_apple),
}
