"""The campaigns that are measured. Each starts as the example, whose dice are seeded."""

from contextlib import suppress
from copy import copy
from uuid import uuid4

from django.db import transaction

from campaign.access import Viewer
from campaign.models import User
from characters import example
from characters.health import operations as health
from characters.models import Entry, Step
from characters.roster import actions
from rules.actions import DamageType, Hit, Part
from rules.body.actions import Bind
from rules.health import Refused
from tests.table import seeded_dice


@transaction.atomic
def campaign_of(gm, size=7, players=(None, None)):
    campaign = example.load(gm, *players)
    if size > 7:
        actions.numbered_copies(campaign.characters.get(name="Tavish Orre"), size - 7)
    return campaign


def user(name):
    return User.objects.create_user(name)
