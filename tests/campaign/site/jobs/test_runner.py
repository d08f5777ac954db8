import os
import threading
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.utils import timezone

from campaign.models import Campaign, Job
from campaign.refusals import Refused
from campaign.site.jobs import job_kind, leftovers, runner, uploads
from campaign.site.jobs.attempts import Superseded
from tests.jobs import fall_silent, finish_jobs
from tests.program import eventually
from tests.table import at_once

HERE, THERE = uuid4(), uuid4()
gate = threading.Event()


@job_kind
def quick(attempt):
    pass


@job_kind
def slow(attempt):
    gate.wait(60)


@job_kind
def failing(attempt, refuses):
    raise Refused("There is no such spell.") if refuses else KeyError("a secret")


def test_a_campaigns_jobs_of_one_kind_go_in_order_and_hold_up_no_other_campaigns(db):
    first, second, elsewhere = (quick.start("", None, campaign) for campaign in (HERE, HERE, THERE))
    attempts = [runner.take_next(), runner.take_next()]
    assert [each.job for each in attempts] == [first, elsewhere] and runner.take_next() is None
    runner.run(attempts[0])
    assert runner.take_next().job == second


def test_of_several_servers_only_one_takes_a_job(transactional_db):
    quick.start("", None, HERE)
    assert len([each for each in at_once(*[runner.take_next] * 6) if each]) == 1


def test_long_jobs_of_one_kind_keep_no_other_kind_waiting_and_are_handed_back_at_a_stop(transactional_db):
    gate.clear()
    for _ in range(runner.THREADS_FOR_A_KIND + 1):
        slow.start("", None, uuid4())
    last = quick.start("", None, HERE)
    with runner.running():
        eventually(lambda: Job.objects.get(pk=last.pk).succeeded)
        assert Job.objects.unfinished().filter(heard_at=None).count() == 1
    before = set(threading.enumerate())
    gate.set()
    for thread in before:
        if "_run_and_disconnect" in thread.name:
            thread.join()
    assert Job.objects.unfinished().filter(heard_at=None).count() == runner.THREADS_FOR_A_KIND + 1


def test_a_silent_servers_job_is_taken_over_and_that_server_can_write_no_more(db):
    quick.start("", None, HERE)
    silent = runner.take_next()
    assert runner.take_next() is None
    fall_silent()
    assert runner.take_next()
    with pytest.raises(Superseded), silent.batch():
        pass


def test_a_job_that_its_server_never_survives_is_given_up_and_says_so(table):
    job = quick.start("Counting", table.gm.user, HERE)
    for _ in range(3):
        runner.take_next()
        fall_silent()
    finish_jobs()
    assert "The server stopped 3 times" in table.gm.read(job.get_absolute_url())


def test_a_refusal_is_shown_and_a_fault_is_only_logged(table, caplog):
    refused, faulty = (failing.start("Casting", table.gm.user, HERE, refuses=each) for each in (True, False))
    finish_jobs()
    assert "There is no such spell." in table.gm.read(refused.get_absolute_url())
    page = table.gm.read(faulty.get_absolute_url())
    assert "Something went wrong" in page and "a secret" not in page and "a secret" in caplog.text


def test_tidying_clears_what_failed_jobs_left_and_nothing_that_is_wanted(table):
    half_made, being_made = (Campaign.objects.create(name=name) for name in ("Half made", "Being made"))
    for campaign in (half_made, table.campaign):
        failing.start("", None, campaign.pk, refuses=True)
    old = quick.start("", None, HERE)
    finish_jobs()
    table.set(old, finished_at=timezone.now() - timedelta(hours=2))
    stray, wanted, just_sent = (uploads.keep(BytesIO(b"{}")) for _ in range(3))
    for upload in (stray, wanted):
        os.utime(uploads.path(upload), (0, 0))
    slow.start("", None, being_made.pk, upload=str(wanted))
    runner.take_next()

    leftovers.tidy()
    finish_jobs()
    assert set(Campaign.objects.all()) == {table.campaign, being_made} and old not in Job.objects.all()
    assert [(uploads.folder() / str(each)).exists() for each in (stray, wanted, just_sent)] == [False, True, True]
