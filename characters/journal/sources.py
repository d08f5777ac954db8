"""The five tables behind the timeline, cut down to what one viewer may see and has asked for."""

from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import add
from typing import TypeVar
from uuid import UUID

from django.db.models import Case, Exists, F, Model, OuterRef, Prefetch, Q, QuerySet, When

from campaign.access import Viewer
from campaign.models import Member, RuleChange
from characters import access, history_access
from characters.journal.events import RECOVERIES
from characters.journal.search import Search
from characters.models import Change, Character, Entry, Note, Roll, Step
from characters.models.ledger import CHANGE_RULES, ENTRIES_IN_A_SUMMARY, TITLES, USE, WOUND_RULES
from characters.names import ascii_lower
from rules.calendar import HOUR

Row = TypeVar("Row", bound=Model)

KINDS = {
    "": "Everything",
    "note": "Notes",
    "pinned": "Pinned notes",
    "encounter": "Encounters",
    "wound": "Wounds and fatigue",
    "recovery": "Recovery and time",
    "roll": "Rolls",
    "sheet": "Sheet changes",
    "rule": "Rule changes",
}
_UNTOLD = ("turn", "undo", CHANGE_RULES)
_MANY_FINDS = 300
_ACTIONS = {action.do for rules in WOUND_RULES.values() for action in rules.actions}
_SEARCHED_TITLES = {do: Step(do=do).title for do in (*_ACTIONS, *TITLES)} | {"pass": "passed"}


@dataclass(frozen=True)
class Sources:
    viewer: Viewer
    kind: str = ""
    character: Character | None = None
    search: Search = field(default_factory=Search)

    def notes(self) -> QuerySet[Note]:
        known = access.known(self.viewer).only("name", "campaign")
        kinds = {
            "note": history_access.SUMS_UP_NOTHING,
            "encounter": ~history_access.SUMS_UP_NOTHING,
            "pinned": Q(pinned=True),
        }
        found = self._of_the_kind(history_access.notes(self.viewer), **kinds)
        if self.character:
            found = found.filter(characters=self.character)
        found = found.filter(self.search.narrow(self._note_has))
        readers = Prefetch("readers", Member.objects.select_related("user"))
        is_own = Exists(history_access.own_notes(self.viewer).filter(pk=OuterRef("pk")))
        return found.annotate(is_own=is_own).prefetch_related(Prefetch("characters", known), readers)

    def steps(self) -> QuerySet[Step]:
        entries = self._entries()
        its_entries = entries.filter(step=OuterRef("pk"))
        # A quiet round of a fight is no news, but a quiet week is.
        is_news = Q(Exists(its_entries))
        if not self.character:
            is_news |= Q(clock_after__gte=F("clock_before") + HOUR)
        heals = Q(Exists(its_entries.filter(action__do="heal")), do=USE)
        recovery = heals | Q(do__in=RECOVERIES) | Q(clock_after__gt=F("clock_before"))
        found = self._of_the_kind(history_access.steps_witnessed(self.viewer), recovery=recovery, wound=~recovery)
        found = found.filter(self.search.narrow(self._step_has), is_news)
        found = found.exclude(do__in=_UNTOLD).annotate(clock=F("clock_after"))
        return found.select_related("undone_by").prefetch_related(self._first_of(entries))

    def rolls(self) -> QuerySet[Roll]:
        """They are very many and have no `search_words`, so a search takes them in only when asked for rolls."""
        found = self._of_the_kind(history_access.rolls_worth_telling(self.viewer), roll=Q())
        if self.search.longest_words and not self.kind:
            return found.none()
        if self.character:
            found = found.filter(character=self.character)
        return history_access.with_corrections(found.filter(self.search.narrow(self._roll_has)), self.viewer)

    def changes(self) -> QuerySet[Change]:
        found = self._of_the_kind(history_access.changes_worth_telling(self.viewer), sheet=Q())
        if self.character:
            found = found.filter(character=self.character)
        found = found.filter(self.search.narrow(self._has))
        return found.prefetch_related(Prefetch("character", Character.objects.only("name")))

    def rule_changes(self) -> QuerySet[RuleChange]:
        found = self._of_the_kind(self.viewer.campaign.rule_changes.all(), rule=Q())
        return found.none() if self.character else found

    def _entries(self) -> QuerySet[Entry]:
        found = history_access.entries_of_steps(self.viewer).exclude(
            outcomes=[], step__clock_after__gt=F("step__clock_before")
        )
        return found.filter(character=self.character) if self.character else found

    def _first_of(self, entries: QuerySet[Entry]) -> Prefetch:
        """A pass may touch thousands. The party comes first in it, unless a search is after someone else."""
        columns = ("step", "action", "outcomes", "seen_as", "character__name", "character__player")
        words_missed = [Case(When(self._entry_has(word), then=0), default=1) for word in self.search.longest_words]
        order = [reduce(add, words_missed), "id"] if words_missed else ["id"]
        in_order = entries.select_related("character").only(*columns).order_by(*order)
        return Prefetch("entries", in_order[: ENTRIES_IN_A_SUMMARY + 1], to_attr="first_entries")

    def _of_the_kind(self, rows: QuerySet[Row], **kinds: Q) -> QuerySet[Row]:
        if not self.kind:
            return rows
        return rows.filter(kinds[self.kind]) if self.kind in kinds else rows.none()

    def _has(self, word: str) -> Q:
        """Of an entry or a change."""
        return Q(search_words__contains=word) | Q(character__in=self._named(word))

    def _entry_has(self, word: str) -> Q:
        if self.viewer.is_gm:
            return self._has(word)
        in_their_own = Q(character__player=self.viewer.member, search_words__contains=word)
        return in_their_own | Q(seen_as__contains=word) | Q(character__in=self._named(word))

    def _roll_has(self, word: str) -> Q:
        return Q(result__sentence__icontains=word) | Q(character__in=self._named(word))

    def _note_has(self, word: str) -> Q:
        mentions = Note.characters.through.objects.filter(character__in=self._named(word))
        return Q(search_words__contains=word) | Q(pk__in=mentions.values("note"))

    def _step_has(self, word: str) -> Q:
        titled = [do for do, title in _SEARCHED_TITLES.items() if word in title.lower()]
        whose = self._known_characters.filter(pk=self.character.pk) if self.character else self._known_characters
        entries = (
            history_access.entries_of_steps(self.viewer).filter(self._entry_has(word), character__in=whose).order_by()
        )
        first_found = list(entries.values_list("step", flat=True)[:_MANY_FINDS])
        if len(first_found) < _MANY_FINDS:
            return Q(do__in=titled) | Q(pk__in=first_found)
        # A word that is so common soon fills a page from the newest steps.
        return Q(do__in=titled) | Q(Exists(self._entries().filter(self._entry_has(word), step=OuterRef("pk"))))

    def _named(self, word: str) -> list[UUID]:
        return [pk for pk, name in self._folded_names if word in name]

    @property
    def _known_characters(self) -> QuerySet[Character]:
        return access.known(self.viewer).order_by()

    @cached_property
    def _folded_names(self) -> list[tuple[UUID, str]]:
        return [(pk, ascii_lower(name)) for pk, name in self._known_characters.values_list("pk", "name")]
