from functools import partial
from uuid import uuid4

import pytest
from django.db import transaction
from django.db.models import Sum

from campaign.access import Viewer
from campaign.refusals import Refused
from characters.belongings import operations
from characters.models import Counter, Item, Step
from rules.actions import Hit
from rules.calendar import DAY, HOUR
from tests.characters.clock_page import submit
from tests.characters.rolling import roll
from tests.reading import form_data, parse, pdf_text, problems, text_of
from tests.table import HTMX, Person, Table, at_once, sheet_of, undo, url


@pytest.fixture
def table(body_table):
    return body_table


def effect(table, **fields):
    return table.gm.post(url("new_effect", table.ranil), {"name": "Bull's strength", "unit": "hours", **fields})


def count(person, counter, **fields):
    return person.post(url("count", counter.character, counter.pk), fields, headers=HTMX).text


def giving(thing, amount, to):
    name = thing.key if isinstance(thing, Item) else thing.pk
    return {"request_id": uuid4(), f"amount-{name}": amount, "to": getattr(to, "pk", to)}


def test_an_effect_is_named_in_each_explanation_and_ends_with_the_clock(table):
    effect(table, target_0="ST", amount_0=20, lasts=1)
    page = table.player.read(url("sheet", table.ranil))
    assert "Bull's strength house 120 becomes 160 +40 Lift 160" in text_of(page, "figure-lift")
    assert "Bull's strength" in text_of(page, "figure-carry_time") and form_data(
        table.gm.read(url("edit_sheet", table.ranil)), "ST"
    )["ST"] == ["135"]
    table.pass_time(HOUR - 1)
    assert sheet_of(table.ranil).figures["lift"].value == 160
    step = table.pass_time(1)
    assert sheet_of(table.ranil).figures["lift"].value == 120
    assert "Bull's strength ends." in text_of(table.player.read(url("sheet", table.ranil)), "story")
    undo(step)
    assert sheet_of(table.ranil).figures["lift"].value == 160


def test_time_in_pieces_equals_time_at_once_when_an_effect_ends_in_the_middle(table):
    table.record(table.ranil, Hit(16, past_vp=True))
    effect(table, target_0="constitution", amount_0=12, lasts=3)
    states = []
    for pieces in ([7 * HOUR], [HOUR, 4 * HOUR + 7, 2 * HOUR - 7]):
        with transaction.atomic():
            for seconds in pieces:
                table.pass_time(seconds)
            states.append(sheet_of(table.ranil).state)
            transaction.set_rollback(True)
    # Three hours at Constitution 24 and four at 12 heal twelve bludgeoning points.
    assert states[0] == states[1] and states[0].parts[0].bludgeoning == 4


def test_a_secret_effect_counts_in_a_roll_but_its_player_is_shown_nothing_of_it(table):
    effect(table, name="Hex", target_0="reaction_disciple", amount_0=-60, secret="on", lasts=1)
    told = roll(table.player, table.ranil, [50], kind="react", reaction="disciple")
    assert "rolls 50 and fails" in told and "35" not in text_of(told, "own-rolls")
    assert "Disciple 95" in text_of(table.player.read(url("sheet", table.ranil)))
    assert "Disciple 35" in text_of(table.gm.read(url("sheet", table.ranil)))
    assert "Hex" not in pdf_text(table.gm.get(url("sheet_pdf", table.ranil)).content)
    table.pass_time(DAY)
    assert "Hex" not in table.player.read(url("sheet", table.ranil)) and "Hex has ended" in table.gm.read(
        table.url("clock")
    )


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"target_0": "ST"}, "amount_0"),
        ({"until": "1 Jan 999"}, "until"),
        ({"lasts": "soon"}, "lasts"),
    ],
)
def test_a_bad_effect_is_explained(table, fields, field):
    assert problems(effect(table, **fields).text).keys() == {f"effect_{field}"}


def test_a_counter_keeps_within_its_bounds_and_is_logged(table):
    table.player.post(url("new_counter", table.ranil), {"name": "Arrows", "value": 10, "maximum": 12})
    arrows = table.ranil.counters.get()
    assert "room for only 2" in count(table.player, arrows, amount=3) and "only 10" in count(
        table.player, arrows, amount=11, minus=""
    )
    assert text_of(count(table.player, arrows, minus="")) == "9 / 12"
    assert "Arrows: 10 → 9 Put back… · Pat" in text_of(table.gm.read(url("changes", table.ranil)))


