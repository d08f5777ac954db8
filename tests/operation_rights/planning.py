from campaign.merging import FieldEdit
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations
from tests.operation_rights import GMS, Right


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
}
