"""What the party knows and carries, all of it from the starter library."""

from dataclasses import dataclass, field
from decimal import Decimal

from campaign.access import Viewer
from characters.belongings import operations as belongings
from characters.formulas import operations as formulas
from characters.models import Character
from characters.models.counters import TRAINING_POINTS
from characters.models.library import ROW_KINDS
from rules.calendar import DAY


@dataclass(frozen=True)
class Outfit:
    """By their names in the library: skills and powers with their levels, and items with how many."""

    skills: dict[str, int]
    items: dict[str, int]
    in_a_backpack: dict[str, int] = field(default_factory=dict)
    powers: dict[str, int] = field(default_factory=dict)


CAMP_GEAR = {"Bedroll": 1, "Waterskin": 1, "Tent half": 1}


def _guard(skill: str, level: int, weapons: dict[str, int]) -> Outfit:
    return Outfit({skill: level, "Climbing": 2, "Sneak": 5}, weapons | {"Leather jack": 1}, CAMP_GEAR | {"Rations": 3})


OUTFITS = {
    "Lt. Ranil": Outfit(
        {"Sword": 6, "Riding": 3, "Tactics": 2, "Sneak": 8},
        {"Chain shirt": 1, "Longsword": 1},
        CAMP_GEAR | {"Rope, 15 m": 1, "Rations": 6},
    ),
    "Miri": Outfit(
        {"Staff": 1, "Spellcasting": 5, "Theology": 4, "City life": 3},
        {"Quarterstaff": 1, "Robes": 1, "Prayer book": 1, "Healing draught": 1},
        powers={"Mend": 2, "Bless": 1},
    ),
    "Sergeant Odile Varn": _guard("Spear", 5, {"War spear": 1}),
    "Tavish Orre": _guard("Axe", 4, {"Battle axe": 1}),
    "Sefa Lindqar": _guard("Bow", 4, {"Longbow": 1, "Arrows": 19}),
    "Brom Keddle": _guard("Mace", 3, {"Flanged mace": 1}),
    "Dragon-Serpent Ambusher": Outfit(
        {"Crossbow": 4, "Knife": 3, "Hide": 7, "Hill country": 5}, {"Hunting crossbow": 1, "Bolts": 13, "Long knife": 1}
    ),
}


def equip(viewer: Viewer, *characters: Character) -> None:
    library = {(entry.kind, entry.name): entry for entry in viewer.campaign.library.all()}
    rows = []
    for character in characters:
        outfit = OUTFITS[character.name]
        for kind, levels in (("skill", outfit.skills), ("power", outfit.powers)):
            rows += [library[kind, name].copy(character=character, level=level) for name, level in levels.items()]
        rows += [library["item", name].copy(character=character, quantity=n) for name, n in outfit.items.items()]
        if outfit.in_a_backpack:
            rows.append(pack := library["item", "Backpack"].copy(character=character))
            for name, quantity in outfit.in_a_backpack.items():
                rows.append(library["item", name].copy(character=character, quantity=quantity, inside=pack.key))
    for model in ROW_KINDS.values():
        model.objects.bulk_create(row for row in rows if isinstance(row, model))


def enrich(viewer: Viewer, ranil: Character, miri: Character) -> None:
    """House stats, money, training points and loot."""
    campaign = viewer.campaign
    formulas.add_house_stat(viewer, "Luck", 50)
    formulas.add_house_figure(viewer, "Nerve", "WI / 2 + Luck / 5", roll=True)
    campaign.characters.filter(pk=ranil.pk).update(house_stats={"Luck": 60})
    for character, silver, training_points in ((ranil, 42, 18), (miri, 6, 12)):
        belongings.add_counter(viewer, character.pk, "Silver", silver)
        belongings.add_counter(viewer, character.pk, TRAINING_POINTS, training_points, locked=True)
    belongings.add_counter(viewer, miri.pk, "Spell points", 14, maximum=20, refills=True)
    belongings.add_effect(viewer, miri.pk, "Blessing of the Sun", {"avoid_necromantic": Decimal(10)}, lasts=3 * DAY)
    campaign.items.create(name="Serpent medallion", weight="0.1")
    campaign.counters.create(name="Silver", value=30)