def test_the_form_of_a_counter_that_was_deleted_meanwhile_keeps_its_typing(table):
    coins = table.ranil.counters.create(name="Coins", value=10)
    page = url("edit_counter", table.ranil, coins.pk)
    form = form_data(table.player.read(page), "maximum")
    coins.delete()
    reply = table.player.post(page, {**form, "name": "Crowns of Biret"})
    assert reply.status_code == 404 and "deleted this meanwhile" in reply.text
    assert form_data(reply.text, "maximum")["name"] == ["Crowns of Biret"]


def test_renaming_a_counter_does_not_put_back_what_was_spent_meanwhile(table):
    coins = table.ranil.counters.create(name="Coins", value=10)
    form = form_data(table.gm.read(url("edit_counter", table.ranil, coins.pk)), "maximum")
    count(table.player, coins, minus="")
    table.gm.post(url("edit_counter", table.ranil, coins.pk), {**form, "name": "Silver"})
    assert Counter.objects.values_list("name", "value").get() == ("Silver", 9)


def test_a_nights_sleep_refills_and_its_undo_takes_back_only_the_refill(table):
    points = table.miri.counters.create(name="Spell points", value=5, maximum=20, refills=True)
    submit(table, amount=7, unit="hours")
    assert Counter.objects.get().value == 5
    submit(table, span="night")
    assert text_of(count(table.other, points, amount=2, minus="")) == "18 / 20"
    undo(Step.objects.first())
    assert Counter.objects.get().value == 3


def test_changes_at_once_all_count_and_two_gifts_of_one_thing_cannot_double_it(transactional_db):
    table = Table("energion")
    coins, rations = table.ranil.counters.create(name="Coins", value=10), table.ranil.items.get(name="Rations")
    taps = [partial(count, Person("Pat"), coins, minus="") for _ in range(4)]
    gifts = [
        partial(Person("Pat").post, url("give", table.ranil), giving(rations, 4, to)) for to in (table.miri, "stash")
    ]
    at_once(*taps, *gifts)
    assert Counter.objects.get().value == 6
    assert sorted(Item.objects.filter(name="Rations").values_list("quantity", flat=True)) == [2, 4]


def test_part_of_a_stack_is_given_once_joins_its_like_and_moves_both_loads(table):
    rations = table.ranil.items.get(name="Rations")
    repeated = giving(rations, 2, table.miri)
    for gift in (repeated, repeated, giving(rations, 2, table.miri)):
        table.player.post(url("give", table.ranil), gift)
    assert table.miri.items.get(name="Rations").quantity == 4
    assert [sheet_of(each).figures["weight_carried"].shown for each in (table.ranil, table.miri)] == ["28", "6.9"]


def test_a_gift_that_does_not_fit_moves_nothing(table):
    coins, pack = table.ranil.counters.create(name="Coins", value=10), table.ranil.items.get(name="Pack")
    table.miri.counters.create(name="coins", value=1, maximum=5)
    page = table.player.post(
        url("give", table.ranil), {**giving(pack, 1, table.miri), **giving(coins, 10, table.miri)}
    ).text
    assert (
        "room for only 4" in page and table.ranil.items.filter(name="Pack").exists() and table.miri.items.count() == 3
    )


def test_a_whole_kit_goes_to_the_stash_and_a_player_takes_only_for_their_own(table):
    table.ambusher.counters.create(name="Coins", value=9)
    table.ambusher.counters.create(name="Spell points", value=3, maximum=5, refills=True)
    lines = parse(table.gm.read(url("give", table.ambusher))).findall(".//li[@data-everything]")
    everything = {line.find(".//input").get("name"): line.get("data-everything") for line in lines}
    table.gm.post(url("give", table.ambusher), {**everything, "to": "stash"})
    assert not table.ambusher.items.exists() and table.campaign.items.aggregate(n=Sum("quantity"))["n"] == 16
    coins = table.campaign.counters.get()
    assert "to" in problems(table.player.post(table.url("stash"), giving(coins, 4, table.miri)).text)
    table.player.post(table.url("stash"), giving(coins, 4, table.ranil))
    assert (table.ranil.counters.get().value, table.campaign.counters.get().value) == (4, 5)


