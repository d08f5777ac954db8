"""The PDFs that are made outside a request: the party pack and NPC cards."""

from io import BytesIO
from threading import BoundedSemaphore

import pytest
from pypdf import PdfReader

from campaign.models import Job
from characters.models import Character
from characters.printing import pool, views
from rules.actions import Hit
from tests.jobs import finish_jobs
from tests.reading import form_data, parse, pdf_pages, pdf_tags, pdf_text, problems, text_of
from tests.table import HTMX, url


@pytest.fixture
def table(body_table):
    return body_table


def ordered(table, person, name, *characters, **options):
    response = person.post(table.url(name), {"character": [each.pk for each in characters], **options})
    finish_jobs()
    return response.url


def pdf_at(person, address):
    return person.get(address.removesuffix("/") + ".pdf")


def test_a_pack_has_bookmarks_and_starts_each_sheet_on_a_fresh_leaf(table):
    job = ordered(table, table.gm, "print_pack", table.miri, table.ranil, explained="on", two_sided="on")
    response = pdf_at(table.gm, job)
    reader, pages = PdfReader(BytesIO(response.content)), pdf_pages(response.content)
    assert [(each.title, reader.get_destination_page_number(each)) for each in reader.outline] == [
        ("Lt. Ranil", 0),
        ("Miri", 4),
    ]
    assert [bool(page) for page in pages] == [True, True, True, False, True, True, True]
    assert len({tuple(page.mediabox) for page in reader.pages}) == 1
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("Party pack: Biret", "en")
    assert "biret-party-pack-1-january-1000.pdf" in response["Content-Disposition"]
    one_sided = ordered(table, table.gm, "print_pack", table.miri, table.ranil, explained="on")
    assert len(pdf_pages(pdf_at(table.gm, one_sided).content)) == 6


def test_a_pack_keeps_the_tags_of_its_sheets_each_on_its_own_page(table):
    pdf = pdf_at(table.gm, ordered(table, table.gm, "print_pack", table.ranil, table.miri)).content
    alone = [pdf_tags(table.gm.get(url("sheet_pdf", each)).content) for each in (table.ranil, table.miri)]
    assert pdf_tags(pdf) == alone[0] + alone[1]
    reader = PdfReader(BytesIO(pdf))
    numbers = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    by_page = dict(zip(numbers[::2], numbers[1::2], strict=True))
    for page in reader.pages:
        on = {element.get_object().raw_get("/Pg").idnum for element in by_page[page["/StructParents"]].get_object()}
        assert on == {page.indirect_reference.idnum}


def test_the_gms_pack_is_safe_to_hand_to_players(table):
    table.record(table.ranil, Hit(20, "Shot by Dragon-Serpent Ambusher"))
    table.ranil.effects.create(name="Slow curse", amounts={"ST": "-30"}, secret=True)
    table.set(table.miri, hidden=True)
    ticked = form_data(table.gm.read(table.url("print")), "two_sided")
    assert ticked["character"] == [str(table.ranil.pk)]
    job = table.gm.post(table.url("print_pack"), {**ticked, "explained": "on", "gm_notes": "on"}).url
    finish_jobs()
    text = pdf_text(pdf_at(table.gm, job).content)
    assert "Shot by someone" in text and "Lift 120 kg" in text
    assert not any(secret in text for secret in ("Ambusher", "Slow curse", "informs on the squad"))


def test_a_player_packs_only_sheets_that_they_may_read(table):
    for forbidden in (table.miri, table.ambusher):
        page = table.player.post(table.url("print_pack"), {"character": [table.ranil.pk, forbidden.pk]}).text
        assert "no longer on the list" in problems(page)["pack"] and forbidden.name not in page
    assert not Job.objects.exists()


def test_a_finished_pack_is_lost_with_the_right_to_read_what_is_in_it(table):
    table.set(table.miri, shared=True)
    job = ordered(table, table.player, "print_pack", table.ranil, table.miri)
    assert [pdf_at(person, job).status_code for person in (table.player, table.other, table.gm)] == [200, 404, 404]
    table.set(table.miri, shared=False)
    assert pdf_at(table.player, job).status_code == 404


def test_cards_are_lost_with_the_gms_role(table):
    job = ordered(table, table.gm, "print_cards", table.ambusher)
    table.set(table.gm.member, role="player")
    assert pdf_at(table.gm, job).status_code == 404


