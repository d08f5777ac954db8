import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.access import Viewer
from campaign.merging import FieldEdit, comparable
from characters.belongings import operations as belongings
from characters.calendars.choices import choices_of
from characters.calendars.operations import change_calendar
from characters.editor.edits import ChangedRow, RemovedRow
from characters.editor.operations import save_sheet
from characters.formulas.operations import add_house_stat, delete_addition
from characters.models import FormerValue, Item
from characters.models.declarations import declarations
from characters.rewinding import REWRITTEN, NotOnRecord, When, sheet_at
from characters.roster import operations as roster
from characters.species.operations import add_species, delete_species
from rules.actions import AddWound, Heal, Hit, Part
from rules.body.actions import Cure
from rules.calendar import DAY, HOUR
from rules.years import Month
from tests.characters.corrections.correcting import write_in
from tests.characters.exchange.games import export_campaign, import_campaign
from tests.characters.past.shown import shown
from tests.characters.scene import leaks
from tests.reading import parse, pdf_text, picture, text_of
from tests.table import undo, url


def edit(table, **values):
    table.ranil.refresh_from_db()
    saved = {**vars(table.ranil), **table.ranil.stats, "species": table.ranil.species_id}
    edits = {name: FieldEdit(value, comparable(saved[name])) for name, value in values.items()}
    save_sheet(table.as_gm, table.ranil.pk, edits)


def remove(table, item):
    seen = {name: comparable(getattr(item, name)) for name in declarations(Item)}
    save_sheet(table.as_gm, table.ranil.pk, {}, [RemovedRow("item", item.key, seen)])


def past(person, character, **query):
    return person.read(url("sheet_as_of", character), **query)


def strength(table, clock):
    return sheet_at(table.as_gm, table.ranil, clock).character.stats["ST"]


def buttons(page):
    return {each.get("aria-label"): each.get("value") for each in parse(page).findall(".//button[@name='put_back']")}


def put_back(table, what, **query):
    address = f"{url('compare_sheet', table.ranil)}?at=0"
    value = query.get("value") or buttons(table.gm.read(address))[f"Put back {what}"]
    return text_of(table.gm.post(address, {"put_back": value}, follow=True).text)


def test_a_past_sheet_is_marked_and_offers_nothing_to_do(scene):
    scene.record(scene.ranil, Hit(9, "Spear"))
    scene.pass_time(DAY)
    remove(scene, scene.ranil.items.get(name="Sword"))
    page = past(scene.gm, scene.ranil, at=0)
    assert "The past" in text_of(page) and "Sword" in page and "Slow curse" in page
    sheet = parse(page).find(".//*[@id='sheet']")
    forms = [form for form in sheet.iter("form") if form.find("fieldset[@disabled]") is None]
    assert forms == [] and "Correct" not in text_of(page)
    assert "Sword" not in past(scene.gm, scene.ranil, at=DAY).split("<h2>Gear</h2>")[1].split("Figures")[0]


def test_a_date_alone_means_the_end_of_that_day(table):
    first_day = table.campaign.today
    table.pass_time(HOUR)
    edit(table, ST=101)
    table.pass_time(DAY)
    edit(table, ST=102)
    assert "ST 101" in text_of(past(table.gm, table.ranil, date=first_day))
    assert "ST 135" in text_of(past(table.gm, table.ranil, date=table.campaign.calendar.show(HOUR - 60)))
    assert "in the future" in past(table.gm, table.ranil, at=DAY * 2)
    assert 'role="alert"' in past(table.gm, table.ranil, date="the day of the flood")


def test_an_edit_outlasts_the_time_that_is_undone(table):
    table.pass_time(DAY)
    later = table.pass_time(DAY)
    edit(table, ST=101)
    undo(later)
    table.pass_time(3 * DAY)
    assert [strength(table, clock) for clock in (DAY - 1, DAY, 2 * DAY)] == [135, 101, 101]


