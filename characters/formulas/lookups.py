from campaign.refusals import NotFound
from rules.house import HouseFigure, HouseRules, HouseStat

# What a GM adds to every sheet.
Addition = HouseStat | HouseFigure


def addition_named(house: HouseRules, name: str) -> Addition:
    additions: tuple[Addition, ...] = (*house.stats, *house.figures)
    for each in additions:
        if each.name == name:
            return each
    raise NotFound("That has been renamed or deleted meanwhile.")
