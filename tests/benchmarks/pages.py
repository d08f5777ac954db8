from itertools import count
from uuid import uuid4

from django.db import connection, transaction
from django.urls import reverse

from characters.clock import operations as clock
from characters.clock.plan import Plan
from rules.calendar import DAY
from tests.benchmarks import seeded
from tests.benchmarks.measuring import Row, Visitor, medians
from tests.reading import form_data
from tests.table import gm_of, seeded_dice


def rows(gm):
    visitor = Visitor(gm)
    small, large = seeded.campaign_of(gm, 30), seeded.campaign_of(gm, 300)
    ranil = small.characters.get(name="Lt. Ranil")
    typed = {**form_data(visitor.get(ranil.get_absolute_url()).decode(), "notes")}
    strengths, poll = count(), reverse("poll", args=[large.pk])
    version = visitor.get(poll).decode()

    def recompute():
        visitor.post(reverse("recompute", args=[ranil.pk]), {**typed, "ST": 100 + next(strengths) % 90})

    floor, recomputed, opened, roster, long_roster, polled = medians(
        lambda: [visitor.get("/empty/") for _ in range(10)],
        recompute,
        lambda: visitor.get(ranil.get_absolute_url()),
        lambda: visitor.get(small.get_absolute_url()),
        lambda: visitor.get(large.get_absolute_url()),
        lambda: [visitor.get(poll, version=version) for _ in range(10)],
    )
    floor, polled = floor / 10, polled / 10
    yield Row("recompute a sheet while typing", recomputed, floor, 12)
    yield Row("open a sheet", opened, floor, 25)
    yield _hits(visitor, gm)
    yield Row("open a roster of 30", roster, floor, 25)
    yield Row("a poll that finds no change", polled, floor, 2)
    yield Row("a roster of 300, against one of 30", long_roster, roster, 3)
    yield Row("  its queries", *(_queries(visitor, each.get_absolute_url()) for each in (large, small)), 1, "queries")
    yield _long_history(visitor, gm)
    yield _ten_years(gm)


def _hits(visitor, gm):
    """Each hit falls on an unhurt guard, gets through armour and VP, and costs DP."""
    guards = iter(seeded.campaign_of(gm, 70).characters.filter(name__startswith="Tavish Orre "))

    def hit():
        data = {"do": "hit", "request_id": uuid4(), "points": 22, "weapon": "crossbow"}
        assert b"Body loses" in visitor.post(reverse("record_health", args=[next(guards).pk]), data)

    floor, recorded = medians(lambda: [visitor.get("/empty/") for _ in range(10)], hit)
    return Row("record a hit", recorded, floor / 10, 25)


def _queries(visitor, path):
    made = []
    with connection.execute_wrapper(lambda execute, sql, *rest: made.append(sql) or execute(sql, *rest)):
        visitor.get(path)
    return len(made)


def _long_history(visitor, gm):
    new, old = (seeded.campaign_of(gm).characters.get(name="Lt. Ranil") for _ in range(2))
    seeded.lengthen_history(old, 50_000)
    times = medians(lambda: visitor.get(old.get_absolute_url()), lambda: visitor.get(new.get_absolute_url()))
    return Row("a sheet with 50,000 entries, against a new one", *times, 1.2)


def _ten_years(gm):
    campaign = seeded.campaign_of(gm, 30)
    seeded.wound_and_bind(campaign, gm)

    def passing(days):
        with transaction.atomic():
            assert clock.pass_time(gm_of(campaign), Plan(days * DAY), seeded_dice()).entries.count() == 30
            transaction.set_rollback(True)

    times = medians(lambda: passing(3652), lambda: passing(60), times=15)
    return Row("ten years for 30 wounded, against sixty days", *times, 2)
