"""Nothing costs more because another campaign has grown. The cost is a count of SQLite's own steps, and not a time."""

from contextlib import contextmanager

import pytest
from django.db import connection

from characters.models import Step
from tests.long_campaign import pages, play_on, scene_of_its_own
from tests.test_operations import RIGHTS, name_of, rolled_back, takes_a_caller, viewer_of

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite counts its steps")

# A search of an index takes a step or two more when other rows follow its own. Going through the smallest of the
# tables that grow here takes over a hundred.
LEEWAY = 80


@contextmanager
def steps_counted(costs, name):
    costs[name] = 0

    def count():
        costs[name] += 1

    connection.connection.set_progress_handler(count, 1)
    try:
        yield
    finally:
        connection.connection.set_progress_handler(None, 1)


def cost_of_everything(scene, addresses):
    costs = {}
    for (visitor, name), path in addresses.items():
        with rolled_back(), steps_counted(costs, f"{name} as {visitor}"):
            getattr(scene, visitor).get(path).getvalue()
    for operation, right in RIGHTS.items():
        if "gm" in right.allowed and not takes_a_caller(operation):
            with rolled_back():
                values = right.values(scene)
                viewer = viewer_of(scene.gm)
                with steps_counted(costs, name_of(operation)):
                    operation(viewer, **values) if isinstance(values, dict) else operation(viewer, *values)
    with steps_counted(costs, "a query that does grow"):
        Step.objects.filter(undoes=None, remark="").count()
    return costs


def test_no_page_or_operation_costs_more_when_another_campaign_grows(db):
    scene, elsewhere = scene_of_its_own(), scene_of_its_own()
    addresses = {(who, name): path for who in ("gm", "player") for name, path in pages(scene, who).items()}
    before = cost_of_everything(scene, addresses)
    play_on(elsewhere, years=1)
    after = cost_of_everything(scene, addresses)
    grown = {name: after[name] - before[name] for name in before if after[name] > before[name] + LEEWAY}
    assert list(grown) == ["a query that does grow"], grown
