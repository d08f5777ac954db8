import pytest

from campaign.merging import FieldEdit
from campaign.refusals import Refused
from characters.creatures import operations
from characters.editor.operations import save_sheet
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations as planning
from characters.formulas import operations as formulas
from characters.library import operations as library
from characters.library import saving
from characters.models import Character
from rules.actions import Hit
from tests.characters.bestiary import stamp_of, wolf_of
from tests.characters.exchange.games import export_campaign, import_campaign
from tests.characters.library.shelves import change, update_all
from tests.reading import form_data, parse, words
from tests.table import Person, sheet_of, url


@pytest.fixture
def table(body_table):
    return body_table


@pytest.fixture
def wolf(table):
    wolf = wolf_of(table)
    wolf.items.create(name="Collar", weight=1)
    wolf.skills.create(name="Track", kind="physical", level=2)
    wolf.counters.create(name="Howls", value=2, maximum=2)
    wolf.effects.create(name="Lean", amounts={"AG": "5"})
    return wolf


def update(table, wolf):
    """Gives what the page said."""
    page = table.gm.read(url("creature_copies", wolf))
    reply = table.gm.post(url("update_creature_copies", wolf), form_data(page, "stamp"), follow=True)
    assert "Made before it changed" not in reply.text, words(parse(reply.text))
    return words(parse(page).find(".//main"))


def test_copies_follow_their_creature_but_keep_their_wounds_and_what_was_changed_on_them(table, wolf):
    plain, leader = operations.make_copies(table.as_gm, wolf.pk, 2)
    leader.items.filter(name="Bite").update(damage="4d6")
    leader.items.filter(name="Collar").update(weight=2)
    leader.skills.all().delete()
    leader.counters.update(value=1)
    save_sheet(table.as_gm, leader.pk, {"ST": FieldEdit(150, "100")})
    table.record(plain, Hit(3))
    assert "It has changed since" not in table.gm.read(url("sheet", wolf))

    gerdlu = table.campaign.species.get(name="Gerdlu")
    edits = {"ST": FieldEdit(120, "100"), "HE": FieldEdit(150, "100"), "shape": FieldEdit("winged", "four-legged")}
    save_sheet(table.as_gm, wolf.pk, edits | {"species": FieldEdit(gerdlu.pk, str(wolf.species_id))})
    wolf.items.filter(name="Bite").update(chance="70", damage="3d6")
    wolf.items.filter(name="Collar").delete()
    wolf.powers.create(name="Howl", chance="50")
    wolf.skills.update(level=3)
    wolf.counters.update(value=4, maximum=4)
    wolf.effects.update(amounts={"AG": "10"})
    assert "since 2 of its copies were made" in table.gm.read(url("sheet", wolf))
    told = update(table, wolf)
    assert "Bite, damage dice: 2d6 → 3d6" in told and "Gains Howl Loses Collar" in told
    assert "Keeps its own: Strength; Bite, damage dice; Collar; Howls, value" in told

    def as_it_is(copy):
        copy = Character.objects.get(pk=copy.pk)
        return (
            (copy.stats["ST"], copy.stats["HE"], copy.shape, copy.species, copy.powers.get().name),
            list(copy.items.values_list("name", "chance", "damage")),
            list(copy.skills.values_list("level", flat=True)),
            copy.counters.values_list("value", "maximum").get(),
            copy.effects.get().amounts,
        )

    assert as_it_is(plain) == ((120, 150, "winged", gerdlu, "Howl"), [("Bite", "70", "3d6")], [3], (4, 4), {"AG": "10"})
    assert as_it_is(leader)[:4] == (
        (150, 150, "winged", gerdlu, "Howl"),
        [("Bite", "70", "4d6"), ("Collar", "", "")],
        [],
        (1, 4),
    )
    assert [wound.left for wound in sheet_of(plain).health.wounds] == [3]


def test_copies_that_vary_keep_their_stats(table):
    wolf = wolf_of(table, varies=True)
    [copy] = operations.make_copies(table.as_gm, wolf.pk, 1)
    save_sheet(table.as_gm, wolf.pk, {"ST": FieldEdit(190, "100"), "notes": FieldEdit("Grey.", "")})
    assert "Strength" not in update(table, wolf)
    assert (sheet_of(copy).character.stats, sheet_of(copy).notes) == (copy.stats, "Grey.")


