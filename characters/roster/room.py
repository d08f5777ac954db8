"""The limit on how many characters a campaign holds."""

from campaign.models import Campaign
from campaign.refusals import Refused
from rules import limits


def check_room(campaign: Campaign, newcomers: int) -> None:
    present = campaign.characters.count()
    if present + newcomers > limits.CHARACTERS:
        raise Refused(f"The limit is {limits.CHARACTERS:,} characters in a campaign, and it has {present:,}.")
