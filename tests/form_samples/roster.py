from tests.form_samples import Sample


def on_the_roster(**typed):
    return Sample(
        lambda scene: scene.url("roster"), lambda scene: {"character": scene.miri.pk, **typed}, having="copies"
    )


SAMPLES = {
    "roster_act": [
        on_the_roster(do="hide"),
        on_the_roster(do="copy"),
        on_the_roster(do="add_to_group", group_name="Clergy"),
        on_the_roster(do="hand_over"),
        on_the_roster(do="delete", confirmed="yes"),
    ],
}
