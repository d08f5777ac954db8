import pytest

from tests.characters.open_sheet import OpenSheet


@pytest.fixture
def gm(table):
    return OpenSheet(table.gm, table.ranil)


@pytest.fixture
def player(table):
    return OpenSheet(table.player, table.ranil)


@pytest.fixture
def pack(table):
    return table.ranil.items.get(name="Pack")
