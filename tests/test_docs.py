import re

from rules.house import SETTINGS, show_setting
from tests.program import ROOT


def test_the_manual_gives_every_house_rule_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| (on|off|\d+) \|", (ROOT / "docs" / "rules.md").read_text(), re.MULTILINE))
    assert listed == {name: show_setting(setting.default) for name, setting in SETTINGS.items()}
