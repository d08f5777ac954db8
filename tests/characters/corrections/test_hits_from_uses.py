"""A hit that came from a power, with its cost, its target's avoidance and its effect. Ranil has 16 VP."""

import pytest

from tests.characters.corrections.correcting import correct, rows_survive_a_rebuild, state_of, whole_account
from tests.characters.rolls.test_uses import power, use
from tests.table import undo, url


@pytest.fixture
def table(body_table):
    return body_table


def blast(table, user):
    """Ranil avoids at just under 21%, so on a 75 he takes 15."""
    key = power(user, "Blast", damage="10", cost="3", effect_name="Dazed", reach="area", avoidance="area")
    return use(table.gm, user, key, table.ranil, faces={table.ranil: {"chance": [75]}}).used_in


def story_of(character, step):
    return " ".join(each["text"] for each in character.entries.get(step=step).outcomes)


@pytest.mark.parametrize("user", ["miri", "ranil"])
def test_its_damage_is_corrected_and_the_cost_the_avoidance_and_the_effect_stay(table, user):
    user = getattr(table, user)
    step = blast(table, user)
    before = whole_account(table.campaign, step)
    assert 'value="15"' in table.gm.read(url("correct", table.ranil, step.pk))
    correction = correct(step, damage=4)
    assert (state_of(table.ranil).vp_lost, state_of(user).round_ep) == (4, 3)
    story = story_of(table.ranil, step)
    assert story.count("75 fails") == story.count("Under Dazed") == 1 and table.ranil.effects.exists()
    assert rows_survive_a_rebuild(table.campaign)
    undo(correction)
    assert whole_account(table.campaign, step) == before
    undo(step)
    assert (state_of(table.ranil).vp_lost, state_of(user).round_ep) == (0, 0) and not table.ranil.effects.exists()


@pytest.mark.parametrize("user", ["miri", "ranil"])
def test_struck_out_it_stays_paid_for_and_the_gm_is_told_of_the_effect(table, user):
    user = getattr(table, user)
    step = blast(table, user)
    correction = correct(step, strike=True)
    assert (state_of(table.ranil).vp_lost, state_of(user).round_ep) == (0, 3)
    assert table.ranil.effects.exists() and "The effect that came with it is not taken back" in correction.remark
    assert not table.ranil.entries.get(step=step).has_a_hit


def test_moved_onto_its_user_it_joins_their_payment(table):
    step = blast(table, table.miri)
    correct(step, target=table.miri, damage=2)
    assert state_of(table.ranil).vp_lost == 0
    assert (state_of(table.miri).vp_lost, state_of(table.miri).round_ep) == (2, 3)
    correct(step, damage=1)
    assert (state_of(table.miri).vp_lost, state_of(table.miri).round_ep) == (1, 3)


@pytest.mark.parametrize("change", [{"damage": 4}, {"strike": True}])
def test_the_roll_of_a_corrected_hit_says_so_and_that_of_a_later_one_does_not(table, change):
    def marked():
        pages = (person.read(table.url(name)) for person in (table.gm, table.other) for name in ("rolls", "journal"))
        return [page.count("corrected since") for page in pages]

    first = blast(table, table.miri)
    blast(table, table.miri)
    correction = correct(first, **change)
    assert marked() == [1, 1, 1, 1]
    undo(correction)
    assert marked() == [0, 0, 0, 0]
