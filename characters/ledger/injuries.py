"""Keeps the admin's Injury rows in step with the ledger."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING
from uuid import UUID, uuid5

from django.db.models import Q, QuerySet

from characters.models import Character, Entry, Injury
from characters.models.ledger import WOUND_RULES
from rules.health import Kind, Outcome, Wound

if TYPE_CHECKING:
    from characters.ledger.step_builder import Pending

# Each wound by its number, and when it healed.
Readings = dict[int, tuple[Wound, int | None]]

BATCH = 500
_FROM_THE_WOUND = ["part", "type", "cause", "severity", "points", "left", "injury", "permanent", "deadly", "taken_at"]


class InjuryChanges:
    """What one step does to the rows."""

    def __init__(self, touched: list["Pending"]) -> None:
        self.gone: list[UUID] = []
        self.rows: list[Injury] = []
        for each in touched:
            character = each.character
            taken_back = range(each.sheet.state.wounds_taken + 1, character.health.get("wounds_taken", 0) + 1)
            self.gone += [_row_id(character.pk, number) for number in (*_struck(each.outcomes), *taken_back)]
            self.rows += _rows(character.pk, _readings(each.outcomes, each.sheet.health.wounds))

    def store(self) -> None:
        if self.gone:
            Injury.objects.filter(pk__in=self.gone).delete()
        changing = [*_FROM_THE_WOUND, "healed_at"]
        Injury.objects.bulk_create(
            self.rows, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=changing
        )


class Reread:
    """What new entries after `base` do to one character's rows. Wounds that had healed by then are left alone."""

    def __init__(self, character: Character, base: Entry | None, entries: list[Entry]) -> None:
        state = base.state if base else {}
        still_open = [wound["number"] for wound in state.get("wounds", ())]
        self.stale = character.injuries.filter(Q(number__gt=state.get("wounds_taken", 0)) | Q(number__in=still_open))
        opening = [Entry(rules=base.rules, state=state)] if base else []
        self.rows = list(_rows(character.pk, _read_through([*opening, *entries])))

    def store(self) -> None:
        self.stale.delete()
        Injury.objects.bulk_create(self.rows, BATCH)


def rebuild(characters: QuerySet[Character]) -> None:
    """Writes their rows afresh from their entries. The caller holds the campaign's lock."""
    entries = Entry.objects.filter(character__in=characters).only("character", "rules", "outcomes", "state")
    rows: list[Injury] = []
    in_order = entries.order_by("character_id", "pk").iterator(BATCH)
    for character_id, own in groupby(in_order, key=lambda entry: entry.character_id):
        rows += _rows(character_id, _read_through(own))
    Injury.objects.filter(character__in=characters).delete()
    Injury.objects.bulk_create(rows, BATCH)


def _read_through(entries: Iterable[Entry]) -> Readings:
    kept: Readings = {}
    highest = 0
    for entry in entries:
        rules = WOUND_RULES[entry.rules]
        state = entry.loaded_state
        for number in (*_struck(entry.loaded_outcomes), *range(state.wounds_taken + 1, highest + 1)):
            kept.pop(number, None)
        kept |= _readings(entry.loaded_outcomes, rules.wounds(state))
        highest = state.wounds_taken
    return kept


def _struck(outcomes: Sequence[Outcome]) -> list[int]:
    return [each.wound for each in outcomes if each.kind is Kind.STRUCK and each.wound]


def _readings(outcomes: Sequence[Outcome], still_open: Sequence[Wound]) -> Readings:
    closed: Readings = {each.closed.number: (each.closed, each.at) for each in outcomes if each.closed}
    return closed | {wound.number: (wound, None) for wound in still_open}


def _rows(character_id: UUID, readings: Readings) -> Iterator[Injury]:
    for number, (wound, healed_at) in readings.items():
        copied = {name: getattr(wound, name) for name in _FROM_THE_WOUND}
        yield Injury(
            id=_row_id(character_id, number), character_id=character_id, number=number, healed_at=healed_at, **copied
        )


def _row_id(character_id: UUID, number: int) -> UUID:
    # The id is the same after a rebuild, so that links keep working.
    return uuid5(character_id, str(number))
