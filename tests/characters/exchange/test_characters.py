import json
from base64 import b64decode, b64encode
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaign import stored
from characters.example.story import CALENDAR
from characters.exchange.character.output import as_json
from characters.models import Character, Injury
from characters.sheet import public_sheet
from rules import limits
from rules.actions import Hit
from rules.calendar import DAY, HOUR
from rules.health import Refused
from rules.rulesets import RULESETS
from tests.characters.exchange.games import (
    bring_in,
    campaign_of,
    confirm,
    export,
    looks,
    preview,
    random_game,
    twin_of,
)
from tests.characters.open_sheet import OpenSheet
from tests.program import DATA
from tests.reading import pdf_pages, pdf_text, picture, problems, text_of
from tests.table import Person, sheet_of, undo, url

RANIL = json.loads((DATA / "ranil.json").read_text())
WOUND = {"number": 1, "taken_at": 0, "points": 5, "left": 5}
HURT = {"wounds": [WOUND], "wounds_taken": 1, "parts": [{"part": "body", "bludgeoning": 5}]}
# Where they stand at a table, and what the import makes afresh.
NOT_CARRIED = {"id", "campaign", "player", "invitation", "hidden", "shared", "approved", "followed"}


def rows(queryset, *but):
    names = (field.name for field in queryset.model._meta.concrete_fields)
    return list(queryset.values(*(name for name in names if name not in ("id", "character", "key", *but))))


def everything(character):
    entries = character.entries.select_related("step__undone_by")
    told = ("do", "by_name", "at", "clock_before", "clock_after", "remark", "is_undone")
    return {
        "sheet": sheet_of(character),
        "columns": rows(Character.objects.filter(pk=character.pk), "species", *NOT_CARRIED),
        "groups": [group.name for group in character.groups.all()],
        "rows": [rows(each) for each in (character.skills.all(), character.items.all(), character.counters.all())],
        "effects": rows(character.effects.in_force()),
        "changes": rows(character.changes.all(), "by"),
        "entries": rows(entries, "step", "edits"),
        "steps": [[getattr(entry.step, name) for name in told] for entry in entries],
        "injuries": rows(character.injuries.order_by("number")),
    }


def command(tmp_path, content, *options):
    (path := tmp_path / "hero.json").write_bytes(content)
    call_command("sheet", path, *options, stdout=(printed := StringIO()))
    return printed.getvalue()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_export_then_import_changes_nothing(db, tmp_path, ruleset, seed):
    gm = Person("Gwen")
    campaign = random_game(gm, ruleset, seed)
    there = twin_of(campaign, gm)
    for character in campaign.characters.all():
        file = export(gm, character)
        [arrived] = bring_in(gm, there, file)
        assert everything(arrived) == everything(character)
        assert json.loads(command(tmp_path, file, "--json")) == json.loads(json.dumps(as_json(public_sheet(character))))
        if not character.is_object:
            assert looks(arrived.portrait.picture) == pytest.approx(looks(character.portrait.picture), abs=3)


@pytest.fixture
def secretive(body_table):
    table, ranil = body_table, body_table.ranil
    table.record(ranil, Hit(22, "Bolt from the Dragon-Serpent Ambusher"))
    undo(table.record(ranil, Hit(1, "Taken back")))
    ranil.effects.create(name="Slow curse", amounts={"ST": "-10"}, secret=True)
    ranil.effects.create(name="Short hex", secret=True, ends_at=30)
    ranil.counters.create(name="Arrows", value=7)
    table.pass_time(60)
    table.act("add_to_group", ranil, group_name="Marked for death")
    table.gm.post(url("change_portrait", ranil), {"picture": picture()})
    for notes in ("An earlier draft", "Public notes"):
        OpenSheet(table.gm, ranil).type(notes=notes, gm_notes="The cook informs.").save()
    table.set(ranil, origin="Copied from a spy")
    return table


def test_a_players_export_holds_no_secret_and_still_imports(secretive):
    table = secretive
    secrets = (
        "Serpent Ambusher",
        "Taken back",
        "Slow curse",
        "Short hex",
        "Marked for",
        "earlier draft",
        "cook",
        "spy",
    )
    for_the_gm, for_the_player = (export(person, table.ranil).decode() for person in (table.gm, table.player))
    assert [secret for secret in (*secrets, "undo") if secret not in for_the_gm] == []
    assert [secret for secret in (*secrets, "undo") if secret in for_the_player.split('"portrait":')[0]] == []
    assert all(set(each).isdisjoint({"number", "remark"}) for each in json.loads(for_the_player)["history"])
    [arrived] = bring_in(table.gm, table.campaign, for_the_player.encode())
    assert [(wound.cause, wound.left) for wound in arrived.state.wounds] == [("Bolt from someone", 6)]


