"""How characters are made in each game."""

from campaign.models import Campaign
from characters.creation.energion import EnergionStart
from characters.creation.starting_point import StartingPoint
from characters.creation.supermen import SupermenStart

_STARTS: dict[str, type[StartingPoint]] = {"energion": EnergionStart, "men-and-supermen": SupermenStart}


def start_in(campaign: Campaign) -> type[StartingPoint]:
    return _STARTS[campaign.ruleset.characters]
