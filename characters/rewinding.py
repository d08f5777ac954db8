"""A character as they were: today's rows, with all that has changed since put back in memory."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.db import models
from django.db.models import Min, Q

from campaign import stored
from campaign.access import Viewer
from campaign.recording import Columns
from campaign.refusals import NotFound, Refused
from characters import access
from characters.access import CharacterAccess
from characters.ledger.past import health_at, standing
from characters.models import Character, FormerValue, Portrait
from characters.models.past import HELD_KINDS, RECORDED_KINDS, WHOLE_ROW, key_of
from characters.sheet import Sheet
from rules.health import Wound

# A GM may have taken a secret out of a text, so Changes keeps the earlier words from players too.
REWRITTEN = "(Only a GM can read what was written here then.)"


@dataclass(frozen=True)
class When:
    """The end of an instant on the game's clock, or else as far as it had got at the real time `until`."""

    clock: int
    until: datetime | None = None

    @property
    def query(self) -> str:
        return urlencode({"at": self.clock, **({"until": self.until.isoformat()} if self.until else {})})

    @property
    def since_then(self) -> Q:
        return Q(clock__gt=self.clock) | Q(at__gt=self.until) if self.until else Q(clock__gt=self.clock)


class NotOnRecord(Refused):
    """There is no sheet to show for that moment. The ledger may still know the `wounds`."""

    def __init__(self, why: str, wounds: tuple[Wound, ...] | None = None, begins_at: int | None = None) -> None:
        super().__init__(why)
        self.wounds = wounds
        self.begins_at = begins_at


def sheet_at(viewer: Viewer, character: Character, clock: int) -> Sheet:
    """The sheet as this viewer may know that it was. Raises `NotFound`, or `NotOnRecord` with the cause."""
    return as_it_was(access.visible(viewer, character.pk), When(clock)).sheet()


def as_it_was(today: CharacterAccess, when: When) -> CharacterAccess:
    """Its character holds the campaign, species and rows of then, and must never be saved."""
    viewer, character = today.viewer, today.character
    if when.clock > viewer.campaign.clock:
        raise NotOnRecord(f"That is in the future. It is now {viewer.campaign.now}.")
    rows = _SheetRows(viewer, character)
    for former in _first_changes(viewer, character, when):
        rows.put_back(former)
    if not rows.may_be_read:
        raise NotOnRecord("This sheet was not yours to read then.")
    health = health_at(character, when.clock, when.until)
    if rows.beginnings:
        has_a_history = standing(character).filter(step__clock_before__lte=when.clock).exists()
        # Whoever may edit them today can read all their wounds in their history.
        is_known = today.may_edit and health.state is not None and has_a_history
        begins_at = max(rows.beginnings)
        raise NotOnRecord(
            f"The record of this sheet begins on {viewer.campaign.calendar.show(begins_at)}.",
            health.rules.wounds(health.state) if is_known else None,
            begins_at,
        )
    if health.state is None:
        raise NotOnRecord("Time was passing then, and what is on record does not tell their health part of the way.")
    then = rows.character(when.clock)
    # The wound rules change only while nobody is hurt.
    then.health = stored.dump(health.state) if health.rules.key == then.ruleset.wounds.key else {}
    then.player = then.campaign.members.filter(pk=then.player_id).first() if then.player_id else None
    if character.changes.filter(when.since_then, what=Portrait.NEW).exists():
        # Earlier portraits are not kept, so their arms stand in.
        Character.portrait.related.set_cached_value(then, None)
    return replace(today, character=then, only_reads=True)


def unhurt_at_each(today: CharacterAccess, clocks: Collection[int]) -> Iterator[tuple[int, Character]]:
    """For their numbers alone, latest first, as far back as those are on record."""
    rows = _SheetRows(today.viewer, today.character)
    since = today.viewer.campaign.former_values.filter(clock__gt=min(clocks)).exclude(kind="counter")
    later = list(since.filter(character=today.character).union(since.filter(character=None)).order_by("id"))
    for clock in sorted(clocks, reverse=True):
        while later and later[-1].clock > clock:
            rows.put_back(later.pop())
        if rows.beginnings:
            return
        with suppress(NotOnRecord):
            yield clock, rows.character(clock)


