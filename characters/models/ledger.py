"""Only `characters.ledger` writes these."""

import uuid
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.db import models

from campaign import stored
from campaign.masking import MaskedJSONField, MaskedTextField
from campaign.models import Authored, Campaign
from characters.models.character import Character
from characters.models.words import SearchField, SearchIndex
from rules import summary
from rules.actions import AddWound, DamageType, Hit, Part
from rules.calendar import MINUTE, show_duration
from rules.health import Outcome, Severity
from rules.rulesets import RULESETS
from rules.things import THINGS

# By the key that an entry keeps as its `rules`.
WOUND_RULES = {ruleset.wounds.key: ruleset.wounds for ruleset in (*RULESETS.values(), THINGS)}
CHANGE_RULES = "change_rules"
# Paying for a skill, item or power, applying what it offers, or both.
USE = "use"
CORRECTION = "correction"
# The actions that a correction can change.
HITS = (Hit, AddWound)
ENTRIES_IN_A_SUMMARY = 12
# Given `undoes=None`, SQLite would go through that column's index, and so through every campaign's steps.
STANDING = models.Q(undone_by=None, imported=False) & ~models.Q(do="undo")
TITLES = {
    "exert": "EP spent",
    "add_wound": "Wound written in",
    "amend_wound": "Wound amended",
    "strike_wound": "Wound struck out",
    CORRECTION: "Correction",
    "turn": "Next turn",
    "area": "Area attack",
    "import": "Imported",
    USE: "Used",
    CHANGE_RULES: "New wound rules",
}


def _title(do: str) -> str:
    return TITLES.get(do) or do.replace("_", " ").capitalize()


class Summary(NamedTuple):
    """A step's first few entries, and how many more it has. A pass may have thousands."""

    entries: list["Entry"]
    more: int


class StepQuerySet(models.QuerySet["Step"]):
    def standing(self) -> "StepQuerySet":
        """Steps that are in force: taken in this campaign, and neither undone nor themselves an undo."""
        return self.filter(STANDING)


class Step(Authored):
    """One action. Its number is for GMs only: the gaps would tell a player what is hidden."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    do = models.CharField(max_length=20)
    clock_before = models.BigIntegerField()
    clock_after = models.BigIntegerField()
    remark = models.TextField(blank=True, help_text="For GMs, such as why time stopped early.")
    turn_before = models.JSONField(null=True, help_text="If it moved a turn: the encounter, its round and whose turn.")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    imported = models.BooleanField(default=False, help_text="It came in a character's file, and is only to be read.")

    objects = StepQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        indexes = [models.Index(fields=["campaign", "-at", "-id"]), models.Index(fields=["campaign", "do"])]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="steps_are_numbered"),
        ]

    def __str__(self) -> str:
        return f"step {self.number}"

    @property
    def title(self) -> str:
        if self.do == "pass":
            return f"{show_duration(self.clock_after - self.clock_before)} passed"
        return _title(self.do)

    @property
    def moved_the_clock(self) -> bool:
        return self.clock_before != self.clock_after

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")

    @property
    def stands(self) -> bool:
        return self.undoes_id is None and not self.is_undone and not self.imported

    @property
    def has_lost_its_hit(self) -> bool:
        return self.do in (Hit.do, AddWound.do) and not self.summary.entries

    def entries_to_tell(self) -> models.QuerySet["Entry"]:
        return _to_tell(self.entries.all())

    @cached_property
    def summary(self) -> Summary:
        first = list(self.entries_to_tell()[:ENTRIES_IN_A_SUMMARY])
        more = self.entries.count() - len(first) if len(first) == ENTRIES_IN_A_SUMMARY else 0
        return self._summary_of(first, more)

    @staticmethod
    def with_summaries(steps: Iterable["Step"]) -> list["Step"]:
        """Sums them all up in one query, unless they have more entries between them than one summary tells."""
        by_id = {step.pk: step for step in steps}
        entries = list(_to_tell(Entry.objects.filter(step__in=by_id)).order_by()[: ENTRIES_IN_A_SUMMARY + 1])
        if len(entries) <= ENTRIES_IN_A_SUMMARY:
            entries.sort(key=lambda entry: entry.pk)
            for entry in entries:
                entry.step = by_id[entry.step_id]
            for step in by_id.values():
                step.summary = step._summary_of([entry for entry in entries if entry.step is step], more=0)
        return list(by_id.values())

    def _summary_of(self, first: list["Entry"], more: int) -> Summary:
        # Time that passed quietly for someone is not worth a line.
        return Summary([each for each in first if each.outcomes or not self.moved_the_clock], more)


def _to_tell(entries: models.QuerySet["Entry"]) -> models.QuerySet["Entry"]:
    return entries.select_related("character").only("step", "action", "outcomes", "character__name")


class BaseEntry(models.Model):
    """What one step did to one character."""

    FORMAT = 2

    step: Any
    character: Any
    format = models.PositiveSmallIntegerField(default=FORMAT)
    rules = models.CharField(max_length=40, help_text="The key of the wound rules that `state` belongs to.")
    action = MaskedJSONField()
    moves = MaskedJSONField(null=True, help_text="All that the wound rules were asked. Null if it was not recorded.")
    edits = models.JSONField(default=list, help_text="What else the step changed, for an undo to put back.")
    dice = models.JSONField(default=dict)
    outcomes = MaskedJSONField(default=list)
    state = MaskedJSONField()
    seen_as = models.CharField(
        max_length=20, blank=True, help_text="The word on their condition, if the party saw it change in this step."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.step.title}: {self.character}"

    @property
    def has_a_hit(self) -> bool:
        return self.action.get("do") in (Hit.do, AddWound.do) or "has_a_hit" in self.action

    @cached_property
    def loaded_outcomes(self) -> tuple[Outcome, ...]:
        return stored.load(tuple[Outcome, ...], self.outcomes)

    @cached_property
    def loaded_state(self) -> Any:
        return stored.load(WOUND_RULES[self.rules].state_type, self.state)

    @cached_property
    def in_brief(self) -> tuple[Outcome, ...]:
        """All of an action or a minute, and a summary of a longer pass."""
        if self.step.clock_after - self.step.clock_before <= MINUTE:
            return self.loaded_outcomes
        return summary.in_brief(self.loaded_outcomes)


class Entry(BaseEntry):
    """As the story now stands. Only a correction, or its undo, puts others in the place of these."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="entries")
    character = models.ForeignKey(Character, models.CASCADE, related_name="entries", db_index=False)
    search_words = SearchField()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["character", "id"]),
            models.Index(fields=["step", "character"]),
            SearchIndex(fields=["character", "step", "seen_as", "search_words"], name="entries_to_search"),
        ]
        verbose_name_plural = "entries"

    @property
    def title(self) -> str:
        """One use is a payment for one character, and a hit, healing or an effect for another."""
        return _title(self.action.get("do", USE)) if self.step.do == USE else self.step.title

    def texts_to_search(self) -> list[str]:
        cause = self.action.get("cause") or self.action.get("reason") or ""
        return [cause, *(outcome["text"] for outcome in self.outcomes)]


