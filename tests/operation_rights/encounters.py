from decimal import Decimal

from campaign.merging import FieldEdit
from characters.encounters import operations
from characters.encounters.newcomers import Newcomers
from rules.actions import Hit
from tests.operation_rights import GMS, Right


def ranil_in_the_fight(*more):
    return lambda scene: (scene.fight.pk, scene.ranil.pk, *more)


def a_plan_with_no_fight_running(scene):
    scene.set(scene.fight, stage="planned")
    return (scene.fight.pk,)


RIGHTS = {
    operations.plan: Right(GMS, lambda scene: ("Ford", Newcomers([scene.ranil.pk]))),
    operations.change_plan: Right(
        GMS, lambda scene: (scene.plan.pk, {"name": FieldEdit("Ford", seen="Next week")}, Newcomers([scene.ranil.pk]))
    ),
    operations.delete_plan: Right(GMS, lambda scene: (scene.plan.pk,)),
    operations.start: Right(GMS, a_plan_with_no_fight_running),
    operations.next_turn: Right(GMS, lambda scene: (scene.fight.pk, scene.fight.position)),
    operations.add_combatant: Right(GMS, lambda scene: (scene.fight.pk, scene.miri.pk)),
    operations.remove_combatant: Right(GMS, ranil_in_the_fight()),
    operations.set_order: Right(GMS, ranil_in_the_fight(Decimal(5))),
    operations.set_surprised: Right(GMS, ranil_in_the_fight(True)),
    operations.act_earlier: Right(GMS, lambda scene: (scene.fight.pk, scene.ambusher.pk)),
    operations.delay: Right(GMS, ranil_in_the_fight()),
    operations.area_attack: Right(GMS, lambda scene: (scene.fight.pk, [scene.ranil.pk], Hit(5))),
    operations.end: Right(GMS, lambda scene: (scene.fight.pk,)),
}
