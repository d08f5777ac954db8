import re

import pytest

from campaign.access import Viewer
from campaign.merging import FieldEdit
from campaign.refusals import Refused
from characters.advancement import operations
from characters.belongings import operations as belongings
from characters.joining.operations import accept_proposal
from tests.reading import form_data, text_of
from tests.table import sheet_of, url


@pytest.fixture
def table(body_table):
    """Ranil has 100 training points, and level 5 of Sling costs 10 × 5."""
    table = body_table
    table.sling = table.ranil.skills.create(name="Sling", level=4, chance="5 * Level", next_level_cost="10*(Level+1)")
    table.ranil.items.create(name="Staff sling", chance="40 + Chance[Sling]", damage="1d6")
    table.as_player = Viewer(table.player.member)
    operations.award(table.as_gm, [table.ranil.pk, table.miri.pk], "Training points", 100, "the ambush")
    table.points = table.ranil.counters.get(name="Training points")
    return table


def level_and_points(table):
    table.sling.refresh_from_db()
    table.points.refresh_from_db()
    return table.sling.level, table.points.value


def raise_it(table, person):
    page = url("train", table.ranil)
    return text_of(person.post(page, form_data(person.read(page), "cost"), follow=True).text)


def test_an_award_reaches_each_and_is_in_everyones_journal(table):
    assert table.miri.counters.get(name="Training points").value == 100
    assert "100 Training points each to Lt. Ranil, Miri: the ambush" in text_of(table.other.read(table.url("journal")))


def test_an_award_that_one_has_no_room_for_goes_to_nobody(table):
    table.miri.counters.update(maximum=100)
    with pytest.raises(Refused, match="Miri has room for only 0 more"):
        operations.award(table.as_gm, [table.ranil.pk, table.miri.pk], "training POINTS", 5)
    assert level_and_points(table) == (4, 100)


def test_a_players_raise_waits_for_the_gm_and_then_moves_the_weapons_chance(table):
    assert "Waiting for your GM" in raise_it(table, table.player)
    assert level_and_points(table) == (4, 100)
    assert "5, for 50 training points" in text_of(table.gm.read(table.url("roster")))
    accept_proposal(table.as_gm, table.ranil.proposals.get().pk)
    assert level_and_points(table) == (5, 50)
    assert re.search(r"Staff sling\D*1d6\D*65%", text_of(table.player.read(url("sheet", table.ranil))))
    assert "for 50 training points" in text_of(table.player.read(table.url("journal"), kind="sheet"))


def test_a_campaign_can_let_players_spend_at_once(table):
    table.set(table.campaign, players_raise_skills=True)
    assert "It needs 10 more" in raise_it(table, table.player)
    assert level_and_points(table) == (5, 50)


def test_points_that_are_promised_cannot_be_proposed_again(table):
    other = table.ranil.skills.create(name="Dance", next_level_cost="60")
    raise_it(table, table.player)
    with pytest.raises(Refused, match="needs 10 more"):
        operations.raise_skill(table.as_player, table.ranil.pk, other.key, 1, 60)


@pytest.mark.parametrize(
    ("meanwhile", "message"),
    [
        (lambda table: table.set(table.sling, level=5), "Sling is at level 5 now"),
        (lambda table: table.set(table.sling, next_level_cost="70"), "costs 70 now"),
        (lambda table: table.set(table.sling, next_level_cost="1 / (Level - 4)"), "cannot be worked out"),
        (lambda table: table.set(table.points, value=49), "needs 1 more"),
    ],
)
def test_a_proposal_that_has_gone_stale_takes_nothing(table, meanwhile, message):
    raise_it(table, table.player)
    meanwhile(table)
    before = level_and_points(table)
    with pytest.raises(Refused, match=message):
        accept_proposal(table.as_gm, table.ranil.proposals.get().pk)
    assert level_and_points(table) == before


def test_an_effect_does_not_change_what_a_level_costs(table):
    table.set(table.sling, next_level_cost="200 - IQ")
    belongings.add_effect(table.as_gm, table.ranil.pk, "Wit", {"IQ": "50"})
    raise_it(table, table.gm)
    assert level_and_points(table) == (5, sheet_of(table.ranil).character.stats["IQ"] - 100)


def test_a_player_can_only_propose_to_count_a_locked_counter(table):
    belongings.count(table.as_player, table.ranil.pk, table.points.pk, 7)
    assert level_and_points(table) == (4, 100)
    accept_proposal(table.as_gm, table.ranil.proposals.get().pk)
    assert level_and_points(table) == (4, 107)


def test_a_player_has_no_way_round_a_lock(table):
    ranil, points = table.ranil.pk, table.points.pk
    stashed = table.campaign.counters.create(name="Training points", value=5)
    spare = table.ranil.counters.create(name="Pebbles", value=999)
    for attempt in (
        lambda me: belongings.change_counter(me, ranil, points, {"value": FieldEdit(999, "100")}),
        lambda me: belongings.change_counter(me, ranil, points, {"locked": FieldEdit(False, "yes")}),
        lambda me: belongings.remove_counter(me, ranil, points),
        lambda me: belongings.give(me, ranil, table.miri.pk, {str(points): 1}),
        lambda me: belongings.give(me, None, ranil, {str(stashed.pk): 1}),
    ):
        with pytest.raises(Refused, match="The GM has locked Training points"):
            attempt(table.as_player)
    table.points.delete()
    with pytest.raises(Refused, match="come from your GM"):
        belongings.change_counter(table.as_player, ranil, spare.pk, {"name": FieldEdit("training points", "Pebbles")})


def test_no_counter_can_pass_for_a_locked_one_when_a_use_is_paid_for(table):
    table.ranil.counters.create(name="Spell points", locked=True)
    for name in ("Spellpoints", "spell_points", "Training_points"):
        with pytest.raises(Refused, match=r"of that name already|come from your GM"):
            belongings.add_counter(table.as_player, table.ranil.pk, name, 999)


def test_training_points_start_locked_however_they_come_by_that_name(table):
    table.points.delete()
    table.set(table.ranil, approved=False)
    added = belongings.add_counter(table.as_player, table.ranil.pk, "training points", 0)
    assert added.locked
    added.delete()
    spare = table.ranil.counters.create(name="Pebbles")
    belongings.change_counter(
        table.as_player, table.ranil.pk, spare.pk, {"name": FieldEdit("Training points", "Pebbles")}
    )
    assert table.ranil.counters.get(pk=spare.pk).locked


def test_the_gm_who_approves_a_sheet_sees_what_its_levels_cost_and_what_refills(table):
    table.ranil.counters.create(name="Luck", value=1, maximum=900, refills=True)
    page = text_of(table.gm.read(url("review", table.ranil)))
    assert "next level costs 10*(Level+1)" in page and "Luck 1, refills to 900" in page
