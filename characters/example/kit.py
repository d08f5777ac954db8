"""What the party fights with. The chapter has no combat or magic tables, so these numbers are ours."""

from decimal import Decimal

from campaign.access import Viewer
from characters.belongings import operations as belongings
from characters.models import Character, Item, Skill
from rules.calendar import DAY

# Chance, damage, and penetration for those that pierce.
WEAPONS = {
    "Sword": (70, "2d8+4", 2),
    "Staff": (45, "1d6+1", None),
    "Spear": (65, "2d8+2", 2),
    "Battle axe": (55, "3d8", 3),
    "Longbow": (65, "2d6+3", 3),
    "Mace": (55, "2d8+3", None),
    "Crossbow": (60, "3d6+4", 2),
    "Long knife": (50, "1d8+2", 1),
}
ARMOUR = {"Chain shirt": (4, ["body", "neck"]), "Leather jack": (2, ["body", "left_arm", "right_arm"])}
# Each thing's weight. An empty pack weighs what is left of the whole.
IN_EVERY_PACK = {"Bedroll": "3", "Waterskin": "2"}
IN_RANILS_PACK = {"Rope, 15 m": "4", "Tent half": "3"}


def equip(viewer: Viewer, ranil: Character, miri: Character) -> None:
    campaign = viewer.campaign
    items = Item.objects.filter(character__campaign=campaign)
    for name, (chance, damage, penetration) in WEAPONS.items():
        kind = "bludgeoning" if penetration is None else "penetrating"
        items.filter(name=name).update(chance=chance, damage=damage, damage_type=kind, penetration=penetration or 0)
    for name, (protection, covers) in ARMOUR.items():
        items.filter(name=name).update(worn=True, protection=protection, covers=covers)
    for pack in items.filter(name="Pack"):
        _fill(pack, IN_EVERY_PACK | (IN_RANILS_PACK if pack.character_id == ranil.pk else {}))
    ranil.items.filter(name="Rations").update(inside=ranil.items.get(name="Pack").key)
    Skill.objects.filter(character=ranil, name="Sneak").update(chance=60)
    Skill.objects.filter(character=miri, name="Spellcasting").update(chance=75)
    belongings.add_counter(viewer, ranil.pk, "Silver", 42)
    belongings.add_counter(viewer, miri.pk, "Silver", 6)
    belongings.add_counter(viewer, miri.pk, "Spell points", 14, maximum=20, refills=True)
    belongings.add_effect(viewer, miri.pk, "Blessing of the Sun", {"avoid_necromantic": Decimal(10)}, lasts=3 * DAY)
    campaign.items.create(name="Serpent medallion", weight="0.1")
    campaign.counters.create(name="Silver", value=30)


def _fill(pack: Item, weights: dict[str, str]) -> None:
    contents = Item.objects.bulk_create(
        Item(character_id=pack.character_id, name=name, weight=Decimal(weight), inside=pack.key)
        for name, weight in weights.items()
    )
    pack.weight -= sum(item.weight for item in contents)
    pack.save(update_fields=["weight"])
