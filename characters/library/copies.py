"""The copies of a skill, an item or a power: on sheets, in the stash, in creatures and in kits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from campaign.merging import comparable, fingerprint
from campaign.models import Campaign
from characters.editor.differences import in_words
from characters.library.updating import Update, update_of
from characters.models import Character, LibraryEntry
from characters.models.library import A_COPYS_OWN, ROW_KINDS, Kind, Values, columns_of, row_from


@dataclass
class Copy:
    """`holder` is a character, a kit, or the campaign for its stash. In a kit, `row` is only a reading of `line`."""

    entry: LibraryEntry
    holder: Character | LibraryEntry | Campaign
    row: Any
    line: Values | None = None

    @property
    def id(self) -> str:
        return f"{self.holder.pk}.{self.row.key}"

    @property
    def whose(self) -> str:
        holder = "The stash" if isinstance(self.holder, Campaign) else self.holder.name
        if self.line is not None:
            holder += " (kit)"
        return holder if self.row.name == self.entry.name else f"{holder}: {self.row.name}"

    @property
    def address(self) -> str:
        if isinstance(self.holder, Campaign):
            return reverse("stash", args=[self.holder.pk])
        return self.holder.get_absolute_url()

    @cached_property
    def update(self) -> Update:
        kind = self.entry.kind
        rows = (self.row, row_from(kind, _known(kind, self.row.copied)), row_from(kind, self.entry.columns))
        own, copied, original = ({name: getattr(row, name) for name in _shared(kind)} for row in rows)
        return update_of(own, copied, original, prose=["text"])

    def changes_in_words(self) -> list[tuple[str, str, str]]:
        return [
            (*self._in_words(name, getattr(self.row, name)), self._in_words(name, value)[1])
            for name, value in self.update.changes.items()
        ]

    def kept_in_words(self) -> list[tuple[str, str]]:
        return [self._in_words(name, getattr(self.row, name)) for name in self.update.kept]

    def _in_words(self, name: str, value: Any) -> tuple[str, str]:
        declaration = columns_of(self.entry.kind)[name]
        return declaration.label(name), in_words(declaration.box, value)

    def remember(self, copied: Values) -> None:
        """Stores what it was last copied from."""
        if self.line is None:
            type(self.row).objects.filter(pk=self.row.pk).update(copied=copied)
        else:
            self.line["copied"] = copied
            self.holder.save()

    def note_agreement(self) -> None:
        """Where it has come to agree with its entry by some other way, it will follow the entry's next change."""
        original = row_from(self.entry.kind, self.entry.columns)
        shared = _shared(self.entry.kind)
        alike = {name for name in shared if comparable(getattr(self.row, name)) == comparable(getattr(original, name))}
        copied = {name: value for name, value in (self.row.copied or {}).items() if name not in alike}
        copied |= {name: value for name, value in self.entry.columns.items() if name in alike}
        if copied != self.row.copied:
            self.remember(copied)


def copies_of(campaign: Campaign, entries: Sequence[LibraryEntry]) -> Iterator[Copy]:
    by_id = {str(entry.pk): entry for entry in entries if entry.kind in ROW_KINDS}
    for kind in {entry.kind for entry in by_id.values()}:
        ids = [entry.pk for entry in by_id.values() if entry.kind == kind]
        rows = ROW_KINDS[kind].in_campaign(campaign).filter(source__in=ids).select_related("character")
        for row in rows.order_by("character__is_npc", "character__name_order", "pk"):
            yield Copy(by_id[str(row.source)], row.character or campaign, row)
    for kit in campaign.library.filter(kind=Kind.KIT) if by_id else ():
        for kind, line in kit.lines():
            if (entry := by_id.get(line.get("source", ""))) and entry.kind == kind:
                yield Copy(entry, kit, row_from(kind, line), line)


def stamp_of(entry: LibraryEntry) -> str:
    """Stands for the entry as a page showed it."""
    return fingerprint(entry.columns)


def _shared(kind: str) -> list[str]:
    return [name for name in columns_of(kind) if name not in A_COPYS_OWN]


def _known(kind: str, copied: Values | None) -> Values:
    return {name: value for name, value in (copied or {}).items() if name in columns_of(kind)}
