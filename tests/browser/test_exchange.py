from playwright.sync_api import expect

from rules.actions import Hit
from tests.program import DATA
from tests.table import url


def test_a_gm_moves_a_character_a_spreadsheet_and_then_the_whole_campaign(body_table, visit, jobs_running, tmp_path):
    def download(name):
        with page.expect_download() as started:
            page.get_by_role("link", name=name, exact=True).click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    table = body_table
    table.record(table.ranil, Hit(20, "Cudgel"))
    page = visit(table.gm, url("sheet", table.ranil), width=360)
    page.locator("#more > summary").click()
    ranil = download("Export")
    page.goto(table.url("roster"))
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Import and export").click()
    page.get_by_label("A character file").set_input_files(ranil)
    press("Preview")
    expect(page.locator("#differences")).to_contain_text("Nothing")
    press("Import")
    expect(page.locator("#recovery")).to_contain_text("Cudgel")

    page.goto(table.url("exchange"))
    cells = (DATA / "roster.csv").read_text()
    page.get_by_label("Or paste cells").fill(cells.replace(",135,", ",lots,"))
    press("Preview")
    expect(page.locator("#rows")).to_contain_text("'lots' cannot be read")
    page.get_by_label("Or paste cells").fill(cells)
    press("Preview")
    page.get_by_label("There is no NPC column").select_option("Player characters")
    press("Import all 2")
    expect(page.get_by_text("Imported 2 characters")).to_be_visible()

    page.goto(table.url("exchange"))
    whole = download("Export campaign")
    page = visit(table.outsider, "/", width=360)
    page.get_by_role("link", name="Import a campaign").click()
    page.get_by_label("Campaign file").set_input_files(whole)
    press("Import")
    expect(page.get_by_text("Invite these people again")).to_be_visible()
    expect(page.locator("#roll .muster > li")).to_have_count(6)
