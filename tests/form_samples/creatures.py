from tests.form_samples import Sample
from tests.table import url

SAMPLES = {
    "new_creature": Sample(lambda scene: scene.url("new_creature"), {"name": "Wolf"}),
    "save_as_creatures": Sample(lambda scene: url("sheet", scene.ambusher), {"how": "copy"}),
    "creature_copies": Sample(lambda scene: url("creature_copies", scene.creature)),
    "delete_creature": Sample(lambda scene: url("sheet", scene.creature)),
}
