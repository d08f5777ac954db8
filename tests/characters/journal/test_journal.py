from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from campaign.models import Role
from characters import ledger
from characters.journal.markdown import as_html
from characters.journal.timeline import PAGE
from characters.models import Change, Note, Step
from rules.actions import Heal, Hit
from rules.calendar import DAY, ROUND
from tests.reading import form_data, parse, problems, words
from tests.table import HTMX, undo, url

FRIDAY = datetime(2026, 3, 6, 22, tzinfo=UTC)


def opened(table, person, note=None):
    """Opens a note's form, and returns what presses Save."""
    page = person.read(table.url("edit_note", note.pk) if note else table.url("new_note"))
    data = {}

    def show(html):
        nonlocal page
        page = html
        data.update(form_data(html, "text"))

    def save(**typed):
        address = parse(page).find(".//*[@id='note-form']").get("action")
        response = person.post(address, {**data, **typed}, headers=HTMX)
        if response.status_code == 200 and response.text:
            show(response.text)
        return response

    show(page)
    return save


def write(table, person, text, *about, **fields):
    response = opened(table, person)(text=text, characters=[each.pk for each in about], **fields)
    assert "HX-Redirect" in response, problems(response.text)
    return Note.objects.get(text=text)


def told(table, person, **query):
    return events_in(person.read(table.url("journal"), **query))


def events_in(page):
    return [words(each) for each in parse(page).findall(".//ol[@class='events']/li/div[@class='what']")]


def versions(table):
    table.campaign.refresh_from_db()
    return table.campaign.version, table.campaign.gm_version


def test_a_gms_note_is_a_secret_unless_they_say_otherwise(table):
    for_players, for_gms = versions(table)
    note = write(table, table.gm, "The cook is a spy")
    assert versions(table) == (for_players, for_gms + 1)
    assert "GMs only" in told(table, table.gm)[0]
    assert told(table, table.player) == told(table, table.player, q="spy") == []
    assert table.player.get(note.get_absolute_url()).status_code == 404
    opened(table, table.gm, note)(audience="everyone")
    opened(table, table.gm, note)(audience="gms")
    assert versions(table) == (for_players + 2, for_gms + 3)


@pytest.mark.parametrize(
    ("author", "audience", "readers"),
    [
        ("gm", "everyone", {"gm", "player", "other"}),
        ("gm", "chosen", {"gm", "other"}),
        ("player", "gms", {"gm", "player"}),
        ("player", "chosen", {"gm", "player", "other"}),
    ],
)
def test_a_note_reaches_its_audience_its_author_and_the_gms(table, author, audience, readers):
    write(table, getattr(table, author), "Psst", audience=audience, readers=table.other.member.pk, pinned="on")
    everyone = ("gm", "player", "other")
    assert {each for each in everyone if "Psst" in getattr(table, each).read(table.url("journal"))} == readers


def test_a_gm_who_becomes_a_player_loses_their_gm_notes(table):
    write(table, table.gm, "The cook is a spy")
    table.set(table.gm.member, role=Role.PLAYER)
    assert told(table, table.gm) == []


def test_bad_input_is_explained_and_comes_back(table):
    save = opened(table, table.gm)
    assert problems(save(text="x" * 50_001).text) == {"text": "The limit is 50,000 characters, and this has 50,001."}
    refused = save(text="For one of you", audience="chosen").text
    assert list(problems(refused)) == ["readers"]
    assert form_data(refused, "text")["text"] == ["For one of you"]
    assert list(problems(opened(table, table.player)(text="Hm", characters=table.ambusher.pk).text)) == ["characters"]
    assert not Note.objects.exists()


def test_a_form_sent_twice_makes_one_note(table):
    save = opened(table, table.player)
    assert all("HX-Redirect" in save(text="Once") for _ in range(2))
    assert Note.objects.get().version == 1


def test_a_clash_shows_the_other_text_whole_until_its_writer_chooses(table):
    note = write(table, table.player, "Draft")
    players, gms = opened(table, table.player, note), opened(table, table.gm, note)
    theirs = "Gwen's words " * 500 + "to the end"
    gms(text=theirs)
    for _ in range(2):
        clash = parse(players(text="Pat's words").text).find(".//fieldset[@class='clash']")
        assert theirs in words(clash) and Note.objects.get().text == theirs
    *_, mine = clash.iter("input")
    players(**{mine.get("name"): mine.get("value")})
    assert Note.objects.get().text == "Pat's words"


