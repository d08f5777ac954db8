"""Histories that came from an earlier release, or in a file."""

import json

import pytest
from django.core.management import call_command

from characters.exchange.format import reading
from characters.models import Character, Entry
from rules.actions import AddWound, Hit
from rules.calendar import DAY
from rules.health import Refused
from tests.characters.corrections.correcting import correct, left, rows_survive_a_rebuild, whole_account
from tests.characters.corrections.test_corrections import set_health
from tests.characters.exchange.games import bring_in, campaign_of, export, export_campaign, import_campaign
from tests.program import DATA
from tests.table import undo


def test_every_hit_of_release_0_1_0_can_be_corrected(transactional_db):
    call_command("restore", DATA / "releases" / "0.1.0.sqlite3", overwrite=True)
    campaign = Character.objects.get(name="Lt. Ranil").campaign
    last = campaign.steps.first()
    as_it_was = whole_account(campaign, last)
    hits = list(Entry.objects.filter(step__do="hit", step__campaign=campaign))
    assert len(hits) == 7
    for entry in hits:
        correction = correct(entry.step, damage=entry.action["damage"] - 1)
        assert whole_account(campaign, last) != as_it_was
        undo(correction)
        assert whole_account(campaign, last) == as_it_was
    assert rows_survive_a_rebuild(campaign)


@pytest.fixture
def slowly_healed(table):
    """Ranil heals 5 points in the first four days, and 2 in the next four."""
    table.record(table.ranil, Hit(12))
    table.pass_time(4 * DAY)
    set_health(table, table.ranil, 50)
    table.pass_time(4 * DAY)
    return table


def test_a_history_in_a_character_file_is_corrected_on_another_clock(slowly_healed):
    table = slowly_healed
    [ranil] = bring_in(table.gm, campaign_of(table.gm, "energion", clock=77 * DAY), export(table.gm, table.ranil))
    correct(ranil.entries.first().step, damage=20)
    assert left(ranil) == [13]
    assert json.loads(export(table.gm, ranil))["history"][0]["moves"][0]["action"] == {"do": "hit", "damage": 20}


def test_a_history_in_a_campaign_file_is_corrected(slowly_healed):
    table = slowly_healed
    copy, _ = import_campaign(table.gm, export_campaign(table.gm, table.campaign))
    correct(copy.steps.last(), damage=20)
    assert left(copy.characters.get(name="Lt. Ranil")) == [13]


def test_time_that_a_character_file_has_no_step_for_is_not_made_up(table):
    table.record(table.ranil, Hit(2))
    table.pass_time(2 * DAY)
    table.pass_time(9 * DAY)
    [ranil] = bring_in(table.gm, campaign_of(table.gm, "energion"), export(table.gm, table.ranil))
    step = ranil.entries.first().step
    with pytest.raises(Refused, match="came in a file"):
        correct(step, damage=20)
    correct(step, damage=1)
    assert ranil.injuries.get().points == 1


def test_an_imported_wound_that_time_left_alone_is_corrected(body_table):
    table = body_table
    cart = table.campaign.characters.create(name="Cart", stats={"body_dp": 40}, is_object=True)
    table.record(cart, Hit(5))
    table.record(table.ranil, AddWound(2, injury=2, permanent=2))
    for _ in range(2):
        table.pass_time(9 * DAY)
    elsewhere = campaign_of(table.gm)
    for original, changes in ((cart, {}), (table.ranil, {"injury": 3, "permanent": 3})):
        [arrived] = bring_in(table.gm, elsewhere, export(table.gm, original))
        correct(arrived.entries.first().step, damage=3, **changes)
        assert left(arrived) == [3]


def test_a_players_file_has_no_numbers_since_they_count_secret_effects(slowly_healed):
    file = export(slowly_healed.player, slowly_healed.ranil).decode()
    assert "healing_rate" not in file and "healing_rate" in export(slowly_healed.gm, slowly_healed.ranil).decode()


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"constitution": 12', '"constitution": 0'), ('[{"action": {"do": "hit"', '[{"action": {"do": "x"')],
)
def test_a_recording_that_the_rules_could_not_play_is_refused(body_table, right, wrong):
    body_table.record(body_table.ranil, Hit(2))
    file = export(body_table.gm, body_table.ranil).decode()
    with pytest.raises(reading.BadFile, match=r"history\[0\]"):
        reading.read(file.replace(right, wrong).encode())
