"""The entries that a page of the medical record needs, out of what may be many thousands."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaign import stored
from characters import access, history_access
from characters.admin import timeline
from characters.models import Entry, Injury, Step
from rules.health import Outcome

FIGHTS_A_PAGE = 5
ENTRIES_A_PAGE = 150


class Window:
    """The last few fights before an entry, or before now, each with what followed it.

    `earlier` is the entry before which there is more to see, if there is.
    """

    def __init__(self, character_access: access.CharacterAccess, before: int | None) -> None:
        self.character = character_access.character
        rules = self.character.ruleset.wounds
        # Scores under other wound rules are on another scale.
        changes = _mentioning(character_access, (f'"kind": "{kind}"' for kind in timeline.CHANGES)).filter(
            rules=rules.key
        )
        following = changes.filter(pk__gte=before).first() if before else None
        self.is_latest = following is None
        end = following.step.clock_before if following else self.character.campaign.clock

        up_to_the_end = changes.filter(pk__lt=following.pk) if following else changes
        entries = list(up_to_the_end.reverse()[:ENTRIES_A_PAGE])[::-1]
        episodes = timeline.episodes(timeline.readings(entries), end)
        if len(episodes) > FIGHTS_A_PAGE:
            first_id = episodes[-FIGHTS_A_PAGE][0].readings[0].entry_id
            entries = [each for each in entries if each.pk >= first_id]

        first_id = entries[0].pk if entries else 0
        self.earlier = first_id if changes.filter(pk__lt=first_id).exists() else None
        previous = self.character.entries.filter(pk__lt=first_id, rules=rules.key).last()
        self.state_before: Any = stored.load(rules.state_type, previous.state if previous else {})
        self.episodes = timeline.episodes(timeline.readings(entries, self.state_before.wounds_taken), end)


def history_of(character_access: access.CharacterAccess, injury: Injury) -> list[tuple[Step, tuple[Outcome, ...]]]:
    """The latest steps that touched the wound, oldest first, each with what it did to it."""
    latest = _mentioning(character_access, [f'"wound": {injury.number},']).reverse()[:ENTRIES_A_PAGE]
    entries = list(latest)[::-1]
    told = ((each.step, tuple(o for o in each.loaded_outcomes if o.wound == injury.number)) for each in entries)
    return [(step, outcomes) for step, outcomes in told if outcomes]


def _mentioning(character_access: access.CharacterAccess, phrases: Iterable[str]) -> QuerySet[Entry]:
    """Oldest first. SQLite cannot look inside a JSON list, but both databases write its text alike."""
    any_of_them = Q(*(("text__contains", phrase) for phrase in phrases), _connector=Q.OR)
    return (
        history_access.standing_entries(character_access).alias(text=Cast("outcomes", TextField())).filter(any_of_them)
    )
