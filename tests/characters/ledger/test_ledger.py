from functools import partial
from uuid import uuid4

import pytest

from characters.models import Entry, Injury, Step
from rules.actions import Heal, Hit
from rules.calendar import DAY, HOUR
from rules.health import Refused
from tests.characters.clock_page import submit
from tests.reading import form_data, problems, text_of
from tests.table import HTMX, Person, Table, at_once, sheet_of, undo, url


def send(person, character, do="hit", request_id=None, **fields):
    data = {"do": do, "request_id": request_id or uuid4(), **fields}
    return person.post(url("record_health", character), data, headers=HTMX)


def lost(character):
    return sheet_of(character).health.pools[0].lost


def rows():
    return list(Injury.objects.order_by("character__name", "number").values())


def test_hurting_and_healing_are_told_with_their_cause(table):
    hurt = send(table.gm, table.ranil, points=36, cause="Rockfall").text
    assert "incapacitated" in text_of(hurt, "vitals") and "−3 of 33" in text_of(hurt, "vitals")
    assert "Hit: Rockfall Takes 36 damage" in text_of(hurt, "story")
    healed = text_of(send(table.gm, table.ranil, "heal", points=10).text, "vitals")
    assert "hurt" in healed and "7 of 33" in healed


@pytest.mark.parametrize(("points", "message"), [("", "how many"), ("-3", "from 1 to"), ("1000001", "1,000,000")])
def test_bad_points_are_explained_and_the_cause_is_kept(table, points, message):
    page = send(table.gm, table.ranil, points=points, cause="Rockfall").text
    assert message in problems(page)["points"] and form_data(page, "points")["cause"] == ["Rockfall"]
    assert not Step.objects.exists()


def test_a_player_records_their_own_wounds_only_if_the_campaign_allows(table):
    assert send(table.player, table.ranil, points=3).status_code == 403
    table.set(table.campaign, players_record_wounds=True)
    assert [send(table.player, each, points=3).status_code for each in (table.ranil, table.miri)] == [200, 404]
    assert (lost(table.ranil), lost(table.miri)) == (3, 0)


def test_an_old_form_with_a_new_hit_is_no_repeat(table):
    form_id = uuid4()
    replies = [send(table.gm, table.ranil, request_id=form_id, points=points) for points in (3, 3, 4)]
    assert [reply.status_code for reply in replies] == [200, 204, 200]
    assert lost(table.ranil) == 7


def test_hits_at_the_same_moment_all_count_and_a_repeat_counts_once(transactional_db):
    table, form_ids = Table("energion"), [uuid4() for _ in range(4)] * 2
    strikes = [partial(send, Person("Gwen"), table.ranil, request_id=form_id, points=2) for form_id in form_ids]
    assert {reply.status_code for reply in at_once(*strikes)} == {200, 204}
    assert lost(table.ranil) == 8
    assert sorted(Step.objects.values_list("number", flat=True)) == [1, 2, 3, 4]


def test_undo_appends_and_gives_back_exactly_the_state_before(table):
    table.record(table.ranil, Hit(5))
    table.pass_time(HOUR)
    before = sheet_of(table.ranil).state, rows()
    undo(table.record(table.ranil, Hit(500)))
    assert (sheet_of(table.ranil).state, rows()) == before
    assert Entry.objects.count() == 4


def test_steps_are_undone_one_after_another_with_the_clock(table):
    steps = [table.record(table.ranil, Hit(5)), table.pass_time(9 * DAY)]
    undo(steps.pop())
    assert (sheet_of(table.ranil).clock, lost(table.ranil), rows()[0]["healed_at"]) == (0, 5, None)
    undo(steps.pop())
    assert (lost(table.ranil), rows()) == (0, [])


def test_undo_names_the_step_in_the_way(table):
    first, _ = table.record(table.ranil, Hit(5)), table.record(table.ranil, Heal(1))
    reply = table.gm.post(url("undo_health", table.ranil, first.pk), headers=HTMX).text
    assert "Step 2 (Heal: Lt. Ranil) came later" in reply and lost(table.ranil) == 4


def test_a_later_step_on_someone_else_is_not_in_the_way_unless_the_clock_moved(table):
    passed = table.pass_time(HOUR)
    first, _ = table.record(table.ranil, Hit(5)), table.record(table.miri, Hit(2))
    undo(first)
    assert (lost(table.ranil), lost(table.miri)) == (0, 2)
    with pytest.raises(Refused, match="Step 3"):
        undo(passed)


def test_a_step_is_undone_once_and_an_undo_never(table):
    step = table.record(table.ranil, Hit(5))
    undoing = undo(step)
    for target in (step, undoing):
        with pytest.raises(Refused):
            undo(target)


def test_a_night_for_everyone_moves_the_clock_once_and_skips_the_retired_and_unhurt(table):
    for character in (table.ranil, table.ambusher):
        table.record(character, Hit(12))
    table.act("retire", table.ambusher)
    submit(table, amount=4, unit="days")
    assert (sheet_of(table.ranil).clock, lost(table.ranil), lost(table.ambusher)) == (4 * DAY, 7, 12)
    assert Step.objects.first().entries.count() == 1


def test_a_pass_over_the_limit_is_refused(table):
    page = submit(table, amount=365_251, unit="days")
    assert "1,000 years" in problems(page)["amount"]
