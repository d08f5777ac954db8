import pytest
from django.urls import reverse

from characters import names
from characters.belongings.holders import takers
from characters.roster.inviting.choices import free_characters
from rules.actions import Hit
from tests import cast
from tests.reading import text_of

IN_ORDER = ["Ælfred", "Bandit 2", "bandit 10", "Łukasz", "O’Neil", "Øystein", "Zed"]


@pytest.mark.parametrize(
    ("name", "taken", "made"),
    [
        ("Bandit", [], ["Bandit 1", "Bandit 2"]),
        ("Bandit 2", ["bandit 9", "Orc 30"], ["Bandit 10", "Bandit 11"]),
        ("Agent 47", [], ["Agent 47", "Agent 48"]),
        ("Agent 47", ["Agent 3", "Agent 47"], ["Agent 48", "Agent 49"]),
        ("Agent 007", ["Agent 007"], ["Agent 008", "Agent 009"]),
    ],
)
def test_numbering_goes_on_from_the_name_and_those_in_use(name, taken, made):
    assert names.numbered(name, 2, taken) == made


@pytest.fixture
def crowd(table):
    table.ambusher.delete()
    for name in reversed(IN_ORDER):
        npc = cast.ambusher(table.campaign)
        npc.name = name
        npc.save(update_fields=["name"])
        table.record(npc, Hit(1, past_vp=True))
    return table


def test_the_database_puts_every_letter_and_number_in_its_place(crowd):
    lists = (crowd.campaign.characters.all(), takers(crowd.as_gm, crowd.ranil), free_characters(crowd.as_gm))
    for characters in lists:
        assert [each.name for each in characters if each.is_npc] == IN_ORDER


@pytest.mark.parametrize("page", ["character_changelist", "injury_changelist", "injury_add"])
def test_the_admin_finds_a_name_however_it_is_typed(crowd, page):
    for typed, found in (("lukasz", "Łukasz"), ("O'Neil", "O’Neil"), ("øyst", "Øystein")):
        listing = crowd.gm.read(reverse(f"admin:characters_{page}"), q=typed)
        shown = text_of(listing.split('class="results')[-1])
        assert [name for name in IN_ORDER if name in shown] == [found]
