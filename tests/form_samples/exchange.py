from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.characters.exchange import libraries
from tests.characters.exchange.games import preview
from tests.form_samples import Sample
from tests.program import DATA
from tests.reading import form_data


def agreed_to_a_preview(scene):
    """A preview has no address of its own, so what its form adds is laid over the form that leads to it."""
    if not hasattr(scene, "previewed"):
        page = preview(scene.gm, scene.campaign, (DATA / "roster.csv").read_bytes(), "roster.csv")
        scene.previewed = {"upload": form_data(page, "upload")["upload"]}
    return scene.previewed


def agreed_to_a_price_list(scene):
    if not hasattr(scene, "priced"):
        scene.priced = form_data(
            libraries.preview(scene.gm, scene.campaign, "Item,Cost\nAwl,2 sp", "list.csv"), "upload"
        )
    return {"upload": scene.priced["upload"]}


def a_campaign_file(scene):
    return {"file": SimpleUploadedFile("biret.jsonl", (DATA / "format-1-campaign.jsonl").read_bytes())}


SAMPLES = {
    "exchange": Sample(lambda scene: scene.url("exchange"), agreed_to_a_preview),
    "import_library": Sample(lambda scene: scene.url("import_library"), agreed_to_a_price_list),
    "import_campaign": Sample(lambda scene: reverse("import_campaign"), a_campaign_file),
}
