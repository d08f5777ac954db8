from tests.form_samples import Sample
from tests.reading import picture
from tests.table import url


def page(scene):
    return url("change_portrait", scene.ranil)


SAMPLES = {
    "change_portrait": [
        Sample(page, lambda scene: {"picture": picture(color="blue")}, by="player"),
        Sample(page, lambda scene: {"remove": scene.ranil.portrait_version}, by="player"),
    ]
}