def test_changes_in_different_places_merge_and_an_old_page_does_not_share_a_note_again(table):
    note = write(table, table.gm, "We ride.\nWe camp.\nWe sleep.", audience="everyone")
    first, second = opened(table, table.gm, note), opened(table, table.gm, note)
    first(text="We walk.\nWe camp.\nWe sleep.", audience="gms")
    second(text="We ride.\nWe camp.\nWe wake.")
    note.refresh_from_db()
    assert (note.text, note.audience) == ("We walk.\nWe camp.\nWe wake.", "gms")


def test_a_note_deleted_during_an_edit_can_be_brought_back(table):
    note = write(table, table.player, "Draft")
    save = opened(table, table.player, note)
    table.gm.post(table.url("delete_note", note.pk), {"version_seen": 0})
    assert Note.objects.exists()
    table.gm.post(table.url("delete_note", note.pk), {"version_seen": 1})
    assert "deleted this note" in save(text="An hour's work").text
    assert not Note.objects.exists()
    save()
    assert Note.objects.get().text == "An hour's work"


def test_a_link_to_a_hidden_character_is_never_sent_and_outlasts_a_players_edit(table):
    note = write(table, table.player, "Tracks", table.ranil)
    note.characters.add(table.ambusher)
    for address in (table.url("journal"), note.get_absolute_url(), table.url("edit_note", note.pk)):
        page = table.player.read(address)
        assert "Ambusher" not in page and str(table.ambusher.pk) not in page
    assert table.player.get(table.url("journal"), {"character": table.ambusher.pk}).status_code == 404
    assert (len(told(table, table.player, q="ambusher")), len(told(table, table.gm, q="ambusher"))) == (0, 1)
    opened(table, table.player, note)(characters=table.miri.pk)
    assert set(note.characters.all()) == {table.miri, table.ambusher}


def test_a_gm_is_warned_before_naming_someone_hidden_and_a_player_is_not(table):
    save = opened(table, table.gm)
    typed = {"text": "Beware SERPENT’s tracks", "audience": "everyone"}
    assert "would read “SERPENT”" in table.gm.post(table.url("preview_note"), typed).text
    assert "would read" not in table.player.post(table.url("preview_note"), typed).text
    assert "would read “SERPENT”" in problems(save(**typed).text)["text"]
    assert "HX-Redirect" in save()
    write(table, table.player, "Is there a Dragon-Serpent Ambusher?")


@pytest.mark.parametrize("name", ["Dragon-Serpent Ambusher", r"Dragon\-Serpent Ambusher"])
def test_an_encounter_is_told_to_players_without_its_name_or_its_hidden_foes(table, name):
    fight = table.campaign.encounters.create(name="Betrayal", stage="ended")
    note = table.campaign.notes.create(clock=0, encounter=fight, text=f"**{name}** fled.", pinned=True)
    assert told(table, table.player, kind="encounter") == ["Encounter pinned someone fled."]
    assert told(table, table.player, kind="note") == told(table, table.player, q="serpent") == []
    sent = table.player.read(table.url("journal")) + table.player.read(note.get_absolute_url())
    assert "Serpent" not in sent and "Betrayal" not in sent
    assert len(told(table, table.gm, q="serpent")) == 1


def test_a_player_reads_in_full_what_happened_to_their_own_character_and_no_other(table):
    table.set(table.miri, shared=True)
    table.record(table.ranil, Hit(5, "Bolt from the Dragon-Serpent Ambusher"))
    undo(table.record(table.ranil, Hit(3, "A slip")))
    table.record(table.miri, Hit(2, "Mule"))
    table.record(table.ambusher, Hit(2, "Arrow"))
    by = table.gm.user
    Change.log(Change.of(table.ranil, by, "Curse", secret=True), Change.of(table.miri, by, "Purse"))
    Change.log(Change.of(table.ranil, by, "Background", before="Traitor", after="Loyal", is_prose=True))

    link = parse(table.player.read(url("sheet", table.ranil))).find(".//a[.='Story']").get("href")
    change, seen, wound = events_in(table.player.read(link))
    assert (change, seen) == (f"{table.ranil} · Background rewritten Gwen", "Miri is hurt.")
    assert "Hit: Bolt from someone" in wound and "step" not in wound
    assert told(table, table.player, character=table.ranil.pk) == [change, wound]
    for word in ("serpent", "slip", "mule", "arrow", "curse", "purse"):
        assert (len(told(table, table.player, q=word)), bool(told(table, table.gm, q=word))) == (0, True), word
    assert told(table, table.player, q="traitor") == []
    assert told(table, table.player, character=table.miri.pk) == [seen]
    assert "step 2 undone" in told(table, table.gm, q="slip")[0]


