from tests.characters.rolling import aimed_at_miri
from tests.form_samples import Sample


def waiting(scene):
    aimed_at_miri(scene)
    return scene.url("rolls")


SAMPLES = {
    "apply_offer": Sample(waiting),
    "dismiss_offers": Sample(waiting, lambda scene: {"rolls": scene.roll.pk}),
    "scene": Sample(
        lambda scene: scene.url("scene"),
        {"light": "night"},
        another_field={"surroundings": "Forest"},
        same_field={"light": "dusk"},
    ),
}
