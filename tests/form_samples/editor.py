from tests.characters.open_sheet import OpenSheet
from tests.form_samples import Sample
from tests.table import url

SWORD = "0123456789ab"


def in_the_sword(**typed):
    return {f"item-{SWORD}-{name}": value for name, value in typed.items()}


def sheet(scene):
    scene.ranil.items.filter(name="Sword").update(key=SWORD)
    return url("edit_sheet", scene.ranil)


def with_a_draft(scene):
    OpenSheet(scene.gm, scene.ranil).type(notes="Unsaved").recompute()
    return url("edit_sheet", scene.ranil)


WRITES_NOTHING = {"open_row", "add_list", "players_read", "names_given_away"}
SAMPLES = {
    "edit_sheet": [
        Sample(sheet, {"notes": "Mine"}, another_field={"ST": 140}, same_field={"notes": "Theirs"}),
        Sample(
            sheet, in_the_sword(weight=2), another_field=in_the_sword(quantity=2), same_field=in_the_sword(remove="on")
        ),
    ],
    "recompute": Sample(sheet, {"notes": "Unsaved", "new_to_keep": "yes"}),
    "discard_draft": Sample(with_a_draft),
}
