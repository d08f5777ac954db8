"""The example's people, with plain skills and gear that carry no rolls and owe nothing to a library."""

from decimal import Decimal

from characters.example import cast
from characters.models import Item, Skill

WEAPONS = (("Spear", 5, "2.2"), ("Battle axe", 4, "2.8"), ("Longbow", 4, "1.2"), ("Mace", 3, "2.5"))


def ranil(campaign):
    return _having(
        cast.ranil(campaign),
        [("Sword", "combat", 6), ("Riding", "physical", 3), ("Tactics", "mental", 2), ("Sneak", "covert", 8)],
        _item("Chain shirt", "11", maneuver_factor=80),
        _item("Sword", "1.5"),
        _item("Pack", "14"),
        _item("Rations", "0.75", quantity=6),
    )


def miri(campaign):
    return _having(
        cast.miri(campaign),
        [
            ("Staff", "combat", 1),
            ("Spellcasting", "mental", 5),
            ("Theology", "mental", 4),
            ("City life", "environment", 3),
        ],
        _item("Staff", "1.8"),
        _item("Robes", "1.2", encumbrance_factor=5),
        _item("Prayer book", "0.9"),
    )


def guards(campaign):
    return [
        _having(
            guard,
            [(weapon, "combat", level), ("Climbing", "physical", 2), ("Sneak", "covert", 5)],
            _item(weapon, weight),
            _item("Leather jack", "6", maneuver_factor=90),
            _item("Pack", "12"),
        )
        for guard, (weapon, level, weight) in zip(cast.guards(campaign), WEAPONS, strict=True)
    ]


def ambusher(campaign):
    return _having(
        cast.ambusher(campaign),
        [("Crossbow", "combat", 4), ("Hide", "covert", 7), ("Hill country", "environment", 5)],
        _item("Crossbow", "3.5"),
        _item("Bolts", "0.06", quantity=14),
        _item("Long knife", "0.5"),
    )


def _item(name, weight, **fields):
    return Item(name=name, weight=Decimal(weight), **fields)


def _having(character, skills, *items):
    character.skills.add(*(Skill(name=name, kind=kind, level=level) for name, kind, level in skills), bulk=False)
    character.items.add(*items, bulk=False)
    return character
