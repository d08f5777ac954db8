from decimal import Decimal

from characters.encounters import operations
from rules.actions import Hit
from tests.operation_rights import GMS, ITS_PLAYER, Right


def ranil_in_the_fight(*more):
    return lambda scene: (scene.fight.pk, scene.ranil.pk, *more)


def ranils_turn(scene):
    scene.set(scene.fight, turn=scene.ranil)
    return scene.ranil.pk, 1


RIGHTS = {
    operations.next_turn: Right(GMS, lambda scene: (scene.fight.pk, scene.fight.position)),
    operations.end_turn: Right(ITS_PLAYER, ranils_turn),
    operations.set_option: Right(GMS, lambda scene: (scene.fight.pk, "real_dice", True)),
    operations.add_combatant: Right(GMS, lambda scene: (scene.fight.pk, scene.miri.pk)),
    operations.remove_combatant: Right(GMS, ranil_in_the_fight()),
    operations.set_order: Right(GMS, ranil_in_the_fight(Decimal(5))),
    operations.set_surprised: Right(GMS, ranil_in_the_fight(True)),
    operations.set_side: Right(GMS, ranil_in_the_fight("foes")),
    operations.act_earlier: Right(GMS, lambda scene: (scene.fight.pk, scene.ambusher.pk)),
    operations.delay: Right(GMS, ranil_in_the_fight()),
    operations.area_attack: Right(GMS, lambda scene: (scene.fight.pk, [scene.ranil.pk], Hit(5))),
    operations.end: Right(GMS, lambda scene: (scene.fight.pk,)),
}