def test_a_game_night_leaves_out_what_came_later_on_the_same_game_day(table):
    table.record(table.ranil, Hit(3, "Bramble", past_vp=True))
    edit(table, ST=101)
    for rows in (table.campaign.steps, table.ranil.changes, table.campaign.former_values):
        rows.update(at=F("at") - timedelta(weeks=1))
    table.record(table.ranil, Hit(4, "Thorn", past_vp=True))
    edit(table, ST=102)
    links = [a.get("href") for a in parse(past(table.player, table.ranil)).iter("a") if "until=" in a.get("href")]
    tonight, last_week = (text_of(table.player.read(link)) for link in links)
    assert "ST 102" in tonight and "Thorn" in tonight
    assert "ST 101" in last_week and "Bramble" in last_week and "Thorn" not in last_week
    assert "The sheet at its end" in table.gm.read(table.url("journal"), character=table.ranil.pk)


def test_it_prints_with_its_date_and_without_secrets(scene):
    scene.ranil.items.create(name="Tooth of the dragon-serpent ambusher")
    day = scene.campaign.today
    scene.pass_time(DAY)
    remove(scene, scene.ranil.items.last())
    reply = scene.gm.get(url("sheet_pdf_as_of", scene.ranil), {"at": 0})
    printed = " ".join(pdf_text(reply.getvalue()).split())
    assert f"as it was on {day}" in printed and "Tooth of someone" in printed and not leaks(printed)


def test_a_player_learns_no_secret_from_the_past(scene):
    scene.ranil.items.create(name="Tooth of the dragon-serpent ambusher")
    edit(scene, background="He is the lost heir.")
    scene.pass_time(DAY)
    edit(scene, background="A soldier.", gm_notes="")
    remove(scene, scene.ranil.items.last())
    belongings.end_effect(scene.as_gm, scene.ranil.pk, scene.ranil.effects.get().pk)
    roster.delete(scene.as_gm, [scene.ambusher.pk])
    for name in ("sheet_as_of", "compare_sheet"):
        page = scene.player.read(url(name, scene.ranil), at=0)
        assert "Tooth of someone" in page and REWRITTEN in page
        assert not leaks(page) and "lost heir" not in page and "Put back" not in page
        page = scene.gm.read(url(name, scene.ranil), at=0)
        assert "lost heir" in page and {"informs on the squad", "Slow curse"} <= set(leaks(page))


