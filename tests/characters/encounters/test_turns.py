import pytest

from campaign.access import Viewer
from characters.encounters import operations
from characters.ledger.turn_order import Order
from rules.body.actions import Exert
from rules.body.state import Pace
from tests.characters.blows import DEADLY, DOOMED, INJURED, SPEAR
from tests.characters.encounters.screen import AMBUSHER, RANILS_TURN, Screen, watched
from tests.reading import form_data, text_of
from tests.table import sheet_of


def test_order_comes_from_reaction_time_and_a_round_is_twelve_seconds(screen):
    assert screen.names == ["Lt. Ranil", AMBUSHER, "Miri"]
    positions = [screen.press() and screen.position for _ in range(3)]
    assert positions == [(1, AMBUSHER, 0), (1, "Miri", 0), (2, "Lt. Ranil", 12)]


def test_a_hidden_foes_turn_changes_nothing_that_a_player_gets(table, screen):
    before = watched(table)
    assert before[0] == RANILS_TURN
    screen.press()
    screen.post("act", do="hit", target=table.ambusher.pk, points=3)
    screen.post("arrange", character=table.ambusher.pk, order="1")
    assert watched(table) == before
    screen.press()
    assert watched(table)[0] == "Round 1 Lt. Ranil Miri · acting"


def test_a_hidden_foe_who_goes_first_leaves_no_gap(table):
    screen = Screen(table, dice=(8, 9, 1))
    before = watched(table)
    screen.press()
    assert watched(table) == before and before[0] == RANILS_TURN


def test_whoever_fails_to_notice_loses_the_first_round_and_is_hit_by_surprise(table):
    screen = Screen(table, dice=(99, 1, 9, 6), unready=table.ranil.pk, reveal=table.ambusher.pk)
    assert screen.names == [AMBUSHER, "Miri", "Lt. Ranil"] and AMBUSHER in watched(table)[0]
    assert "By surprise" in screen.post("odds", target=table.ranil.pk, points=17)
    screen.press(), screen.press()
    assert screen.position == (2, "Lt. Ranil", 12)


def test_undo_puts_back_the_turn_the_clock_and_what_the_round_did(table, screen):
    table.record(table.ranil, SPEAR, **INJURED)
    for _ in range(4):
        screen.press(round="")
    screen.press()
    before = screen.position, sheet_of(table.ranil).state
    screen.press(round="")
    assert screen.position[2] == 60 and sheet_of(table.ranil).state != before[1]
    screen.undo()
    assert (screen.position, sheet_of(table.ranil).state) == before
    screen.undo()
    assert screen.position == (5, "Lt. Ranil", 48)


def test_two_gms_pressing_next_move_one_turn(table, screen):
    stale = form_data(table.gm.read(screen.url), "position")
    screen.press()
    assert "moved on" in screen.post("turn", **stale) and screen.position[1] == AMBUSHER


def test_the_fallen_get_no_turn(table, screen):
    table.record(table.ambusher, DEADLY, **DOOMED)
    screen.press()
    assert screen.position[1] == "Miri"


def test_someone_who_delays_passes_the_turn_on(table, screen):
    screen.post("arrange", do="later", character=table.ranil.pk)
    assert (screen.names, screen.position[1]) == ([AMBUSHER, "Lt. Ranil", "Miri"], AMBUSHER)
    screen.post("arrange", character=table.ambusher.pk, order="20,5")
    assert (screen.names, screen.position[1]) == (["Lt. Ranil", "Miri", AMBUSHER], "Lt. Ranil")
    assert "Type a number" in screen.post("arrange", character=table.ambusher.pk, order="last")


def test_removing_and_adding_a_combatant(table, screen):
    screen.post("arrange", do="remove", character=table.ranil.pk)
    assert screen.position[1] == AMBUSHER
    screen.post("arrange", do="add", character=table.ranil.pk)
    assert screen.names == [AMBUSHER, "Miri", "Lt. Ranil"]


@pytest.mark.parametrize("fate", ["retire", "delete"])
def test_whoever_leaves_the_roster_on_their_turn_leaves_the_fight_and_passes_it_on(table, screen, fate):
    screen.press()
    _, players_version = watched(table)
    table.act(fate, table.ambusher, confirmed="yes")
    assert (screen.names, screen.position) == (["Lt. Ranil", "Miri"], (1, "Miri", 0))
    assert watched(table)[1] != players_version


