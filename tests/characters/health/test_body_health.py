"""The health panel under the Body Eclectic. Ranil has 17 Body DP, 16 VP, 43 EP and Constitution 12."""

from uuid import uuid4
from xml.etree.ElementTree import tostring

import pytest

from characters.health.prognosis import Prognosis
from characters.models import Entry, Injury, Step
from rules.actions import Hit, Part
from rules.calendar import DAY
from tests.characters.blows import DEADLY, DOOMED, INJURED, SPEAR
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, parse, pdf_pages, problems, text_of
from tests.table import HTMX, sheet_of, undo, url


@pytest.fixture
def table(body_table):
    return body_table


def send(person, character, do, **fields):
    return person.post(url("record_health", character), {"do": do, "request_id": uuid4(), **fields}, headers=HTMX)


def go_on(table, page, **fields):
    data = {**form_data(page, "request_id" if "dice_so_far" not in page else "dice_so_far"), **fields}
    return table.gm.post(url("record_health", table.ranil), data, headers=HTMX).text


def test_a_hit_is_told_step_by_step_with_a_warning_and_a_forecast(table):
    table.record(table.ranil, SPEAR, **INJURED)
    page = table.player.read(url("sheet", table.ranil))
    for told in (
        "VP takes 16",
        "3 bludgeoning and 19 penetrating",
        "needs more than 5",
        "50% of 22",
        "starts to bleed",
    ):
        assert told in text_of(page, "story")
    assert "chance of dying is" in table.gm.read(url("danger", table.ranil))
    assert url("danger", table.ranil) in page and "d100 penalty −5" in text_of(page, "vitals")
    assert "Body -5 of 17, bleeding" in parse(page).find(".//*[@class='diagram']").get("aria-label")
    # Eleven Injury points at Constitution 12 take 64 days and 4 hours, or half of that.
    assert text_of(page, "fit-again") == "Fit again 7 March 1000 Without care 7 March 1000 With care 3 February 1000"


def test_real_dice_are_asked_for_one_roll_at_a_time_and_nothing_is_stored_until_the_last(table):
    page = send(table.gm, table.ranil, "hit", points=38, weapon="crossbow", real_dice="on").text
    for asked, faces in (
        ("Injury Roll", [1, 3]),
        ("Injury share", [50]),
        ("stay conscious", [4, 5]),
        ("knockout", [2, 3]),
    ):
        assert asked in text_of(page, "treatment") and not Step.objects.exists()
        assert form_data(page, "dice_so_far")["face_1"] == [""]
        page = go_on(table, page, **{f"face_{number}": face for number, face in enumerate(faces, 1)})
    assert Entry.objects.get().dice == {
        "injury": [1, 3],
        "injury_percent": [50],
        "injury_save": [4, 5],
        "knockout_save": [2, 3],
    }
    assert (Injury.objects.get().injury, Injury.objects.get().cause) == (11, "Crossbow")


def test_a_face_that_the_die_lacks_is_refused_and_0_is_ten(table):
    page = go_on(table, send(table.gm, table.ranil, "hit", points=38, real_dice="on").text, face_1=11, face_2=0)
    assert problems(page) == {"face_1": "This runs from 1 to 10."}
    go_on(table, page, face_1=9, roll_the_rest="")
    assert Entry.objects.get().dice["injury"] == [9, 10]


def test_undoing_a_hit_that_went_far_below_zero_gives_back_everything(table):
    table.record(table.ranil, SPEAR, **INJURED)
    before = sheet_of(table.ranil).state, list(Injury.objects.values())
    step = table.record(table.ranil, DEADLY, **DOOMED)
    assert "dying" in sheet_of(table.ranil).health.conditions
    undo(step)
    assert (sheet_of(table.ranil).state, list(Injury.objects.values())) == before


def test_a_month_does_not_heal_a_deadly_or_a_permanent_injury(table):
    table.record(table.ranil, DEADLY, **DOOMED)
    table.pass_time(30 * DAY)
    assert Injury.objects.values_list("left", "permanent", "deadly").get() == (44, 11, 6)
    send(table.gm, table.ranil, "stabilise")
    table.pass_time(300 * DAY)
    assert Injury.objects.values_list("left", "permanent", "healed_at").get() == (11, 11, None)
    assert "never heal by themselves" in table.player.read(url("sheet", table.ranil))


