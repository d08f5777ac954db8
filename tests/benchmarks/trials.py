"""Trial runs of five against five, from the press of the button to the last figure."""

import time

from django.urls import reverse

from campaign.models import Job
from characters.encounters.trials import operations
from characters.printing import pool
from tests import fighters
from tests.benchmarks import seeded
from tests.benchmarks.measuring import Row, medians, send_form
from tests.benchmarks.one_print import as_new, sheet_html
from tests.benchmarks.onlooker import poll_during
from tests.jobs import finish_jobs
from tests.table import gm_of


def rows(gm):
    campaign = seeded.campaign_of(gm)
    viewer = gm_of(campaign)
    html = sheet_html(campaign)
    encounter = fighters.planned(viewer, *fighters.five_against_five(campaign.ruleset.key))

    def try_it():
        job = operations.start_trial(viewer, encounter.pk)
        finish_jobs()
        assert Job.objects.get(pk=job.pk).result["runs"] == 1_000

    times = medians(try_it, lambda: pool.one(as_new(html)), times=5, warm_up=1)
    yield Row("1,000 trial runs of five against five, against one print", *times, 10)

    def try_it_on(server):
        for _ in range(3):
            send_form(server, gm, reverse("trial", args=[campaign.pk, encounter.pk]), {}, expecting=200)
            while Job.objects.unfinished().exists():
                time.sleep(0.1)
            assert Job.objects.get(campaign_id=campaign.pk).result["runs"] == 1_000

    yield poll_during("during trial runs", try_it_on, gm)
