from decimal import Decimal

from campaign.merging import FieldEdit
from characters.belongings import operations
from tests.operation_rights import GMS, ITS_PLAYER, Right


def ranils_coins(scene):
    return scene.ranil.pk, scene.counter.pk


def one_from_the_stash(scene):
    return {scene.campaign.items.create(name="Rope").key: 1}


def ranils_rations(scene):
    return scene.ranil.pk, scene.ranil.items.get(name="Rations").key


RIGHTS = {
    operations.place_item: Right(ITS_PLAYER, lambda scene: (*ranils_rations(scene), "down")),
    operations.count_item: Right(ITS_PLAYER, lambda scene: (*ranils_rations(scene), -1)),
    operations.add_counter: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, "Arrows", 12)),
    operations.change_counter: Right(
        ITS_PLAYER, lambda scene: (*ranils_coins(scene), {"name": FieldEdit("Silver", seen="Coins")})
    ),
    operations.remove_counter: Right(ITS_PLAYER, ranils_coins),
    operations.count: Right(ITS_PLAYER, lambda scene: (*ranils_coins(scene), -1)),
    operations.add_effect: Right(GMS, lambda scene: (scene.ranil.pk, "Bull's strength", {"ST": Decimal(20)})),
    operations.end_effect: Right(GMS, lambda scene: (scene.ranil.pk, scene.ranil.effects.get().pk)),
    operations.give: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, scene.miri.pk, {str(scene.counter.pk): 2})),
    operations.split: Right(GMS, lambda scene: ([scene.ranil.pk], one_from_the_stash(scene))),
    operations.throw_away: Right(GMS, lambda scene: (one_from_the_stash(scene),)),
}
