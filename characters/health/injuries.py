"""Keeps the admin's Injury rows in step with the ledger."""

from uuid import UUID, uuid5

from django.db import transaction

from campaign import stored
from characters.models import Character, Entry, Injury
from rules.health import Kind


def follow(entry: Entry) -> None:
    character = entry.character
    rules = character.campaign.ruleset.wounds
    if entry.step.undoes_id:
        character.injuries.filter(entry__step=entry.step.undoes_id).delete()
    open_rows = [
        Injury(
            id=_row_id(character, wound.number),
            character=character,
            entry=entry,
            number=wound.number,
            cause=wound.cause,
            points=wound.points,
            left=wound.left,
            taken_at=wound.taken_at,
        )
        for wound in rules.wounds(stored.load(rules.state_type, entry.state))
    ]
    changing = ["cause", "points", "left", "taken_at", "healed_at"]
    Injury.objects.bulk_create(open_rows, update_conflicts=True, unique_fields=["id"], update_fields=changing)
    for outcome in entry.told:
        if outcome.kind is Kind.HEALED and outcome.wound:
            character.injuries.filter(number=outcome.wound).update(left=0, healed_at=outcome.at)


@transaction.atomic
def rebuild(character: Character) -> None:
    character.campaign.lock()
    character.injuries.all().delete()
    for entry in character.entries.select_related("step").iterator():
        follow(entry)


def _row_id(character: Character, number: int) -> UUID:
    """The same after a rebuild, so that links keep working."""
    return uuid5(character.pk, str(number))
