from uuid import uuid4

import pytest

from characters.models import Roll
from rules.actions import Hit, Part
from tests.characters.rolling import arm, roll
from tests.reading import form_data, pdf_text, problems, text_of
from tests.table import sheet_of, url


@pytest.fixture
def table(body_table):
    return body_table


@pytest.mark.parametrize(
    ("fields", "face", "told"),
    [
        ({"kind": "avoid", "against": "area", "base_damage": 20}, 75, "less than 21, and 75 fails. Takes 30 damage"),
        ({"kind": "perceive", "difficulty": 8, "metres": 100}, 85, "less than 86, and 85 succeeds"),
        (
            {"kind": "spot_sneak", "sneak_roll": 85, "sneak_skill": 60},
            37,
            "37, and 37 fails",
        ),
        ({"kind": "reaction_time"}, 7, "reacts after 4.5 seconds"),
        ({"kind": "range", "chance": 60, "metres": 200}, 50, "less than 50, and 50 fails"),
        ({"kind": "maneuver", "chance": 50}, 39, "less than 40, and 39 succeeds"),
        ({"kind": "react", "reaction": "disciple"}, 94, "less than 95, and 94 succeeds"),
        ({"kind": "chance", "chance": "200"}, 0, "100 always fails"),
        ({"kind": "dice", "dice": "d20+1"}, 12, "gives 13"),
    ],
    ids=lambda value: value["kind"] if isinstance(value, dict) else "",
)
def test_every_roll_comes_from_the_sheets_figure_and_takes_real_dice(table, fields, face, told):
    assert told in text_of(roll(table.player, table.ranil, [face], **fields), "own-rolls")


def test_wounds_come_off_a_chance_and_are_shown(table):
    table.record(table.ranil, Hit(20, past_vp=True), injury=[10, 10], knockout_save=[1, 1])
    told = text_of(roll(table.player, table.ranil, [48], kind="chance", chance=50), "own-rolls")
    assert "less than 47, and 48 fails" in told and "Wounds and fatigue −3" in told


def test_bad_dice_are_explained_and_a_repeat_rolls_once(table):
    assert "character 5" in problems(roll(table.player, table.ranil, kind="dice", dice="2d6+"))["roll_dice"]
    form_id = uuid4()
    for _ in range(2):
        roll(table.player, table.ranil, kind="dice", dice="d6", request_id=form_id)
    assert Roll.objects.count() == 1


def test_an_attack_with_no_target_is_given_one_by_the_gm_and_meets_their_armour_once(table):
    jack = {"worn": True, "protection": 3, "covers": ["body"]}
    table.ambusher.items.create(name="Leather jack", **jack)
    assert "deals 12 damage" in roll(table.player, table.ranil, [30], [5, 6], saved=arm(table))
    apply = table.url("apply_offer", Roll.objects.get().pk)
    assert "Pick a target." in table.gm.post(apply).text
    table.gm.post(apply, {"targets": table.ambusher.pk})
    assert "Hit: Lt. Ranil: Sword Leather jack stops 3 of 12" in text_of(
        table.gm.read(url("sheet", table.ambusher)), "story"
    )
    assert sheet_of(table.ambusher).state.vp_lost == 9 and "applied" in table.gm.read(table.url("rolls"))
    assert "applied already" in table.gm.post(apply, {"targets": table.ambusher.pk}).text
    assert sheet_of(table.ambusher).state.vp_lost == 9


def test_the_unconscious_do_not_attack(table):
    table.record(table.ranil, Hit(1, past_vp=True, surprise=True), knockout_save=[10, 10])
    assert "is unconscious, and cannot" in roll(table.player, table.ranil, saved=arm(table))


def test_armour_covers_only_its_parts_and_can_be_passed(table):
    table.ranil.items.filter(name="Chain shirt").update(worn=True, protection=4, covers=["body"])
    for fields in ({}, {"part": Part.HEAD.value}, {"past_armour": "on"}):
        table.gm.post(url("record_health", table.ranil), {"do": "hit", "request_id": uuid4(), "points": 5, **fields})
    assert sheet_of(table.ranil).state.vp_lost == 1 + 5 + 5


def test_the_log_shows_others_the_dice_but_no_numbers_and_no_secret_roll(table):
    roll(table.player, table.ranil, [10], kind="react", reaction="disciple")
    roll(table.player, table.ranil, kind="dice", dice="77", secret="on")
    table.gm.post(table.url("rolls"), form_data(table.gm.read(table.url("rolls")), "difficulty"))
    seen = {
        name: text_of(getattr(table, name).read(table.url("rolls")), "all-rolls") for name in ("gm", "player", "other")
    }
    assert [seen[name].count("Perception:") for name in seen] == [2, 0, 0]
    assert ["gives 77" in seen[name] for name in seen] == [True, True, False]
    assert "rolls 10 and succeeds" in seen["other"] and "95" not in seen["other"]


def test_a_saved_roll_and_armour_are_printed(table):
    arm(table)
    table.ranil.items.filter(name="Chain shirt").update(worn=True, protection=4, covers=["body", "neck"])
    text = pdf_text(table.player.get(url("sheet_pdf", table.ranil)).content)
    assert "70%, 2d6+1 penetrating, penetration 2" in text and "worn, stops 4: body, neck" in text
