from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader


def test_a_gm_picks_their_paper_and_the_pack_downloads_when_it_is_ready(table, visit, jobs_running):
    page = visit(table.gm, table.url("print"))
    with page.expect_response(lambda response: response.url.endswith("/paper/")):
        page.get_by_label("Letter").check()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name="Make the pack").click()
    pack = PdfReader(BytesIO(download.value.path().read_bytes()))
    assert [each.title for each in pack.outline] == ["Lt. Ranil", "Miri"] and pack.pages[0].mediabox.width == 612
    expect(page.get_by_text("It is ready.")).to_be_visible()
