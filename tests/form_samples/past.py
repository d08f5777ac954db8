from campaign.merging import fingerprint
from characters.belongings.operations import count
from tests.form_samples import Sample
from tests.table import url


def a_coin_spent(scene):
    count(scene.as_gm, scene.ranil.pk, scene.counter.pk, -1)
    return f"{url('compare_sheet', scene.ranil)}?change={scene.ranil.changes.first().pk}"


SAMPLES = {
    "compare_sheet": Sample(
        a_coin_spent, lambda scene: {"put_back": f"counter/{scene.counter.pk}/value {fingerprint(4)}"}
    ),
}
