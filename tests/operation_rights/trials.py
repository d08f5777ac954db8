from characters.encounters.trials import operations
from tests.operation_rights import GMS, Right


def a_trial_under_way(scene):
    operations.start_trial(scene.as_gm, scene.fight.pk)
    return (scene.fight.pk,)


RIGHTS = {
    operations.start_trial: Right(GMS, lambda scene: (scene.fight.pk,)),
    operations.stop_trial: Right(GMS, a_trial_under_way),
}
