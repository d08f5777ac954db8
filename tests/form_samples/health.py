from django.urls import reverse

from characters.models import Injury
from rules.calendar import DAY
from tests.form_samples import Sample
from tests.table import url


def admin_page(model, thing):
    return reverse(f"admin:{model}_change", args=[thing.pk])


def nobody_hurt(scene):
    scene.campaign.characters.update(health={})
    return scene.url("wound_rules")


def a_day_passed(scene):
    scene.pass_time(DAY)
    return scene.url("clock")


WRITES_NOTHING = ["clock_preview"]
SAMPLES = {
    "record_health": [
        Sample(lambda scene: url("sheet", scene.ranil), {"points": 1}, having="points"),
    ],
    "undo_health": Sample(lambda scene: url("sheet", scene.ranil)),
    "undo": Sample(a_day_passed),
    "clock": Sample(lambda scene: scene.url("clock")),
    "sick_list": Sample(lambda scene: scene.url("clock"), {"do": "rest"}),
    "wound_rules": Sample(nobody_hurt, {"ruleset": "energion"}),
    "roll": Sample(lambda scene: url("roll", scene.ranil) + "?kind=dice", {"dice": "2d6"}, by="player", having="dice"),
    "rolls": Sample(lambda scene: scene.url("rolls")),
    "admin:campaign_campaign_change": Sample(lambda scene: admin_page("campaign_campaign", scene.campaign)),
    "admin:characters_character_change": Sample(
        lambda scene: admin_page("characters_character", scene.ranil) + "?do=hit", {"points": 1}
    ),
    "admin:characters_injury_change": Sample(
        lambda scene: admin_page("characters_injury", Injury.objects.get(character=scene.ranil)) + "?do=heal",
        {"points": 1},
    ),
}
