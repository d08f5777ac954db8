"""The largest writes: a month for 2,000 wounded, its undo, and deleting ten years of play."""

import time
from contextlib import contextmanager

from django.db import connection
from django.urls import reverse

from campaign.models import Campaign
from characters.clock import operations as clock
from characters.clock.plan import Plan
from rules.actions import Hit, Part
from rules.calendar import DAY
from tests import long_campaign
from tests.benchmarks.measuring import Row, send_form
from tests.benchmarks.onlooker import poll_during
from tests.characters import clock_page
from tests.table import Table, seeded_dice

# A query with this many values is one of a batch, and so is the short one that ends a run of them.
A_BATCH = 100


def rows(gm):
    few, many = _wounded(200), _wounded(2_000)
    (passing_few, undoing_few), (passing_many, undoing_many) = _queries(few), _queries(many)
    yield Row("pass a month for 2,000 wounded, against 200", passing_many, passing_few, 1, "queries")
    yield Row("undo it", undoing_many, undoing_few, 1, "queries")

    def pass_and_undo(server):
        send_form(server, many.gm.user, many.url("clock"), month)
        step = many.campaign.steps.first()
        assert step.clock_after - step.clock_before == 30 * DAY
        send_form(server, many.gm.user, many.url("undo", step.pk), {})
        assert many.campaign.steps.first().undoes == step

    month = clock_page.form(many, amount=30, unit="days")
    yield poll_during("during that pass and undo", pass_and_undo, gm)

    old = long_campaign.scene_of_its_own()
    long_campaign.play_on(old, years=10)

    def delete(server):
        send_form(server, old.gm.user, reverse("delete_campaign", args=[old.campaign.pk]), {"name": old.campaign.name})
        give_up_at = time.monotonic() + 600
        while Campaign.objects.filter(pk=old.campaign.pk).exists():
            assert time.monotonic() < give_up_at
            time.sleep(0.2)

    yield poll_during("while ten years are deleted", delete, gm)


def _wounded(how_many):
    table = Table("energion+body-eclectic")
    table.record(table.ambusher, Hit(6, "Club", part=Part.LEFT_LEG, past_vp=True))
    long_campaign.copies(table.ambusher, how_many - table.campaign.characters.count())
    return table


def _queries(table):
    """How many it takes to pass a month, and to undo that."""
    with _counted() as passing:
        clock.pass_time(table.as_gm, Plan(30 * DAY), seeded_dice())
    step = table.campaign.steps.first()
    assert step.entries.count() >= table.campaign.characters.count() - 2
    with _counted() as undoing:
        clock.undo(table.as_gm, step.pk)
    return len(passing), len(undoing)


@contextmanager
def _counted():
    made = []
    batched = None

    def note(execute, sql, values, many, context):
        nonlocal batched
        statement = sql.partition("%s")[0]
        is_a_batch = many or len(values or ()) >= A_BATCH
        if not is_a_batch and statement != batched:
            made.append(sql)
        batched = statement if is_a_batch else None
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        yield made
