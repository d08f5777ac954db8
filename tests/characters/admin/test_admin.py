import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Injury
from rules.actions import AddWound, Care, DamageType, Hit, Part
from rules.calendar import DAY
from tests import cast
from tests.characters.admin.pages import LIST, page_of
from tests.reading import form_data, parse, text_of, words
from tests.table import sheet_of, undo

CUT = DamageType.PENETRATING


def listed(table, address=LIST, **query):
    rows = parse(table.gm.read(address, **query)).findall(".//*[@id='result_list']/tbody/tr")
    return [[words(cell) for cell in row] for row in rows]


def send(table, thing, form="hit", **fields):
    shown = form_data(table.gm.read(page_of(thing), do=form), "real_dice")
    return table.gm.post(page_of(thing), {**shown, **fields}, follow=True).text


def test_the_campaigns_link_lists_injuries_by_character_and_date_and_they_can_be_rebuilt(table):
    table.record(table.miri, Hit(1, "Nettle"))
    table.record(table.ranil, Hit(5, "Bolt"))
    table.pass_time(DAY)
    undo(table.record(table.ranil, Hit(9, "Mistake")))
    table.record(table.ranil, Hit(2, "Knife"))
    link = parse(table.gm.read(table.url("roster"))).find(".//a[.='Injuries']").get("href")
    # At HE 125 a point takes 19.2 hours: four take 3.2 days, and six 4.8.
    expected = [
        "Lt. Ranil Bolt – – Wound 5 4 1 January 1000, 08:00 Due 6 January 1000",
        "Lt. Ranil Knife – – Wound 2 2 2 January 1000, 08:00 Due 8 January 1000",
        "Miri Nettle – – Wound 1 0 1 January 1000, 08:00 2 January 1000, 06:51:26",
    ]
    assert [" ".join(row) for row in listed(table, link)] == expected
    assert page_of(table.campaign) in table.gm.read(link)
    before = list(Injury.objects.order_by("id").values())
    Injury.objects.update(left=99)
    call_command("rebuild_injuries")
    assert list(Injury.objects.order_by("id").values()) == before


def test_filters_and_search(body_table):
    table = body_table
    table.record(table.miri, Hit(1, "Bruise", past_vp=True))
    table.record(table.ranil, AddWound(4, cause="Old spear", part=Part.LEFT_ARM, type=CUT, injury=4, permanent=4))
    table.pass_time(DAY)
    [spear] = listed(table, state="open")
    assert spear[1:7] == ["Old spear", "Left arm", "Penetrating", "Permanent", "4", "4 (4 Injury, 4 Permanent)"]
    assert spear[-1] == "Never by itself"
    for query in ({"part__exact": "left_arm"}, {"severity__exact": "permanent"}, {"q": "ranil spear"}):
        assert listed(table, **query) == [spear]
    for query in ({"state": "healed"}, {"character__id__exact": table.miri.pk}):
        assert [row[1] for row in listed(table, **query)] == ["Bruise"]
    assert [row[4] for row in listed(table, o="5")] == ["Wound", "Permanent"]


def test_the_due_date_follows_care_and_gives_way_to_what_hinders_it(body_table):
    table = body_table
    # At Constitution 12 the 11 penetrating points take 20 hours each, or 10 under care.
    table.record(table.ranil, Hit(13, "Spear", CUT, Part.LEFT_ARM, past_vp=True), injury=[10, 10])
    assert listed(table)[0][-1] == "Not healing: bleeding"
    send(table, Injury.objects.get(), "bind")
    assert listed(table)[0][-1] == "Due 11 January 1000"
    table.record(table.ranil, Care(on=True))
    assert listed(table)[0][-1] == "Due 6 January 1000"
    table.set(table.ranil, parked=True)
    assert listed(table)[0][-1] == "Not healing: off the clock"


