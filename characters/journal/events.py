"""Each kind of thing in the timeline, as one viewer is shown it. `words` is all that a search may find in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString
from markdown_it.common.utils import unescapeAll

from campaign.masking import as_shown
from campaign.models import RuleChange
from characters.journal import markdown
from characters.models import Change, Entry, Note, Step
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
    row: Step
    template = "characters/journal/events.html#step"

    @property
    def kind(self) -> str:
        return "mending" if self.row.do in RECOVERIES or self.row.moved_the_clock else "wound"

    @cached_property
    def entries(self) -> list[tuple[Entry, str]]:
        """Each with its cause."""
        return [(entry, cause_of(entry.action)) for entry in self.row.entries.all()]

    def words(self) -> Iterator[str]:
        yield self.row.title
        for entry, cause in self.entries:
            yield from (entry.character.name, cause, *(outcome.text for outcome in entry.in_brief))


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


Event = NoteEvent | StepEvent | ChangeEvent | RuleEvent
