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


@transaction.atomic
def wound_and_bind(campaign, gm):
    viewer = Viewer(campaign.members.get(user=gm))
    for character in campaign.characters.all():
        hit = Hit(20, "Spear", DamageType.PENETRATING, Part.LEFT_LEG, penetration=1, past_vp=True)
        faces = {str(character.pk): {"injury": [3, 3], "injury_percent": [30], "deadly_percent": [1]}}
        health.record(viewer, character.pk, hit, seeded_dice(faces))
        with suppress(Refused):
            health.record(viewer, character.pk, Bind())


@transaction.atomic
def lengthen_history(character, how_many):
    """Repeats the character's latest entry, so that the sheet shows the same and only its past is longer."""
    latest = character.entries.select_related("step").last()
    first_number, steps, entries = character.campaign.steps.first().number + 1, [], []
    for number in range(first_number, first_number + how_many):
        step, entry = copy(latest.step), copy(latest)
        step.pk, step.number = uuid4(), number
        entry.pk, entry.step = None, step
        steps.append(step)
        entries.append(entry)
    Step.objects.bulk_create(steps, 2000)
    Entry.objects.bulk_create(entries, 2000)