@pytest.mark.parametrize("secrets", [False, True])
def test_the_command_prints_an_export_as_the_site_does(secretive, tmp_path, secrets):
    file, asked = export(secretive.gm, secretive.ranil), ["--gm-notes"] if secrets else []
    command(tmp_path, file, "--pdf", tmp_path / "out.pdf", *asked)
    printed = (tmp_path / "out.pdf").read_bytes()
    site = secretive.gm.get(url("sheet_pdf", secretive.ranil), {"gm_notes": "on"} if secrets else {}).content
    assert pdf_pages(printed) == pdf_pages(site)
    for text in (pdf_text(printed), command(tmp_path, file, *asked)):
        assert "Arrows" in text
        assert [each in text for each in ("Slow curse", "cook informs", "Serpent Ambusher")] == [secrets] * 3


def test_an_attack_in_an_event_meets_worn_armour(tmp_path):
    mail = {"name": "Mail", "weight": 9, "worn": True, "protection": 4, "covers": ["body"]}
    events = [{"do": "hit", "damage": 10}, {"do": "hit", "damage": 3, "past_armour": True}]
    file = json.dumps({**RANIL, "ruleset": "energion", "items": [mail], "events": events}).encode()
    assert json.loads(command(tmp_path, file, "--json"))["health"]["damage_taken"] == 10 - 4 + 3


def test_an_effect_ends_as_a_files_time_passes(tmp_path):
    file = {**RANIL, "effects": [{"name": "Might", "amounts": {"st": 10}, "ends_at": 60}]}
    passed = (json.dumps({**file, "events": [{"do": "pass", "seconds": each}]}).encode() for each in (59, 60))
    assert [json.loads(command(tmp_path, each, "--json"))["figures"]["lift"]["value"] for each in passed] == [140, 120]


def test_a_character_who_was_shared_arrives_hidden_and_with_no_owner(secretive):
    table = secretive
    table.set(table.ranil, shared=True, name="Ranil the Second")
    file = export(table.gm, table.ranil)
    table.ranil.delete()
    seen = table.player.read(table.url("journal"))
    [arrived] = bring_in(table.gm, table.campaign, file)
    assert (arrived.player, arrived.hidden, arrived.shared) == (None, True, False)
    assert table.player.get(url("sheet", arrived)).status_code == 404
    assert "Ranil the Second" not in table.player.read(table.url("roster"))
    assert text_of(table.player.read(table.url("journal"))) == text_of(seen)


def test_a_hit_and_its_undo_give_back_the_imported_state_and_no_undo_reaches_further(body_table):
    table = body_table
    earlier = table.pass_time(HOUR)
    [arrived] = bring_in(table.gm, table.campaign, {**RANIL, "health": HURT})
    before = arrived.health, rows(arrived.injuries.all())
    undo(table.record(arrived, Hit(40)))
    arrived.refresh_from_db()
    assert (arrived.health, rows(arrived.injuries.all())) == before
    assert [(each["left"], each["taken_at"]) for each in before[1]] == [(5, HOUR)]
    for step, why in (
        (arrived.entries.first().step, "before this character was imported"),
        (earlier, "cannot go back"),
    ):
        with pytest.raises(Refused, match=why):
            undo(step)


def test_events_import_with_their_result_and_leave_the_clock_alone(table):
    events = [{"do": "hit", "damage": 20, "cause": "Fall"}, {"do": "pass", "days": 4}]
    [arrived] = bring_in(table.gm, table.campaign, {**RANIL, "ruleset": "energion", "age": 30, "events": events})
    # HE 125 heals 1.25 points a day.
    assert list(arrived.injuries.values_list("cause", "left", "taken_at")) == [("Fall", 15, -4 * DAY)]
    assert (arrived.campaign.clock, sheet_of(arrived).age) == (0, 30)
    assert "4 days passed" in table.gm.read(url("health_history", arrived))


def test_the_preview_says_what_other_rules_will_change_and_stores_nothing(table):
    table.set(table.campaign, house_settings={"energion_points_a_day": "2", "load_slows_reactions": True})
    page = preview(table.gm, table.campaign, {**RANIL, "health": HURT})
    said = text_of(page, "differences")
    assert "the file is for Energion with the Body Eclectic, and this campaign plays Energion." in said
    assert "They arrive unhurt. All this stays behind: 1 open wound, 5 Body DP lost." in said
    assert (
        "“Points healed a day”: 1 in the file, 2 here" in said and "Reaction adjustment goes from 2.5 to 2.35" in said
    )
    assert table.campaign.characters.count() == 3
    confirm(table.gm, table.campaign, page)
    assert not sheet_of(table.campaign.characters.get(name="Ranil")).health.is_harmed and not Injury.objects.exists()


