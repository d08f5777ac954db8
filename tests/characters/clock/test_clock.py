import re
from collections import Counter

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.ledger import injuries
from characters.models import Entry, Injury, Step
from rules.actions import AddWound, DamageType, Heal, Hit, Part
from rules.body.actions import Bind, Exert, Resize, Returns, Stabilise
from rules.calendar import DAY, HOUR, MINUTE
from rules.health import Refused
from tests.characters.blows import INJURED, SPEAR
from tests.characters.clock_page import form, submit
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, problems, text_of
from tests.table import HTMX, sheet_of, undo, url


@pytest.fixture
def table(body_table):
    return body_table


def preview(table, **fields):
    return text_of(table.gm.post(table.url("clock_preview"), form(table, **fields), headers=HTMX).text)


def test_five_characters_rest_for_eight_hours_not_forty(table):
    table.act("copy", table.ambusher, copies=3)
    party = list(table.campaign.characters.exclude(pk=table.ambusher.pk))
    table.act("follow", *party)
    for character in party:
        table.record(character, Exert(20, Returns.HOUR))
    assert "8 hours passed" in submit(table, span="night")
    assert {(sheet_of(each).clock, sheet_of(each).health.pools[2].lost) for each in party} == {(8 * HOUR, 0)}


def test_the_preview_warns_offers_to_bind_and_changes_nothing_by_itself(table):
    table.record(table.ranil, SPEAR, **INJURED)
    table.record(table.miri, Hit(3, past_vp=True, surprise=True), knockout_save=[10, 10])
    said = preview(table, amount=21)
    assert "chance of dying" in said and "Bind the wounds" in said and "Miri Heals fully. Comes round." in said
    assert Step.objects.count() == 2
    assert "Lt. Ranil Heals 14 points. Fit again 7 March 1000" in preview(table, amount=21, bind=table.ranil.pk)


def test_time_stops_when_one_of_the_party_falls_and_says_why(table):
    table.record(table.ranil, SPEAR, **INJURED)
    step = table.pass_time(21 * DAY)
    assert step.clock_after < DAY and step.clock_after % MINUTE == 0
    assert step.remark.startswith("Time stopped early: Lt. Ranil is ")


def test_time_does_not_stop_for_an_npc_that_nobody_follows(table):
    table.record(table.ambusher, SPEAR, **INJURED)
    assert table.pass_time(21 * DAY).clock_after == 21 * DAY
    assert "dying" in sheet_of(table.ambusher).health.conditions


def test_bleeding_rolls_can_take_real_dice(table):
    table.record(table.ranil, SPEAR, **INJURED)
    page = submit(table, amount=1, unit="minutes", real_dice="on")
    assert "Lt. Ranil: Bleeding" in page
    table.gm.post(table.url("clock"), {**form_data(page, "span"), "face_1": 1, "face_2": 1})
    assert (Entry.objects.last().dice, sheet_of(table.ranil).clock) == ({"bleeding": [1, 1]}, 60)


def test_pace_care_and_parking_are_one_step_with_the_time_and_undone_with_it(table):
    for character in (table.ranil, table.miri):
        table.record(character, Hit(6, past_vp=True))
    before = [sheet_of(each).state for each in (table.ranil, table.miri)]
    submit(table, amount=1, unit="hours", pace="awake", row=3, care="on", **{f"parked-{table.miri.pk}": "on"})
    ranil = sheet_of(table.ranil).state
    assert (ranil.held_ep, ranil.parts[0].bludgeoning, sheet_of(table.miri).state) == (6, 4, before[1])
    undo(Step.objects.first())
    table.miri.refresh_from_db()
    assert ([sheet_of(each).state for each in (table.ranil, table.miri)], table.miri.parked) == (before, False)


def test_the_ledger_offers_no_undo_from_before_time_last_passed(table):
    table.pass_time(HOUR)
    table.pass_time(HOUR)
    assert table.gm.read(table.url("clock")).count(">Undo<") == 1
    undo(Step.objects.first())
    assert 'aria-label="Undo step 1"' in table.gm.read(table.url("clock"))


def test_the_ledger_offers_undo_only_for_each_characters_latest_step(table):
    for character in (table.ranil, table.miri, table.ranil):
        table.record(character, Hit(1))
    assert re.findall(r"Undo step (\d)", table.gm.read(table.url("clock"))) == ["3", "2"]


def test_passing_years_writes_a_handful_of_entries_and_outcomes(table):
    table.record(table.ranil, SPEAR, **INJURED)
    table.record(table.ranil, Bind())
    [entry] = table.pass_time(3650 * DAY).entries.all()
    assert len(entry.outcomes) < 10 and not sheet_of(table.ranil).health.wounds


@pytest.mark.parametrize(
    ("until", "message"),
    [("31 February 1001", "February has 28 days"), ("1 Jan 999", "only goes forward"), ("3/4/1001", "Type a date")],
)
def test_a_bad_date_is_explained(table, until, message):
    assert message in problems(submit(table, span="until", until=until))["until"]


