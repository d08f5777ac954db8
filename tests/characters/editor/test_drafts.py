import pytest

from campaign.models import Receipt
from tests.characters.open_sheet import OpenSheet
from tests.reading import text_of
from tests.table import HTMX, sheet_of, url


def reopened(sheet):
    return OpenSheet(sheet.person, sheet.character)


def test_a_draft_comes_back_with_its_new_pasted_and_removed_rows_and_its_mistakes(table, gm, pack):
    gm.type(ST="150", IQ="lots").type_in(pack, remove="on").add("item", name="Axe", damage="1d8")
    gm.paste("skill", "Swimming 2").recompute()
    again = reopened(gm)
    assert again.shows("status").startswith("Your unsaved draft") and again.problems.keys() == {"IQ"}
    assert again.shows("figure-lift-summary") == "Lift was 120 150 kg"
    assert sheet_of(table.ranil).character.stats["ST"] == 135 and not Receipt.objects.exists()
    again.type(IQ="115").save()
    assert table.ranil.items.get(name="Axe").damage == "1d8" and not table.ranil.items.filter(name="Pack").exists()
    assert table.ranil.skills.values_list("kind", "level").get(name="Swimming") == ("physical", 2)


def test_a_draft_clashes_where_the_sheet_has_moved_on_and_follows_it_elsewhere(table, gm, player, pack):
    player.type(notes="Mine").type_in(pack, quantity="2").recompute()
    gm.type(notes="Theirs", ST="150").type_in(pack, weight="10", damage="1d4").save()
    again = reopened(player)
    assert again.clashes[-1] == "Theirs"
    assert (again.data["notes"], again.data["ST"], again.data[f"item-{pack.key}-weight"]) == (["Mine"], ["150"], ["10"])
    assert again.save().clashes == ["Theirs"]
    again.choose("mine").save()
    assert sheet_of(table.ranil).notes == "Mine"
    assert table.ranil.items.values_list("weight", "quantity", "damage").get(name="Pack") == (10, 2, "1d4")


def test_a_drafted_removal_still_asks_if_the_row_has_changed_since(table, gm, player, pack):
    player.type_in(pack, remove="on").recompute()
    gm.type_in(pack, quantity="3").save()
    [clash] = reopened(player).save().clashes
    assert "Quantity: 3" in clash


@pytest.mark.parametrize(
    "end",
    [
        lambda sheet: sheet.save(),
        lambda sheet: sheet.person.post(url("discard_draft", sheet.character)),
        lambda sheet: sheet.type(ST="135").recompute(),
    ],
    ids=["saved", "discarded", "typed back"],
)
def test_the_sheet_tells_of_a_draft_until_it_is_over(table, gm, end):
    gm.type(ST="150").recompute()
    assert "unsaved draft" in text_of(table.gm.read(url("sheet", table.ranil)))
    assert "unsaved draft" not in text_of(table.player.read(url("sheet", table.ranil)))
    end(gm)
    assert "unsaved draft" not in text_of(table.gm.read(url("sheet", table.ranil)))
    assert reopened(gm).shows("status") == "Saved"


def test_a_page_that_only_follows_a_change_leaves_another_devices_draft_alone(table, gm):
    reopened(gm).type(notes="From the phone").recompute()
    table.gm.post(url("recompute", table.ranil), gm.data, headers=HTMX)
    assert reopened(gm).data["notes"] == ["From the phone"]


def test_a_gms_draft_is_shown_neither_to_the_player_nor_to_its_author_once_they_are_a_player(table, gm):
    gm.type(gm_notes="A traitor", notes="Half a thought").recompute()
    assert "Half a thought" not in OpenSheet(table.player, table.ranil).reply
    table.set(table.gm.member, role="player")
    table.set(table.ranil, player=table.gm.member)
    page = reopened(gm).reply
    assert "A traitor" not in page and "informs" not in page


def test_a_gm_who_views_as_the_player_does_not_read_their_draft(table, player):
    player.type(notes="Half a thought").recompute()
    table.gm.post(table.url("view_as", table.player.member.pk))
    page = table.gm.read(url("edit_sheet", table.ranil))
    assert "For GMs only" not in page and "Half a thought" not in page
