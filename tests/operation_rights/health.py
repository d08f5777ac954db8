from characters.health import operations
from rules.actions import Heal, Hit
from tests.characters.blows import INJURED, SPEAR
from tests.operation_rights import GMS, Right


def bleeding(scene):
    scene.record(scene.ranil, SPEAR, **INJURED)
    return scene.ranil.pk, 60


RIGHTS = {
    operations.record: Right(GMS, lambda scene: (scene.ranil.pk, Heal(1))),
    operations.record_hit: Right(GMS, lambda scene: (scene.ranil.pk, Hit(1))),
    operations.give_first_aid: Right(GMS, bleeding),
}
