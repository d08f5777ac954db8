"""Named effects, which add to stats and figures while they last and change nothing that is stored."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, TypeVar

from rules import limits
from rules.figures import Figure, Label, Section, Term
from rules.formulas.renaming import skills_in
from rules.formulas.tree import folded
from rules.numbers import Exact, show

Character = TypeVar("Character", bound=Any)

MOST_CHANGES = 3
ALL_CHANCES = "all_chances"
ALL_ATTACKS = "all_attacks"
ALL_DAMAGE = "all_damage"
ALL_ARMOUR = "all_armour"
# What an effect can add to in any game, beside stats and figures, as titles by their keys.
IN_PLAY = {ALL_CHANCES: "All chances", ALL_ATTACKS: "All attacks", ALL_DAMAGE: "All damage", ALL_ARMOUR: "Armour"}
# And the roll of one skill, item or power: Chance[Sword] or Damage[Sword].
OF_ONE_ROLL = re.compile(rf"(Chance|Damage)\[(.{{1,{limits.NAME_LENGTH}}})\]", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    """`target` is the key of a stat or a figure, or is `IN_PLAY` or `OF_ONE_ROLL`. One that they lack does nothing.

    With a `formula`, a sheet fills in the `amount`, or else the `error`.
    """

    target: str
    amount: Exact
    formula: str = ""
    error: str = ""


@dataclass(frozen=True)
class Effect:
    """It is gone from the instant `ends_at`. With no changes it is only a name, such as "Prone"."""

    name: str
    changes: tuple[Change, ...] = ()
    ends_at: int | None = None
    secret: bool = False

    @property
    def as_typed(self) -> "Effect":
        """Before its formulas were worked out."""
        changes = (Change(each.target, 0, each.formula) if each.formula else each for each in self.changes)
        return replace(self, changes=tuple(changes))


Effects = tuple[Effect, ...]


def in_force(effects: Iterable[Effect], now: int) -> Effects:
    return tuple(effect for effect in effects if effect.ends_at is None or effect.ends_at > now)


def lasts_longer(ends_at: int | None, than: int | None) -> bool:
    """Such an effect is not renewed, since that would cut it short. None is no end."""
    return than is not None and (ends_at is None or ends_at > than)


def terms_for(effects: Effects, *targets: str) -> tuple[Term, ...]:
    return tuple(
        Term(effect.name, change.amount, label=Label.HOUSE, effect=True)
        for effect in effects
        for change in effect.changes
        if change.target in targets and change.amount
    )


def on_a_chance(effects: Effects, name: str, chance: str, *, is_an_attack: bool) -> tuple[Term, ...]:
    """`name` is the roll's, and `chance` its formula. An effect on a skill reaches each roll whose chance names it."""
    return _on_a_roll(effects, "Chance", name, chance, ALL_CHANCES, ALL_ATTACKS if is_an_attack else "")


def on_damage(effects: Effects, name: str, chance: str) -> tuple[Term, ...]:
    return _on_a_roll(effects, "Damage", name, chance, ALL_DAMAGE)


def _on_a_roll(effects: Effects, what: str, name: str, chance: str, *general: str) -> tuple[Term, ...]:
    if not effects:
        return ()
    own = {folded(f"{what}[{each}]") for each in (name, *skills_in(chance))}
    targets = (change.target for effect in effects for change in effect.changes)
    return terms_for(effects, *general, *(target for target in targets if folded(target) in own))


def is_of_one_roll(target: str) -> bool:
    return bool(OF_ONE_ROLL.fullmatch(target))


def with_roll(target: str, new_name: Callable[[str], str]) -> str:
    """The target, with a new name for its skill, item or power if it has one."""
    named = OF_ONE_ROLL.fullmatch(target)
    return f"{named[1].capitalize()}[{new_name(named[2])}]" if named else target


def title_of(target: str, titles: Mapping[str, str] = IN_PLAY) -> str:
    if named := OF_ONE_ROLL.fullmatch(target):
        return f"{named[1].capitalize()} of {named[2]}"
    return titles.get(target) or IN_PLAY.get(target) or target.replace("_", " ")


def affected(
    figure: Figure,
    effects: Effects,
    low: Exact | None = None,
    high: Exact | None = None,
    *,
    whole: bool = False,
    targets: tuple[str, ...] = (),
) -> Figure:
    """The figure with the effects on its key, or on `targets`. They are added up first, and limited once."""
    terms = terms_for(effects, *(targets or (figure.key,))) if effects else ()
    if not terms:
        return figure
    changed = figure.plus(*terms)
    if whole:
        changed = changed.rounded_down(Label.HOUSE)
    # A limit holds an effect back. It never moves a value that was past it already.
    if low is not None:
        changed = changed.at_least(min(low, figure.value), Label.HOUSE)
    if high is not None:
        changed = changed.at_most(max(high, figure.value), Label.HOUSE)
    return changed


def traced(sections_of: Callable[[Character], tuple[Section, ...]], character: Character) -> tuple[Section, ...]:
    """The sections, with a term named for each effect in every figure that it reaches, however indirectly.

    The formulas bend and round, so an effect's share is found by working the sheet out before and after it is added.
    """
    effects = tuple(effect for effect in character.effects if effect.changes)
    if not effects:
        return sections_of(character)
    stages = [sections_of(replace(character, effects=effects[:number])) for number in range(len(effects) + 1)]
    return tuple(
        Section(same[0].title, tuple(_trace(each, effects) for each in zip(*(s.figures for s in same), strict=True)))
        for same in zip(*stages, strict=True)
    )


def passed_on(source: Figure, name: str, rule: Callable[[Exact], Exact], working: str = "") -> tuple[Term, ...]:
    """The terms that `rule` makes of another figure: one for it as it would be, and one for each effect on it."""
    plain, added = _split(source)
    value = _total(plain)
    terms = [Term(name, rule(value), working.format(show(value)))]
    for term in added:
        before = value
        value += term.value
        step = f"{source.name}: {show(before)} becomes {show(value)}"
        terms.append(replace(term, value=rule(value) - rule(before), working=step))
    return tuple(terms)


def _trace(stages: tuple[Figure, ...], effects: Effects) -> Figure:
    plain = [_split(stage)[0] for stage in stages]
    indirect = []
    for effect, (before, after) in zip(effects, pairwise(plain), strict=True):
        # Rounding may swallow a small change, and the reader should still see that it was counted.
        if [term.value for term in before] != [term.value for term in after]:
            old, new = _total(before), _total(after)
            working = f"{show(old)} {'stays' if old == new else 'becomes'} {show(new)}"
            indirect.append(Term(effect.name, new - old, working, Label.HOUSE, effect=True))
    return replace(stages[0], terms=(*plain[0], *indirect, *_split(stages[-1])[1]))


def _split(figure: Figure) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The terms before the first effect, and the rest."""
    first = next((index for index, term in enumerate(figure.terms) if term.effect), len(figure.terms))
    return figure.terms[:first], figure.terms[first:]


def _total(terms: tuple[Term, ...]) -> Exact:
    return sum(term.value for term in terms)
