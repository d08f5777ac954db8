"""The PDFs that are made outside a request: the party pack and NPC cards."""

import time
from datetime import timedelta
from io import BytesIO
from threading import BoundedSemaphore

import pytest
from django.utils import timezone
from pypdf import PdfReader

from campaign.access import Viewer
from characters.models import Character, PrintJob
from characters.printing import jobs, pool, printouts, views
from rules.actions import Hit
from tests.reading import form_data, pdf_pages, pdf_tags, pdf_text, problems, text_of
from tests.table import HTMX, Table, url


@pytest.fixture
def table(transactional_db):
    return Table("energion+body-eclectic")


def finished(person, address):
    """Polls as the page does."""
    while "HX-Redirect" not in person.get(address, headers=HTMX):
        time.sleep(0.05)
    return address


def ordered(table, person, name, *characters, **options):
    response = person.post(table.url(name), {"character": [each.pk for each in characters], **options})
    return finished(person, response.url)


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
    text = pdf_text(pdf_at(table.gm, finished(table.gm, job)).content)
    assert "Shot by someone" in text and "Lift 120 kg" in text
    assert not any(secret in text for secret in ("Ambusher", "Slow curse", "informs on the squad"))


def test_a_player_packs_only_sheets_that_they_may_read(table):
    for forbidden in (table.miri, table.ambusher):
        page = table.player.post(table.url("print_pack"), {"character": [table.ranil.pk, forbidden.pk]}).text
        assert "no longer on the list" in problems(page)["pack"] and forbidden.name not in page
    assert not PrintJob.objects.exists()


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


def test_the_progress_page_tells_how_far_a_job_is_and_when_its_server_has_gone(table):
    job = table.gm.member.print_jobs.create(character_ids=[], for_gm=False, version=0, parts=12, parts_done=5)
    assert "5 of 12 drawn" in table.gm.read(job.get_absolute_url())
    assert pdf_at(table.gm, job.get_absolute_url()).status_code == 404
    table.set(job, heard_at=timezone.now() - timedelta(minutes=4))
    assert "The server stopped" in table.gm.read(job.get_absolute_url())
    table.set(job, heard_at=timezone.now() - timedelta(hours=1))
    assert table.gm.get(job.get_absolute_url()).status_code == 404
    ordered(table, table.player, "print_pack", table.ranil)
    assert not PrintJob.objects.filter(pk=job.pk).exists()


def test_a_finished_pack_says_when_the_campaign_has_moved_on(table):
    table.campaign.refresh_from_db()
    job = ordered(table, table.gm, "print_pack", table.ranil)
    assert "has changed" not in table.gm.read(job)
    table.record(table.ranil, Hit(3))
    assert "has changed" in table.gm.read(job)


def test_a_job_whose_renderer_fails_says_why(table, monkeypatch):
    monkeypatch.setattr(pool, "SECONDS_FOR_A_DOCUMENT", 0)
    table.set(table.ranil, name="Never in a pack before")
    job = jobs.start(Viewer(table.gm.member), printouts.cards(table.campaign, [table.ranil], "a4"))
    assert "had not finished" in text_of(table.gm.read(finished(table.gm, job.get_absolute_url())))


def test_a_sheet_that_would_take_the_servers_last_thread_becomes_a_job(table, monkeypatch):
    monkeypatch.setattr(views, "_waiting_room", BoundedSemaphore(0))
    job = table.player.get(url("sheet_pdf", table.ranil)).url
    assert "Lift 120 kg" in pdf_text(pdf_at(table.player, finished(table.player, job)).content)
