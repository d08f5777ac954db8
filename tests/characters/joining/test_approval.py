import pytest

from characters.models import Character, StatRoll
from rules.energion.species import STAT_NAMES
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, text_of
from tests.table import HTMX, url

AVERAGE = dict.fromkeys(STAT_NAMES, 100)


def make(table, name="Nia", method="designed", sets=3, **stats):
    """A designed human has a pool of 100."""
    choice = {"method": method, "species": table.ranil.species_id}
    for _ in range(sets):
        table.player.post(table.url("create_stats"), {**choice, "roll": ""}, headers=HTMX)
    StatRoll.objects.update(stats=AVERAGE)
    table.player.post(table.url("create"), {"name": name, **choice, **AVERAGE, **stats})
    return Character.objects.get(name=name)


@pytest.fixture
def nia(table):
    return make(table, ST=150)


def say(table, character, stage):
    return table.player.post(url("set_stage", character), {"stage": stage}, follow=True).text


def look_over(table, character):
    return form_data(table.gm.read(url("review", character)), "sheet")


def give(table, character, page, do, **typed):
    reply = table.gm.post(url("review", character), {**page, "do": do, **typed}, follow=True).text
    character.refresh_from_db()
    return reply


def waiting(table):
    return text_of(table.gm.read(table.url("roster")), "joining")


def others_know(table, character):
    return character.name in text_of(table.other.read(table.url("roster")))


def test_a_character_reaches_the_gm_when_its_player_is_ready_and_the_party_when_it_is_approved(table, nia):
    assert waiting(table) == "Still with their players: Nia"
    say(table, nia, "ready")
    assert "Nia is ready for your approval. Designed. Pat rolled 3 sets." in waiting(table)
    assert not others_know(table, nia)
    give(table, nia, look_over(table, nia), "approve")
    assert others_know(table, nia) and waiting(table) == ""


def test_the_gm_sees_each_stat_beside_its_roll_and_the_pool(table, nia):
    page = table.gm.read(url("review", nia))
    assert text_of(page, "compared").startswith("ST 150 rolled 100 +50 AG 100 rolled 100 CO")
    assert text_of(page, "making").endswith("Pool 100 + 0 from exchanges − 50 spent = 50 left")
    assert "more than the pool holds" not in page


def test_stats_raised_after_the_roll_are_shown_to_be_past_the_pool(table, nia):
    OpenSheet(table.player, nia).type(IQ="200").save()
    say(table, nia, "ready")
    assert "The stats depart from the roll." in waiting(table)
    page = table.gm.read(url("review", nia))
    assert "IQ 200 rolled 100 +100" in text_of(page, "compared")
    assert "Strength, Intelligence: That is 50 points more than the pool holds." in text_of(page)


def test_a_roll_made_for_another_species_is_pointed_out(table, nia):
    table.set(nia, species=table.campaign.species.get(name="Kal"))
    assert "rolled for another species: Human" in table.gm.read(url("review", nia))


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda sheet: sheet.type(IQ="140"), "Intelligence: 100 → 140"),
        (lambda sheet: sheet.add("skill", name="Magic", kind="other", level="40"), "Added Magic"),
        (lambda sheet: sheet.add("item", name="Crown"), "Added Crown"),
    ],
)
def test_a_sheet_that_changed_after_the_gm_looked_is_shown_again(table, nia, change, told):
    page = look_over(table, nia)
    change(OpenSheet(table.player, nia)).save()
    again = give(table, nia, page, "approve", note="Half a note")
    assert not nia.approved and told in text_of(again, "changed-meanwhile") and "Half a note" in again
    give(table, nia, form_data(again, "sheet"), "approve")
    assert nia.approved


def test_a_character_is_sent_back_with_a_note_that_names_no_hidden_character(table, nia):
    say(table, nia, "ready")
    give(table, nia, look_over(table, nia), "send_back", note=f"Stronger than {table.ambusher}!")
    for page in ("sheet", "edit_sheet"):
        assert "sent Nia back. Stronger than someone!" in text_of(table.player.read(url(page, nia)), "joining")
    assert "is ready" not in waiting(table)
    assert "Stronger" not in text_of(say(table, nia, "ready"), "joining") and "is ready" in waiting(table)


def test_an_old_page_does_not_send_back_or_withdraw_what_has_been_approved(table, nia):
    page = look_over(table, nia)
    give(table, nia, look_over(table, nia), "approve")
    assert "approved meanwhile" in give(table, nia, page, "send_back")
    assert "approved meanwhile" in say(table, nia, "withdrawn")
    nia.refresh_from_db()
    assert nia.approved and not nia.retired


def test_a_withdrawn_character_is_kept_and_counted_but_cannot_be_approved(table, nia):
    page = look_over(table, nia)
    say(table, nia, "withdrawn")
    assert waiting(table) == "" and "withdrawn" in give(table, nia, page, "approve") and not nia.approved
    say(table, make(table, "Ona", sets=1), "ready")
    assert "Pat rolled 1 set. Pat has withdrawn 1 other." in waiting(table)
    say(table, nia, "draft")
    assert waiting(table).endswith("Still with their players: Nia")


def test_a_player_cannot_bring_back_what_a_gm_retired(table, nia):
    table.act("retire", nia)
    assert "A GM has retired Nia" in say(table, nia, "ready")


def test_with_its_approval_taken_back_a_character_is_its_players_to_change(table):
    give(table, table.ranil, look_over(table, table.ranil), "take_back", note="Redo the stats")
    assert not others_know(table, table.ranil)
    OpenSheet(table.player, table.ranil).type(ST="120").save()
    table.ranil.refresh_from_db()
    assert table.ranil.stats["ST"] == 120


def test_an_npc_has_nobody_to_go_back_to(table):
    assert "has no player" in give(table, table.ambusher, look_over(table, table.ambusher), "take_back")
    assert table.ambusher.approved


def test_an_unapproved_character_from_a_file_is_ready_with_what_is_known_of_its_making(table):
    table.set(table.ranil, approved=False, origin="Typed in. Pat rolled 2 sets.")
    assert "is ready for your approval. When it was made: Typed in. Pat rolled 2 sets." in waiting(table)
    give(table, table.ranil, look_over(table, table.ranil), "approve")
    assert table.ranil.approved


def test_a_note_that_goes_with_an_approval_reaches_the_players_log(table, nia):
    give(table, nia, look_over(table, nia), "approve", note="Welcome aboard")
    assert "Approved: Welcome aboard" in text_of(table.player.read(url("changes", nia)))


def test_a_player_is_told_that_their_unsaved_draft_is_not_what_they_hand_in(table, nia):
    assert "save your draft" not in table.player.read(url("review", nia))
    OpenSheet(table.player, nia).type(notes="Unsaved", new_to_keep="").recompute()
    assert "save your draft" in table.player.read(url("review", nia))
