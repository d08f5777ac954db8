from tests.form_samples import Sample
from tests.table import url


def review(scene):
    scene.set(scene.ranil, approved=False)
    return url("review", scene.ranil)


SAMPLES = {
    "review": [
        Sample(review, {"do": "approve"}),
        Sample(review, {"do": "send_back", "note": "Too strong"}),
        Sample(lambda scene: url("review", scene.ranil), {"do": "take_back"}),
    ],
    "set_stage": Sample(review, {"stage": "withdrawn"}, by="player"),
    "accept_proposal": Sample(lambda scene: scene.url("roster")),
    "decline_proposal": Sample(lambda scene: url("sheet", scene.ranil)),
    "withdraw_proposal": Sample(lambda scene: url("sheet", scene.ranil), by="player"),
}
