"""The entries that a page of the medical record needs, out of what may be many thousands."""

from django.db.models import TextField
from django.db.models.functions import Cast

from characters import access, history_access
from characters.models import Injury, Step
from rules.health import Outcome

ENTRIES_A_PAGE = 150


def history_of(character_access: access.CharacterAccess, injury: Injury) -> list[tuple[Step, tuple[Outcome, ...]]]:
    """The latest steps that touched the wound, oldest first, each with what it did to it."""
    # SQLite cannot look inside a JSON list, but both databases write its text alike.
    with_text = history_access.standing_entries(character_access).alias(text=Cast("outcomes", TextField()))
    entries = list(with_text.filter(text__contains=f'"wound": {injury.number},').reverse()[:ENTRIES_A_PAGE])[::-1]
    told = ((each.step, tuple(o for o in each.loaded_outcomes if o.wound == injury.number)) for each in entries)
    return [(step, outcomes) for step, outcomes in told if outcomes]
