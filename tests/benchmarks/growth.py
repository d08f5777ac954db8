"""Every page of a ten-year campaign, against the same page of a one-year campaign and against the floor."""

from itertools import cycle

from rules.actions import Heal, Hit
from tests import long_campaign
from tests.benchmarks.measuring import Row, Visitor, medians

# A file that holds the whole past is as long as that past, and is no page.
WHOLE_PAST = ("export_campaign", "export_character", "export_roster")
ROUNDS = 5


def rows(gm):
    young, old = long_campaign.scene_of_its_own(), long_campaign.scene_of_its_own()
    addresses = {(scene, who): long_campaign.pages(scene, who) for scene in (young, old) for who in ("gm", "player")}
    long_campaign.play_on(young, years=1)
    long_campaign.play_on(old, years=10)
    actions = cycle([Hit(1, "A bramble", past_vp=True), Heal(1, "A salve")])

    def change():
        action = next(actions)
        for scene in (young, old):
            scene.record(scene.ranil, action)

    for who in ("gm", "player"):
        visitors = {scene: Visitor(getattr(scene, who).user) for scene in (young, old)}
        names = [name for name in addresses[old, who] if name not in WHOLE_PAST]
        visits = [visitors[scene].opener(addresses[scene, who][name]) for name in names for scene in (young, old)]
        floor, *times = medians(visitors[old].ten_floors, *visits, times=ROUNDS, warm_up=1, before_each_turn=change)
        for name, one_year, ten_years in zip(names, times[::2], times[1::2], strict=True):
            yield Row(f"{name} as {who}: ten years against one", ten_years, one_year, 5)
            yield Row("  against the floor", ten_years, floor / 10, 150)