def test_a_healed_history_comes_along_to_other_wound_rules(body_table):
    events = [{"do": "hit", "damage": 3}, {"do": "heal", "points": 3}]
    [arrived] = bring_in(body_table.gm, body_table.campaign, {**RANIL, "ruleset": "energion", "events": events})
    undo(body_table.record(arrived, Hit(2, past_vp=True)))
    assert list(arrived.injuries.values_list("number", "left")) == [(1, 0)]
    assert len(bring_in(body_table.gm, body_table.campaign, export(body_table.gm, arrived))) == 1


def test_the_preview_tells_of_another_calendar_and_clock(body_table):
    file = {**RANIL, "calendar": stored.dump(replace(CALENDAR, era="#")), "born": {"year": 65, "month": 5, "day": 12}}
    file["effects"] = [{"name": "Prone", "ends_at": HOUR}]
    body_table.pass_time(DAY)
    said = text_of(preview(body_table.gm, body_table.campaign, file), "differences")
    assert "It is 12 Blossom 66, 07:00 in the file, and 2 January 1000, 08:00 here." in said
    # Their year has 360 days, so as many days would leave them short of a birthday.
    assert "Born: 12 Blossom 65 becomes 2 January 999, so that they are still 1." in said
    assert bring_in(body_table.gm, body_table.campaign, file)[0].effects.get().ends_at == DAY + HOUR


def test_the_preview_tells_of_a_new_species_and_of_a_namesake_with_another_profile(body_table):
    gm, campaign, troll = body_table.gm, body_table.campaign, {"name": "Troll", "averages": RANIL["stats"]}
    assert "The species Troll is added" in preview(gm, campaign, {**RANIL, "species": troll})
    assert not bring_in(gm, campaign, {**RANIL, "species": troll})[0].species.playable
    other = {**troll, "name": "TROLL", "averages": {**RANIL["stats"], "ST": 150}, "amphibian": True}
    said = text_of(preview(gm, campaign, {**RANIL, "species": other}), "differences")
    assert "own Troll is used, whose profile differs: average ST 135, not 150; amphibian no, not yes." in said


def test_a_character_of_another_game_is_refused(db):
    page = preview(gm := Person("Gwen"), campaign_of(gm, "men-and-supermen"), RANIL)
    assert "the campaign plays Men & Supermen" in problems(page)["file"]


def test_an_import_counts_once_and_is_previewed_again_if_the_rules_have_changed(body_table):
    gm, campaign = body_table.gm, body_table.campaign
    page = preview(gm, campaign, RANIL)
    assert text_of(page, "differences").startswith("Nothing")
    body_table.set(campaign, house_settings={"more_blood": True})
    page = confirm(gm, campaign, page)
    assert "More blood" in text_of(page, "differences") and campaign.characters.count() == 3
    assert "Imported Ranil" in confirm(gm, campaign, page)
    assert "not counted twice" in confirm(gm, campaign, page) and campaign.characters.count() == 4


def test_a_portrait_keeps_only_its_pixels(body_table):
    upload = picture((1600, 400), "JPEG", comment=b"made at home").read()
    [arrived] = bring_in(body_table.gm, body_table.campaign, {**RANIL, "portrait": b64encode(upload).decode()})
    kept = b64decode(json.loads(export(body_table.gm, arrived))["portrait"])
    assert looks(kept)[:2] == (800, 200) and b"made at home" not in kept


def test_a_history_too_long_for_a_file_loses_its_oldest_part_and_says_so(table, monkeypatch):
    steps = [table.record(table.ranil, Hit(1)) for _ in range(6)]
    for step in steps[:2:-1]:
        undo(step)
    table.record(table.ranil, Hit(2))
    monkeypatch.setattr(limits, "FILE_BYTES", len(export(table.gm, table.ranil)) - 1)
    file = export(table.gm, table.ranil)
    assert "no room for the oldest 9 lines" in preview(table.gm, table.campaign, file)
    assert bring_in(table.gm, table.campaign, file)[0].state.damage_taken == 5


def hurt(wound=(), part=(), **keys):
    parts = [{**HURT["parts"][0], **dict(part)}]
    return {"health": {**HURT, "wounds": [{**WOUND, **dict(wound)}], "parts": parts, **keys}}


