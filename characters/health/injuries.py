"""Keeps the admin's Injury rows in step with the ledger."""

from uuid import uuid5

from django.db import transaction
from django.db.models import Q

from campaign import stored
from characters.models import Character, Entry, Injury
from rules.health import Kind, Wound
from rules.rulesets import RULESETS
from rules.things import THINGS

_WOUND_RULES = {ruleset.wounds.key: ruleset.wounds for ruleset in (*RULESETS.values(), THINGS)}
_FROM_THE_WOUND = ["part", "type", "cause", "severity", "points", "left", "injury", "permanent", "deadly", "taken_at"]


def follow(entry: Entry) -> None:
    character, rules = entry.character, _WOUND_RULES[entry.rules]
    state = stored.load(rules.state_type, entry.state)
    struck = [outcome.wound for outcome in entry.told if outcome.kind is Kind.STRUCK]
    if struck or entry.step.undoes_id:
        character.injuries.filter(Q(number__in=struck) | Q(number__gt=state.wounds_taken)).delete()
    rows = [
        *(_row(character, outcome.closed, outcome.at) for outcome in entry.told if outcome.closed),
        *(_row(character, wound, None) for wound in rules.wounds(state)),
    ]
    changing = [*_FROM_THE_WOUND, "healed_at"]
    Injury.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=changing)


@transaction.atomic
def rebuild(character: Character) -> None:
    character.campaign.lock()
    character.injuries.all().delete()
    for entry in character.entries.select_related("step").iterator():
        follow(entry)


def _row(character: Character, wound: Wound, healed_at: int | None) -> Injury:
    # The id is the same after a rebuild, so that links keep working.
    row_id = uuid5(character.pk, str(wound.number))
    copied = {name: getattr(wound, name) for name in _FROM_THE_WOUND}
    return Injury(id=row_id, character=character, number=wound.number, healed_at=healed_at, **copied)
