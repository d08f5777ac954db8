"""The stats that the formulas read: the stored ones, changed by age and then by effects."""

from dataclasses import replace
from typing import cast

from rules import limits
from rules.effects import affected, terms_for
from rules.energion.aging import aged
from rules.energion.character import Character
from rules.energion.species import STAT_NAMES, Stats
from rules.figures import Figure, Label, Term
from rules.house import HouseRules
from rules.numbers import Exact


def affected_stats(character: Character, house: HouseRules) -> dict[str, Figure]:
    """The stats that effects change, by stat."""
    if not character.effects:
        return {}
    stats = aged(character, house).stats
    effects = character.effects

    def figure(stat: str) -> Figure:
        terms = (Term(stat if stats[stat] == character.stats[stat] else f"{stat} at this age", stats[stat]),)
        plain = Figure(f"affected_{stat.lower()}", f"{stat} with effects", f"{stat} + effects", terms, Label.HOUSE)
        return affected(plain, effects, 1, limits.STAT, targets=(stat,))

    return {stat: figure(stat) for stat in STAT_NAMES if terms_for(effects, stat)}


def in_play(character: Character, house: HouseRules) -> Character:
    """The changes to stats are left out of the effects, so that they cannot be counted twice."""
    changed = {stat: figure.value for stat, figure in affected_stats(character, house).items()}
    character = aged(character, house)
    if not changed:
        return character
    on_figures = tuple(
        replace(effect, changes=tuple(change for change in effect.changes if change.target not in STAT_NAMES))
        for effect in character.effects
    )
    # Only here can a stat have a fraction. Every formula takes one, and nothing stores it.
    return replace(character, stats=cast(Stats, {**character.stats, **changed}), effects=on_figures)


def formula_stats(character: Character, house: HouseRules) -> dict[str, Exact]:
    """By the names that the rulebook's formulas use."""
    character = in_play(character, house)
    return {
        **character.stats,
        **{f"{stat}{suffix}": character.bonus(stat) for suffix in ("Bonus", "B") for stat in STAT_NAMES},
        "AP": character.appearance,
        "LD": character.leadership,
        "AT": character.attractiveness,
        "HPL": character.highest_physical_level,
        "HML": character.highest_mental_level,
        "CombatLevel": character.combat_level,
    }
