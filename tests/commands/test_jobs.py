"""Jobs on real servers, which share them and are killed in the middle of them."""

import json
import os
import signal
from urllib.parse import urlsplit
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.commands.visitor import Visitor, database_in, query
from tests.program import DATA, eventually, serving
from tests.reading import form_data, pdf_text
from tests.table import HTMX

NOTES = 6_000
NO_MEMBERS = "SELECT id FROM campaign_campaign WHERE id NOT IN (SELECT campaign_id FROM campaign_member)"


def long_campaign():
    *lines, end = (DATA / "format-1-campaign.jsonl").read_text().splitlines()
    note = next(each for each in map(json.loads, lines) if each["is"] == "note")
    notes = (json.dumps({**note, "id": str(uuid4()), "by_name": "Scribe"}) for _ in range(NOTES))
    return "\n".join([*lines, *notes, end]).encode()


def notes_in(site):
    return query(database_in(site), "SELECT count(*) FROM characters_note WHERE by_name = 'Scribe'")[0][0]


def kill(server, site):
    """It also spares the test the wait until that server's jobs are taken for abandoned."""
    os.killpg(server.process.pid, signal.SIGKILL)
    server.process.wait()
    query(database_in(site), "UPDATE campaign_job SET heard_at = '2000-01-01 00:00:00' WHERE heard_at IS NOT NULL")


def finished(visitor, job):
    return eventually(lambda: visitor.ask(job, headers=HTMX).headers["HX-Redirect"])


def test_a_pack_that_is_ordered_from_one_server_is_made_once_and_fetched_from_another(site):
    with serving(site) as one, serving(site) as other:
        gm = Visitor(one).log_in("gm")
        page = gm.find("campaigns") + "print/"
        job = gm.ask(page + "pack/", form_data(gm.ask(page).text, "two_sided")).headers["Location"]
        gm.server = other
        finished(gm, job)
        text = pdf_text(gm.ask(job.removesuffix("/") + ".pdf").body)
    assert "Lt. Ranil" in text and "Miri" in text
    assert query(database_in(site), "SELECT attempt FROM campaign_job") == [(1,)]


def test_an_import_and_a_deletion_that_are_killed_are_finished_by_the_next_start(site, tmp_path):
    (spool := tmp_path / "spool").mkdir()
    with serving(site, TMPDIR=str(spool)) as server:
        gm = Visitor(server).log_in("gm")
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("long.jsonl", long_campaign())})
        job = gm.ask("/campaigns/import/", body, {"Content-Type": MULTIPART_CONTENT}).headers["Location"]
        eventually(lambda: notes_in(site))
        kill(server, site)
    assert 0 < notes_in(site) < NOTES and query(database_in(site), NO_MEMBERS)

    with serving(site) as gm.server:
        campaign = urlsplit(gm.ask(finished(gm, job)).headers["Location"]).path
        assert notes_in(site) == NOTES and not query(database_in(site), NO_MEMBERS)
        eventually(lambda: not any((site / "data" / "uploads").iterdir()))
        assert not [each for each in spool.rglob("*") if "upload" in each.name]

        assert gm.submit(campaign + "delete/", name="The Road to Biret").status == 302
        assert gm.ask(campaign).status == 404
        eventually(lambda: notes_in(site) < NOTES)
        kill(gm.server, site)
    assert notes_in(site) > 0

    with serving(site):
        eventually(lambda: not query(database_in(site), NO_MEMBERS))
    assert notes_in(site) == 0 and query(database_in(site), "SELECT count(*) FROM campaign_campaign") == [(1,)]