def test_each_kind_has_its_filter_and_turns_and_quiet_rounds_are_left_out(table):
    table.pass_time(ROUND)
    table.pass_time(DAY)
    with ledger.step(table.as_gm, "turn"):
        pass
    table.record(table.ranil, Hit(5, "Bolt", past_vp=True))
    table.record(table.ranil, Heal(1, "Prayer"))
    table.campaign.log_rule(table.gm.user, "Bleeding", "on", "off")
    Change.log(Change.of(table.ranil, table.gm.user, "Rope", before="1", after="2"))
    write(table, table.player, "Camp")
    expected = {
        "note": ["Camp"],
        "sheet": ["Rope: 1 → 2"],
        "rule": ["Bleeding: on → off"],
        "recovery": ["Prayer", "1 day passed"],
        "wound": ["Bolt"],
    }
    expected[""] = ["Camp", "Rope", "Bleeding", "Prayer", "Bolt", "1 day passed"]
    for kind, phrases in expected.items():
        for phrase, event in zip(phrases, told(table, table.player, kind=kind), strict=True):
            assert phrase in event


def test_search_ignores_case_accents_and_order_and_takes_marks_as_they_are(table):
    write(table, table.player, "Élise's map of the Straße to Łódź: 100% [true]")
    table.record(table.ranil, Hit(5, "Стрела", past_vp=True))
    for typed in (
        "elise’s",
        "MAP élise",
        "straße",
        '"łodz"',
        "100%",
        "[true]",
        "стрела",
        "hit",
        "damage",
        "lodz",
        "strasse",
        "ranil",
    ):
        assert len(told(table, table.player, q=typed)) == 1, typed
    for typed in ("map dragon", ".*", "_", "\\", "(", "kind", "^-]"):
        assert told(table, table.player, q=typed) == [], typed
    assert "The limit is 120" in table.player.read(table.url("journal"), q="x" * 121)
    assert "names no page" in table.player.read(table.url("journal"), before="soon")


def nights_in(table, person, **query):
    nights = parse(person.read(table.url("journal"), **query)).findall(".//section[@class='night']")
    return [(words(each.find(".//h2")), len(each.findall("./ol/li"))) for each in nights]


def test_a_night_runs_past_midnight_and_ends_at_a_lull_that_no_secret_fills(table):
    for hours, character in ((0, table.ranil), (3, table.ranil), (7, table.ambusher), (11, table.ranil)):
        table.set(table.record(character, Hit(1, f"hour{hours}")), at=FRIDAY + timedelta(hours=hours))
    table.set(write(table, table.player, "Recap"), at=FRIDAY + timedelta(days=3))
    between, friday = ("Between games 9 Mar 2026, 22:00 UTC", 1), "Game night 6 Mar 2026, 22:00 UTC"
    assert nights_in(table, table.gm) == [between, (friday, 4)]
    assert nights_in(table, table.gm, q="hour11") == [(friday, 1)]
    assert nights_in(table, table.player) == [between, ("Game night 7 Mar 2026, 09:00 UTC", 1), (friday, 2)]


