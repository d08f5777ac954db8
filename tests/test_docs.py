import re

from rules.house import SETTINGS, show_setting
from tests.program import ROOT


def test_the_manual_gives_every_house_rule_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| (on|off|\d+) \|", (ROOT / "docs" / "rules.md").read_text(), re.MULTILINE))
    assert listed == {name: show_setting(setting.default) for name, setting in SETTINGS.items()}


def test_every_link_in_the_manual_leads_somewhere():
    pages = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())]
    assert len(links) > 50
    for page, link in links:
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), (page.name, link)
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], link