def test_every_gm_action_is_one_click_to_open_and_one_to_record(table):
    table.record(table.ranil, DEADLY, **DOOMED)
    typed = [
        ("First aid", {"chance": 50}),
        ("Bind", {}),
        ("Stabilise", {}),
        ("Wake", {}),
        ("Spend EP", {"ep": 5}),
        ("Pace", {"pace": "awake", "row": 2}),
        ("Care", {}),
        ("Cure", {"points": 1}),
        ("Take a disability", {"name": "Bad back"}),
        ("Resize", {"body_dp": 34}),
        ("Adjust", {"lost": 3, "reason": "Rested"}),
        ("Declare dead", {}),
        ("Revive", {}),
    ]
    page = table.gm.read(url("sheet", table.ranil))
    for title, fields in typed:
        opened = table.gm.get(parse(page).find(f".//nav//a[.='{title}']").get("href"), headers=HTMX).text
        form = parse(opened).find(f".//form[@aria-label='{title}']")
        data = form_data(tostring(form, "unicode", method="html"), "do")
        page = table.gm.post(url("record_health", table.ranil), {**data, **fields}, headers=HTMX).text
    assert Step.objects.count() == 1 + len(typed)
    state = sheet_of(table.ranil).state
    assert (state.disabilities[0].points, state.under_care, state.vp_lost) == (11, True, 3)


def test_a_player_spends_ep_and_trades_an_injury_and_with_leave_records_hits(table):
    def allowed():
        actions = ("hit", "heal", "first_aid", "exert", "disability", "bind", "stabilise", "resize", "strike_wound")
        return {do for do in actions if send(table.player, table.ranil, do).status_code == 200}

    assert allowed() == {"exert", "disability"}
    table.set(table.campaign, players_record_wounds=True)
    assert allowed() == {"exert", "disability", "hit", "heal", "first_aid"}


def test_a_refusal_by_the_rules_is_shown_and_keeps_what_was_typed(table):
    page = send(table.player, table.ranil, "disability", part="head", name="Blindness").text
    assert "Head has no Permanent points" in page and form_data(page, "name")["name"] == ["Blindness"]


def test_a_resize_scales_wounds_and_its_undo_takes_the_override_back(table):
    table.record(table.ranil, Hit(5, part=Part.BODY, past_vp=True))
    send(table.gm, table.ranil, "resize", body_dp=34)
    assert (sheet_of(table.ranil).health.pools[0].maximum, sheet_of(table.ranil).health.pools[0].lost) == (34, 10)
    undo(Step.objects.first())
    assert (sheet_of(table.ranil).health.pools[0].maximum, sheet_of(table.ranil).health.pools[0].lost) == (17, 5)


def test_an_override_moves_what_follows_from_it_and_scales_nothing(table):
    table.record(table.ranil, Hit(5, past_vp=True))
    OpenSheet(table.gm, table.ranil).type(override_body_dp="40").save()
    assert [(pool.maximum, pool.lost) for pool in sheet_of(table.ranil).health.pools] == [(40, 5), (16, 0), (66, 0)]
    assert "override_body_dp" not in OpenSheet(table.player, table.ranil).data


def test_a_wounded_sheet_prints_on_two_pages_with_the_diagram_and_dates(table):
    table.record(table.ranil, SPEAR, **INJURED)
    table.record(table.ranil, Hit(4, "Club", part=Part.LEFT_ARM), injury=[10, 10])
    pages = pdf_pages(table.player.get(url("sheet_pdf", table.ranil), {"paper": "letter"}).content)
    assert len(pages) == 2 and "−5/17" in pages[0] and "Fit again 7 March 1000" in " ".join(pages)


@pytest.fixture
def wagon(table):
    table.gm.post(table.url("create_object"), {"name": "Wagon", "body_dp": 20})
    wagon = table.campaign.characters.get(name="Wagon")
    for operator in (table.ranil, table.ambusher):
        table.gm.post(url("operators", wagon), {"add": operator.pk})
    return wagon


def test_operators_share_a_hit_on_an_object_and_one_undo_gives_it_all_back(table, wagon):
    send(table.gm, wagon, "hit", points=5)
    assert [sheet_of(each).state.vp_lost for each in (table.ranil, table.ambusher)] == [3, 2]
    send(table.gm, wagon, "hit", points=45)
    assert sheet_of(wagon).health.conditions == ("wrecked",) and sheet_of(wagon).health.pools[0].left == 0
    undo(Step.objects.first())
    assert (sheet_of(wagon).health.word, sheet_of(table.ranil).state.vp_lost) == ("well", 3)


def test_neither_an_object_nor_its_operators_give_a_hidden_one_away(table, wagon):
    send(table.gm, wagon, "hit", points=5)
    assert "Wagon" not in table.player.read(url("sheet", table.ranil))
    table.set(wagon, hidden=False, shared=True)
    page = table.player.read(url("sheet", wagon))
    assert "Lt. Ranil" in page and "Ambusher" not in page
    assert "Body DP 20 of 20" in pdf_pages(table.player.get(url("sheet_pdf", wagon)).content)[0]


def test_a_sheet_does_not_wait_for_the_odds_of_dying(table, monkeypatch):
    table.record(table.ranil, SPEAR, **INJURED)
    monkeypatch.setattr(Prognosis, "odds", property(lambda self: pytest.fail("the sheet worked out the odds")))
    assert "Body bleeds every minute." in text_of(table.gm.read(url("sheet", table.ranil)), "vitals")
