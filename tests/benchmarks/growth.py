"""Every page of a ten-year campaign, against the same page of a one-year campaign and against the floor."""

from itertools import cycle

from django.urls import reverse

from rules.actions import Heal, Hit
from tests import long_campaign
from tests.benchmarks.measuring import Row, Visitor, medians

# A file that holds the whole past, or the whole library, is as long as that, and is no page.
WHOLE_PAST = ("export_campaign", "export_character", "export_roster", "export_library")
ROUNDS = 5
QUERIES = (
    ("healing_chart", "span=year"),
    ("healing_chart", "span=all"),
    ("library", "q=sword"),
    ("library_suggestions", "kinds=item&q=sw"),
)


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
        visitors = {scene: Visitor.with_a_token(getattr(scene, who)) for scene in (young, old)}
        for scene in (young, old):
            addresses[scene, who] |= _of_the_years(scene, who, addresses[scene, who])
        names = [name for name in addresses[old, who] if name not in WHOLE_PAST]
        visits = [visitors[scene].opener(addresses[scene, who][name]) for name in names for scene in (young, old)]
        floor, *times = medians(visitors[old].ten_floors, *visits, times=ROUNDS, warm_up=1, before_each_turn=change)
        for name, one_year, ten_years in zip(names, times[::2], times[1::2], strict=True):
            yield Row(f"{name} as {who}: ten years against one", ten_years, one_year, 5)
            yield Row("  against the floor", ten_years, floor / 10, 150)


def _of_the_years(scene, who, plain):
    """The addresses that have something to show only after years of play, and those of the API."""
    half_way = f"at={scene.campaign.clock // 2}"
    found = {f"{name} half way": f"{plain[name]}?{half_way}" for name in ("sheet_as_of", "compare_sheet")}
    found |= {f"{name}?{query}": f"{plain[name]}?{query}" for name, query in QUERIES}
    found |= {f"the API's {path}": f"/api/v1/{path}" for path in ("characters", "encounter", "feed", "feed?after=0")}
    found["the API's past sheet"] = f"/api/v1/characters/{scene.ranil.pk}?{half_way}"
    if who == "gm":
        latest = scene.ranil.entries.filter(step__do=Hit.do).last()
        found["correct a late hit"] = reverse("correct", args=[scene.ranil.pk, latest.step_id])
        found["a planned encounter"] = scene.plan.get_absolute_url()
    return found
