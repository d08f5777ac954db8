import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.characters.rights import EXPECTED, OK, VISITORS
from tests.characters.scene import address

NOT_PAGES = ("new_row", "poll", "portrait", "sheet_pdf", "summary_pdf", "blank_pdf", "reference_pdf", "job_pdf")
NOT_PAGES += ("character_schema", "export_campaign", "export_character", "export_roster", "roster_template")


@pytest.mark.parametrize(("visitor", "theme"), [("gm", "light"), ("gm", "dark"), ("player", "light")])
def test_every_page_fits_360_px_and_has_no_serious_fault(scene, visit, visitor, theme):
    scene.set(scene.miri, name="M" * 120)
    page, faults = visit(getattr(scene, visitor), "/", width=360, color_scheme=theme), []
    for name, methods in EXPECTED.items():
        if name in NOT_PAGES or name.startswith("admin:") or methods.get("GET", " " * 5)[VISITORS.index(visitor)] != OK:
            continue
        page.goto(address(scene, name, scene.ranil))
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((name, "scrolls sideways"))
        for fault in Axe().run(page).response["violations"]:
            if fault["impact"] in ("serious", "critical"):
                faults.append((name, fault["id"], fault["nodes"][0]["html"]))
    assert faults == []
