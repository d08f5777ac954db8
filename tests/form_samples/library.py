from tests.characters.library.shelves import outdated_lantern
from tests.form_samples import Sample
from tests.table import url


def lantern(scene):
    return scene.campaign.library.get(name="Lantern").get_absolute_url()


SAMPLES = {
    "new_library_entry": Sample(lambda scene: scene.url("new_library_entry", "item"), {"name": "Mirror"}),
    "library_entry": Sample(lantern, {"weight": 2}, another_field={"damage": "1d4"}, same_field={"weight": 3}),
    "delete_library_entry": Sample(lantern),
    "library_copies": Sample(lambda scene: scene.url("library_copies", outdated_lantern(scene).pk)),
    "save_to_library": Sample(lambda scene: url("save_to_library", scene.ranil), {"name": "Soldier's kit"}),
}
WRITES_NOTHING = {"open_kit_row", "add_kit_list"}
