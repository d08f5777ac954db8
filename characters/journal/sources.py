"""The four tables behind the timeline, cut down to what one viewer may see and has asked for."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from django.db.models import Exists, F, Model, OuterRef, Prefetch, Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaign.access import Viewer
from campaign.models import Member, RuleChange
from characters import access
from characters.journal.events import RECOVERIES
from characters.journal.search import Search, in_any
from characters.models import Change, Character, Entry, Note, Step
from characters.models.ledger import CHANGE_RULES, TITLES
from rules.calendar import HOUR

Row = TypeVar("Row", bound=Model)

KINDS = {
    "": "Everything",
    "note": "Notes",
    "pinned": "Pinned notes",
    "encounter": "Encounters",
    "wound": "Wounds and fatigue",
    "recovery": "Recovery and time",
    "sheet": "Sheet changes",
    "rule": "Rule changes",
}
_UNTOLD = ("turn", "undo", CHANGE_RULES)


@dataclass(frozen=True)
class Sources:
    viewer: Viewer
    kind: str = ""
    character: Character | None = None
    search: Search = field(default_factory=Search)

    def notes(self) -> QuerySet[Note]:
        known = access.known(self.viewer).only("name", "campaign")
        linked = known.filter(mentions=OuterRef("pk"))
        found = self._of_the_kind(
            access.notes(self.viewer), note=Q(encounter=None), encounter=~Q(encounter=None), pinned=Q(pinned=True)
        )
        if self.character:
            found = found.filter(characters=self.character)
        found = found.filter(
            self.search.narrow(
                lambda word: in_any(word, "text", "by_name") | Q(Exists(linked.filter(name__iregex=word)))
            )
        )
        readers = Prefetch("readers", Member.objects.select_related("user"))
        is_own = Exists(access.own_notes(self.viewer).filter(pk=OuterRef("pk")))
        return found.annotate(is_own=is_own).prefetch_related(Prefetch("characters", known), readers)

    def steps(self) -> QuerySet[Step]:
        entries = self._entries()
        its_entries = entries.filter(step=OuterRef("pk"))
        # A quiet round of a fight is no news, but a quiet week is.
        is_news = Q(Exists(its_entries))
        if not self.character:
            is_news |= Q(clock_after__gte=F("clock_before") + HOUR)
        recovery = Q(do__in=RECOVERIES) | Q(clock_after__gt=F("clock_before"))
        found = self._of_the_kind(access.steps_witnessed(self.viewer), recovery=recovery, wound=~recovery)
        found = found.filter(is_news, self.search.narrow(lambda word: _step_has(word, its_entries)))
        shown = entries.select_related("character").only("step", "action", "outcomes", "character__name")
        found = found.exclude(do__in=_UNTOLD).annotate(clock=F("clock_after"))
        return found.select_related("undone_by").prefetch_related(Prefetch("entries", shown))

    def changes(self) -> QuerySet[Change]:
        found = self._of_the_kind(access.every_change(self.viewer), sheet=Q())
        if self.character:
            found = found.filter(character=self.character)
        found = found.filter(
            self.search.narrow(
                lambda word: (
                    in_any(word, "what", "character__name") | Q(in_any(word, "before", "after"), is_prose=False)
                )
            )
        )
        return found.prefetch_related(Prefetch("character", Character.objects.only("name")))

    def rule_changes(self) -> QuerySet[RuleChange]:
        found = self._of_the_kind(self.viewer.campaign.rule_changes.all(), rule=Q())
        found = found.filter(self.search.narrow(lambda word: in_any(word, "rule", "before", "after")))
        return found.none() if self.character else found

    def _entries(self) -> QuerySet[Entry]:
        found = access.every_entry(self.viewer).exclude(outcomes=[], step__clock_after__gt=F("step__clock_before"))
        return found.filter(character=self.character) if self.character else found

    def _of_the_kind(self, rows: QuerySet[Row], **kinds: Q) -> QuerySet[Row]:
        if not self.kind:
            return rows
        return rows.filter(kinds[self.kind]) if self.kind in kinds else rows.none()


def _step_has(word: str, its_entries: QuerySet[Entry]) -> Q:
    titled = [do for do, title in {**TITLES, "pass": "passed"}.items() if re.search(word, title, re.IGNORECASE)]
    texts = its_entries.alias(cause=KT("action__cause"), reason=KT("action__reason"), raw=Cast("outcomes", TextField()))
    told = in_any(word, "character__name", "cause", "reason") | Q(raw__iregex=f'"text": "[^"]*{word}')
    return Q(do__iregex=word) | Q(do__in=titled) | Q(Exists(texts.filter(told)))
