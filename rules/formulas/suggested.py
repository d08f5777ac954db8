"""Figures to start from. The Energion chapter tells GMs to make reactions of their own, and these are ours."""

from rules.formulas.renaming import names_in
from rules.formulas.tree import folded
from rules.house import HouseFigure, HouseRules
from rules.rulesets import Ruleset

# Like the book's three, each gives an ordinary person from 50% to 75%.
_REACTIONS = {
    HouseFigure("Intimidation", "FO / 3 + ST / 6", roll=True): "cowing someone",
    HouseFigure("Haggling", "(AT + IQ + FO) / 6", roll=True): "getting the better price",
    HouseFigure("Rally", "LD / 3 + FO / 6", roll=True): "steadying followers who waver",
    HouseFigure("Respect", "FO / 2 + AP / 4", roll=True): "befriending someone who admires forcefulness",
}


def suggested_figures(ruleset: Ruleset, house: HouseRules) -> dict[HouseFigure, str]:
    """Those that this game can work out and this campaign lacks, each with what it is the chance of."""
    known = set(map(folded, ruleset.formula_names))
    taken = set(map(folded, house.names))
    return {
        figure: purpose
        for figure, purpose in _REACTIONS.items()
        if names_in(figure.formula) <= known and folded(figure.name) not in taken
    }
