"""Character files for trial runs."""

import json
from random import Random
from uuid import uuid4

from characters.encounters import combatants
from characters.exchange.character.imported import ImportedCharacter, species_by_name
from characters.exchange.character.playing import play
from characters.exchange.character.storing import store
from characters.exchange.format import reading
from rules.trials.lineup import Entrant, Side

AVERAGE = dict.fromkeys(("ST", "AG", "CO", "EN", "HE", "IQ", "WI", "FO"), 100)
HERO = {"strength": 14, "agility": 9, "constitution": 12, "learning": 9, "newoen": 12, "active_charisma": 9}


def average(name, ruleset="energion", **keys):
    """With no combat skill, they have 10 Damage Points, or 10 Body DP, no VP and 30 EP."""
    if ruleset == "men-and-supermen":
        return {
            "name": name,
            "ruleset": ruleset,
            "abilities": {**HERO, "willpower": 10, "build": 30, "height": 1.8},
            **keys,
        }
    return {"name": name, "ruleset": ruleset, "stats": AVERAGE, **keys}


def attacker(name, ruleset="energion", keys=None, **attack):
    return average(name, ruleset, powers=[{"name": "Blow", **attack}], **keys or {})


def five_against_five(ruleset):
    """Between them they have every kind of attack, cost and hindrance that a trial knows."""
    strength = "Strength" if ruleset == "men-and-supermen" else "ST"
    sword = {"name": "Sword", "kind": "combat", "level": 5, "chance": "45 + 5 * Level", "damage": "2d8"}
    sword |= {"damage_type": "penetrating", "penetration": 1}
    mail = {"name": "Mail", "weight": 14, "worn": True, "protection": 2, "covers": ["body"]}
    bow = {"name": "Bow", "weight": 1, "chance": 75, "damage": "2d10", "cost": 1, "paid_with": "Arrows"}
    fire = {"name": "Fire", "chance": 80, "damage": "3d6", "cost": 1, "paid_with": "Mana"}
    fire |= {"reach": "area", "avoidance": "area"}
    smite = {"name": "Smite", "damage": f"3d6 + {strength} / 50", "cost": 17}
    bite = {"name": "Bite", "chance": 70, "damage": "2d8", "avoidance": "necromantic", "lasts": 2}
    bite |= {"effect_name": "Venom", "effect": {"all_chances": -15, "damage_points": -3, "constitution": -2}}
    if ruleset == "energion":
        del bite["effect"]["constitution"]
    if ruleset == "men-and-supermen":
        del bite["effect"]["damage_points"]
    hurt_arm = {"do": "hit", "damage": 9, "part": "right_arm", "type": "penetrating", "past_vp": True}
    hurt_arm["dice"] = {} if ruleset == "energion" else {"injury": [10, 10]}
    blessing = {"name": "Blessing", "amounts": {"all_chances": 20, "all_armour": 3}, "ends_at": 30}

    def fighter(name, items=(), **keys):
        return average(name, ruleset, skills=[sword], items=[mail, *items], **keys)

    party = [
        fighter("Archer", [bow, {"name": "Arrows", "weight": 4, "quantity": 3}]),
        fighter("Mage", powers=[fire], counters=[{"name": "Mana", "value": 2}]),
        fighter("Paladin", powers=[smite]),
        fighter("Veteran", events=[hurt_arm]),
        fighter("Blessed", effects=[blessing]),
    ]
    foes = [fighter(f"Spider {number}", powers=[{**bite, "damage": "2d10"}]) for number in (1, 2)]
    return party, [
        *foes,
        *(fighter(f"Orc {number}", [{**bow, "cost": None, "paid_with": None}]) for number in (1, 2, 3)),
    ]


def played(file):
    return play(reading.read(json.dumps(file).encode()), Random(0))


def entrants(party, foes):
    return tuple(
        Entrant(played(file).sheet, side, {each["name"]: each["value"] for each in file.get("counters", ())})
        for side, files in ((Side.PARTY, party), (Side.FOES, foes))
        for file in files
    )


def planned(viewer, party, foes):
    """An encounter between new characters."""
    campaign = viewer.campaign
    encounter = campaign.encounters.create(name="The ford")
    for side, files in ((Side.PARTY, party), (Side.FOES, foes)):
        imported = (ImportedCharacter(played(file), campaign, species_by_name(campaign)) for file in files)
        characters = [store(each, uuid4(), viewer.person) for each in imported]
        combatants.join(encounter, characters)
        encounter.combatants.filter(character__in=characters).update(side=side)
    return encounter