@pytest.mark.parametrize("address", [LIST, reverse("admin:characters_character_changelist")])
def test_queries_stay_flat_as_rows_grow(body_table, address):
    def queries():
        with CaptureQueriesContext(connection) as made:
            body_table.gm.read(address)
        return len(made)

    body_table.record(body_table.ranil, Hit(2, past_vp=True))
    few = queries()
    for guard in cast.guards(body_table.campaign) * 2:
        body_table.record(guard, Hit(2, past_vp=True))
    assert queries() == few


def test_an_injurys_history_holds_only_its_own_standing_steps(table):
    undo(table.record(table.ranil, Hit(9, "Mistake")))
    table.record(table.ranil, Hit(5, "Bolt"))
    table.record(table.ranil, Hit(2, "Knife"))
    table.pass_time(4 * DAY)
    history = text_of(table.gm.read(page_of(Injury.objects.get(cause="Bolt"))), "history")
    assert "Takes 5 damage" in history and "The wound closes" in history
    assert "Takes 9" not in history and "Takes 2" not in history


def test_a_wound_is_treated_through_the_ledger_and_leads_to_its_correction(body_table):
    table = body_table
    assert reverse("write_in", args=[table.ranil.pk]) in table.gm.read(reverse("admin:characters_injury_add"))
    table.record(table.ranil, AddWound(6, cause="Dog", part=Part.LEFT_LEG))
    injury = Injury.objects.get()
    page = send(table, injury, "heal", points=2)
    assert [(wound.part, wound.left) for wound in sheet_of(table.ranil).health.wounds] == [(Part.LEFT_LEG, 4)]
    assert Injury.objects.get().left == 4
    link = parse(page).find(".//a[.='Correct or strike out']").get("href")
    assert form_data(table.gm.read(link), "damage")["damage"] == ["6"]


def test_a_hit_asks_for_real_dice_and_a_repeat_counts_once(body_table):
    table, address = body_table, page_of(body_table.ranil)
    asked = send(table, table.ranil, points=28, part="left_arm", real_dice="on")
    assert "Roll 2d10" in asked and not Injury.objects.exists()
    answer = {**form_data(asked, "real_dice"), "face_1": 10, "face_2": 10}
    table.gm.post(address, answer)
    assert "already done" in table.gm.post(address, answer, follow=True).text
    assert Injury.objects.get().points == 12


def test_time_passes_and_a_form_left_open_on_a_healed_wound_does_nothing(table):
    table.record(table.ranil, Hit(5))
    injury = Injury.objects.get()
    left_open = form_data(table.gm.read(page_of(injury)), "real_dice")
    passed = send(table, table.campaign, amount=4)
    assert "4 days passed" in passed and "Undo" in passed
    assert Injury.objects.get().healed_at == 4 * DAY
    assert "healed meanwhile" in table.gm.post(page_of(injury), {**left_open, "points": 1}).text
    assert table.campaign.steps.count() == 2


def test_no_row_can_be_edited_or_deleted_directly(table):
    table.record(table.ranil, Hit(5))
    injury = Injury.objects.get()
    table.gm.post(LIST, {"action": "delete_selected", "_selected_action": injury.pk, "post": "yes"})
    for thing in (injury, table.ranil):
        table.gm.post(page_of(thing), {"left": 1, "name": "X", "_save": "Save"})
        assert table.gm.post(f"{page_of(thing)}delete/", {"post": "yes"}).status_code == 404
    assert (Injury.objects.get().left, sheet_of(table.ranil).name) == (5, "Lt. Ranil")


def test_an_object_has_a_chart_and_never_heals_by_itself(body_table):
    cart = body_table.campaign.characters.create(name="Cart", is_object=True, stats={"body_dp": 20})
    send(body_table, cart, points=10)
    send(body_table, Injury.objects.get(), "heal", points=5)
    assert "15 of 20 now" in text_of(body_table.gm.read(page_of(cart)), "whole-chart")
    assert listed(body_table)[0][-1] == "Never by itself"
