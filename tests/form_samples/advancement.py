from tests.form_samples import Sample
from tests.operation_rights.advancement import a_free_lesson, an_apple
from tests.table import url


def page(name, arrange):
    def arranged(scene):
        arrange(scene)
        return url(name, scene.ranil)

    return arranged


SAMPLES = {
    "awards": [
        Sample(lambda scene: scene.url("awards"), {"amount": 5}, having="amount"),
        Sample(lambda scene: scene.url("awards"), {"hoard": "3 Coins, rope"}, having="hoard"),
    ],
    "train": [Sample(page("train", a_free_lesson)), Sample(page("train", a_free_lesson), by="player")],
    "buy": Sample(page("buy", an_apple), by="player"),
}
