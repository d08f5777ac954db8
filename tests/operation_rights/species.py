from campaign.merging import FieldEdit
from characters.species import operations
from tests.operation_rights import GMS, Right

RIGHTS = {
    operations.add_species: Right(GMS, lambda scene: ({"name": "Troll"},)),
    operations.change_species: Right(
        GMS, lambda scene: (scene.species.pk, {"name": FieldEdit("Troll", "Serpent Folk")})
    ),
    operations.delete_species: Right(GMS, lambda scene: (scene.species.pk,)),
}
