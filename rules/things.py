"""Vehicles and other objects, as a ruleset of their own that any campaign's roster can hold."""

from rules.body.objects import ObjectRules, Thing
from rules.figures import Figure, Section, Term
from rules.house import HouseRules
from rules.play.d100 import D100
from rules.play.requests import IN_ANY_GAME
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
    profile=lambda thing, house: Thing(thing.body_dp),
    burdens=lambda thing, house: (),
    stat_names={"body_dp": "Body DP"},
    specimen=Thing(1),
    rolls=IN_ANY_GAME,
    d100=D100.AT_OR_UNDER,
    woods_bonus=lambda thing: 0,
    formula_stats=lambda thing, house: {},
)
