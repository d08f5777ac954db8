from tests.form_samples import Sample


def the_fight(scene):
    return scene.fight.get_absolute_url()


def a_plan(scene):
    scene.plan.combatants.create(character=scene.miri)
    return scene.url("replan_encounter", scene.plan.pk)


def the_start_page(scene):
    scene.set(scene.fight, stage="planned")
    return the_fight(scene)


def arranging(do):
    return Sample(the_fight, {"do": do}, having="do")


WRITES_NOTHING = {"fight_odds"}
SAMPLES = {
    "plan_encounter": Sample(lambda scene: scene.url("plan_encounter"), lambda scene: {"copy_of": scene.ambusher.pk}),
    "replan_encounter": Sample(
        a_plan,
        {"name": "Ford"},
        another_field=lambda scene: {"characters": scene.ranil.pk},
        same_field={"name": "Ridge"},
    ),
    "encounter": Sample(the_start_page),
    "end_encounter": Sample(lambda scene: scene.url("end_encounter", scene.fight.pk)),
    "fight_turn": [Sample(the_fight), Sample(the_fight, {"round": ""})],
    "fight_arrange": [Sample(the_fight, {"order": 7}), arranging("surprised"), arranging("remove")],
    "fight_act": [
        Sample(the_fight, lambda scene: {"target": scene.ranil.pk, "points": 1}),
        Sample(
            lambda scene: scene.url("fight_act", scene.fight.pk) + "?do=area",
            lambda scene: {"targets": scene.ranil.pk, "points": 1},
        ),
    ],
}