def test_a_gift_from_a_hidden_character_does_not_name_them_and_none_can_go_to_one(table):
    table.gm.post(url("give", table.ambusher), giving(table.ambusher.items.first(), 1, table.ranil))
    assert "Received from someone: 1 × Crossbow" in table.player.read(url("changes", table.ranil))
    assert "Ambusher" not in table.player.read(table.url("journal"))
    assert "to" in problems(
        table.player.post(url("give", table.ranil), giving(table.ranil.items.first(), 1, table.ambusher)).text
    )


def test_a_copy_has_its_own_counters_and_effects(table):
    table.ambusher.counters.create(name="Bolts", value=3)
    table.ambusher.effects.create(name="Prone")
    table.act("copy", table.ambusher, copies=2)
    twin = table.campaign.characters.get(name__endswith=" 2")
    assert (Counter.objects.count(), twin.counters.get().value, twin.effects.get().name) == (3, 3, "Prone")


def test_a_secret_effect_on_health_is_left_out_of_its_players_pools_and_paper(table):
    effect(table, name="Hex", target_0="HE", amount_0=-50, secret="on")
    assert "Body DP 7 of 7" in text_of(table.gm.read(url("sheet", table.ranil)), "vitals")
    assert "Body DP 17 of 17" in text_of(table.player.read(url("sheet", table.ranil)), "vitals")
    assert "DP 17 /17" in text_of(table.player.read("/"))
    assert "Body DP 17 of 17" in pdf_text(table.player.get(url("sheet_pdf", table.ranil)).content)


def test_a_roll_that_a_secret_effect_did_not_decide_reads_like_any_other(table):
    effect(table, name="Hex", target_0="reaction_disciple", amount_0=-60, secret="on")
    assert "needs less than 95, and 20 succeeds" in roll(
        table.player, table.ranil, [20], kind="react", reaction="disciple"
    )


def test_a_tap_that_is_tried_again_counts_once(table):
    coins, tap = table.ranil.counters.create(name="Coins", value=42), uuid4()
    for _ in range(2):
        count(table.player, coins, amount=10, minus="", request_id=tap)
    assert Counter.objects.get().value == 32


def test_throwing_away_is_for_a_gm_and_is_told_in_the_journal(table):
    rope = table.campaign.items.create(name="*Elven* rope", quantity=3)
    thrown = {f"amount-{rope.key}": 2, "throw_away": ""}
    assert "Throw away" not in table.player.read(table.url("stash"))
    assert "Only a GM" in table.player.post(table.url("stash"), thrown).text
    table.gm.post(table.url("stash"), thrown)
    assert table.campaign.items.get().quantity == 1
    assert "Thrown out of the stash: 2 × *Elven* rope." in text_of(table.player.read(table.url("journal")))


def test_giving_keeps_its_rules_with_no_form_in_front(table):
    coins = table.campaign.counters.create(name="Coins", value=5)
    player = Viewer(table.player.member)
    for taker, amount, reason in (
        (table.miri, 1, "your own"),
        (table.ambusher, 1, "no longer there"),
        (table.ranil, 6, "Only 5"),
        (table.ranil, -1, "how many"),
    ):
        with pytest.raises(Refused, match=reason):
            operations.give(player, None, taker.pk, {str(coins.pk): amount})
    assert Counter.objects.get().value == 5


def test_what_is_thrown_away_names_nobody_hidden(table):
    knife = table.campaign.items.create(name="Ambusher's knife")
    operations.throw_away(table.as_gm, {knife.key: 1})
    assert "1 × someone's knife" in text_of(table.player.read(table.url("journal")))


def test_a_player_gives_nothing_from_a_sheet_that_is_not_approved(table):
    table.set(table.ranil, approved=False)
    sword = {table.ranil.items.get(name="Sword").key: 1}
    with pytest.raises(Refused, match="once your GM has approved"):
        operations.give(Viewer(table.player.member), table.ranil.pk, None, sword)
    operations.give(table.as_gm, table.ranil.pk, None, sword)
    assert table.campaign.items.get().name == "Sword"
