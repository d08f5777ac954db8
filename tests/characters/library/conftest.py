import pytest

from tests.characters.library.shelves import stock


@pytest.fixture
def library(table):
    for rows in (table.ranil.items, table.ranil.skills, table.ranil.counters):
        rows.all().delete()
    return stock(table)
