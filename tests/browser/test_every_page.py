import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.characters.rights import EXPECTED, OK, VISITORS
from tests.characters.scene import address

COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def pages_open_to(scene, visitor):
    """Each whole page's name and address. Files and fragments are left out."""
    for name, methods in EXPECTED.items():
        answers = dict(zip(VISITORS, methods.get("GET", ()), strict=False))
        # What is open to an outsider belongs to no campaign, and is the same for a player as for a GM.
        # The API's reference is Swagger UI, whose markup is not ours.
        if name != "api_reference" and answers.get(visitor) == OK and (visitor == "gm" or answers["outsider"] != OK):
            path = address(scene, name, scene.ranil)
            response = getattr(scene, visitor).get(path)
            if not response.streaming and response.content.lstrip().startswith(b"<!doctype html>"):
                yield name, path


def faults_found(page, **options):
    # Loading axe costs as much as running it, so a page gets it once.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    ask = "async (options) => (await axe.run(options)).violations"
    violations = page.evaluate(ask, {"resultTypes": ["violations"], "preload": False, **options})
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in violations]


@pytest.mark.parametrize("visitor", ["gm", "player"])
def test_every_page_fits_360_px_and_is_clean_to_axe_in_both_themes(scene, visit, visitor):
    scene.set(scene.miri, name="M" * 120)
    page = visit(getattr(scene, visitor), "/", width=360)
    faults, seen = [], set()
    for name, path in pages_open_to(scene, visitor):
        seen.add(name)
        page.set_viewport_size({"width": 360, "height": 800})
        page.emulate_media(color_scheme="light")
        page.goto(path)
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((name, "scrolls sideways"))
        faults += [(name, *each) for each in faults_found(page)]
        # A theme changes only the colours. A wide window shows what a phone keeps behind its tabs.
        page.set_viewport_size({"width": 1366, "height": 800})
        page.emulate_media(color_scheme="dark")
        faults += [(name, "dark", *each) for each in faults_found(page, runOnly=COLOUR_RULES)]
    assert {"roster", "sheet", "journal"} <= seen
    assert ("admin:characters_injury_changelist" in seen) == (visitor == "gm")
    assert not faults, "\n".join(map(str, faults))
