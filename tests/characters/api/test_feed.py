from datetime import timedelta

from django.utils import timezone

from campaign.merging import FieldEdit
from characters.api import telling
from characters.journal import operations as journal
from rules.actions import Hit
from tests.characters.api.bot import Bot, refusal


def test_pages_neither_skip_nor_repeat_whatever_the_timestamps_say(table, monkeypatch):
    monkeypatch.setattr(telling, "ITEMS_IN_A_PAGE", 2)
    gm = Bot(table.gm)
    page = gm.read("feed")
    made = []
    for _ in range(3):
        made.append(str(table.record(table.ranil, Hit(1)).pk))
        made.append(gm.do(f"characters/{table.ranil.pk}/rolls", {"formula": "1d6"})["id"])
        made.append(str(journal.write_note(table.as_gm, "Camp", "everyone").pk))
    # A long pass is worked out, and dated, before it waits for the lock.
    table.campaign.steps.update(at=timezone.now() - timedelta(days=1))
    told = []
    for more in (True, True, True, True, False, False):
        page = gm.read("feed", after=page["cursor"])
        told += [each["id"] for each in page["items"]]
        assert page["more"] is more
    assert told == made
    assert [each["id"] for each in gm.read("feed")["items"]] == made[-2:]


def test_nothing_hidden_moves_a_players_feed(table):
    player = Bot(table.player)
    table.pass_time(60)
    before = player.read("feed")
    table.record(table.ambusher, Hit(5))
    Bot(table.gm).do(f"characters/{table.ranil.pk}/rolls", {"formula": "1d6", "secret": True})
    note = journal.write_note(table.as_gm, "The cook did it", "gms")
    assert player.read("feed") == before
    assert player.read("feed", after=before["cursor"]) == {"items": [], "cursor": before["cursor"], "more": False}
    journal.change_note(table.as_gm, note.pk, {"audience": FieldEdit("everyone", "gms")})
    shared = player.read("feed", after=before["cursor"])
    assert [each["text"] for each in shared["items"]] == ["The cook did it"]
    journal.delete_note(table.as_gm, note.pk, 2)
    assert player.read("feed", after=shared["cursor"])["items"] == []


def test_a_player_learns_only_how_someone_else_seems(table):
    table.record(table.miri, Hit(6, "A falling rock"))
    [own], [seen] = (Bot(person).read("feed")["items"] for person in (table.other, table.player))
    assert own["text"] == f"{table.miri} · Hit: A falling rock"
    assert seen["text"] == f"{table.miri} is hurt" and [each["kind"] for each in seen["outcomes"]] == ["seen"]


def test_a_cursor_from_elsewhere_is_refused(table):
    for cursor in ("7", "f" * 32):
        assert refusal(Bot(table.gm).ask("feed", after=cursor))[0] == 422
