"""What holds below every form, for whoever calls."""

import pytest

from campaign.access import Viewer
from campaign.refusals import BadValue, NotAllowed
from characters.health import operations
from characters.models import Entry, Step
from rules.actions import AddWound, Care, Heal, Hit, Part
from rules.body.actions import Bind, Exert, FirstAid, Returns
from tests.characters.blows import INJURED, SPEAR
from tests.reading import form_data, text_of
from tests.table import sheet_of, url


@pytest.fixture
def table(body_table):
    return body_table


def test_a_plain_hit_meets_what_is_worn_whatever_armour_it_claims(table):
    table.ranil.items.filter(name="Chain shirt").update(worn=True, protection=4, covers=["body"])
    table.record(table.ranil, Hit(5))
    table.record(table.ranil, Hit(6, armour=(("Made up", 99),)))
    operations.record_hit(table.as_gm, table.ranil.pk, Hit(5), past_armour=True)
    assert sheet_of(table.ranil).state.vp_lost == 1 + 2 + 5


@pytest.mark.parametrize(
    ("stage", "round", "surprise"), [("running", 1, True), ("running", 2, False), ("ended", 1, False)]
)
def test_a_hit_on_the_surprised_is_a_surprise_attack_only_in_the_first_round(table, stage, round, surprise):
    fight = table.campaign.encounters.create(name="Ford", stage=stage, round=round)
    fight.combatants.create(character=table.ranil, surprised=True)
    table.record(table.ranil, Hit(1))
    table.record(table.miri, Hit(1))
    assert [entry.action["surprise"] for entry in Entry.objects.all()] == [surprise, False]


@pytest.mark.parametrize(
    "action", [Hit(1, past_vp=True), Exert(1, Returns.HOUR), Care(on=True), AddWound(1), Bind()], ids=repr
)
def test_some_things_are_for_a_gm_even_where_players_record_wounds(table, action):
    table.set(table.campaign, players_record_wounds=True)
    with pytest.raises(NotAllowed):
        operations.record(Viewer(table.player.member), table.ranil.pk, action)


def test_a_player_records_a_hit_but_not_past_armour(table):
    table.set(table.campaign, players_record_wounds=True)
    player = Viewer(table.player.member)
    with pytest.raises(NotAllowed):
        operations.record_hit(player, table.ranil.pk, Hit(1), past_armour=True)
    for action in (Hit(2), Heal(1), Exert(1)):
        operations.record(player, table.ranil.pk, action)
    assert Step.objects.count() == 3


def test_treating_what_does_not_bleed_is_refused(table):
    with pytest.raises(BadValue, match="Nothing is bleeding"):
        table.record(table.ranil, Bind())
    table.record(table.ranil, SPEAR, **INJURED)
    with pytest.raises(BadValue, match="Head is not bleeding"):
        table.record(table.ranil, FirstAid(Part.HEAD, 50))


def test_a_cause_has_a_limit(table):
    with pytest.raises(BadValue, match="120 characters"):
        table.record(table.ranil, Hit(1, "x" * 121))


def test_care_says_how_things_stand_and_its_button_says_what_it_does(table):
    def opened():
        return table.gm.read(url("record_health", table.ranil), do="care")

    before = opened()
    assert "is not under care" in before and "Put under care" in before
    for request_id in ("first tab", "second tab"):
        table.gm.post(url("record_health", table.ranil), form_data(before, "on") | {"request_id": request_id})
        assert sheet_of(table.ranil).state.under_care
    after = opened()
    assert "Lt. Ranil is under care" in text_of(after, "treatment") and "End the care" in after
    table.gm.post(url("record_health", table.ranil), form_data(after, "on"))
    assert not sheet_of(table.ranil).state.under_care
