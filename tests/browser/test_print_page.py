import re
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.pressing import press


def test_a_gm_picks_their_paper_and_the_pack_downloads_when_it_is_ready(table, visit, jobs_running):
    page = visit(table.gm, table.url("print"))
    with page.expect_response(lambda response: response.url.endswith("/paper/")):
        page.get_by_label("Letter").check()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name="Make the pack").click()
    pack = PdfReader(BytesIO(download.value.path().read_bytes()))
    assert [each.title for each in pack.outline] == ["Lt. Ranil", "Miri"] and pack.pages[0].mediabox.width == 612
    expect(page.get_by_text("It is ready.")).to_be_visible()


def test_from_an_iphones_home_screen_a_pdf_is_handed_over_and_the_page_stays(table, visit):
    page = visit(table.player, "/", width=390)
    page.add_init_script("navigator.standalone = true")
    for address, control, filename in (
        (table.url("print"), "A blank sheet", "blank"),
        (table.ranil.get_absolute_url(), re.compile("^PDF"), "lt-ranil"),
    ):
        page.goto(address)
        with page.expect_download(timeout=60_000) as download:
            press(page, control)
        assert download.value.url.startswith("blob:") and filename in download.value.suggested_filename
        assert download.value.path().read_bytes().startswith(b"%PDF") and page.url.endswith(address)