def test_a_player_reads_only_the_times_when_the_sheet_was_theirs_or_shared(table):
    other = Viewer(table.other.member)
    for change in ("share", "hide", "reveal", "unshare"):
        table.pass_time(DAY)
        roster.switch(table.as_gm, [table.ranil.pk], change)
    table.pass_time(DAY)
    roster.hand_over(table.as_gm, [table.ranil.pk], table.other.member.pk)
    other.campaign.refresh_from_db()
    readable = []
    for day in range(6):
        try:
            readable.append(sheet_at(other, table.ranil, day * DAY).clock // DAY)
        except NotOnRecord as refusal:
            assert (str(refusal), refusal.wounds) == ("This sheet was not yours to read then.", None)
    assert readable == [1, 3, 5]
    assert table.player.get(url("sheet_as_of", table.ranil), {"at": 0}).status_code == 404


def test_a_real_time_at_which_a_sheet_was_shared_tells_nothing_of_a_later_pass(table):
    table.record(table.ranil, Hit(10))
    roster.switch(table.as_gm, [table.ranil.pk], "share")
    while_shared = timezone.now()
    roster.switch(table.as_gm, [table.ranil.pk], "unshare")
    table.pass_time(5 * DAY)
    roster.switch(table.as_gm, [table.ranil.pk], "share")
    [wound] = shown(table.other.member, table.ranil, When(4 * DAY, while_shared))["state"].wounds
    assert wound.left == 10


def test_a_wound_is_no_scar_before_the_cure_that_closed_it_at_the_same_instant(body_table):
    table = body_table
    table.record(table.ranil, Hit(1, past_vp=True))
    table.pass_time(DAY)
    table.record(table.ranil, AddWound(2, cause="Bite", injury=2, permanent=2))
    before = When(DAY, timezone.now())
    table.record(table.ranil, Cure(2, Part.BODY))
    table.record(table.ranil, Heal(2))
    past = url("sheet_as_of", table.ranil)
    assert "Scar: Bite" in table.gm.read(past) and "Scar: Bite" not in table.gm.read(f"{past}?{before.query}")


@pytest.mark.parametrize("until", ["0001-01-01T00:00+14:00", "9999-12-31T23:59-14:00"])
def test_a_real_time_at_the_end_of_all_dates_is_refused(table, until):
    assert table.gm.get(url("compare_sheet", table.ranil), {"until": until}).status_code == 400
    assert "Lt. Ranil" in table.gm.read(url("sheet_as_of", table.ranil), until=until)


def test_an_older_file_has_only_wounds_before_its_import(body_table):
    body_table.record(body_table.ranil, Hit(4, "Thorn", past_vp=True))
    body_table.pass_time(HOUR)
    lines = export_campaign(body_table.gm, body_table.campaign).splitlines()
    copy, _ = import_campaign(body_table.gm, b"\n".join(line for line in lines if b'"former_value"' not in line))
    ranil = copy.characters.get(name="Lt. Ranil")
    page = text_of(past(body_table.gm, ranil, at=0))
    assert f"begins on {copy.now}" in page and "Thorn 4 of 4" in page and "Sword" not in page
    assert "Sword" in past(body_table.gm, ranil, at=HOUR)
    assert body_table.gm.get(url("sheet_pdf_as_of", ranil), {"at": 0}).status_code == 404


def test_a_character_has_no_past_before_they_were_made_and_none_after_they_are_deleted(table):
    table.pass_time(DAY)
    [twin] = roster.copy(table.as_gm, [table.ranil.pk], 1)
    assert twin.former_values.count() == 1
    page = text_of(past(table.gm, twin, at=0))
    assert "The record of this sheet begins" in page and "Wounds then" not in page
    edit(table, ST=101)
    roster.delete(table.as_gm, [twin.pk, table.ranil.pk])
    assert not FormerValue.objects.exclude(character=None).exists()


def test_a_deleted_species_is_still_that_of_its_time(table):
    human = table.ranil.species
    troll = add_species(table.as_gm, {"name": "Troll"})
    edit(table, species=troll.pk)
    table.pass_time(DAY)
    edit(table, species=human.pk)
    delete_species(table.as_gm, troll.pk)
    assert sheet_at(table.as_gm, table.ranil, 0).species == "Troll"
    copy, _ = import_campaign(table.gm, export_campaign(table.gm, table.campaign))
    assert sheet_at(Viewer(copy.members.get()), copy.characters.get(name="Lt. Ranil"), 0).species == "Troll"
    assert "valid choice" in put_back(table, "Species")


def test_a_gm_puts_back_a_field_a_column_a_row_and_counters(table):
    gm, ranil = table.as_gm, table.ranil
    coins, arrows = (belongings.add_counter(gm, ranil.pk, name, 9, 20) for name in ("Coins", "Arrows"))
    sword, rations = (ranil.items.get(name=name) for name in ("Sword", "Rations"))
    table.set(sword, damage="2d8", effect={"AG": "-5"}, covers=["body"], protection=1)
    table.pass_time(DAY)
    edit(table, ST=101, species=table.campaign.species.get(name="Kal").pk)
    lighter = {"weight": FieldEdit(Decimal("0.01"), comparable(rations.weight))}
    save_sheet(gm, ranil.pk, {}, [ChangedRow("item", rations.key, lighter, {})])
    remove(table, sword)
    belongings.count(gm, ranil.pk, coins.pk, -4)
    belongings.remove_counter(gm, ranil.pk, arrows.pk)
    page = table.gm.read(url("compare_sheet", ranil), at=0)
    assert "Strength 135 101" in text_of(page) and "Coins 9 5" in text_of(page) and "Lift" in page
    names = [label.removeprefix("Put back ") for label in buttons(page)]
    assert len(names) == 6
    logged = ranil.changes.count()
    for name in names:
        page = put_back(table, name)
    assert "All that is typed on the sheet is as it was then." in page
    assert ranil.changes.count() == logged + 6
    assert ranil.items.get(name="Sword").roll == sword.roll and ranil.counters.get(name="Arrows").maximum == 20


def test_house_stats_that_came_or_went_are_among_the_figures(table):
    add_house_stat(table.as_gm, "Luck", 50)
    table.pass_time(DAY)
    delete_addition(table.as_gm, "Luck")
    add_house_stat(table.as_gm, "Fate", 7)
    page = text_of(table.player.read(url("compare_sheet", table.ranil), at=0))
    assert "House: Luck 50 none" in page and "House: Fate none 7" in page


def test_putting_back_a_value_that_has_changed_again_is_a_clash(table):
    table.pass_time(DAY)
    edit(table, ST=101)
    stale = buttons(table.gm.read(url("compare_sheet", table.ranil), at=0))["Put back Strength"]
    edit(table, ST=102)
    page = put_back(table, "Strength", value=stale)
    assert "Someone else has changed this" in page and "Strength 135 102" in page


def test_changes_offers_what_each_one_replaced(table):
    edit(table, ST=101)
    edit(table, ST=102)
    edit(table, IQ=103)
    roster.switch(table.as_gm, [table.ranil.pk], "share")
    belongings.add_counter(table.as_gm, table.ranil.pk, "Coins", 5)
    links = [
        a.get("href") for a in parse(table.gm.read(url("changes", table.ranil))).iter("a") if a.text == "Put back…"
    ]
    assert len(links) == 3 and "Put back" not in table.player.read(url("changes", table.ranil))
    [(label, value)] = buttons(table.gm.read(links[1])).items()
    table.gm.post(links[1], {"put_back": value})
    assert (label, strength(table, 0)) == ("Put back Strength", 101)


def test_a_hit_stores_nothing_more_and_a_coin_one_number(scene):
    with CaptureQueriesContext(connection) as queries:
        scene.record(scene.ranil, Hit(1))
    assert not [each for each in queries if "formervalue" in each["sql"]]
    kept = FormerValue.objects.count()
    belongings.count(scene.as_gm, scene.ranil.pk, scene.counter.pk, -1)
    assert list(FormerValue.objects.order_by("pk").values_list("column", "value")[kept:]) == [("value", 5)]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"column": "health"}, "column: no character has"),
        ({"value": {"ST": 100}}, "stats: this needs ST, AG"),
        ({"value": "strong"}, "value: stats:"),
        ({"clock": DAY}, "clock: this is later than the campaign's"),
        ({"character": None}, "character: a campaign's or a species' value has none"),
        ({"kind": "item", "key": "0" * 12, "column": "", "value": {"weight": 1}}, "a removed row has all of its"),
        ({"kind": "counter", "key": "coins", "column": "value", "value": 1}, "key: no counter has such a key"),
    ],
)
def test_a_file_with_a_bad_former_value_is_refused(table, keys, message):
    edit(table, ST=101)
    lines = [json.loads(line) for line in export_campaign(table.gm, table.campaign).splitlines()]
    next(line for line in lines if line.get("column") == "stats").update(keys)
    copy, page = import_campaign(table.gm, "\n".join(map(json.dumps, lines)).encode())
    assert not copy and message in text_of(page)


