import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.lists import ITEMS, SKILLS


def in_short(entries, *columns):
    return [tuple(entry.get(column) for column in ("name", *columns)) for entry in entries]


@pytest.mark.parametrize(
    "written",
    [
        "Sword 6, Riding 3",
        "Skills: Sword 6; Riding 3",
        "Sword: 6\r\n\r\nRiding - 3\r\n",
        "- Sword (6)\n- Riding, level 3",
        "1. Sword +6\n2) Riding lvl 3",
        "•\tSword 6\n•\tRiding 3",
        "Sword\t6\nRiding\t3",
        "Level\tSkill\tNotes\n6\tSword\tfrom the army\n3\tRiding\t",
        "Sword 6\tRiding 3",
        "Sword, 6, Riding, 3",
    ],
)
def test_skills_are_read_however_they_are_listed(written):
    assert in_short(SKILLS.read(written), "level") == [("Sword", "6"), ("Riding", "3")]


@pytest.mark.parametrize(
    ("written", "entry"),
    [
        ("Sword (combat 6)", {"name": "Sword", "kind": "combat", "level": "6"}),
        ("Sword\tCombat\t6", {"name": "Sword", "kind": "combat", "level": "6"}),
        ("Unarmed combat 2", {"name": "Unarmed combat", "level": "2"}),
        ("Lore (rivers, tides) 2", {"name": "Lore (rivers, tides)", "level": "2"}),
        ("Sneak 4, 60%", {"name": "Sneak", "level": "4", "chance": "60"}),
    ],
)
def test_a_skill_has_only_what_was_written(written, entry):
    assert SKILLS.read(written) == [entry]


@pytest.mark.parametrize(
    ("written", "name", "quantity", "weight"),
    [
        ("3 torches 0.5 kg", "torches", "3", "0.5"),
        ("- 3 torches (0.5 kg)", "torches", "3", "0.5"),
        ("rope x2", "rope", "2", None),
        ("2x Axe", "Axe", "2", None),
        ("Box 2", "Box", "2", None),
        ("Arrows (20)", "Arrows", "20", None),
        ("Rations (6 × 0.75 kg)", "Rations", "6", "0.75"),
        ("Bedroll, 1,5 kg", "Bedroll", None, "1.5"),
        ("1,000 coins @ 4 g each", "coins", "1,000", "0.004"),
        ("Anvil 10 lbs.", "Anvil", None, "4.53592"),
        ("Anvil 1,500 kg", "Anvil", None, "1,500"),
        ("50 ft rope", "50 ft rope", None, None),
        ("10-foot pole", "10-foot pole", None, None),
        ("Sword +1", "Sword +1", None, None),
        ("5 gold rings", "gold rings", "5", None),
        ("Torch\t0.5\t3", "Torch", "3", "0.5"),
        ("Torch\t3\t0.5", "Torch", "3", "0.5"),
        ("3\tTorch\t0.5", "Torch", "3", "0.5"),
        ('Item\tQty\tWeight (kg)\n"Rope, ""best"""\t2\t1', 'Rope, "best"', "2", "1"),
    ],
)
def test_an_items_numbers_are_told_from_its_name(written, name, quantity, weight):
    assert in_short(ITEMS.read(written), "quantity", "weight") == [(name, quantity, weight)]


def test_a_weapon_brings_its_roll():
    [sword] = ITEMS.read("Sword 1.5 kg, 70%, 2d8+4 penetrating")
    assert sword == {"name": "Sword", "weight": "1.5", "chance": "70", "damage": "2d8+4", "damage_type": "penetrating"}


def test_what_an_export_writes_can_be_pasted_among_plain_words():
    written = 'rope, Mail (11 kg, worn, covers body + left arm, chance "MIN(ST, (60)); 1"), 2 torches'
    rope, mail, torches = ITEMS.read(written)
    assert (mail["worn"], mail["covers"], mail["chance"]) == (True, ["body", "left_arm"], "MIN(ST, (60)); 1")
    assert ITEMS.read_a_cell(written) == [rope, mail, torches]


def test_a_comma_parts_things_on_one_line_but_may_belong_to_a_name_among_several():
    assert in_short(ITEMS.read("rope, torch, and flint")) == [("rope",), ("torch",), ("flint",)]
    assert in_short(ITEMS.read("Rope, hempen\nTorch")) == [("Rope, hempen",), ("Torch",)]


@pytest.mark.parametrize("written", ["", " \n", "-", "None", "\t\t\n"])
def test_an_empty_list_has_no_entries(written):
    assert ITEMS.read(written) == SKILLS.read(written) == []


@given(st.lists(st.sampled_from([*'ab19 ,;.x×()%"\t\r\n-\0', "kg", "d6", "Name"])).map("".join))
def test_any_text_is_read_as_entries_with_names(written):
    assert all("name" in entry for entry in ITEMS.read(written) + SKILLS.read(written))
