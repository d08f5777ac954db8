from characters.clock import operations
from characters.clock.plan import Plan
from characters.models import Character
from rules.calendar import HOUR
from tests.operation_rights import GMS, Right


def nobody_hurt(scene):
    Character.objects.update(health={})
    return ("energion",)


RIGHTS = {
    operations.pass_time: Right(GMS, lambda scene: (Plan(HOUR),)),
    operations.undo: Right(GMS, lambda scene: (scene.step.pk,)),
    operations.change_wound_rules: Right(GMS, nobody_hurt),
}
