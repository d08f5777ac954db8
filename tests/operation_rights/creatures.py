from characters.creatures import operations
from tests.operation_rights import GMS, Right

RIGHTS = {
    operations.create: Right(GMS, lambda scene: ("Wolf", "four-legged", scene.species.pk)),
    operations.save_as_creatures: Right(GMS, lambda scene: ([scene.ranil.pk],)),
    operations.make_copies: Right(GMS, lambda scene: (scene.creature.pk, 2)),
    operations.delete: Right(GMS, lambda scene: (scene.creature.pk,)),
}
