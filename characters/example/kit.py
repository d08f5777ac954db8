"""What the party fights with. The chapter has no combat or magic tables, so these numbers are ours."""

from decimal import Decimal

from campaign.access import Viewer
from characters.belongings import operations as belongings
from characters.formulas import operations as formulas
from characters.models import Character, Item, Skill
from rules.calendar import DAY

# What each weapon adds to 5 × the level of its skill, its damage, and its penetration if it pierces.
WEAPONS = {
    "Sword": (40, "2d8 + 3 + STBonus / 20", 2),
    "Staff": (40, "1d6+1", None),
    "Spear": (40, "2d8 + 1 + STBonus / 20", 2),
    "Battle axe": (35, "3d8", 3),
    "Longbow": (45, "2d6+3", 3),
    "Mace": (40, "2d8 + 1 + STBonus / 20", None),
    "Crossbow": (40, "3d6+4", 2),
}
ARMOUR = {"Chain shirt": (4, ["body", "neck"]), "Leather jack": (2, ["body", "left_arm", "right_arm"])}
# Each thing's weight. An empty pack weighs what is left of the whole.
IN_EVERY_PACK = {"Bedroll": "3", "Waterskin": "2"}
IN_RANILS_PACK = {"Rope, 15 m": "4", "Tent half": "3"}


def equip(viewer: Viewer, ranil: Character, miri: Character) -> None:
    campaign = viewer.campaign
    items = Item.objects.filter(character__campaign=campaign)
    for name, (base, damage, penetration) in WEAPONS.items():
        chance = f"{base} + 5 * Level[{name}]"
        kind = "bludgeoning" if penetration is None else "penetrating"
        items.filter(name=name).update(chance=chance, damage=damage, damage_type=kind, penetration=penetration or 0)
    items.filter(name="Long knife").update(chance="50", damage="1d8+2", damage_type="penetrating", penetration=1)
    for name, (protection, covers) in ARMOUR.items():
        items.filter(name=name).update(worn=True, protection=protection, covers=covers)
    for pack in items.filter(name="Pack"):
        _fill(pack, IN_EVERY_PACK | (IN_RANILS_PACK if pack.character_id == ranil.pk else {}))
    ranil.items.filter(name="Rations").update(inside=ranil.items.get(name="Pack").key)
    Skill.objects.filter(character=ranil, name="Sneak").update(chance="20 + 5 * Level")
    Skill.objects.filter(character=miri, name="Spellcasting").update(chance="40 + 5 * Level + IQBonus / 5")
    formulas.add_house_stat(viewer, "Luck", 50)
    formulas.add_house_figure(viewer, "Nerve", "WI / 2 + Luck / 5", roll=True)
    campaign.characters.filter(pk=ranil.pk).update(house_stats={"Luck": 60})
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
