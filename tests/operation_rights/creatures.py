from characters.creatures import operations
from tests.characters.bestiary import stamp_of
from tests.operation_rights import GMS, Right


def a_copy_that_is_behind(scene):
    [copy] = operations.make_copies(scene.as_gm, scene.creature.pk, 1)
    scene.creature.items.create(name="Fangs", weight=0)
    return scene.creature.pk, [copy.pk], stamp_of(scene, scene.creature)


RIGHTS = {
    operations.create: Right(GMS, lambda scene: ("Wolf", "four-legged", scene.species.pk)),
    operations.save_as_creatures: Right(GMS, lambda scene: ([scene.ranil.pk],)),
    operations.make_copies: Right(GMS, lambda scene: (scene.creature.pk, 2)),
    operations.update_copies: Right(GMS, a_copy_that_is_behind),
    operations.delete: Right(GMS, lambda scene: (scene.creature.pk,)),
}
