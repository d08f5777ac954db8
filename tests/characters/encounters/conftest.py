import pytest

from tests.characters.encounters.screen import Screen


@pytest.fixture
def table(body_table):
    return body_table


@pytest.fixture
def screen(table):
    return Screen(table)
