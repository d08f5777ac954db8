import re

import pytest

from campaign.access import Viewer
from campaign.refusals import Refused
from characters.advancement import operations
from characters.library.operations import NewEntry, add_entries
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, problems, text_of
from tests.table import url


@pytest.fixture
def table(body_table):
    table = body_table
    table.purse = table.ranil.counters.create(name="Silver", value=20)
    table.torch, table.wand = add_entries(
        table.as_gm,
        [
            NewEntry("item", "Torch", {"weight": "0.5", "price": 3, "price_in": "Silver"}),
            NewEntry("item", "Wand of ruin", {"price": 1, "price_in": "Silver"}, open_to_players=False),
        ],
    )
    return table


def buy(table, **fields):
    page = url("buy", table.ranil)
    reply = table.player.post(page, {**form_data(table.player.read(page), "price"), **fields}, follow=True)
    table.purse.refresh_from_db()
    return text_of(reply.text)


def held(holder):
    return {each.name: each.value for each in holder.counters.all()} | {
        each.name: each.quantity for each in holder.items.all()
    }


def test_buying_takes_the_coins_even_from_a_locked_purse(table):
    table.set(table.purse, locked=True)
    assert "Torch · 3 Silver has 2" in buy(table, quantity=2)
    torch = table.ranil.items.get(name="Torch")
    assert (table.purse.value, torch.quantity, float(torch.weight), torch.source) == (14, 2, 0.5, table.torch.pk)
    assert "2 × Torch, for 6 Silver" in text_of(table.player.read(table.url("journal"), kind="sheet"))


@pytest.mark.parametrize(
    ("who", "is_approved", "is_told"), [("player", True, True), ("player", False, False), ("gm", True, False)]
)
def test_an_approved_player_and_their_gm_are_told_of_gear_that_is_not_paid_for(table, who, is_approved, is_told):
    table.set(table.ranil, approved=is_approved)
    sheet = OpenSheet(getattr(table, who), table.ranil).paste("item", "2 torches").recompute()
    assert ("6 Silver not paid" in sheet.reply) == is_told
    sheet.save()
    assert (held(table.ranil)["Torch"], held(table.ranil)["Silver"]) == (2, 20)
    assert ("without paying 6 Silver" in text_of(table.gm.read(table.url("journal"), kind="sheet"))) == is_told


def test_a_weight_that_was_in_pounds_is_shown_as_play_needs_it(table):
    add_entries(table.as_gm, [NewEntry("item", "Bow", {"weight": "0.907184", "price": 1, "price_in": "Silver"})])
    table.ranil.items.create(name="Pennies", weight="0.004", quantity=250)
    buy(table)
    for page in (url("sheet", table.ranil), url("buy", table.ranil), table.url("library")):
        assert re.search(r"0\.907\skg", text_of(table.player.read(page))), page
    assert "0.004 kg each" in text_of(table.player.read(url("give", table.ranil)))


def test_more_of_the_same_joins_the_stack_in_the_pack(table):
    buy(table)
    table.ranil.items.filter(name="Torch").update(inside=table.ranil.items.create(name="Sack").key)
    buy(table)
    assert table.ranil.items.get(name="Torch").quantity == 2


def test_the_shop_shows_what_a_weapon_would_do_in_the_buyers_hands(table):
    table.ranil.items.create(name="Maul", price=9, chance="ST / 3", damage="2d6 + STBonus / 10")
    assert "45%, 2d6+3 bludgeoning" in table.player.read(url("buy", table.ranil)), "his ST is 135"


def test_what_cannot_be_paid_for_is_refused(table):
    assert "That costs 21 Silver, and Lt. Ranil has 20" in buy(table, quantity=7)
    assert "Torch costs 3 Silver now" in buy(table, price="2 Silver")
    assert table.purse.value == 20
    assert "Torch" not in held(table.ranil)


def test_a_player_neither_sees_nor_buys_what_is_kept_for_gms(table):
    assert "Wand" not in table.player.read(url("buy", table.ranil))
    assert "Wand" in table.gm.read(url("buy", table.ranil), q="WAND")
    with pytest.raises(Refused, match="no longer for sale"):
        operations.buy(Viewer(table.player.member), table.ranil.pk, str(table.wand.pk), 1, "1 Silver")


def test_treasure_goes_into_the_stash_and_is_split_with_the_rest_left_over(table):
    table.gm.post(table.url("awards"), {"hoard": "101 silver, 5 torch, a crown 2 kg"})
    assert held(table.campaign) == {"Silver": 101, "Torch": 5, "a crown": 1}
    assert table.campaign.items.get(name="Torch").price == 3
    everything = {f"amount-{each.key}": each.quantity for each in table.campaign.items.all()}
    everything[f"amount-{table.campaign.counters.get().pk}"] = 101
    shown = form_data(table.gm.read(table.url("stash")), "to")
    table.gm.post(table.url("stash"), {**shown, **everything, "split": ""})
    assert held(table.campaign) == {"Silver": 1, "Torch": 1, "a crown": 1}
    assert [(held(each)["Silver"], held(each)["Torch"]) for each in (table.ranil, table.miri)] == [(70, 2), (50, 2)]
    assert "2 × Torch, 50 × Silver each to Lt. Ranil, Miri" in text_of(table.other.read(table.url("journal")))


def test_treasure_does_not_name_a_hidden_character(table):
    operations.put_in_the_stash(table.as_gm, "ring of the Dragon-Serpent Ambusher")
    for page in ("journal", "stash"):
        shown = table.player.read(table.url(page))
        assert "ring of" in shown
        assert "Ambusher" not in shown


def test_a_hoard_that_cannot_be_read_adds_nothing(table):
    reply = table.gm.post(table.url("awards"), {"hoard": "3 Silver, 9999999999 pearls"})
    assert "pearls, quantity" in problems(reply.text)["hoard"]
    assert held(table.campaign) == {}


def test_coins_in_a_hoard_are_a_counter_before_anyone_has_one(table):
    operations.put_in_the_stash(table.as_gm, "30 coins")
    assert table.campaign.counters.values_list("name", "value").get() == ("Coins", 30)


def test_a_hoard_is_read_as_a_gm_would_say_it(table):
    operations.put_in_the_stash(table.as_gm, "40 gp, 7 sp, 3 silver, a torch")
    assert dict(table.campaign.counters.values_list("name", "value")) == {"Gold": 40, "Silver": 10}
    assert table.campaign.items.values_list("name", "source").get() == ("Torch", table.torch.pk)
