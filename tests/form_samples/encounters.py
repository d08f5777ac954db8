from tests.form_samples import Sample


def the_fight(scene):
    return scene.fight.get_absolute_url()


def arranging(do):
    return Sample(the_fight, lambda scene: {"do": do, "character": scene.ambusher.pk}, having="do")


WRITES_NOTHING = {"fight_odds"}
SAMPLES = {
    "end_encounter": Sample(lambda scene: scene.url("end_encounter", scene.fight.pk)),
    "fight_turn": [Sample(the_fight), Sample(the_fight, {"round": ""})],
    "fight_use": Sample(the_fight, {"figure": "avoid_area"}),
    "end_turn": Sample(lambda scene: scene.ranil.get_absolute_url(), by="player"),
    "fight_arrange": [Sample(the_fight, {"order": 7}, having="order"), arranging("surprised"), arranging("remove")],
    "fight_act": [
        Sample(the_fight, lambda scene: {"target": scene.ranil.pk, "points": 1}),
        Sample(
            lambda scene: scene.url("fight_act", scene.fight.pk) + "?do=area",
            lambda scene: {"targets": scene.ranil.pk, "points": 1},
        ),
    ],
}
