import json
from urllib.parse import urlencode

import pytest

from campaign.access import Viewer
from campaign.refusals import BadValue
from characters.editor.edits import NewRow
from characters.editor.operations import save_sheet
from characters.models import Item, Skill
from rules.actions import Part
from tests.characters.open_sheet import OpenSheet
from tests.reading import fields_of, parse, text_of
from tests.table import HTMX, url

AS_A_FORM = "application/x-www-form-urlencoded"


def test_a_closed_row_has_three_boxes_and_saving_it_leaves_the_rest_alone(table, pack):
    table.set(pack, worn=True, protection=1, covers=["body"], damage="1d4")
    gm = OpenSheet(table.gm, table.ranil)
    boxes = {name.rsplit("-", 1)[1] for name in gm.data if pack.key in name}
    assert boxes == {"name", "weight", "quantity", "seen"}
    assert gm.shows(f"item-{pack.key}-gist") == "1d4 bludgeoning · worn, stops 1"
    gm.type_in(pack, quantity="2").save()
    assert table.ranil.items.values_list("carried", "worn", "covers").get(quantity=2) == (True, True, ["body"])


def test_a_new_skill_is_not_saved_until_its_kind_is_chosen(table, gm):
    assert gm.add("skill", name="Glaive", level="9").save().problems == {"kind": "Choose its kind."}
    gm.type(**{f"skill-{gm.data['skill'][-1]}-kind": "other"}).save()
    assert table.ranil.skills.get(name="Glaive").kind == "other"


def test_a_pasted_skills_kind_is_marked_as_suggested_or_is_asked_for(gm):
    gm.paste("skill", "Long bows 6, Sword lore 2, Juggling (physical 1)")
    keys = gm.data["skill"][-3:]
    assert [gm.data[f"skill-{key}-kind"] for key in keys] == [["combat"], [""], ["physical"]]
    assert [gm.shows(f"skill-{key}-gist") for key in keys] == ["kind suggested", "", ""]


def test_a_pasted_weapon_wounds_as_its_name_suggests_unless_its_type_is_written(table, gm):
    gm.paste("item", "Short sword 2d6, Longbow 2d6, Mace 2d6, Wooden sword 2d6 bludgeoning")
    gm.save()
    weapons = table.ranil.items.filter(damage="2d6").values_list("name", "damage_type", "penetration")
    assert set(weapons) == {
        ("Short sword", "penetrating", 0),
        ("Longbow", "penetrating", 3),
        ("Mace", "bludgeoning", 0),
        ("Wooden sword", "bludgeoning", 0),
    }


def test_an_item_goes_into_a_container_that_is_not_saved_yet(table, gm, pack):
    sack = gm.add("item", name="Sack").data["item"][-1]
    assert gm.type_in(pack, inside=sack).recompute().shows(f"item-{pack.key}-gist") == "in Sack"
    gm.save()
    assert table.ranil.items.get(name="Pack").inside == table.ranil.items.get(name="Sack").key


def test_a_pasted_number_that_is_out_of_range_stays_in_its_box_with_the_reason(gm):
    assert gm.paste("skill", "Sword 60").problems == {"level": "This runs from 0 to 40."}
    assert gm.data[f"skill-{gm.data['skill'][-1]}-level"] == ["60"]


def test_a_list_past_the_limit_is_refused_with_the_reason(table):
    reply = table.gm.post(url("add_list", table.ranil, "item"), {"list": "Straw\n" * 501}, headers=HTMX)
    assert (reply.status_code, reply.text) == (400, "The limit is 500 items on a character, and this list has 501.")


def test_a_player_is_told_which_changes_go_to_the_gm(player, pack):
    status = player.type(ST="140").type_in(pack, quantity="2").recompute().shows("status")
    assert "For your GM to accept: Strength." in status
    assert "Sent to your GM: Strength." in player.save().shows("status")


def test_saving_returns_to_the_sheet(table, gm):
    reply = table.gm.post(url("edit_sheet", table.ranil), gm.type(name="Ranil the Bold").data, headers=HTMX)
    assert "Ranil the Bold" in text_of(table.gm.read(reply["HX-Redirect"]))
    assert reply["HX-Redirect"] == url("sheet", table.ranil)


def test_a_sheet_at_its_limits_saves_with_every_row_opened_and_one_more_item_does_not(table):
    Skill.objects.bulk_create(Skill(character=table.ranil, name=f"Skill {n}") for n in range(496))
    Item.objects.bulk_create(Item(character=table.ranil, name=f"Item {n}") for n in range(496))
    full = OpenSheet(table.gm, table.ranil)
    rarer = {"skill": {"chance": "5"}, "item": {"worn": "on", "covers": [part.value for part in Part]}}
    for kind, typed in rarer.items():
        *others, last = full.data[kind]
        full.type_in(getattr(table.ranil, f"{kind}s").get(key=last), **typed)
        opened = {name: value for name, value in full.data.items() if last in name}
        full.data = {name.replace(last, key): value for key in others for name, value in opened.items()} | full.data
    assert table.gm.post(url("edit_sheet", table.ranil), urlencode(full.data, doseq=True), AS_A_FORM).status_code == 302
    assert table.ranil.skills.filter(chance=5).count() == table.ranil.items.filter(worn=True).count() == 500
    with pytest.raises(BadValue, match="The limit is 500 items on a character"):
        save_sheet(Viewer(table.gm.member), table.ranil.pk, {}, [NewRow("item", "a" * 12, {"name": "Straw"})])


def test_a_new_weapon_opens_with_a_guess_at_its_type_and_a_saved_one_as_it_is(table):
    def type_shown(seen_name):
        asked = {"seen": json.dumps({"name": seen_name, "damage_type": "bludgeoning"}), "name": "Old rapier"}
        boxes = fields_of(parse(table.gm.post(url("open_row", table.ranil, "item", "a" * 12), asked).text))
        return boxes[f"item-{'a' * 12}-damage_type"]

    assert (type_shown(""), type_shown("Old rapier")) == (["penetrating"], ["bludgeoning"])
