"""Storing history that was made elsewhere, and has been checked. The caller holds the campaign's lock."""

from django.db.models import QuerySet

from campaign.models import Campaign
from characters.ledger import injuries
from characters.ledger.injuries import BATCH
from characters.ledger.steps import copy_latest_states, last_number
from characters.models import Character, Entry, Step


def take_in(campaign: Campaign, history: list[Entry]) -> None:
    """Gives new characters the past that their files tell of, a step to an entry."""
    if not history:
        return
    for number, entry in enumerate(history, last_number(campaign) + 1):
        entry.step.number = number
        entry.step.imported = True
    copy_in([entry.step for entry in history], history)
    _catch_up(campaign.characters.filter(pk__in={entry.character.pk for entry in history}))


def copy_in(steps: list[Step], entries: list[Entry]) -> None:
    """Once it has all of them, a new campaign is ready to `resume`."""
    Step.objects.bulk_create(steps, BATCH)
    Entry.objects.bulk_create(entries, BATCH)


def resume(campaign: Campaign, clock: int) -> None:
    campaign.clock = clock
    campaign.save(update_fields=["clock"])
    # One at a time, since all the injuries of a long campaign would be one long write.
    for character_id in campaign.characters.values_list("pk", flat=True):
        _catch_up(campaign.characters.filter(pk=character_id))


def _catch_up(characters: QuerySet[Character]) -> None:
    copy_latest_states(characters)
    injuries.rebuild(characters)
