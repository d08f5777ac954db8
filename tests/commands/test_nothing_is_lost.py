"""Real servers, under many hands at once."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import pairwise
from random import Random
from uuid import uuid4

from tests.commands.visitor import Visitor, database_in, query
from tests.program import eventually, serving, starting, succeed
from tests.table import PASSWORD

PARTY = "SELECT id FROM characters_character WHERE NOT is_npc"


def entries_in(file):
    """Each one's step number, character, action and state, in the order in which they were stored."""
    rows = query(
        file,
        "SELECT number, character_id, action, state FROM characters_entry AS entry "
        "JOIN characters_step AS step ON step.id = step_id ORDER BY entry.id",
    )
    return [(number, whose, json.loads(action), json.loads(state)) for number, whose, action, state in rows]


def causes_in(file):
    return [action.get("cause") for _, _, action, _ in entries_in(file)]


def assert_the_ledger_is_whole(file):
    steps = query(file, "SELECT number, clock_before, clock_after, do FROM characters_step ORDER BY number")
    assert [step[0] for step in steps] == list(range(1, len(steps) + 1))
    assert all(earlier[2] == later[1] for earlier, later in pairwise(steps))
    assert query(file, "SELECT clock FROM campaign_campaign") == [(steps[-1][2],)]
    entries = entries_in(file)
    numbers = [entry[0] for entry in entries]
    assert numbers == sorted(numbers) and {step[0] for step in steps if step[3] == "hit"} <= set(numbers)
    latest = {whose: state for _, whose, _, state in entries}
    for whose, health in query(file, "SELECT id, health FROM characters_character"):
        assert json.loads(health) == latest.get(whose, {})


def assert_each_undo_put_back_what_was_before(file):
    undone = "SELECT u.number, s.number FROM characters_step AS u JOIN characters_step AS s ON u.undoes_id = s.id"
    targets, entries = dict(query(file, undone)), entries_in(file)
    assert targets
    for number, whose, _, state in entries:
        if number in targets:
            before = [each[3] for each in entries if each[1] == whose and each[0] < targets[number]]
            assert not before or state == before[-1]


def hit_until_it_stops(gm, character_id, acknowledged):
    with suppress(OSError, HTTPException):
        while True:
            cause = uuid4().hex
            assert gm.hit(character_id, cause).status == 200
            acknowledged.append(cause)


def test_killing_the_server_in_a_burst_of_hits_loses_none_that_it_acknowledged(site):
    acknowledged = []
    with ThreadPoolExecutor(6) as hands, serving(site) as server:
        gm, party = Visitor(server).log_in("gm"), query(database_in(site), PARTY)
        bursts = [hands.submit(hit_until_it_stops, gm, each, acknowledged) for (each,) in party[:2] * 3]
        eventually(lambda: len(acknowledged) > 10)
        before_the_backup = set(acknowledged)
        succeed(site, "backup", "meanwhile")
        os.killpg(server.process.pid, signal.SIGKILL)
    assert [burst.exception() for burst in bursts] == [None] * 6
    with serving(site) as gm.server:
        assert gm.hit(party[0][0], "After the crash").status == 200
    for file, expected in ((database_in(site), acknowledged), (site / "meanwhile", before_the_backup)):
        assert query(file, "PRAGMA integrity_check") == [("ok",)]
        assert {causes_in(file).count(cause) for cause in expected} == {1}
        assert_the_ledger_is_whole(file)


def test_two_sites_on_one_postgresql_keep_every_ledger_whole_and_in_order(tmp_path, postgresql):
    def play(seed):
        choices, gm, hits = Random(seed), gms[seed % 2], []
        for do in choices.sample(["hit"] * 8 + ["undo"] * 4 + ["pass"] * 3, 15):
            if do == "hit":
                hits.append(uuid4().hex)
                assert gm.hit(choices.choice(party)[0], hits[-1]).status == 200
            elif do == "pass":
                assert gm.submit(f"{campaign}clock/", amount=1, unit="minutes").status == 302
            else:
                undo_the_latest(gm)
        return hits

    def undo_the_latest(gm):
        [(latest,)] = query(postgresql, "SELECT id FROM characters_step ORDER BY number DESC LIMIT 1")
        assert gm.ask(f"{campaign}steps/{latest}/undo/", {}).status == 302

    # They start together on an empty database, so both try to migrate it.
    with starting(tmp_path, DATABASE_URL=postgresql) as one, starting(tmp_path, DATABASE_URL=postgresql) as other:
        eventually(lambda: one.answers() and other.answers())
        succeed(tmp_path, "demo", "--password", PASSWORD, DATABASE_URL=postgresql)
        gms = [Visitor(one).log_in("gm"), Visitor(other)]
        gms[1].cookies = gms[0].cookies
        campaign, party = gms[1].find("campaigns"), query(postgresql, PARTY)
        passes = "SELECT count(*) FROM characters_step WHERE \"do\" = 'pass'"
        [(passes_before,)] = query(postgresql, passes)
        with ThreadPoolExecutor(6) as hands:
            played = hands.map(play, range(6))
            succeed(tmp_path, "backup", "meanwhile", DATABASE_URL=postgresql)
            hits = [cause for each in played for cause in each]
        # In the crowd, another step may have got in the way of every undo.
        assert gms[0].hit(party[0][0], "A slip of the finger").status == 200
        undo_the_latest(gms[1])
    succeed(tmp_path, "backup", "after", DATABASE_URL=postgresql)
    assert {causes_in(tmp_path / "after").count(cause) for cause in hits} == {1}
    assert query(postgresql, passes) == [(passes_before + 6 * 3,)]
    assert_the_ledger_is_whole(tmp_path / "meanwhile")
    assert_the_ledger_is_whole(tmp_path / "after")
    assert_each_undo_put_back_what_was_before(tmp_path / "after")
    assert "ERROR" not in one.log.read_text() + other.log.read_text()
