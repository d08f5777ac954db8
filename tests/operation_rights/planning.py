from campaign.merging import FieldEdit
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations
from tests.operation_rights import GMS, Right


def a_plan_with_no_fight_running(scene):
    scene.set(scene.fight, stage="planned")
    return (scene.fight.pk,)


def a_fight_that_is_over(scene):
    scene.set(scene.fight, stage="ended")
    return (scene.fight.pk,)


RIGHTS = {
    operations.plan: Right(GMS, lambda scene: ("Ford", Newcomers([scene.ranil.pk]))),
    operations.plan_again: Right(GMS, a_fight_that_is_over),
    operations.rename: Right(GMS, lambda scene: (scene.plan.pk, {"name": FieldEdit("Ford", seen="Next week")})),
    operations.bring_in: Right(GMS, lambda scene: (scene.plan.pk, Newcomers([scene.ranil.pk]))),
    operations.change_line: Right(
        GMS, lambda scene: {"encounter_id": scene.plan.pk, "key": scene.plan.creatures.get().key, "how_many": 3}
    ),
    operations.catch_unready: Right(GMS, lambda scene: (scene.plan.pk, "foes", True)),
    operations.take_out: Right(GMS, lambda scene: (scene.plan.pk, scene.plan.creatures.get().key)),
    operations.delete_plan: Right(GMS, lambda scene: (scene.plan.pk,)),
    operations.start: Right(GMS, a_plan_with_no_fight_running),
}
