from tests.form_samples import Sample
from tests.table import url


def a_cart(scene):
    return url("sheet", scene.campaign.characters.create(name="Cart", stats={"body_dp": 20}, is_object=True))


WRITES_NOTHING = {"create_preview"}
SAMPLES = {
    "create": Sample(
        lambda scene: scene.url("create"), lambda scene: {"name": "Nia", "method": "typed", **scene.ranil.stats}
    ),
    "create_stats": Sample(lambda scene: scene.url("create"), {"roll": ""}),
    "roll_npcs": Sample(lambda scene: scene.url("roll_npcs"), {"name": "Bandit", "how_many": 2}),
    "create_object": Sample(lambda scene: scene.url("create_object"), {"name": "Cart", "body_dp": 20}),
    "operators": Sample(a_cart, lambda scene: {"add": scene.ranil.pk}, having="add"),
}
