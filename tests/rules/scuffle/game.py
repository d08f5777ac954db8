"""Grit is twice Brawn. Every hit comes off it, and a point comes back each hour."""

from dataclasses import dataclass, replace

from rules.actions import Care, Heal, Hit
from rules.calendar import HOUR
from rules.damage import Damage, Wording, mend, take_hit
from rules.figures import Figure, Section, Term
from rules.health import Condition, Pool, Result, WoundRules
from rules.play.requests import IN_ANY_GAME
from rules.rulesets import Ruleset

STAT_NAMES = {"brawn": "Brawn", "wits": "Wits"}
WORDING = Wording("Loses {} Grit", "Shakes off {}", "Nothing to shake off.")


@dataclass(frozen=True)
class Brawler:
    stats: dict
    skills: tuple = ()
    items: tuple = ()
    effects: tuple = ()


@dataclass(frozen=True)
class Knocks(Damage):
    rested_for: int = 0
    under_care: bool = False


class Grit(WoundRules):
    key = "grit"
    actions = (Hit, Heal, Care)
    state_type = Knocks
    state_bounds = {"rested_for": (0, HOUR - 1)}

    def act(self, grit, state, action, now, dice):
        if isinstance(action, Care):
            return Result(replace(state, under_care=action.on))
        if isinstance(action, Hit):
            state, outcomes = take_hit(state, grit, action, now, WORDING)
        else:
            state, outcomes = mend(state, grit, action.points, now, WORDING)
        return Result(state, tuple(outcomes))

    def pass_time(self, grit, state, now, seconds, dice):
        hours, rest = divmod(state.rested_for + seconds, HOUR)
        first = now + HOUR - state.rested_for
        outcomes = []
        for hour in range(min(hours, state.damage_taken)):
            state, mended = mend(state, grit, 1, first + hour * HOUR, WORDING)
            outcomes += mended
        return Result(replace(state, rested_for=rest if state.wounds else 0), tuple(outcomes))

    def conditions(self, grit, state):
        return (Condition.UNCONSCIOUS,) if state.damage_taken >= grit else ()

    def pools(self, grit, state):
        return (Pool("Grit", grit, state.damage_taken),)

    def wounds(self, state):
        return state.wounds

    def report(self, grit, state):
        return {"damage_taken": state.damage_taken}


def grit_of(brawler, house):
    return 2 * brawler.stats["brawn"]


def sections(brawler, house):
    return (Section("Body", (Figure("grit", "Grit", "2 × Brawn", (Term("2 × Brawn", grit_of(brawler, house)),)),)),)


SCUFFLE = Ruleset(
    key="scuffle",
    name="Scuffle",
    characters="brawlers",
    wounds=Grit(),
    sections=sections,
    profile=grit_of,
    burdens=lambda brawler, house: (),
    stat_names=STAT_NAMES,
    specimen=Brawler({"brawn": 5, "wits": 5}),
    rolls=IN_ANY_GAME,
    woods_bonus=lambda brawler: 0,
)
