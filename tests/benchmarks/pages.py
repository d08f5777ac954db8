"""What a table does all evening, against the floor. Each page is timed as it is first opened after a change."""

from itertools import count, cycle
from uuid import uuid4

from django.urls import reverse

from characters.formulas.operations import add_house_figure
from characters.health import operations as health
from characters.library.operations import NewEntry, add_entries
from characters.models import Combatant
from rules.actions import DamageType, Heal, Hit, Part
from rules.calendar import ROUND
from rules.health import Condition
from tests import long_campaign
from tests.benchmarks import seeded
from tests.benchmarks.measuring import Row, Visitor, medians
from tests.reading import form_data
from tests.table import Table, gm_of, sheet_of


def rows(gm):
    yield from _opening(gm)
    yield _bleeding()
    yield _hits(gm)
    yield _suggestions()
    yield _powers(gm)
    yield _through_the_api()


def _opening(gm):
    visitor, campaign = Visitor(gm), seeded.campaign_of(gm, 30)
    ranil = campaign.characters.get(name="Lt. Ranil")
    for number in range(10 - len(campaign.house.figures)):
        formula = f"AVG(STBonus, WIBonus) / 4 + Level[Sword] * 2 + IF(Lift > 100, {number}, HML)"
        add_house_figure(gm_of(campaign), f"Knack {number}", formula, roll=True)
        campaign.refresh_from_db()
    fight = campaign.encounters.create(name="Ten", stage="running", turn=ranil)
    for place, character in enumerate([ranil, *campaign.characters.exclude(pk=ranil.pk)[:9]]):
        Combatant.objects.create(encounter=fight, character=character, place=place)
    boxes = form_data(visitor.get(reverse("edit_sheet", args=[ranil.pk])).decode(), "ST")
    # As the page sends it: without the rows that nobody has touched, and with a draft to keep.
    typed = {name: value for name, value in boxes.items() if not name.startswith(("skill", "item"))}
    typed["new_to_keep"] = "yes"
    strengths = count()
    actions = cycle([Hit(1, "A bramble", past_vp=True), Heal(1, "A salve")])
    poll = reverse("poll", args=[seeded.campaign_of(gm).pk])
    version = visitor.get(poll).decode()

    def recompute():
        visitor.post(reverse("recompute", args=[ranil.pk]), {**typed, "ST": 100 + next(strengths) % 90})

    floors, sheet, roster, fought, recomputed, polls = medians(
        visitor.ten_floors,
        visitor.opener(ranil.get_absolute_url()),
        visitor.opener(campaign.get_absolute_url()),
        visitor.opener(fight.get_absolute_url()),
        recompute,
        lambda: [visitor.get(poll, version=version) for _ in range(10)],
        before_each_turn=lambda: health.record(gm_of(campaign), ranil.pk, next(actions)),
    )
    yield Row("open a sheet", sheet, floors / 10, 25)
    yield Row("open a roster of 30", roster, floors / 10, 25)
    yield Row("open a fight of 10", fought, floors / 10, 25)
    yield Row("recompute while typing, with ten house figures", recomputed, floors / 10, 15)
    yield Row("a poll that finds no change", polls / 10, floors / 10, 2)


def _bleeding():
    """Each opening is of another wound, a round after it was taken, so no forecast has been worked out before."""
    table = Table("energion+body-eclectic")
    visitor = Visitor(table.gm.user)
    patients = iter(long_campaign.copies(table.ranil, 23))
    extra_points = count()
    bleeding = []

    def wound():
        patient = next(patients)
        table.set(patient, stats={**patient.stats, "CO": patient.stats["CO"] + next(extra_points)})
        hit = Hit(14, "Spear", DamageType.PENETRATING, Part.LEFT_LEG, penetration=1, past_vp=True)
        table.record(patient, hit, injury=[1, 1], injury_percent=[60], deadly_percent=[1])
        table.pass_time(ROUND)
        assert Condition.BLEEDING in sheet_of(patient).health.conditions
        if bleeding:
            table.set(bleeding[-1], parked=True)
        bleeding.append(patient)

    floors, opened = medians(
        visitor.ten_floors, lambda: visitor.get(bleeding[-1].get_absolute_url()), times=20, before_each_turn=wound
    )
    return Row("open the sheet of someone bleeding", opened, floors / 10, 25)


def _hits(gm):
    """Each hit falls on an unhurt guard, gets through armour and VP, and costs DP."""
    visitor = Visitor(gm)
    guards = iter(seeded.campaign_of(gm, 70).characters.filter(name__startswith="Tavish Orre "))

    def hit():
        data = {"do": "hit", "request_id": uuid4(), "points": 22, "weapon": "crossbow"}
        assert b"Body loses" in visitor.post(reverse("record_health", args=[next(guards).pk]), data)

    floors, recorded = medians(visitor.ten_floors, hit)
    return Row("record a hit", recorded, floors / 10, 25)


def _suggestions():
    """As a player, whose every name is masked. Half the entries fit the first letters, and few the whole word."""
    table = Table("energion")
    stuffs = ("Iron", "Oak", "Silver", "Bone", "Élven")
    things = ("sword", "sabre", "lantern", "rope")
    values = {"weight": "1.5", "chance": "Chance[Sword]", "damage": "1d8", "text": "Well made. " * 20}
    names = (f"{stuff} {thing} {number}" for stuff in stuffs for thing in things for number in range(100))
    add_entries(table.as_gm, [NewEntry("item", name, values) for name in names])
    visitor = Visitor(table.player.user)
    typed = cycle(["s", "sa", "sab", "elven sabre", "elven sabre 77", "3 lanterns"])
    address = table.url("library_suggestions")

    def suggest():
        assert b"1d8" in visitor.get(address, kinds="item kit", q=next(typed))

    floors, suggested = medians(visitor.ten_floors, suggest)
    return Row("suggestions from a library of 2,000", suggested, floors / 10, 10)


def _powers(gm):
    """Each use costs a fresh caster EP, and its damage lands at once on an unhurt guard, through armour and VP."""
    visitor = Visitor(gm)
    guards = iter(seeded.campaign_of(gm, 140).characters.filter(name__startswith="Tavish Orre "))
    pairs = []

    def two_guards():
        caster = next(guards)
        caster.powers.create(key="b01700000000", name="Bolt", chance="90 + Level * 10", damage="2d4 + 18", cost="3")
        pairs.append((caster, next(guards)))

    def use():
        caster, target = pairs[-1]
        data = {"saved": "power-b01700000000", "request_id": uuid4(), "targets": target.pk}
        assert b"It costs 3 EP" in visitor.post(reverse("roll", args=[caster.pk]), data)

    floors, used = medians(visitor.ten_floors, use, before_each_turn=two_guards)
    return Row("use a power", used, floors / 10, 25)


def _through_the_api():
    """As a player, for whom names are masked."""
    table = Table("energion+body-eclectic")
    visitor = Visitor.with_a_token(table.player)
    actions = cycle([Hit(1, "A bramble", past_vp=True), Heal(1, "A salve")])
    floors, read = medians(
        visitor.ten_floors,
        visitor.opener(f"/api/v1/characters/{table.ranil.pk}"),
        before_each_turn=lambda: table.record(table.ranil, next(actions)),
    )
    return Row("a sheet through the API", read, floors / 10, 15)