def test_age_follows_the_clock_and_changes_stats_only_under_the_house_rule(table):
    OpenSheet(table.gm, table.ranil).type(born_at="2 January 960").save()
    assert "aged 39" in table.player.read(url("sheet", table.ranil))
    table.pass_time(DAY)
    assert (sheet_of(table.ranil).age, sheet_of(table.ranil).figures["lift"].value) == (40, 120)
    table.set(table.campaign, house_settings={"aging": True})
    assert sheet_of(table.ranil).figures["lift"].value == 100
    bands = form_data(table.gm.read(table.url("aging")), "form-0-name")
    table.gm.post(table.url("aging"), {**bands, "form-3-ST": "-30"})
    assert (sheet_of(table.ranil).figures["lift"].value, sheet_of(table.ranil).character.stats["ST"]) == (60, 135)


def test_wound_rules_change_only_while_nobody_is_hurt_and_history_still_reads(table):
    def change():
        data = {**form_data(table.gm.read(table.url("wound_rules")), "ruleset"), "ruleset": "energion"}
        return table.gm.post(table.url("wound_rules"), data, follow=True).text

    table.record(table.ranil, Hit(20, "Club"))
    assert "nobody is hurt or tired, retired or not: Lt. Ranil" in change()
    rest = table.pass_time(DAY)
    assert "now plays Energion." in change()
    table.record(table.ranil, Hit(20, "Stone"))
    assert "13 of 33" in text_of(table.player.read(url("sheet", table.ranil)), "vitals")
    injuries.rebuild(table.campaign.characters.all())
    assert list(Injury.objects.order_by("number").values_list("cause", "left")) == [("Club", 0), ("Stone", 20)]
    with pytest.raises(Refused, match="changed the wound rules"):
        undo(rest)


parts = st.sampled_from([Part.BODY, Part.HEAD, Part.LEFT_ARM])
happenings = st.one_of(
    st.builds(Hit, st.integers(1, 35), type=st.sampled_from(DamageType), part=parts, past_vp=st.booleans()),
    st.builds(Heal, st.integers(1, 9), part=parts),
    st.builds(AddWound, st.integers(1, 9), part=parts),
    st.builds(Resize, st.integers(5, 40)),
    st.sampled_from([Bind(), Stabilise(), "undo", "undo", 5 * MINUTE, 3 * HOUR, 9 * DAY]),
)


@settings(max_examples=30)
@given(st.lists(happenings, min_size=4, max_size=10))
def test_undo_restores_and_the_admins_rows_always_add_up_to_the_sheet(table, story):
    def snapshot():
        sheet = sheet_of(table.ranil)
        return sheet.state, sheet.health.profile, sheet.clock, list(Injury.objects.order_by("number").values())

    with transaction.atomic():
        past = []
        for each in story:
            before = snapshot()
            try:
                if each != "undo":
                    past.append(
                        (table.pass_time(each) if isinstance(each, int) else table.record(table.ranil, each), before)
                    )
                elif past:
                    step, expected = past.pop()
                    undo(step)
                    assert snapshot() == expected
            except Refused:
                assert snapshot() == before
            in_rows = Counter()
            for row in Injury.objects.all():
                in_rows[row.part] += row.left
                assert row.deadly <= row.permanent <= row.injury <= row.left and (row.healed_at is None) == bool(
                    row.left
                )
            assert in_rows == Counter(
                {p.part: p.bludgeoning + p.penetrating for p in sheet_of(table.ranil).state.parts}
            )
        kept = snapshot()
        injuries.rebuild(table.campaign.characters.all())
        assert snapshot() == kept
        transaction.set_rollback(True)


def test_a_new_age_is_told_in_the_preview_and_the_summary(table):
    OpenSheet(table.gm, table.ranil).type(born_at="2 January 960").save()
    table.set(table.campaign, house_settings={"aging": True})
    assert "Is now middle-aged" in preview(table) and "Is now middle-aged" in submit(table)


def test_the_preview_and_the_summary_both_tell_of_a_collapse_after_ten_hours(table):
    # Row 3 costs 6 EP an hour, and the ninth hour 2 more. So 31 becomes −31 in ten hours, counted from 08:00.
    table.set(table.ranil, overrides={"ep": 31})
    march = {"amount": 2, "unit": "days", "pace": "awake", "row": 3}
    assert "Collapses to row 0, with EP at −31. 1 January 1000, 18:00" in preview(table, **march)
    assert "1 January 1000, 18:00 Collapses to row 0, with EP at −31." in text_of(submit(table, **march))


def test_the_preview_foresees_an_early_stop(table):
    table.set(table.campaign, ruleset_key="energion")
    table.ranil.effects.create(name="Vigour", amounts={"damage_points": "30"}, ends_at=HOUR)
    table.record(table.ranil, Hit(60))
    foreseen = preview(table, amount=2, unit="days")
    assert "By 1 January 1000, 09:00 Time will stop then, short of 3 January 1000, 08:00" in foreseen
    assert "Time stopped early: Lt. Ranil is " in submit(table, amount=2, unit="days")
    assert sheet_of(table.ranil).clock == HOUR


def test_a_tick_that_was_left_alone_on_an_old_page_changes_nobody(table):
    left_open = form(table)
    table.set(table.ranil, parked=True)
    table.gm.post(table.url("clock"), left_open | {f"parked-{table.miri.pk}": "on"})
    assert set(table.campaign.characters.filter(parked=True)) == {table.ranil, table.miri}
