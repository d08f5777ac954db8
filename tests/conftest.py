import pytest
from hypothesis import HealthCheck, settings

from tests.characters.scene import furnished
from tests.discord import standing_in
from tests.table import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def table(db):
    return Table("energion")


@pytest.fixture
def body_table(db):
    return Table("energion+body-eclectic")


@pytest.fixture
def scene(body_table):
    return furnished(body_table)


@pytest.fixture
def discord(settings):
    with standing_in() as stand_in:
        settings.DISCORD_API = stand_in.api
        yield stand_in
