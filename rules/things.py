"""Vehicles and other objects, as a ruleset of their own that any campaign's roster can hold."""

from rules.body.objects import ObjectRules, Thing
from rules.figures import Figure, Section, Term
from rules.house import HouseRules
from rules.rulesets import Ruleset


def _sections(thing: Thing, house: HouseRules) -> tuple[Section, ...]:
    note = "An object is wrecked at 0 or less. It never tires, bleeds or heals."
    body_dp = Figure("body_dp", "Body DP", "typed in", (Term("As typed in", thing.body_dp),), note=note)
    return (Section("Body", (body_dp,)),)


THINGS = Ruleset(
    key="object",
    name="Men & Supermen object",
    characters="object",
    wounds=ObjectRules(),
    sections=_sections,
    profile=lambda thing, house: thing,
    burdens=lambda thing, house: (),
)
