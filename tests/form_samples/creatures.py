from characters.creatures import operations
from tests.form_samples import Sample
from tests.table import url


def with_a_copy_that_is_behind(scene):
    operations.make_copies(scene.as_gm, scene.creature.pk, 1)
    scene.creature.items.create(name="Fangs", weight=0)
    return url("creature_copies", scene.creature)


SAMPLES = {
    "new_creature": Sample(lambda scene: scene.url("new_creature"), {"name": "Wolf"}),
    "save_as_creatures": Sample(lambda scene: url("sheet", scene.ambusher), {"how": "copy"}),
    "creature_copies": Sample(lambda scene: url("creature_copies", scene.creature)),
    "update_creature_copies": Sample(with_a_copy_that_is_behind),
    "delete_creature": Sample(lambda scene: url("sheet", scene.creature)),
}
