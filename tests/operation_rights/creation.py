from characters.creation import operations
from tests.operation_rights import GMS, MEMBERS, Right


def cart_and_driver(scene):
    cart = scene.campaign.characters.create(name="Cart", stats={"body_dp": 20}, is_object=True)
    return cart.pk, [scene.ranil.pk]


RIGHTS = {
    operations.roll_stats: Right(MEMBERS, lambda scene: ("rolled", scene.ranil.species_id)),
    operations.create_character: Right(
        MEMBERS, lambda scene: ("Nia", "typed", scene.ranil.stats, scene.ranil.species_id)
    ),
    operations.roll_npcs: Right(GMS, lambda scene: ("Bandit", scene.ranil.species_id)),
    operations.create_object: Right(GMS, lambda scene: ("Cart", 20)),
    operations.change_operators: Right(GMS, cart_and_driver),
}
