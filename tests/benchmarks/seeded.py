"""The campaigns that are measured. Each starts as the example, whose dice are seeded."""

from django.db import transaction

from campaign.models import User
from characters import example
from characters.roster import actions


@transaction.atomic
def campaign_of(gm, size=7, players=(None, None)):
    campaign = example.load(gm, *players)
    if size > 7:
        actions.numbered_copies(campaign.characters.get(name="Tavish Orre"), size - 7)
    return campaign


def user(name):
    return User.objects.create_user(name)
