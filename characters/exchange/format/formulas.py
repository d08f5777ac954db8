"""Whether the names in a file's formulas stand for anything. Each check raises ValueError, which names the key."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from characters.exchange.format.belongings import BELONGINGS
from characters.exchange.format.schema_from_model import BUILT_IN_TARGETS
from characters.exchange.format.values import match
from rules.effects import OF_ONE_ROLL
from rules.formulas import checks
from rules.formulas.parsing import nearest
from rules.formulas.tree import folded
from rules.house import HouseRules
from rules.rulesets import Ruleset


def check_house(ruleset: Ruleset, house: HouseRules, key: str) -> None:
    if house.names:
        with _at(key):
            checks.check_house_names(ruleset, house)
        with _at(f"{key}.figures"):
            checks.check_house_figures(ruleset, house)


def check_formulas(file: Any, house: HouseRules) -> None:
    """Those of a character file's skills, items, powers and effects."""
    names = checks.known_names(file.rules, house)
    for kind in ("skills", "items", "powers"):
        _, model = BELONGINGS[kind]
        for index, row in enumerate(getattr(file, kind)):
            for column, problem in model(**row.columns()).unknown_names(file.rules, house).items():
                raise ValueError(f"{kind}[{index}].{column}: {problem}")
    for index, effect in enumerate(file.effects):
        for target, amount in effect.amounts.items():
            with _at(f"effects[{index}].amounts.{target[:50]}"):
                if not OF_ONE_ROLL.fullmatch(target) and folded(target) not in map(folded, house.names):
                    match(target, (*BUILT_IN_TARGETS, *house.names))
                checks.check_names(amount, names)


def house_stats_under(house: HouseRules, given: dict[str, int]) -> dict[str, int]:
    """Those that these house rules have, spelt as they are there."""
    names = {folded(stat.name): stat.name for stat in house.stats}
    return {names[folded(name)]: value for name, value in given.items() if folded(name) in names}


def check_house_stats(house: HouseRules, given: dict[str, int]) -> None:
    names = [stat.name for stat in house.stats]
    for name in given:
        if folded(name) not in map(folded, names):
            raise ValueError(f"house_stats: the house rules have no stat “{name}”.{nearest(name, names)}")
    if len(house_stats_under(house, given)) < len(given):
        raise ValueError("house_stats: one stat is given twice; give it once")


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from error
