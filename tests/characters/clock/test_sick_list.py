"""At HE 125 Ranil heals a point in 19.2 hours, and under care in half that."""

from django.urls import reverse

from campaign.site.navigation import INJURIES
from rules.actions import AddWound, DamageType, Hit, Part
from rules.calendar import DAY, HOUR, MINUTE, show_roughly
from tests.reading import parse, words
from tests.table import sheet_of, undo


def sick_list(table, address=None):
    page = parse(table.gm.read(address or table.url("clock")))
    return page.find(".//*[@class='sick-list']")


def press(table, label, address=None):
    for form in sick_list(table, address).iter("form"):
        if words(button := form.find("button")).startswith(label):
            data = {box.get("name"): box.get("value") or "" for box in (*form.iter("input"), button)}
            return table.gm.post(form.get("action"), data)
    raise AssertionError(f"There is no button {label}")


def clock_of(table):
    table.campaign.refresh_from_db()
    return table.campaign.clock


def test_a_bar_runs_from_the_day_taken_through_today_to_the_day_due(table):
    assert "All of the party are fit." in words(sick_list(table))
    table.record(table.ranil, Hit(10, "Bolt"))
    table.pass_time(4 * DAY)
    for address in (table.url("clock"), reverse(INJURIES), reverse("admin:index")):
        assert "Fit on 10 January 1000 Bolt 5 of 10" in words(sick_list(table, address)).replace("\xa0", " ")
    shown = sick_list(table)
    assert "4 days · 2 days with care" in words(shown)
    # Eight days and a margin of 3% on each side: four gone, two more with care, and two that it would save.
    boxes = [each for each in shown.iter() if each.tag.endswith("rect") and each.get("x")]
    assert {each.get("class"): (each.get("x"), each.get("width")) for each in boxes} == {
        "so-far": ("2.83%", "47.17%"),
        "to-come": ("50.00%", "23.58%"),
        "saved": ("73.58%", "23.59%"),
    }


def test_the_party_rests_in_one_step_that_can_be_undone_and_waits_for_no_foe(table):
    table.record(table.ambusher, Hit(15, "Sword"))
    table.record(table.ranil, Hit(5))
    assert words(sick_list(table)).index("Lt. Ranil") < words(sick_list(table)).index("Others who")
    press(table, "Rest until all are fit: 4 days")
    assert clock_of(table) == 4 * DAY and not sheet_of(table.ranil).health.wounds
    undo(table.campaign.steps.first())
    press(table, "Rest under care: 2 days")
    assert clock_of(table) == 2 * DAY and not sheet_of(table.ranil).health.wounds
    table.set(table.ambusher, retired=True)
    assert words(sick_list(table)) == "Sick list All of the party are fit."
    stale = table.gm.post(table.url("sick_list"), {"do": "rest", "until": DAY}, follow=True)
    assert "Time only goes forward" in stale.text and clock_of(table) == 2 * DAY


def test_what_stands_in_the_way_is_named_with_its_remedy(body_table):
    table = body_table
    table.record(table.ranil, Hit(13, "Spear", DamageType.PENETRATING, Part.LEFT_ARM, past_vp=True), injury=[10, 10])
    table.record(table.miri, AddWound(4, part=Part.LEFT_LEG, injury=2, permanent=2))
    table.set(table.miri, parked=True)
    said = words(sick_list(table))
    for obstacle in ("until the bleeding stops", "Off the clock", "Rest will not mend 2 Permanent points. Cure"):
        assert obstacle in said
    assert "Rest until" not in said
    assert press(table, "Bind Lt. Ranil", reverse(INJURIES)).url.startswith(reverse(INJURIES))
    press(table, "Put Miri back")
    press(table, "Rest until")
    # At Constitution 12 his 11 penetrating points take 20 hours each.
    assert clock_of(table) == 220 * HOUR
    said = words(sick_list(table))
    assert "Needs a cure" in said and "Lt. Ranil" not in said and "Rest until" not in said


def test_the_dead_are_not_called_fit(table):
    table.record(table.miri, Hit(200))
    assert words(sick_list(table)) == "Sick list All of the party who live are fit. Dead: Miri."


def test_a_wait_is_told_in_one_fitting_unit():
    waits = (MINUTE, 90 * MINUTE, 291 * MINUTE, 829 * MINUTE, 49 * HOUR)
    assert [show_roughly(each) for each in waits] == ["1 minute", "90 minutes", "5 hours", "14 hours", "3 days"]
