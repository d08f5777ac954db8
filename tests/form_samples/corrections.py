from tests.form_samples import Sample
from tests.reading import form_data
from tests.table import url


def previewed(scene, page, **typed):
    """Keeps what Confirm would send."""
    reply = scene.gm.post(page, {**form_data(scene.gm.read(page), "damage"), **typed}).text
    digest = reply.split('name="confirm" value="')[1].split('"')[0]
    scene.confirmed = {**typed, "confirm": digest, "new_dice": form_data(reply, "damage")["new_dice"]}
    return page


SAMPLES = {
    "correct": Sample(
        lambda scene: previewed(scene, url("correct", scene.ranil, scene.step.pk), damage=21),
        lambda scene: scene.confirmed,
    ),
    "write_in": Sample(
        lambda scene: previewed(scene, url("write_in", scene.ranil), damage=1), lambda scene: scene.confirmed
    ),
}
