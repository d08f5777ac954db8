from django.db import connection

from campaign.models import Job
from campaign.options.operations import delete_campaign
from campaign.site.jobs import erasing
from tests.characters.exchange.games import import_campaign
from tests.jobs import finish_jobs
from tests.program import DATA
from tests.stored import cells
from tests.table import gm_of


def all_but_jobs():
    return {place: value for place, value in cells().items() if place[0] != Job.__name__}


def test_deleting_takes_all_of_one_campaign_and_nothing_of_another_a_batch_at_a_time(scene, monkeypatch):
    before = all_but_jobs()
    campaign, _ = import_campaign(scene.gm, (DATA / "format-1-campaign.jsonl").read_bytes())
    delete_campaign(gm_of(campaign))
    monkeypatch.setattr(erasing, "BATCH", 3)
    deleted = []

    def count_rows(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith("SAVEPOINT"):
            deleted.append(0)
        elif sql.startswith("DELETE"):
            deleted[-1] += context["cursor"].rowcount
        return result

    with connection.execute_wrapper(count_rows):
        finish_jobs()
    assert all_but_jobs() == before
    assert max(deleted) == 3
