"""A player ends their own turn, and learns nothing of a hidden foe by it."""

from uuid import uuid4

import pytest

from characters.encounters import operations
from characters.ledger.turn_order import Order
from characters.models import Step
from characters.rolls import operations as rolls
from tests.characters.blows import INJURED, SPEAR
from tests.characters.encounters.screen import AMBUSHER, RANILS_TURN, Screen, watched
from tests.reading import text_of
from tests.table import HTMX, url


def end_turn(person, character, round=1):
    return person.post(url("end_turn", character), {"round": round, "request_id": uuid4()}, headers=HTMX)


def test_a_player_ends_only_their_own_turn_once_and_the_gm_can_take_it_back(table, screen):
    assert end_turn(table.player, table.miri).status_code == 404
    assert end_turn(table.other, table.miri).status_code == 400
    assert [end_turn(table.player, table.ranil).status_code for _ in range(2)] == [204, 400]
    assert screen.position[1] == AMBUSHER and Step.objects.count() == 1
    screen.undo()
    assert watched(table)[0] == RANILS_TURN


def test_a_page_from_the_round_before_ends_no_turn(table, screen):
    screen.press(round="")
    assert "no longer" in end_turn(table.player, table.ranil, round=1).text and screen.position[1] == "Lt. Ranil"


def test_a_hidden_foe_keeps_its_turn_while_the_players_end_theirs_around_it(table, screen):
    end_turn(table.player, table.ranil)
    end_turn(table.other, table.miri)
    assert Order.running(table.as_gm).acting.character == table.ambusher
    screen.press()
    assert screen.position == (2, "Lt. Ranil", 12)


def test_after_a_players_last_turn_the_round_waits_for_the_gm_and_their_real_dice(table, screen):
    table.record(table.ranil, SPEAR, **INJURED)
    for _ in range(4):
        screen.press(round="")
    screen.post("turn", option="real_dice", wanted="on")
    screen.press(), screen.press()
    end_turn(table.other, table.miri, round=5)
    assert "Waiting for the GM" in watched(table)[0] and screen.position[::2] == (5, 48)
    assert "Bleeding Roll" in text_of(screen.press(), "asking")


def test_the_sheet_of_someone_surprised_says_so_for_one_round(table):
    screen = Screen(table, dice=(99, 1, 9, 6), unready=table.ranil.pk)
    assert "Surprised: no turn in this round" in text_of(table.player.read(url("sheet", table.ranil)), "turn-order")
    assert end_turn(table.player, table.ranil).status_code == 400
    screen.press(round="")
    assert "urprised" not in table.player.read(url("sheet", table.ranil))


@pytest.mark.parametrize("foes_die", [None, 1, 6, 10], ids=["no foe", "first", "between", "last"])
@pytest.mark.parametrize("foe_acts_after", [0, 1, 2], ids=["at once", "a move later", "two moves later"])
def test_a_round_looks_the_same_to_players_wherever_a_hidden_foe_is_in_it(table, foes_die, foe_acts_after):
    screen = Screen(table, dice=(5, 9, foes_die or 1))
    if foes_die is None:
        operations.remove_combatant(table.as_gm, screen.encounter.pk, table.ambusher.pk)
    bolt, hiss = (f"power-{each.powers.create(name='Bolt', damage='1').key}" for each in (table.ranil, table.ambusher))
    first_version = int(watched(table)[1])
    moves = [
        lambda: rolls.use(table.as_gm, table.ranil.pk, bolt, targets=[table.miri.pk]) and 204,
        lambda: end_turn(table.other, table.miri).status_code,
        lambda: end_turn(table.other, table.miri).status_code,
    ]
    seen = []
    for number, move in enumerate(moves):
        acting = Order.running(table.as_gm).acting
        if acting and acting.character == table.ambusher and number >= foe_acts_after:
            rolls.use(table.as_gm, table.ambusher.pk, hiss, targets=[table.ambusher.pk])
        before, _ = watched(table)
        answer = move()
        seen.append((before, answer, int(watched(table)[1]) - first_version))
    assert seen == [
        (RANILS_TURN, 204, 2),
        ("Round 1 Lt. Ranil Miri · acting", 204, 3),
        ("Round 1 Waiting for the GM Lt. Ranil Miri", 400, 3),
    ]