def _first_changes(viewer: Viewer, character: Character, when: When) -> models.QuerySet[FormerValue]:
    """Newest first. However often a column has changed since, only the first time tells what it held."""
    later = viewer.campaign.former_values.filter(when.since_then)
    own, shared = (
        later.filter(character=whose).values("kind", "key", "column").annotate(first=Min("pk")).values("first")
        for whose in (character, None)
    )
    return FormerValue.objects.filter(Q(pk__in=own) | Q(pk__in=shared)).order_by("-pk")


class _SheetRows:
    """The rows that a sheet is made from, by kind and key. They are today's until former values are put back.

    `beginnings` has the instant at which each record began, of those that they have gone back beyond.
    """

    def __init__(self, viewer: Viewer, character: Character) -> None:
        today: dict[str, Any] = {
            "campaign": [copy(viewer.campaign)],
            "species": viewer.campaign.species.all(),
            "character": Character.with_patterns.filter(pk=character.pk),
            **{kind: model.objects.filter(character=character) for kind, model in HELD_KINDS.items()},
        }
        if not today["character"]:
            raise NotFound(f"{character} has been deleted.")
        self._viewer = viewer
        self._rows = {kind: {key_of(kind, row.pk, vars(row)): row for row in rows} for kind, rows in today.items()}
        self.beginnings: list[int] = []

    @property
    def may_be_read(self) -> bool:
        then = self._rows["character"][""]
        is_theirs = self._viewer.is_gm or then.player_id == self._viewer.member.pk
        return is_theirs or (then.shared and then.in_plain_sight and not self.beginnings)

    def put_back(self, former: FormerValue) -> None:
        rows = self._rows[former.kind]
        if former.column != WHOLE_ROW:
            if former.key in rows:
                self._set(rows[former.key], {former.column: former.value})
        elif not former.key:
            self.beginnings.append(former.clock)
        elif former.value is None:
            rows.pop(former.key, None)
        else:
            model = RECORDED_KINDS[former.kind]
            rows[former.key] = model(key=former.key) if hasattr(model, "key") else model(pk=UUID(former.key))
            self._set(rows[former.key], former.value)

    def _set(self, row: Any, columns: Columns) -> None:
        for name, kept in columns.items():
            field = row._meta.get_field(name)
            value = field.to_python(kept)
            if value and hasattr(field, "as_read"):
                value = field.as_read(value)
            elif name == "secret" and not self._viewer.is_gm:
                value = value or row.secret
            elif value and isinstance(field, models.TextField) and not self._viewer.is_gm:
                value = value if value == getattr(row, name) else REWRITTEN
            setattr(row, field.attname, value)

    def character(self, clock: int) -> Character:
        """Unhurt, and made of copies, since a row caches what is worked out from it."""
        then: Character = copy(self._rows["character"][""])
        then.health = {}
        then.campaign = copy(self._rows["campaign"][""])
        then.campaign.clock = clock
        then.species = copy(self._rows["species"].get(str(then.species_id)))
        if then.ruleset.has_species and not then.species:
            raise NotOnRecord("Their species of then is not on record.")
        then.past_rows = {f"{kind}s": self._in_order(kind, then) for kind in HELD_KINDS}
        return then

    def _in_order(self, kind: str, then: Character) -> list[Any]:
        rows = [copy(row) for row in self._rows[kind].values()]
        for row in rows:
            row.character = then
        if kind in ("counter", "effect"):
            clock = then.campaign.clock
            in_force = (row for row in rows if getattr(row, "ends_at", None) is None or row.ends_at > clock)
            return sorted(in_force, key=lambda row: (row.name, row.pk))
        rows.sort(key=lambda row: row.pk or 0)
        # In an imported campaign, another row may have been given a removed one's id.
        for number, row in enumerate(rows, 1):
            row.pk = number
        return rows