@pytest.mark.parametrize("fate", ["remove", "later", "retire", "delete"])
def test_when_the_last_to_act_leaves_or_delays_the_next_round_begins(table, screen, fate):
    screen.press()
    screen.press()
    if fate in ("retire", "delete"):
        table.act(fate, table.miri, confirmed="yes")
    else:
        screen.post("arrange", do=fate, character=table.miri.pk)
    assert screen.position == (2, "Lt. Ranil", 12)


@pytest.mark.parametrize("fate", ["remove", "retire", "delete", "later"])
def test_a_round_that_ends_as_someone_leaves_or_delays_waits_for_real_dice(table, screen, fate):
    operations.set_option(table.as_gm, screen.encounter.pk, "real_dice", True)
    table.record(table.ranil, SPEAR, **INJURED)
    for _ in range(4):
        screen.press(round="")
    screen.press()
    screen.press()
    if fate == "later":
        action, page = "arrange", screen.post("arrange", do=fate, character=table.miri.pk)
    else:
        if fate == "remove":
            screen.post("arrange", do=fate, character=table.miri.pk)
        else:
            table.act(fate, table.miri, confirmed="yes")
        assert "Waiting for the GM" in watched(table)[0]
        action, page = "turn", screen.press()
    assert "Bleeding Roll" in page and screen.position[::2] == (5, 48)
    screen.post(action, **{**form_data(page, "dice_so_far"), "face_1": 3, "face_2": 4})
    assert screen.position == (6, "Lt. Ranil", 60)
    assert "3 + 4" in table.gm.read(screen.url)


def test_undoing_a_round_that_a_removal_began_gives_nobody_a_second_turn(table, screen):
    screen.press()
    screen.press()
    screen.post("arrange", do="remove", character=table.miri.pk)
    screen.undo()
    assert screen.position == (1, AMBUSHER, 0)
    screen.press()
    assert screen.position == (2, "Lt. Ranil", 12)


def test_several_who_leave_at_once_pass_the_turn_on_once(table, screen):
    screen.press()
    table.act("retire", table.ambusher, table.miri)
    assert screen.position == (2, "Lt. Ranil", 12)
    table.act("retire", table.ranil)
    assert screen.position == (2, "None", 12)


def test_someone_who_delays_goes_behind_the_next_who_can_act(table, screen):
    table.record(table.ambusher, DEADLY, **DOOMED)
    screen.post("arrange", do="later", character=table.ranil.pk)
    assert (screen.names, screen.position[1]) == ([AMBUSHER, "Miri", "Lt. Ranil"], "Miri")


def test_two_gms_who_both_mark_someone_surprised_leave_them_surprised(table, screen):
    for _ in range(2):
        screen.post("arrange", do="surprised", character=table.ranil.pk)
    assert (screen.names, screen.position) == ([AMBUSHER, "Miri", "Lt. Ranil"], (1, AMBUSHER, 0))
    screen.post("arrange", do="not_surprised", character=table.ranil.pk)
    assert screen.names[0] == "Lt. Ranil"


def test_a_players_order_holds_no_hidden_foe_and_no_secret_effect(table, screen):
    table.ranil.effects.create(name="Hex", amounts={"ST": "-130"}, secret=True)
    assert "overloaded" in text_of(table.gm.read(screen.url), "order")
    assert watched(table)[0] == RANILS_TURN
    places = Order.running(Viewer(table.player.member)).places
    assert [(place.sheet.name, place.sheet.character.effects) for place in places] == [("Lt. Ranil", ()), ("Miri", ())]


def test_someone_with_no_ep_left_stays_awake_through_a_fight(table):
    screen = Screen(table, dice=(1, 9, 6))
    table.record(table.miri, Exert(200))
    screen.press(round="")
    assert "asleep" not in screen.press(round="")
    state = sheet_of(table.miri).state
    assert (state.pace, state.round_ep) == (Pace.DAILY, 198), "no d100 could have saved her, and she still recovers"


def test_a_round_of_fighting_can_cost_ep_which_is_shown_and_undone_with_the_turn(table):
    table.campaign.house_settings = {"ep_to_fight": 3}
    table.campaign.save()
    screen = Screen(table, dice=(99, 1, 9, 6), unready=table.ranil.pk)

    def ep_lost():
        return [sheet_of(each).state.round_ep for each in (table.ranil, table.miri, table.ambusher)]

    assert "Spends 3 round EP" in screen.press(round="")
    assert ep_lost() == [0, 3, 3], "Ranil was surprised, and did not fight"
    table.record(table.miri, DEADLY, **DOOMED)
    screen.press(round="")
    assert ep_lost() == [3, 3, 6], "Miri is dying, and nobody who fights gets a round's rest"
    screen.undo()
    assert ep_lost() == [0, 3, 3] and screen.position[0] == 2
