"""What other programs and later releases rely on: the JSON Schema, and files of format 1."""

import json

import pytest
from django.test import Client
from django.urls import reverse
from jsonschema import Draft202012Validator

from characters.exchange.format import reading
from rules.calendar import DAY, HOUR
from rules.rulesets import RULESETS
from tests.characters.exchange.games import bring_in, campaign_of, export, import_campaign, random_game
from tests.files import CASES, HERON, RANIL
from tests.program import DATA
from tests.table import Person, sheet_of, undo


@pytest.fixture
def schema(db):
    published = Client().get(reverse("character_schema")).json()
    Draft202012Validator.check_schema(published)
    return Draft202012Validator(published)


def test_the_schema_accepts_every_export_and_every_worked_case(schema):
    gm = Person("Gwen")
    everyone = (each for ruleset in RULESETS for each in random_game(gm, ruleset, 1).characters.all())
    for file in (*(json.loads(export(gm, each)) for each in everyone), *(case["file"] for case in CASES), HERON):
        schema.validate(file)


@pytest.mark.parametrize(
    ("change", "accepted"),
    [
        ({"$schema": "character.json", "notes": None, "species": "giant TLAZIL", "touched_by_a_god": True}, True),
        ({"stats": {stat.lower(): str(value) for stat, value in RANIL["stats"].items()}}, True),
        ({"events": [{"do": "HIT", "damage": 1_000_000, "part": "Left Arm"}]}, True),
        ({"effects": [{"name": "Might", "amounts": {"st": 1.5}}]}, True),
        ({"effects": [{"name": "Might", "amounts": {"ST": 1_000_001}}]}, False),
        ({"events": [{"do": "hit", "damage": 1_000_001}]}, False),
        ({"events": [{"do": "hit", "damage": 1, "part": "tail"}]}, False),
        ({"events": [{"do": "dance"}]}, False),
        ({"stats": {"ST": 100}}, False),
        ({"stats": {**RANIL["stats"], "IQ": 0}}, False),
        ({"stats": {**RANIL["stats"], "IQ": "high"}}, False),
        ({"species": "Elf"}, False),
        ({"format": 3}, False),
        ({"name": " "}, False),
        ({"name": "x" * 121}, False),
        ({"skils": []}, False),
        ({"items": [{"name": "Axe", "weight": 1, "maneuver_factor": 85}]}, False),
        ({"items": [{"name": "Axe", "weight": 1}] * 501}, False),
        ({"house_rules": {"rolled_pool": 801}}, False),
        ({"health": {"meter": -1}}, False),
    ],
)
def test_the_schema_and_the_reader_agree(schema, change, accepted):
    file = {**RANIL, **change}
    assert schema.is_valid(file) == accepted
    if accepted:
        assert reading.read(json.dumps(file).encode()).name == "Ranil"
    else:
        with pytest.raises(reading.BadFile):
            reading.read(json.dumps(file).encode())


def test_a_character_file_of_format_1_opens(db):
    gm = Person("Gwen")
    [ranil] = bring_in(gm, campaign_of(gm), (DATA / "format-1-character.json").read_bytes())
    sheet = sheet_of(ranil)
    assert (sheet.name, sheet.age, sheet.figures["lift"].value, ranil.counters.get().value) == (
        "Lt. Ranil",
        23,
        120,
        42,
    )
    assert (ranil.items.get(name="Chain shirt").protection, ranil.items.get(name="Sword").damage) == (4, "2d8+4")
    # The bolt had left him 2 of his 16 VP, so the spear's 22 cost 20.
    assert ("Spear thrust", "left_arm", 20) in ranil.injuries.values_list("cause", "part", "points")
    assert ranil.entries.first().action["cause"] == "Crossbow bolt at the ford"
    assert ranil.gm_notes.startswith("Someone in the barracks") and ranil.portrait.picture


def test_a_campaign_file_of_format_1_opens(db):
    campaign, _ = import_campaign(Person("Gwen"), (DATA / "format-1-campaign.jsonl").read_bytes())
    assert (campaign.name, campaign.now) == ("The Road to Biret", "18 Blossom 2R066, 22:00")
    assert campaign.characters.get(name="Dragon-Serpent Ambusher").hidden
    assert (campaign.counters.get().value, campaign.encounters.get().combatants.count()) == (30, 7)
    assert [str(each) for each in campaign.encounters.get().combatants.filter(side="foes")] == [
        "Dragon-Serpent Ambusher"
    ]
    assert set(campaign.steps.values_list("by_name", flat=True)) == {"gm"}
    undo(campaign.steps.standing().first())
    assert campaign.steps.first().clock_after == 4 * DAY + 13 * HOUR
