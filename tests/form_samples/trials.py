from characters.encounters.trials import operations
from tests.form_samples import Sample


def the_panel(scene):
    return scene.url("trial", scene.fight.pk)


def the_panel_at_work(scene):
    operations.start_trial(scene.as_gm, scene.fight.pk)
    return the_panel(scene)


SAMPLES = {"trial": [Sample(the_panel), Sample(the_panel_at_work, {"stop": ""}, having="stop")]}
