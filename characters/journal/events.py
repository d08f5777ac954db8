"""Each kind of thing in the timeline, as one viewer is shown it. `words` is all that a search may find in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString
from markdown_it.common.utils import unescapeAll

from campaign.access import Viewer
from campaign.masking import as_shown
from campaign.models import RuleChange
from characters import history_access
from characters.journal import markdown
from characters.models import Change, Character, Entry, Note, Roll, Step
from characters.models.ledger import ENTRIES_IN_A_SUMMARY
from characters.rolls.log import ShownRoll
from characters.templatetags.sheets import cause_of

OPENING_LENGTH = 2_000
RECOVERIES = ("pass", "heal", "care", "first_aid", "bind", "stabilise", "cure", "wake", "revive", "strike_wound")


@dataclass
class NoteEvent:
    row: Note
    template = "characters/journal/events.html#note"

    @property
    def kind(self) -> str:
        return "encounter" if self.row.encounter_id else "note"

    @cached_property
    def text(self) -> str:
        """What people wrote stands: masking a player's guess would tell them that it was right."""
        if not self.row.encounter_id:
            return self.row.text
        # Markdown's escapes could break up a name.
        bare = unescapeAll(self.row.text)
        masked = as_shown(bare)
        return self.row.text if masked == bare else masked

    @property
    def title(self) -> str:
        return markdown.first_line(self.text)

    @property
    def is_long(self) -> bool:
        return len(self.text) > OPENING_LENGTH

    def html(self) -> SafeString:
        return markdown.as_html(self.text)

    def opening(self) -> SafeString:
        if not self.is_long:
            return self.html()
        start = self.text[:OPENING_LENGTH]
        ends = (start.rfind(gap, OPENING_LENGTH // 2) for gap in ("\n", " "))
        return markdown.as_html(start[: next((end for end in ends if end > 0), None)] + " …")

    def words(self) -> list[str]:
        return [self.text, self.row.by_name, *(each.name for each in self.row.characters.all())]


@dataclass
class StepEvent:
    """A step of the ledger, as the journal tells it. `first_entries` has one more than is told, if there are more."""

    row: Step
    viewer: Viewer
    first_entries: list[Entry]
    template = "characters/journal/events.html#step"

    @property
    def kind(self) -> str:
        heals = any(entry.action.get("do") == "heal" for entry, _ in self.entries)
        return "mending" if heals or self.row.do in RECOVERIES or self.row.moved_the_clock else "wound"

    @cached_property
    def entries(self) -> list[tuple[Entry, str]]:
        """Those that are told in full, each with its cause."""
        told = self.first_entries[:ENTRIES_IN_A_SUMMARY]
        return [(entry, cause_of(entry.action)) for entry in told if history_access.is_told_in_full(self.viewer, entry)]

    @cached_property
    def sightings(self) -> list[tuple[Character, str]]:
        """The others, each with the word on their condition."""
        told = self.first_entries[:ENTRIES_IN_A_SUMMARY]
        return [
            (entry.character, entry.seen_as) for entry in told if not history_access.is_told_in_full(self.viewer, entry)
        ]

    @property
    def has_more(self) -> bool:
        return len(self.first_entries) > ENTRIES_IN_A_SUMMARY

    def words(self) -> Iterator[str]:
        if self.entries or self.row.moved_the_clock:
            yield self.row.title
        for character, word in self.sightings:
            yield from (character.name, word)
        for entry, cause in self.entries:
            yield from (entry.character.name, entry.title, cause, *(outcome.text for outcome in entry.in_brief))


@dataclass
class RollEvent:
    row: Roll
    viewer: Viewer
    kind = "roll"
    template = "characters/journal/events.html#roll"

    @cached_property
    def sentence(self) -> str:
        line = ShownRoll.of(self.row, self.viewer)
        on_whom = f" On {', '.join(line.targets)}." if line.targets else ""
        state = "" if line.state in ("", "applied") else f" ({line.state})"
        return f"{line.rolled.sentence}{on_whom}{state}"

    def words(self) -> list[str]:
        return [self.row.character.name, self.sentence]


@dataclass
class ChangeEvent:
    row: Change
    kind = "sheet"
    template = "characters/journal/events.html#change"

    def words(self) -> list[str]:
        values = [] if self.row.is_prose else [self.row.before, self.row.after]
        return [self.row.character.name, self.row.what, *values]


@dataclass
class RuleEvent:
    row: RuleChange
    kind = "rule"
    template = "characters/journal/events.html#rule"

    def words(self) -> list[str]:
        return [self.row.rule, self.row.before, self.row.after]


Event = NoteEvent | StepEvent | RollEvent | ChangeEvent | RuleEvent
