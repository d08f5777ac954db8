from campaign.access import Caller
from campaign.models import Campaign
from campaign.refusals import NotAllowed
from campaign.writing import site_operation
from characters.example import story


@site_operation
def load_example(caller: Caller) -> Campaign:
    """A copy of the example campaign, with the caller as its GM."""
    if caller.person is None:
        raise NotAllowed("Log in to load the example campaign.")
    return story.load(caller.person)