def past(*steps):
    signed = {"do": "hit", "by_name": "Gwen", "at": "2026-01-01T00:00:00Z", "clock_before": 0, "clock_after": 0}
    return {"history": [{**signed, "rules": "body-eclectic", "state": HURT, **step} for step in steps]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (hurt({"left": 4}), "health: parts: body has lost 5, but its wounds have 4 left"),
        (hurt({"injury": 6}), "health.wounds[0]: a wound needs deadly ≤"),
        (hurt({"points": 10**10}), "health.wounds[0].points: 10000000000 is not a whole number from 0"),
        (hurt({"number": 2}), "health: wounds[0].number: each needs its own"),
        (hurt({"taken_at": 1}), "health.wounds[0].taken_at: this is later than the clock"),
        (hurt({"cause": "a\0"}), "health.wounds[0].cause: text may not hold a null"),
        (hurt(part={"bleeding_every": 1}), "health.parts[0]: minutes_to_roll: this is at least 1"),
        (hurt(part={"meter": -1}), "health.parts[0].meter: -1 is not"),
        (hurt(parts=HURT["parts"] * 2), "health: parts: give each part once"),
        (hurt(wounds=[WOUND] * 501), "health.wounds: the limit is 500"),
        (hurt(pace="asleep", pace_for=28_800), "health: pace_for: a sleep ends"),
        (hurt(row=5), "health: row: only someone awake"),
        (hurt(held_ep=1), "health: held_ep: EP is held only"),
        ({"ruleset": "energion", **hurt()}, "health: unknown key 'parts'"),
        ({**past({}), "health": {}}, "health: this is not the last state in history"),
        (past({}, {"state": {"wounds_taken": 1}}), "history[1].state.wounds: wound 1 is gone"),
        (past({"clock_after": 9}), "history: steps that were not undone must be in order of time"),
        (past({"do": "undo", "undoes": 0}), "history[0].undoes: this must be an earlier step"),
        (past({"outcomes": [{"at": 5, "kind": "hurt", "text": "", "score": 1}]}), "history[0].outcomes: they must be"),
        (past({"rules": "one-pool", "state": {}}), "history: the last entry is under the wound rules one-pool"),
        ({"calendar": {"months": [{"name": "Thaw", "days": 0}]}}, "calendar: months: Thaw needs from 1 to 1,000 days"),
        ({"calendar": {"era": "AD"}}, "calendar: era: This needs one run of #"),
        ({"born": {"year": 990, "month": 2, "day": 30}}, "born: February has 28 days"),
        ({"born": {"year": 990}, "age": 3}, "age: give either age or born"),
        ({"counters": [{"name": "Coins", "value": 9, "maximum": 3}]}, "counters[0]: maximum: It holds 9"),
        ({"effects": [{"name": "Luck", "amounts": {"luck": 1}}]}, "effects[0].amounts.luck: 'luck' is not one of ST"),
        ({"items": [{"name": "Axe", "weight": 1, "damage": "lots"}]}, "damage: At character 1: nothing is called"),
        ({"portrait": b64encode(b"<svg/>").decode()}, "portrait: That file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_inconsistent_or_out_of_bounds_is_refused_with_its_field(db, change, message):
    assert message in problems(preview(gm := Person("Gwen"), campaign_of(gm), {**RANIL, **change}))["file"]


MOST = 10**9


@pytest.mark.parametrize(
    "change",
    [
        hurt({"points": MOST, "left": MOST, "injury": MOST, "taken_at": -(10**16)}, {"bludgeoning": MOST}),
        hurt(part={"meter": 10**18}, unconscious=True, out_for=10**16, since_strain=60),
        hurt(part={"bleeding_every": 1, "minutes_to_roll": 60, "first_aid_tries": MOST, "destroyed": True}),
        hurt(vp_lost=MOST, round_ep=MOST, hour_ep=MOST, pace="asleep"),
        hurt(pace="awake", row=10**6, row_for=10**16, pace_for=10**16, effort=4),
        hurt(dying=True, dead=True, unconscious=True),
        {"born": {"year": -(10**7)}, "clock": 10**16},
    ],
)
def test_a_state_at_its_bounds_breaks_no_page(body_table, change):
    table = body_table
    [arrived] = bring_in(table.gm, table.campaign, {**RANIL, **change})
    table.pass_time(400 * DAY)
    pages = [url("sheet", arrived), url("admin:characters_character_change", arrived), table.url("clock")]
    pages += [url("admin:characters_injury_change", injury) for injury in arrived.injuries.all()]
    for page in (*pages, reverse("admin:characters_injury_changelist")):
        assert table.gm.get(page).status_code == 200
