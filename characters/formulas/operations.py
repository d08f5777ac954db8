"""Adding, changing and deleting house stats and house figures. Each is known by its name."""

from dataclasses import replace
from typing import Any

from campaign import stored
from campaign.access import Viewer
from campaign.forms.fields import checked
from campaign.merging import Edits, merged
from campaign.refusals import BadValue, Refused
from campaign.writing import operation, require_gm
from characters.formulas import uses
from characters.formulas.boxes import BOXES, NOUNS
from characters.formulas.lookups import Addition, addition_named
from characters.names import listed
from rules.formulas import checks
from rules.formulas.tree import FormulaError
from rules.house import HouseFigure, HouseRules, HouseStat


@operation
def add_house_stat(viewer: Viewer, name: str, default: int, roll: bool = False) -> None:
    require_gm(viewer)
    _replace(viewer, None, _checked(HouseStat, {"name": name, "default": default, "roll": roll}))


@operation
def add_house_figure(viewer: Viewer, name: str, formula: str, roll: bool = False) -> None:
    require_gm(viewer)
    _replace(viewer, None, _checked(HouseFigure, {"name": name, "formula": formula, "roll": roll}))


@operation
def change_addition(viewer: Viewer, name: str, edits: Edits) -> None:
    """A new name is written into every formula and effect that used the old one."""
    require_gm(viewer)
    old = addition_named(viewer.campaign.house, name)
    new = _checked(type(old), vars(old) | merged(edits, vars(old)))
    _replace(viewer, old, new)
    if new.name != old.name:
        uses.rename_on_sheets(viewer.campaign, old.name, new.name)


@operation
def delete_addition(viewer: Viewer, name: str) -> None:
    require_gm(viewer)
    campaign = viewer.campaign
    old = addition_named(campaign.house, name)
    if users := list(uses.users_of(campaign, name)):
        raise Refused(f"{name} is used by {listed(users)}, so it was not deleted.")
    uses.forget_on_sheets(campaign, name)
    _replace(viewer, old, None)


def _checked(kind: type[Addition], values: dict[str, Any]) -> Addition:
    return kind(**{name: checked(name, box, values[name]) for name, box in BOXES[kind].items()})


def _replace(viewer: Viewer, old: Addition | None, new: Addition | None) -> None:
    campaign = viewer.campaign
    house = _with(campaign.house, old, new)
    try:
        checks.check_house_names(campaign.ruleset, house)
    except FormulaError as error:
        raise BadValue("name", str(error)) from error
    if old and new and old.name != new.name:
        house = replace(house, figures=uses.renamed_in_figures(house.figures, old.name, new.name))
    try:
        checks.check_house_figures(campaign.ruleset, house)
    except FormulaError as error:
        raise BadValue("formula", str(error)) from error
    campaign.house_settings = stored.dump(house)
    campaign.save(update_fields=["house_settings"])
    noun = NOUNS[HouseStat if isinstance(old or new, HouseStat) else HouseFigure]
    campaign.log_rule(viewer.person, noun.capitalize(), str(old or "none"), str(new or "none"))


def _with(house: HouseRules, old: Addition | None, new: Addition | None) -> HouseRules:
    additions: list[Addition | None] = [*house.stats, *house.figures, None]
    additions[additions.index(old)] = new
    return replace(
        house,
        stats=tuple(each for each in additions if isinstance(each, HouseStat)),
        figures=tuple(each for each in additions if isinstance(each, HouseFigure)),
    )
