"""An import whose server dies between two batches, and is taken up again."""

import re
from contextlib import suppress
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models import Campaign, Job
from campaign.site.jobs import runner
from characters.exchange import jobs
from tests.characters.exchange.games import import_campaign, preview
from tests.characters.exchange.test_campaigns import everything
from tests.jobs import fall_silent, finish_jobs
from tests.program import DATA
from tests.reading import form_data
from tests.table import Person

CAMPAIGN = (DATA / "format-1-campaign.jsonl").read_bytes()


class Killed(BaseException):
    pass


def die_after(batches):
    attempt = runner.take_next()
    batch, begun = attempt.batch, count()

    def until_killed():
        if next(begun) == batches:
            raise Killed
        return batch()

    attempt.batch = until_killed
    with suppress(Killed):
        runner.run(attempt)
    fall_silent()


def order_guards(table, how_many):
    rows = "".join(f"Guard {number:02}{',100' * 8}\n" for number in range(how_many))
    page = preview(table.gm, table.campaign, f"Name,ST,AG,CO,EN,HE,IQ,WI,FO\n{rows}".encode(), "guards.csv")
    return table.gm.post(table.url("exchange"), form_data(page, "upload")).url


def contents(campaign):
    # Format 1 has no keys for skills and items, and no record of past sheets, so each import makes its own.
    made_afresh = r'"key": "\w+"|"at": "[^"]+"(?=.*"kind": "campaign")'
    return [re.sub(made_afresh, "", line) for line in everything(campaign)]


def test_a_campaign_arrives_once_and_whole_wherever_its_import_was_cut_off(db):
    gm = Person("Gwen")
    expected = contents(import_campaign(gm, CAMPAIGN)[0])
    for batches in count(0, 3):
        Campaign.objects.all().delete()
        gm.post(reverse("import_campaign"), {"file": SimpleUploadedFile("biret.jsonl", CAMPAIGN)})
        die_after(batches)
        if not Job.objects.unfinished().exists():
            break
        assert not gm.user.memberships.exists()
        finish_jobs()
        assert contents(Campaign.objects.get(members__user=gm.user)) == expected
        assert Campaign.objects.count() == 1
    assert batches > 9


def test_a_spreadsheet_goes_on_from_its_last_batch(table):
    job = order_guards(table, 25)
    die_after(1)
    guards = table.campaign.characters.filter(name__startswith="Guard").values_list("name", flat=True)
    assert guards.count() == jobs.CHARACTERS_IN_A_BATCH
    finish_jobs()
    assert sorted(guards) == [f"Guard {number:02}" for number in range(25)]
    assert "Imported 25 characters" in table.gm.read(job)


def test_an_import_stops_with_its_gms_role_and_says_how_far_it_came(table):
    job = order_guards(table, 25)
    die_after(1)
    table.set(table.gm.member, role="player")
    finish_jobs()
    assert "The import stopped after 10 characters: Only a GM may do that." in table.gm.read(job)
