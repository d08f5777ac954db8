from tests.form_samples import Sample
from tests.table import url


def ranils(name):
    return lambda scene: url(name, scene.ranil)


def ranils_coins(scene):
    return url("edit_counter", scene.ranil, scene.counter.pk)


def stash_with_rope(scene):
    scene.campaign.items.create(name="Rope", key="rope", quantity=5)
    return scene.url("stash")


def ranils_rations(scene):
    return url("gear_tray", scene.ranil, scene.ranil.items.get(name="Rations").key)


SAMPLES = {
    "gear_tray": Sample(ranils_rations, {"to": "stash"}, by="player"),
    "place_item": Sample(ranils("sheet"), {"place": "down"}, by="player"),
    "count_item": Sample(ranils("sheet"), {"by": "-1"}, by="player"),
    "new_counter": Sample(ranils("new_counter"), {"name": "Arrows", "value": 12}, by="player"),
    "edit_counter": [
        Sample(ranils_coins, {"name": "Silver"}, another_field={"value": 9}, same_field={"name": "Gold"}),
        Sample(ranils_coins, {"delete": ""}),
    ],
    "count": Sample(ranils("sheet"), {"minus": ""}, by="player"),
    "new_effect": Sample(ranils("new_effect"), {"name": "Prone"}),
    "end_effect": Sample(ranils("sheet")),
    "give": Sample(ranils("give"), lambda scene: {f"amount-{scene.counter.pk}": 2}, by="player"),
    "stash": [
        Sample(stash_with_rope, {"amount-rope": 2}, by="player"),
        Sample(stash_with_rope, {"amount-rope": 2, "split": ""}),
        Sample(stash_with_rope, {"amount-rope": 2, "throw_away": ""}),
    ],
}
