from tests.form_samples import Sample


def the_plan(scene):
    return scene.plan.get_absolute_url()


def the_list(scene):
    return scene.url("encounters") + "?all=1"


def after_the_fight(page):
    def arranged(scene):
        scene.set(scene.fight, stage="ended")
        return page(scene)

    return arranged


SAMPLES = {
    "plan_encounter": Sample(the_list),
    "plan_again": Sample(after_the_fight(the_list)),
    "rename_plan": Sample(the_plan, {"name": "Ford"}, same_field={"name": "Ridge"}),
    "change_plan": [
        Sample(the_plan, {"how_many": 5}, having="how_many"),
        Sample(the_plan, {"unready": "true"}, having="unready"),
        Sample(the_plan, {"take_out": ""}, having="take_out"),
    ],
    "bring_in": [
        Sample(the_plan, lambda scene: {"who": f"creature {scene.creature.pk}"}),
        Sample(
            lambda scene: scene.url("bring_in", scene.fight.pk), lambda scene: {"who": f"creature {scene.creature.pk}"}
        ),
    ],
    "delete_plan": Sample(the_plan),
    "encounter": Sample(after_the_fight(the_plan)),
}