def test_an_empty_choice_is_explained_and_the_options_are_kept(table):
    page = table.gm.post(table.url("print_pack"), {"explained": "on"}).text
    assert problems(page) == {"pack": "Tick at least one character."}
    assert "explained" in form_data(page, "two_sided")


def test_cards_come_six_to_a_numbered_page(table):
    table.act("copy", table.ambusher, copies=6)
    table.set(table.ambusher, name="A" + "W" * 119)
    npcs = Character.objects.filter(is_npc=True)
    for paper in ("a4", "letter"):
        pdf = pdf_at(table.gm, ordered(table, table.gm, "print_cards", *npcs, paper=paper)).content
        pages = pdf_pages(pdf)
        assert [page.count("Body DP 12/12") for page in pages] == [6, 1]
        assert "Page 2 of 2" in pages[1] and len(PdfReader(BytesIO(pdf)).outline) == 7


def test_a_card_holds_every_roll_counter_and_effect_and_runs_on_to_another(body_table):
    npc = body_table.ambusher
    for number in range(20):
        npc.skills.create(name=f"Spell{number}", level=2, chance=30 + number)
    npc.counters.create(name="Mana", value=3, maximum=5)
    npc.effects.create(name="Hex", amounts={"ST": "-20"}, secret=True)
    [page] = pdf_pages(pdf_at(body_table.gm, ordered(body_table, body_table.gm, "print_cards", npc)).content)
    assert all(f"Spell{number} level 2, {30 + number}%" in page for number in range(20))
    for expected in ("Mana 3 of 5", "Hex Strength −20", "(120)", "Bolts × 14", "8/8", "Card 2 of 2"):
        assert expected in page


def test_joining_leaves_alone_a_name_that_looks_like_part_of_a_pdf():
    names = ["Agent (1 0 R) \\", "Łucja 2 0 R"]
    pdfs = pool.render(f'<html lang="en"><title>x</title><body><h1>{name}</h1>' for name in names)
    reader = PdfReader(BytesIO(pool.joined(pdfs, "Both (3 0 R)")), strict=True)
    assert [each.title for each in reader.outline] == names and reader.metadata.title == "Both (3 0 R)"


def test_the_progress_page_tells_how_far_a_job_is_and_then_starts_the_download(table):
    job = table.gm.post(table.url("print_pack"), {"character": table.ranil.pk}).url
    assert "Waiting for its turn" in table.gm.read(job)
    Job.objects.update(parts=12, parts_done=3)
    assert "25% done" in table.gm.get(job, headers=HTMX).text
    assert pdf_at(table.gm, job).status_code == 404
    finish_jobs()
    ready = table.gm.get(table.gm.get(job, headers=HTMX)["HX-Redirect"])
    assert parse(ready.text).find(".//a[@data-download-now]").get("href") == f"{job.removesuffix('/')}.pdf"


def test_a_pack_leaves_out_nobody_in_silence_and_holds_no_sheet_that_was_closed_while_it_waited(table):
    table.set(table.miri, shared=True)
    job = table.player.post(table.url("print_pack"), {"character": [table.ranil.pk, table.miri.pk]}).url
    table.set(table.miri, shared=False)
    finish_jobs()
    assert "no longer on the list" in table.player.read(job)
    assert pdf_at(table.player, job).status_code == 404


def test_a_finished_pack_says_when_the_campaign_has_moved_on(table):
    table.campaign.refresh_from_db()
    job = ordered(table, table.gm, "print_pack", table.ranil)
    assert "has changed" not in table.gm.read(job)
    table.record(table.ranil, Hit(3))
    assert "has changed" in table.gm.read(job)


def test_a_job_whose_renderer_fails_says_why(table, monkeypatch):
    monkeypatch.setattr(pool, "SECONDS_FOR_A_DOCUMENT", 0)
    table.set(table.ambusher, name="Never on a card before")
    assert "had not finished" in text_of(table.gm.read(ordered(table, table.gm, "print_cards", table.ambusher)))


def test_a_sheet_that_would_hold_one_thread_too_many_is_asked_for_again(table, monkeypatch):
    monkeypatch.setattr(views, "_waiting_room", BoundedSemaphore(0))
    busy = table.player.get(url("sheet_pdf", table.ranil))
    assert (busy.status_code, busy["Refresh"]) == (503, "2")
