import re

import pytest

from campaign.merging import FieldEdit
from characters.editor.operations import save_sheet
from characters.exchange.format.reading import parsed, validated
from characters.exchange.format.schema import CharacterFile
from characters.models import Injury
from rules.actions import DamageType, Hit, Part
from rules.shapes import Shape, names_among
from tests.characters.encounters.screen import Screen
from tests.reading import pdf_text
from tests.table import sheet_of, url

BITE = Hit(6, "Bite", DamageType.PENETRATING, Part.LEFT_ARM, penetration=3, past_vp=True)


@pytest.fixture
def table(body_table):
    return body_table


def reshape(table, character, shape):
    save_sheet(table.as_gm, character.pk, {"shape": FieldEdit(shape, sheet_of(character).shape)})


@pytest.mark.parametrize(
    ("shape", "name"), [("four-legged", "left foreleg"), ("winged", "left wing"), ("serpent", "fore coil")]
)
def test_a_shape_names_a_part_on_every_page_and_on_paper(table, shape, name):
    ranil = table.ranil
    reshape(table, ranil, shape)
    ranil.items.create(name="Barding", weight=1, worn=True, protection=1, covers=["left_arm", "right_arm"])
    table.record(ranil, BITE, injury=[1, 1])
    table.pass_time(3 * 24 * 3600)
    pages = [url(each, ranil) for each in ("sheet", "health_history", "review", "record_health")]
    pages += [table.url("journal"), table.url("roster"), "/admin/characters/injury/"]
    pages += [url("admin:characters_injury_change", Injury.objects.get())]
    pages += [url("admin:characters_character_change", ranil)]
    for page in pages:
        main = table.gm.read(page)
        assert name in main.lower() and not re.search("(left|right) arm(?! /)", main.lower()), page
    for page in (url("sheet_pdf", ranil), table.url("summary_pdf")):
        text = " ".join(pdf_text(table.gm.get(page).getvalue()).lower().split())
        assert name in text and "left arm" not in text, page


def test_a_shape_changes_no_rule_and_no_key_of_a_file(table):
    [wolf] = table.campaign.characters.filter(pk=table.ambusher.pk)
    table.act("copy", wolf, copies=1)
    person = table.campaign.characters.get(name__endswith=" 1")
    reshape(table, wolf, "four-legged")
    for each in (wolf, person):
        table.record(each, BITE)
    assert sheet_of(wolf).state == sheet_of(person).state
    written = table.gm.get(url("export_character", wolf)).getvalue()
    assert b'"left_arm"' in written and validated(CharacterFile, parsed(written)).shape == "four-legged"


def test_a_fight_offers_each_part_by_the_names_that_its_fighters_have_for_it(table):
    reshape(table, table.ambusher, "serpent")
    page = table.gm.read(Screen(table).url)
    assert "Right leg / Tail" in page and ">Right leg<" not in page


def test_a_part_that_is_picked_before_its_target_has_each_name_that_it_could_have():
    names = names_among([Shape.WINGED, Shape.PERSON, Shape.WINGED])
    assert (names[Part.LEFT_ARM], names[Part.LEFT_LEG]) == ("Left arm / Left wing", "Left leg")
