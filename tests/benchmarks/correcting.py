"""Correcting a hit with 1,000 entries after it, every one of which changes."""

from unittest.mock import patch

from characters.clock import operations as clock
from characters.corrections import operations
from characters.corrections.plan import Revision
from characters.ledger.steps import FinishedStep
from characters.printing import pool
from rules.actions import AddWound, DamageType, Heal, Hit, Part
from rules.calendar import DAY, ROUND
from tests.benchmarks import measuring, seeded
from tests.benchmarks.measuring import Row
from tests.benchmarks.one_print import as_new, sheet_html
from tests.table import Table, seeded_dice


def rows(gm):
    table = Table("energion+body-eclectic")
    html = sheet_html(seeded.campaign_of(gm))
    # A Permanent point never heals, so the two accounts never meet.
    step = table.record(table.ranil, AddWound(2, part=Part.LEFT_LEG, injury=2, permanent=2))
    for _ in range(200):
        table.record(table.ranil, Hit(20, "Arrow", DamageType.PENETRATING))
        table.pass_time(ROUND)
        table.record(table.ranil, Heal(1))
        table.pass_time(DAY)
        table.pass_time(4 * DAY)
    assert table.ranil.entries.count() == 1001
    locked = []
    store = FinishedStep.store

    def timed_store(finished):
        start = measuring.clock()
        stored = store(finished)
        locked.append(measuring.clock() - start)
        return stored

    def correct():
        with patch.object(FinishedStep, "store", timed_store):
            done = operations.correct(
                table.as_gm, Revision(step.pk, {"damage": 3, "injury": 3, "permanent": 3}), seeded_dice()
            )
        assert done.replaced.count() > 1000

    def undo_the_last():
        if locked:
            clock.undo(table.as_gm, table.campaign.steps.first().pk)

    def one_print():
        pool.one(as_new(html))

    correcting, printing = measuring.medians(correct, one_print, times=5, warm_up=1, before_each_turn=undo_the_last)
    yield Row("correct a hit with 1,000 entries after it, against one print", correcting, printing, 3)
    yield Row("the part of that under the lock", sorted(locked)[len(locked) // 2], printing, 1.5)