def fill(table, count):
    """Notes and sheet changes by turns, three to an instant, and a week between instants."""
    for number in range(count):
        if number % 2:
            row = table.campaign.notes.create(clock=0, text=f"n{number}")
            row.characters.add(table.ranil)
        else:
            row = table.ranil.changes.create(clock=0, what=f"n{number}")
        table.set(row, at=FRIDAY - timedelta(weeks=number // 3))


def test_paging_tells_everything_once(table):
    fill(table, 2 * PAGE + 20)
    pages = [table.player.read(table.url("journal"))]
    while (older := parse(pages[-1]).find(".//a[@rel='next']")) is not None:
        pages.append(table.player.get(older.get("hx-get"), headers={**HTMX, "HX-Target": "timeline"}).text)
    seen = [word for page in pages for event in events_in(page) for word in event.split() if word[1:].isdigit()]
    assert len(pages) == 3 and "<html" not in pages[-1]
    assert sorted(seen) == sorted(f"n{number}" for number in range(2 * PAGE + 20))


def test_a_rare_word_and_a_common_one_find_the_same(table, monkeypatch):
    for character, cause in ((table.ranil, "Bolt"), (table.ranil, "Mule"), (table.ranil, "Bolt"), (table.miri, "Bolt")):
        table.record(character, Hit(1, cause))
    for many in (300, 1):
        monkeypatch.setattr("characters.journal.sources._MANY_FINDS", many)
        assert [len(told(table, person, q="bolt")) for person in (table.gm, table.player)] == [3, 2]


def test_a_search_reads_on_past_masked_hits_and_gives_no_sign_of_them(table):
    write(table, table.player, "A serpent in the grass")
    for _ in range(PAGE + 5):
        table.record(table.ranil, Hit(0, "Dragon-Serpent Ambusher"))
    page = table.player.read(table.url("journal"), q="serpent")
    assert len(events_in(page)) == 1 and 'rel="next"' not in page


@pytest.mark.parametrize("visitor", ["gm", "player"])
def test_a_long_campaign_costs_no_more_queries_and_is_not_loaded(table, visitor):
    def cost():
        made = []

        def count(sender, **kwargs):
            made.append(sender)

        post_init.connect(count)
        with CaptureQueriesContext(connection) as queries:
            getattr(table, visitor).read(table.url("journal"))
        post_init.disconnect(count)
        return len(queries), max(made.count(model) for model in (Note, Change, Step))

    fill(table, 2)
    table.record(table.ranil, Hit(1))
    few, _ = cost()
    fill(table, 300)
    for _ in range(10):
        table.record(table.ranil, Hit(1))
    queries, rows = cost()
    assert queries == few and rows <= PAGE + 1


def test_a_pinned_note_stays_on_top_and_a_long_one_has_its_own_page(table):
    note = write(table, table.player, "# The **plan**\n" + "March. " * 1000 + "Halt.")
    table.player.post(table.url("pin_note", note.pk), {"pin": ""})
    page = table.other.read(table.url("journal"))
    assert words(parse(page).find(".//section[@class='pins']//summary")) == "The plan"
    assert "Halt." not in page and "Halt." in table.other.read(note.get_absolute_url())
    table.player.post(table.url("pin_note", note.pk), {"unpin": ""})
    assert 'class="pins"' not in table.other.read(table.url("journal"))


def test_viewing_as_a_player_shows_their_journal_and_writes_nothing(table):
    write(table, table.gm, "The cook is a spy")
    table.gm.post(table.url("view_as", table.player.member.pk))
    assert told(table, table.gm) == []
    data = {"text": "x", "audience": "everyone"}
    assert table.gm.post(table.url("new_note"), data).status_code == 403


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVa&#115;cript:x) <javascript:x> [c](data:image/png;base64,AA) [d](//host)",
        "[a]: https://example.com\n\n[a]",
    ],
)
def test_markup_and_unsafe_links_stay_text(text):
    assert {each.tag for each in parse(as_html(text)).iter()} == {"html", "head", "body", "p"}


def test_markdown_fits_the_page_and_its_content_policy():
    html = as_html("# Loot\n\n|kg|\n|-:|\n|3|\n\n![map](https://example.com/map.png)")
    assert "<h3>Loot</h3>" in html and '<td class="right">3</td>' in html
    assert '<a href="https://example.com/map.png" rel="nofollow noreferrer">map</a>' in html
    assert "<img" not in html and "style=" not in html


@pytest.mark.parametrize("unit", ["|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n", "> ", "- " * 12 + "a\n"])
def test_the_longest_note_makes_a_page_in_proportion_and_loses_no_words(unit):
    html = as_html((unit * 50_000)[:49_990] + "\n\nThe end")
    assert len(html) < 10 * 50_000 and "The end" in html