def test_a_hit_written_in_at_the_instant_that_a_pass_began_is_on_the_sheet_of_that_instant(table):
    table.pass_time(DAY)
    table.pass_time(DAY)
    write_in(table.ranil, DAY, Hit(4, "Dog"))
    before, then = (sheet_at(table.as_gm, table.ranil, at).health.wounds for at in (DAY - 1, DAY))
    assert not before and [wound.left for wound in then] == [4]


def test_a_past_sheet_has_no_portrait_that_came_later(table):
    table.pass_time(DAY)
    table.gm.post(url("change_portrait", table.ranil), {"picture": picture()})
    table.pass_time(DAY)
    assert ["portrait.jpg" in past(table.gm, table.ranil, at=at) for at in (0, DAY)] == [False, True]


def test_a_birth_on_an_earlier_calendar_is_told_as_it_was_and_cannot_be_put_back(table):
    edit(table, born_at=-365 * DAY)
    table.pass_time(DAY)
    saved = choices_of(table.campaign)
    wanted = {"months": (Month("Thaw", 30),), "today": "2 Thaw 1000, 08:00"}
    change_calendar(table.as_gm, {name: FieldEdit(value, comparable(saved[name])) for name, value in wanted.items()})
    for query in ({"at": 0}, {"change": table.ranil.changes.first().pk}):
        page = table.gm.read(url("compare_sheet", table.ranil), **query)
        assert "Born 1 January 999 2 Thaw 999" in text_of(page) and not buttons(page)
    assert "1 January 1000, 08:00 on the calendar of then" in text_of(past(table.gm, table.ranil, at=0))
