"""Calculators for an Energion character's figures and rolls."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms

from rules import limits
from rules.energion.character import Character
from rules.energion.species import BOOK_SPECIES, HUMAN, STAT_NAMES
from rules.energion.wounds import Health
from rules.figures import Section
from rules.house import HouseRules
from rules.items import Item
from rules.play.chances import EASIEST, HARDEST, chance_of
from rules.play.d100 import D100
from rules.play.requests import Perceive
from rules.play.rolling import damage_taken
from rules.play.scene import Light
from rules.reference.calculator import Answer, Calculator
from rules.reference.fields import NumberField
from rules.rulesets import ENERGION, ENERGION_BODY_ECLECTIC
from rules.skills import Skill, SkillKind

_SPECIES = {species.name: species for species in BOOK_SPECIES}


def _species() -> forms.Field:
    return forms.ChoiceField(choices=[(name, name) for name in _SPECIES], initial=HUMAN.name)


def _stat(stat: str) -> forms.Field:
    return NumberField(1, limits.STAT, label=STAT_NAMES[stat], initial=HUMAN.averages[stat])


def _level(label: str, initial: int = 0) -> forms.Field:
    return NumberField(0, limits.SKILL_LEVEL, label=label, initial=initial)


class EnergionFigures(Calculator):
    slug = "figures"
    title = "Energion figures"

    species = _species()
    ST, AG, CO, EN, HE, IQ, WI, FO = map(_stat, STAT_NAMES)
    combat = _level("Combat level", 3)
    physical = _level("Physical level")
    mental = _level("Mental level")
    load = NumberField(0, limits.WEIGHT, decimals=2, label="Load, kg", initial=15)
    factor = NumberField(1, 5, decimals=2, label="Load's factor", initial=2)
    appearance = NumberField(0, limits.STAT, initial=100)
    leadership = NumberField(0, limits.STAT, initial=100)
    attractiveness = NumberField(0, limits.STAT, initial=100)

    def work_out(self, typed: dict[str, Any]) -> Answer:
        kinds = (SkillKind.COMBAT, SkillKind.PHYSICAL, SkillKind.MENTAL)
        house = HouseRules()
        character = Character(
            {stat: typed[stat] for stat in STAT_NAMES},
            _SPECIES[typed["species"]],
            tuple(Skill(kind, kind, typed[kind]) for kind in kinds),
            (Item("Load", Fraction(typed["load"])),),
            Fraction(typed["factor"]),
            typed["appearance"],
            typed["leadership"],
            typed["attractiveness"],
        )
        problems = dict.fromkeys(character.species.problems(character.stats, house).values())
        return Answer(sections=ENERGION_BODY_ECLECTIC.sections(character, house), note=" ".join(problems))


class AvoidanceDamage(Calculator):
    slug = "avoidance"
    title = "Damage after an avoidance"

    avoidance = NumberField(-limits.CHANCE, limits.CHANCE, decimals=2, label="Avoidance, %", initial=90)
    roll = NumberField(1, 100, label="d100 roll", initial=75)
    base = NumberField(0, limits.POINTS, label="Base damage", initial=20)

    def work_out(self, typed: dict[str, Any]) -> Answer:
        avoidance = Fraction(typed["avoidance"])
        face = typed["roll"]
        facts = (
            ("Chance of success", f"{D100.UNDER.probability(avoidance)}%"),
            ("If all or nothing", "avoided" if D100.UNDER.succeeds(face, avoidance) else "not avoided"),
        )
        return Answer(facts, (Section("If it does damage", (damage_taken(avoidance, face, typed["base"]),)),))


class Perception(Calculator):
    slug = "perception"
    title = "Perception"

    species = _species()
    IQ, WI, FO = map(_stat, ("IQ", "WI", "FO"))
    difficulty = NumberField(HARDEST, EASIEST, initial=7, help_text=f"{HARDEST} is hardest")
    metres = NumberField(0, limits.METRES, decimals=2, label="Distance, m", initial=150)
    vision_bonus = NumberField(0, 99, label="Vision bonus, %", initial=0)
    light = forms.ChoiceField(choices=[(light.value, light.label) for light in Light], initial=Light.DUSK.value)
    skilled = forms.BooleanField(required=False, label="Knows this environment", initial=True)
    woods = forms.BooleanField(required=False, label="In woods", initial=False)

    def work_out(self, typed: dict[str, Any]) -> Answer:
        species = replace(_SPECIES[typed["species"]], vision_bonus=typed["vision_bonus"])
        character = Character({stat: typed.get(stat, average) for stat, average in species.averages.items()}, species)
        looking = Perceive(
            typed["difficulty"],
            skilled=typed["skilled"],
            metres=Fraction(typed["metres"]),
            light=Light(typed["light"]),
            woods=typed["woods"],
        )
        chance = chance_of(ENERGION.roller(character, HouseRules(), Health()), looking)
        facts = (("Rolls that succeed", "none: it is not rolled" if chance.ruled_out else f"{chance.probability}%"),)
        return Answer(facts, (Section("Working", (*chance.steps, chance.figure)),))
