"""Wounds from 0.1.0, which did not keep their own penetrating points, gain them and keep every total."""

import json
from importlib import import_module

import pytest
from django.core.management import call_command

from campaign import stored
from characters.exchange.format.states import STATES
from characters.models import Character, Entry
from tests.characters.exchange.games import bring_in, campaign_of, import_campaign
from tests.commands.visitor import query
from tests.program import DATA
from tests.table import Person

RELEASE = DATA / "releases" / "0.1.0.sqlite3"
MIGRATION = import_module("characters.migrations.0006_wounds_keep_their_own_points")


def without_the_new_key(state):
    wounds = [{key: value for key, value in each.items() if key != "penetrating"} for each in state["wounds"]]
    return {**state, "wounds": wounds}


def check_that_the_types_add_up():
    states = [*Entry.objects.values_list("state", flat=True), *Character.objects.values_list("health", flat=True)]
    totals = [
        (part["penetrating"], sum(each["penetrating"] for each in state["wounds"] if each["part"] == part["part"]))
        for state in states
        for part in state.get("parts", ())
    ]
    assert any(of_the_part for of_the_part, _ in totals)
    assert all(of_the_part == of_its_wounds for of_the_part, of_its_wounds in totals)


def test_the_released_database_keeps_every_other_number(transactional_db, monkeypatch):
    monkeypatch.setattr(MIGRATION, "BATCH", 3)
    call_command("restore", RELEASE, overwrite=True)
    check_that_the_types_add_up()
    before = [json.loads(state) for (state,) in query(RELEASE, "SELECT state FROM characters_entry ORDER BY id")]
    for entry, old in zip(Entry.objects.all(), before, strict=True):
        assert (entry.format, without_the_new_key(entry.state)) == (2, old)
        assert entry.loaded_state == STATES[entry.rules].validate_python(old)
        assert entry.outcomes == [stored.dump(each) for each in entry.loaded_outcomes]
    for character in Character.objects.exclude(entries=None):
        assert character.health == character.entries.last().state


def test_files_of_format_1_gain_the_points_too(db):
    gm = Person("Gwen")
    bring_in(gm, campaign_of(gm), (DATA / "format-1-character.json").read_bytes())
    import_campaign(gm, (DATA / "format-1-campaign.jsonl").read_bytes())
    check_that_the_types_add_up()


@pytest.mark.parametrize(
    ("cut_left", "punch_left", "penetrating", "shares"),
    [(5, 4, 4, [4, 0]), (5, 4, 2, [2, 0]), (5, 4, 5, [5, 0]), (1, 4, 4, [1, 3])],
)
def test_a_parts_penetrating_points_go_to_its_cuts_as_far_as_they_fit(cut_left, punch_left, penetrating, shares):
    wound = {"taken_at": 0, "part": "body", "bled": 0}
    state = {
        "parts": [{"part": "body", "bludgeoning": cut_left + punch_left - penetrating, "penetrating": penetrating}],
        "wounds": [
            {**wound, "number": 1, "type": "penetrating", "points": 5, "left": cut_left},
            {**wound, "number": 2, "type": "bludgeoning", "points": 4, "left": punch_left},
        ],
        "wounds_taken": 2,
    }
    assert [each.penetrating for each in STATES["body-eclectic"].validate_python(state).wounds] == shares
    MIGRATION._upgrade(state)
    assert [each["penetrating"] for each in state["wounds"]] == shares
