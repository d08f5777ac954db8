from decimal import Decimal

import pytest

from campaign.access import Viewer
from campaign.merging import FieldEdit, comparable
from campaign.refusals import Refused
from characters.editor.edits import ChangedRow, NewRow
from characters.editor.operations import save_sheet
from characters.models import Character, Proposal
from characters.models.declarations import declarations
from rules import limits
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, parse, text_of, words
from tests.table import url

KEY = "0123456789ab"


def saved(table):
    return Character.objects.get(pk=table.ranil.pk)


def propose(table, *rows, **values):
    now = saved(table)
    seen = {name: comparable(now.stats[name] if name in now.stats else getattr(now, name)) for name in values}
    edits = {name: FieldEdit(value, seen[name]) for name, value in values.items()}
    return save_sheet(Viewer(table.player.member), table.ranil.pk, edits, rows)


def changed(row, **values):
    seen = {name: comparable(getattr(row, name)) for name in declarations(type(row))}
    edits = {name: FieldEdit(value, seen[name]) for name, value in values.items()}
    return ChangedRow(type(row).__name__.lower(), row.key, edits, seen)


def settle(table, verdict, person=None, proposal=None, **choices):
    address = url(f"{verdict}_proposal", table.ranil, (proposal or Proposal.objects.first()).pk)
    return (person or table.gm).post(address, choices, follow=True).text


def notice(table, person):
    return text_of(person.read(url("sheet", table.ranil)), "joining")


def test_a_save_stores_what_is_the_players_and_proposes_the_rest(table):
    sheet = OpenSheet(table.player, table.ranil).type(ST="150", notes="Trained all winter")
    assert "Lift 120 → 150" in sheet.recompute().shows("status")
    sheet.save()
    assert (saved(table).stats["ST"], saved(table).notes) == (135, "Trained all winter")
    assert [change.what for change in table.ranil.changes.all()] == ["Notes"]
    assert notice(table, table.player) == "Waiting for your GM Strength 135 → 150 Withdraw"
    for page in (table.url("roster"), url("sheet", table.ranil)):
        shown = text_of(table.gm.read(page), "joining")
        assert "Pat proposes Strength 135 → 150" in shown and "Lift 120 → 150 kg" in shown
    settle(table, "accept")
    assert saved(table).stats["ST"] == 150 and notice(table, table.player) == ""
    assert table.ranil.changes.first().what == "Accepted Pat’s proposal"


def test_a_new_item_is_saved_and_its_roll_and_armour_wait(table):
    helm = {"name": "Helm", "weight": Decimal("1.5"), "damage": "1d4", "protection": 2, "covers": ["head"]}
    division = propose(table, NewRow("item", KEY, helm))
    assert [each.what for each in division.saved] == ["Added Helm"]
    assert [each.what for each in division.proposed] == ["Helm: damage dice", "Helm: protection", "Helm: covers"]
    columns = table.ranil.items.filter(key=KEY).values_list("weight", "damage", "protection", "covers")
    assert columns.get() == (Decimal("1.5"), "", 0, [])
    settle(table, "accept")
    assert columns.get() == (Decimal("1.5"), "1d4", 2, ["head"])


def test_an_items_quantity_is_saved_while_its_chance_waits(table):
    item = table.ranil.items.filter(chance="").first()
    propose(table, changed(item, quantity=7, chance=99))
    item.refresh_from_db()
    assert (item.quantity, item.chance) == (7, "")
    settle(table, "accept")
    item.refresh_from_db()
    assert (item.quantity, item.chance) == (7, "99")


def test_skills_are_added_changed_and_removed_only_once_accepted(table):
    before = list(table.ranil.skills.values_list("name", "level"))
    first, second, *_ = table.ranil.skills.all()
    sheet = OpenSheet(table.player, table.ranil).type_in(first, level="9").type_in(second, remove="on")
    sheet.add("skill", name="Cooking", kind="other", level="2").save()
    assert list(table.ranil.skills.values_list("name", "level")) == before
    settle(table, "accept")
    assert list(table.ranil.skills.values_list("name", "level")) == [(first.name, 9), *before[2:], ("Cooking", 2)]


def test_the_gm_is_shown_the_roll_of_a_new_skill(table):
    propose(table, NewRow("skill", KEY, {"name": "Glare", "kind": "other", "chance": 500, "damage": "9d6"}))
    assert "Glare: chance, % none → 500 Glare: damage dice none → 9d6" in notice(table, table.gm)


