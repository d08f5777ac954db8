"""Passing time for a crowd."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters import ledger
from characters.clock import operations
from characters.clock.plan import Plan
from characters.models import Character, Counter, Effect, Injury
from characters.rolls import operations as rolls
from rules.actions import AddWound, Hit
from rules.calendar import DAY, HOUR
from tests.characters.rolling import arm
from tests.reading import text_of
from tests.table import seeded_dice, sheet_of, undo


def wounded_crowd(table, how_many):
    """Each has a wound of 3, a spent counter, and an effect that ends in an hour."""
    like = {"campaign": table.campaign, "species": table.miri.species, "stats": table.miri.stats}
    crowd = Character.objects.bulk_create(Character(name=f"Pikeman {n}", **like) for n in range(how_many))
    Counter.objects.bulk_create(
        Counter(character=each, name="Luck", value=0, maximum=3, refills=True) for each in crowd
    )
    Effect.objects.bulk_create(
        Effect(character=each, name="Ale", ends_at=table.campaign.clock + HOUR) for each in crowd
    )
    with ledger.step(table.as_gm, AddWound.do) as builder:
        for each in builder.of_each(crowd):
            builder.act(each.character, AddWound(3))
    return crowd


def queries(work):
    """A run of batches for one table counts as one."""
    with CaptureQueriesContext(connection) as captured:
        work()
    kinds = [each["sql"][:40] if each["sql"].startswith(("INSERT", "UPDATE")) else n for n, each in enumerate(captured)]
    return sum(kind != before for kind, before in zip(kinds, [None, *kinds], strict=False)), len(kinds)


def test_a_pass_and_its_undo_take_as_many_queries_for_many_as_for_few(body_table):
    table = body_table
    counts = []
    # The first pass records everyone's numbers.
    table.pass_time(1)
    for how_many in (10, 90):
        wounded_crowd(table, how_many)
        passing = queries(lambda: table.pass_time(30 * DAY))
        assert not Injury.objects.filter(healed_at=None).exists() and not Counter.objects.filter(value=0).exists()
        undoing = queries(lambda: undo(table.campaign.steps.first()))
        assert set(Injury.objects.values_list("left", "healed_at")) == {(3, None)}
        assert not Counter.objects.filter(name="Luck", value=3).exists()
        counts.append((passing[0], undoing[0]))
        assert max(passing[1], undoing[1]) < 45
        table.campaign.refresh_from_db()
    assert counts[0] == counts[1]


def test_every_page_opens_and_stays_short_after_a_pass_that_touched_1003(body_table):
    table = body_table
    wounded_crowd(table, 1002)
    table.record(table.ranil, Hit(3, past_vp=True))
    step = table.pass_time(HOUR)
    assert step.entries.count() == 1003
    summary = table.gm.read(table.url("clock"), passed=1)
    assert "And 991 more" in summary and "Lt. Ranil" in text_of(summary, "preview")
    assert "Time also passes for 964 more" in summary
    pages = [
        table.url("clock"),
        table.url("step", step.pk),
        reverse("admin:campaign_campaign_change", args=[table.campaign.pk]) + "?passed=1",
        *(reverse(f"admin:characters_{name}") for name in ("injury_changelist", "injury_add", "character_changelist")),
    ]
    for page in pages:
        assert 0 < table.gm.read(page).count("Pikeman") <= 150, page
    assert "1001–1003 of 1003" in table.gm.read(table.url("step", step.pk), page=21)


def test_with_a_crowd_the_targets_are_listed_only_when_one_is_to_be_picked(table):
    wounded_crowd(table, 50)
    attack = rolls.use(table.as_gm, table.ranil.pk, arm(table), seeded_dice({str(table.ranil.pk): {"chance": [1]}}))
    assert "Pikeman" not in table.gm.read(table.url("rolls"))
    assert table.gm.read(table.url("apply_offer", attack.pk)).count("Pikeman") == 50


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_pass_is_worked_out_before_the_lock_and_again_only_if_someone_wrote_meanwhile(
    table, monkeypatch, interrupted
):
    depths = []
    outside = len(connection.atomic_blocks)
    work_out = operations.work_out

    def watched(builder, plan):
        depths.append(len(connection.atomic_blocks) - outside)
        work_out(builder, plan)
        if interrupted and len(depths) == 1:
            table.record(table.ranil, Hit(12))

    monkeypatch.setattr(operations, "work_out", watched)
    operations.pass_time(table.as_gm, Plan(4 * DAY))
    assert depths == ([0, 1] if interrupted else [0])
    # Ranil heals 5 points in four days.
    assert sheet_of(table.ranil).health.pools[0].lost == (12 - 5 if interrupted else 0)
