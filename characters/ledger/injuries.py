"""Keeps the admin's Injury rows in step with the ledger."""

from uuid import uuid5

from django.db import transaction
from django.db.models import Q

from campaign import stored
from characters.models import Character, Entry, Injury
from rules.health import Kind, Wound
from rules.rulesets import RULESETS
from rules.things import THINGS

# Each wound by its number, and when it healed.
Readings = dict[int, tuple[Wound, int | None]]

WOUND_RULES = {ruleset.wounds.key: ruleset.wounds for ruleset in (*RULESETS.values(), THINGS)}
_FROM_THE_WOUND = ["part", "type", "cause", "severity", "points", "left", "injury", "permanent", "deadly", "taken_at"]


def follow(entry: Entry) -> None:
    character, (struck, highest, wounds) = entry.character, _news(entry)
    if struck or entry.step.undoes_id:
        character.injuries.filter(Q(number__in=struck) | Q(number__gt=highest)).delete()
    rows = [_row(character, *each) for each in wounds.values()]
    changing = [*_FROM_THE_WOUND, "healed_at"]
    Injury.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=changing)


@transaction.atomic
def rebuild(character: Character) -> None:
    character.campaign.lock()
    character.injuries.all().delete()
    kept: Readings = {}
    for entry in character.entries.select_related("step").iterator():
        struck, highest, wounds = _news(entry)
        if struck or entry.step.undoes_id:
            kept = {number: each for number, each in kept.items() if number not in struck and number <= highest}
        kept |= wounds
    Injury.objects.bulk_create(_row(character, *each) for each in kept.values())


def _news(entry: Entry) -> tuple[list[int | None], int, Readings]:
    """The wounds that it strikes out, the highest number in use after it, and the wounds that it closes or leaves."""
    rules = WOUND_RULES[entry.rules]
    state = stored.load(rules.state_type, entry.state)
    struck = [outcome.wound for outcome in entry.loaded_outcomes if outcome.kind is Kind.STRUCK]
    wounds: Readings = {each.closed.number: (each.closed, each.at) for each in entry.loaded_outcomes if each.closed}
    return struck, state.wounds_taken, wounds | {wound.number: (wound, None) for wound in rules.wounds(state)}


def _row(character: Character, wound: Wound, healed_at: int | None) -> Injury:
    # The id is the same after a rebuild, so that links keep working.
    row_id = uuid5(character.pk, str(wound.number))
    copied = {name: getattr(wound, name) for name in _FROM_THE_WOUND}
    return Injury(id=row_id, character=character, number=wound.number, healed_at=healed_at, **copied)