def test_a_species_a_birth_and_a_name_come_through_a_proposal(table):
    table.set(table.ranil, touched_by_a_god=True)
    kal = table.campaign.species.get(name="Kal")
    propose(table, species=kal.pk, born_at=-86_400, name="Captain Ranil")
    assert saved(table).name == "Lt. Ranil" and "Species Human → Kal" in notice(table, table.gm)
    settle(table, "accept")
    assert (saved(table).species, saved(table).born_at, saved(table).name) == (kal, -86_400, "Captain Ranil")


def test_a_campaign_may_let_players_change_stats_at_once(table):
    table.set(table.campaign, players_edit_stats=True)
    propose(table, ST=150)
    assert saved(table).stats["ST"] == 150 and not Proposal.objects.exists()


def test_approval_in_the_middle_of_typing_turns_the_skills_into_a_proposal(table):
    table.set(table.ranil, approved=False)
    sheet = OpenSheet(table.player, table.ranil).add("skill", name="Cooking", kind="other", level="2")
    table.set(table.ranil, approved=True)
    assert not sheet.save().problems
    assert "Added Cooking: other, level 2" in notice(table, table.player)


def test_a_declined_proposal_can_be_read_until_it_is_put_away(table):
    propose(table, ST=150)
    settle(table, "decline")
    assert notice(table, table.gm) == "" and "settled or withdrawn already" in settle(table, "accept")
    assert notice(table, table.player) == "Declined by your GM Strength 135 → 150 Put away"
    settle(table, "withdraw", table.player)
    assert notice(table, table.player) == "" and saved(table).stats["ST"] == 135


def test_a_withdrawn_proposal_cannot_be_accepted_from_an_old_page(table):
    propose(table, ST=150)
    proposal = Proposal.objects.get()
    settle(table, "withdraw", table.player)
    assert "settled or withdrawn already" in settle(table, "accept", proposal=proposal)
    assert saved(table).stats["ST"] == 135


def test_someone_who_may_read_the_sheet_does_not_see_its_proposals(table):
    table.set(table.ranil, shared=True)
    propose(table, ST=150)
    assert notice(table, table.other) == ""


@pytest.mark.parametrize(("choice", "strength"), [(0, 110), (1, 150)])
def test_a_stale_proposal_clashes_until_the_gm_chooses(table, choice, strength):
    propose(table, ST=150, IQ=120)
    OpenSheet(table.gm, table.ranil).type(ST="110").save()
    assert "has changed since this was proposed" in notice(table, table.gm)
    page = settle(table, "accept")
    [clash] = parse(page).findall(".//fieldset[@class='clash']")
    assert words(clash).startswith("Strength was saved meanwhile as: 110") and saved(table).stats["IQ"] == 115
    chosen = list(clash.iter("input"))[choice]
    settle(table, "accept", **{chosen.get("name"): chosen.get("value")})
    assert (saved(table).stats["ST"], saved(table).stats["IQ"]) == (strength, 120)


@pytest.mark.parametrize(("choice", "levels"), [(0, []), (1, [9])])
def test_a_proposal_for_a_skill_that_has_gone_brings_it_back_only_if_chosen(table, choice, levels):
    skill = table.ranil.skills.first()
    propose(table, changed(skill, level=9))
    skill.delete()
    chosen = parse(settle(table, "accept")).findall(".//fieldset[@class='clash']//input")[choice]
    settle(table, "accept", **{chosen.get("name"): chosen.get("value")})
    assert [each.level for each in table.ranil.skills.filter(name=skill.name)] == levels
    assert not Proposal.objects.exists()


def test_two_proposals_for_one_sheet_each_show_their_own_figures(table):
    propose(table, ST=150)
    propose(table, IQ=120)
    page = table.gm.read(table.url("roster"))
    strength, intelligence = (text_of(page, f"proposal-{each.pk}") for each in Proposal.objects.all())
    assert "Lift" in strength and "Lift" not in intelligence and form_data(page, "from_roster")


def test_the_same_proposal_waits_once_and_only_so_many_wait(table, monkeypatch):
    monkeypatch.setattr(limits, "PROPOSALS", 1)
    for _ in range(2):
        propose(table, ST=150)
    with pytest.raises(Refused, match="Withdraw one"):
        propose(table, ST=151)
    assert Proposal.objects.count() == 1
