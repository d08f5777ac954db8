from django.urls import reverse

from tests.form_samples import Sample

WRITES_NOTHING = ["calendar_preview"]
SAMPLES = {
    "start_campaign": Sample(lambda scene: reverse("start_campaign"), {"name": "Pareston"}),
    "campaign_settings": Sample(
        lambda scene: scene.url("campaign_settings"),
        {"name": "Pareston"},
        another_field={"players_record_wounds": "on"},
        same_field={"name": "Ta-Ketep"},
    ),
    "house_rules": Sample(
        lambda scene: scene.url("house_rules"),
        {"rolled_pool": 40},
        another_field={"more_blood": "on"},
        same_field={"rolled_pool": 50},
    ),
    "delete_campaign": Sample(lambda scene: scene.url("delete_campaign"), {"name": "Biret"}),
    "aging": Sample(lambda scene: scene.url("aging"), {"form-0-ST": -30}, same_field={"form-1-ST": -5}),
    "calendar": Sample(
        lambda scene: scene.url("calendar"),
        {"era": "2R###"},
        another_field={"today": "3 March 1010"},
        same_field={"era": "AD #"},
    ),
}
