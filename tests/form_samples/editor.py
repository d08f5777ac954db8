from tests.form_samples import Sample
from tests.table import url

SWORD = "0123456789ab"


def in_the_sword(**typed):
    return {f"item-{SWORD}-{name}": value for name, value in typed.items()}


def sheet(scene):
    scene.ranil.items.filter(name="Sword").update(key=SWORD)
    return url("edit_sheet", scene.ranil)


def the_swords_page(scene):
    scene.ranil.items.filter(name="Sword").update(key=SWORD)
    return url("uses", scene.ranil, "item", SWORD)


WRITES_NOTHING = {"recompute"}
SAMPLES = {
    "edit_sheet": [
        Sample(sheet, {"notes": "Mine"}, another_field={"ST": 140}, same_field={"notes": "Theirs"}),
        Sample(
            sheet, in_the_sword(weight=2), another_field=in_the_sword(quantity=2), same_field=in_the_sword(remove="on")
        ),
    ],
    "uses": Sample(
        the_swords_page,
        in_the_sword(chance=55),
        another_field=in_the_sword(penetration=5),
        same_field=in_the_sword(chance=65),
    ),
}