@pytest.fixture
def bite(table, wolf):
    """The wolf's, saved to the library."""
    [key] = (key for key, each in saving.offered(wolf).items() if each.columns["name"] == "Bite")
    [entry] = library.save_from_a_sheet(table.as_gm, wolf.pk, [key])
    return entry


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize("changes", [{"chance": "65"}, {"name": "Fangs"}, {"chance": ""}])
def test_what_the_library_gave_a_creature_and_its_copy_is_not_the_copys_own(table, wolf, bite, changes, one_by_one):
    [copy] = operations.make_copies(table.as_gm, wolf.pk, 1)
    entry_id, rows, stamp = update_all(change(table, bite, **changes))
    for ticked in ([each] for each in rows) if one_by_one else [rows]:
        library.update_copies(table.as_gm, entry_id, ticked, stamp)
    assert "It has changed since" not in table.gm.read(url("sheet", wolf))
    wolf.items.filter(source=bite.pk).update(chance="80")
    assert "Keeps its own" not in update(table, wolf)
    assert copy.items.get(source=bite.pk).chance == "80"


def test_what_the_library_gave_to_one_copy_alone_is_its_own(table, wolf, bite):
    [copy] = operations.make_copies(table.as_gm, wolf.pk, 1)
    entry_id, rows, stamp = update_all(change(table, bite, chance="65"))
    library.update_copies(table.as_gm, entry_id, [each for each in rows if each.startswith(str(copy.pk))], stamp)
    wolf.items.filter(name="Bite").update(chance="80", damage="3d6")
    update(table, wolf)
    assert copy.items.values_list("chance", "damage").get(name="Bite") == ("65", "3d6")


@pytest.mark.parametrize(
    ("own", "original", "expected"), [((1, 4), (2, 2), (1, 2)), ((3, 4), (2, 2), (3, 4)), ((4, 5), (6, 6), (4, 5))]
)
def test_a_copy_keeps_a_counter_that_would_hold_more_than_its_maximum(table, wolf, own, original, expected):
    wolf.counters.update(value=4, maximum=4)
    [copy] = operations.make_copies(table.as_gm, wolf.pk, 1)
    copy.counters.update(value=own[0], maximum=own[1])
    wolf.counters.update(value=original[0], maximum=original[1], refills=True)
    update(table, wolf)
    assert copy.counters.values_list("value", "maximum", "refills").get() == (*expected, True)


def test_an_update_is_only_of_what_was_shown(table, wolf):
    [copy] = operations.make_copies(table.as_gm, wolf.pk, 1)
    shown = stamp_of(table, wolf)
    wolf.skills.update(level=9)
    with pytest.raises(Refused, match="has changed again"):
        operations.update_copies(table.as_gm, wolf.pk, [copy.pk], shown)


def test_a_copy_still_follows_after_a_house_stat_is_renamed(table, wolf):
    formulas.add_house_stat(table.as_gm, "Luck", 50)
    Character.with_patterns.filter(pk=wolf.pk).update(house_stats={"Luck": 70})
    wolf.items.filter(name="Bite").update(chance="Luck")
    [copy] = operations.make_copies(table.as_gm, wolf.pk, 1)
    formulas.change_addition(table.as_gm, "Luck", {"name": FieldEdit("Fate", "Luck")})
    assert "It has changed since" not in table.gm.read(url("sheet", wolf))
    wolf.items.filter(name="Bite").update(chance="Fate + 5")
    update(table, wolf)
    assert copy.items.get(name="Bite").chance == "Fate + 5"


def test_creatures_their_copies_and_their_plans_travel_in_the_campaign_file(table, wolf):
    operations.make_copies(table.as_gm, wolf.pk, 1)
    planning.plan(table.as_gm, "Ford", Newcomers([table.ranil.pk], creatures={wolf.pk: 3}))
    wolf.skills.update(level=3)
    nia = Person("Nia")
    campaign, _ = import_campaign(nia, export_campaign(table.gm, table.campaign))
    planned = campaign.encounters.get().creatures.get()
    assert (planned.creature, planned.how_many) == (campaign.library.get().creature, 3)
    assert (planned.creature.shape, planned.creature.items.count(), campaign.characters.count()) == (
        "four-legged",
        2,
        4,
    )
    told = words(parse(nia.read(url("creature_copies", planned.creature))).find(".//ul[@class='ruled copies']"))
    assert told == "Wolf 1 Track, level: 2 → 3"
