"""What is wrong with a formula or a GM's own names for every character alike. Each check raises FormulaError."""

from collections.abc import Collection
from graphlib import CycleError, TopologicalSorter

from rules import limits
from rules.effects import IN_PLAY, is_of_one_roll
from rules.formulas.parsing import parse
from rules.formulas.renaming import names_in
from rules.formulas.scope import OWN_LEVEL, loop_of, unknown_name
from rules.formulas.tree import FormulaError, Name, folded
from rules.house import HouseRules
from rules.rulesets import Ruleset


def known_names(ruleset: Ruleset, house: HouseRules) -> list[str]:
    return [*ruleset.formula_names, *house.names]


def known_targets(ruleset: Ruleset, house: HouseRules) -> dict[str, str]:
    """What an effect can add to on anyone, as titles by their keys."""
    return IN_PLAY | ruleset.targets | {name: f"House: {name}" for name in house.names}


def is_a_target(target: str, ruleset: Ruleset, house: HouseRules) -> bool:
    """Under either of the game's wound rules."""
    is_built_in = target in IN_PLAY or any(target in each.targets for each in (ruleset, *ruleset.alternatives))
    return is_built_in or is_of_one_roll(target) or folded(target) in map(folded, house.names)


def check_names(text: str, names: Collection[str], *, has_a_level: bool = False) -> None:
    """It also looks in the branch of an IF that nobody takes today."""
    if not text or not (unknown := names_in(text) - ({OWN_LEVEL} if has_a_level else set())):
        return
    unknown -= set(map(folded, names))
    for leaf in parse(text, dice=True).references:
        if isinstance(leaf, Name) and folded(leaf.name) in unknown:
            raise unknown_name(leaf, names)


def check_house_names(ruleset: Ruleset, house: HouseRules) -> None:
    if len(house.stats) > limits.HOUSE_STATS:
        raise FormulaError(f"The limit is {limits.HOUSE_STATS} house stats.")
    if len(house.figures) > limits.HOUSE_FIGURES:
        raise FormulaError(f"The limit is {limits.HOUSE_FIGURES} house figures.")
    taken = {OWN_LEVEL, *map(folded, ruleset.formula_names)}
    for name in house.names:
        if not folded(name):
            raise FormulaError("A name needs a letter or a digit.")
        if folded(name) in taken:
            raise FormulaError(f"“{name}” already means something in a formula. Choose another name.")
        taken.add(folded(name))


def check_house_figures(ruleset: Ruleset, house: HouseRules) -> None:
    names = known_names(ruleset, house)
    figures = {folded(figure.name): figure for figure in house.figures}
    for figure in house.figures:
        try:
            parse(figure.formula)
            check_names(figure.formula, names)
        except FormulaError as error:
            raise FormulaError(f"{figure.name}: {error}") from error
    uses = {name: sorted(names_in(figure.formula) & figures.keys()) for name, figure in figures.items()}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        raise loop_of([figures[name].name for name in error.args[1][:0:-1]]) from None