class FormerEntry(BaseEntry):
    """An entry as it read before a correction replaced it. Only GMs read these, and an undo puts them back."""

    SHARED = tuple(field.name for field in BaseEntry._meta.fields)

    replaced_in = models.ForeignKey(Step, models.CASCADE, related_name="replaced")
    step = models.ForeignKey(Step, models.CASCADE, related_name="former_entries")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    was_absent = models.BooleanField(default=False, help_text="The step had no entry for them until the correction.")

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "former entries"


class RecordedCourse(models.Model):
    """The numbers under which time has passed for a character, `since` then and until a later row's `since`.

    They are kept for the unhurt too, who have no entries, since a correction may find that they were hurt after all.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="courses")
    since = models.BigIntegerField()
    rules = models.CharField(max_length=40)
    on_the_clock = models.BooleanField()
    profiles = models.JSONField(help_text="Each with its instant: at `since`, and as age and effects' ends change it.")
    armour = MaskedJSONField(help_text="Each part that is protected, with the name and the points of the piece.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.character}, since {self.since}"


class Injury(models.Model):
    """One hit that cost Damage Points. These rows follow from the entries, and can be rebuilt from them."""

    id = models.UUIDField(primary_key=True, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="injuries")
    number = models.PositiveIntegerField()
    part = models.CharField(max_length=20, choices=[(part.value, part.label) for part in Part])
    type = models.CharField(max_length=20, choices=[(each.value, each.capitalize()) for each in DamageType])
    cause = MaskedTextField(blank=True)
    severity = models.CharField(max_length=20, choices=[(each.value, each.capitalize()) for each in Severity])
    points = models.PositiveIntegerField("points then")
    left = models.PositiveIntegerField("points now")
    injury = models.PositiveIntegerField("Injury points now")
    permanent = models.PositiveIntegerField("Permanent points now")
    deadly = models.PositiveIntegerField("Deadly points now")
    taken_at = models.BigIntegerField()
    healed_at = models.BigIntegerField(null=True)

    class Meta:
        verbose_name_plural = "injuries"

    def __str__(self) -> str:
        return f"{self.character}: {self.cause or 'wound'}"
