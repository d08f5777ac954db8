"""What must hold between the lines of a campaign file. Each method raises ValueError."""

from collections import Counter, defaultdict
from typing import Any
from uuid import UUID

from campaign import stored
from characters.exchange.campaign import lines
from characters.exchange.campaign.former_values import FormerValueLine
from characters.exchange.format.belongings import check_containers
from characters.exchange.format.formulas import check_house
from characters.exchange.format.history import Span, Story
from characters.models.ledger import CORRECTION
from characters.sheet.systems import system_of
from rules import limits
from rules.house import HouseRules
from rules.rulesets import RULESETS, Ruleset
from rules.things import THINGS

# Putting the clock back brings ended effects into force again, on top of any new ones.
_MOST = {
    "skill": limits.SKILLS,
    "item": limits.ITEMS,
    "power": limits.POWERS,
    "counter": limits.COUNTERS,
    "effect": 2 * limits.EFFECTS,
}
_OF_THOSE_IN_PLAY = (
    lines.CombatantLine | lines.EntryLine | lines.GroupingLine | lines.MentionLine | lines.OperatorLine | lines.RollLine
)


def _check_stats(stats: dict[str, int], ruleset: Ruleset) -> None:
    names = system_of(ruleset).stat_names
    if stats.keys() != names.keys() or (ruleset is not THINGS and max(stats.values()) > limits.STAT):
        raise ValueError(f"stats: this needs {', '.join(names)}, each within its limit")


class Checks:
    def __init__(self, head: lines.CampaignLine) -> None:
        self._clock = head.clock
        self._ruleset = RULESETS[head.ruleset_key]
        self._house_stats = {stat.name for stat in head.house_settings.stats}
        self._characters: dict[UUID, tuple[str, Ruleset]] = {}
        self._creatures: set[UUID] = set()
        self._stories: defaultdict[UUID, Story] = defaultdict(Story)
        self._steps: dict[UUID, Span] = {}
        self._items: defaultdict[UUID | None, list[lines.ItemLine]] = defaultdict(list)
        self._imported: set[int] = set()
        self._replaced: set[tuple[UUID, UUID, UUID]] = set()
        self._rules_in: dict[tuple[UUID, UUID], str] = {}
        self._undone: set[int] = set()
        self._counts: Counter[tuple[str, UUID | None]] = Counter()
        self._last_number = 0
        self._has_a_playable_species = False

    def add(self, kind: str, line: Any) -> None:
        if isinstance(line, _OF_THOSE_IN_PLAY) and line.character in self._creatures:
            raise ValueError("character: this is a creature in the library, which is never in play")
        if (creature := getattr(line, "creature", None)) and creature not in self._creatures:
            raise ValueError("creature: this is not a creature in the library")
        match line:
            case lines.SpeciesLine():
                self._has_a_playable_species |= line.playable
            case lines.CharacterLine(is_pattern=True):
                self._count("creature", None, limits.LIBRARY)
                self._character(line)
                self._creatures.add(line.id)
            case lines.CharacterLine():
                self._count(kind, None, limits.CHARACTERS)
                self._character(line)
            case lines.LibraryEntryLine():
                self._count("library line", None, limits.LIBRARY)
            case lines.OperatorLine():
                if self._rules_of(line.thing) is not THINGS or self._rules_of(line.character) is THINGS:
                    raise ValueError("thing: only an object has operators, and none of them is an object")
            case lines.CombatantLine():
                self._count(kind, line.encounter, limits.COMBATANTS)
            case lines.StepLine():
                self._step(line)
            case FormerValueLine():
                self._former_value(line)
            case lines.FormerEntryLine():
                self._former_entry(line)
            case lines.EntryLine():
                self._entry(line)
            case lines.EffectLine() if line.ends_at is not None and line.ends_at <= self._clock:
                pass
            case lines.ItemLine():
                self._count(kind, line.character, _MOST[kind])
                if line.key or line.inside:
                    self._items[line.character].append(line)
            case _ if kind in _MOST:
                self._count(kind, line.character, _MOST[kind])

    def end(self) -> None:
        if self._ruleset.has_species and not self._has_a_playable_species:
            raise ValueError("species: the players need at least one that is playable")
        for items in self._items.values():
            check_containers(items)
        for character, story in self._stories.items():
            name, ruleset = self._characters[character]
            try:
                story.end(self._undone, self._clock, ruleset.wounds.key)
            except ValueError as error:
                raise ValueError(f"the history of {name}: {error}") from error
        # Any undo then puts the clock where the steps before it left it.
        now = self._clock
        for step in reversed(self._steps.values()):
            if step.key in self._imported or step.key in self._undone or step.is_undo:
                continue
            if step.after != now:
                raise ValueError(f"step {step.key}: clock_after is {step.after}, but the clock goes on from {now}")
            now = step.before

    def _count(self, kind: str, holder: UUID | None, most: int) -> None:
        self._counts[kind, holder] += 1
        if self._counts[kind, holder] > most:
            raise ValueError(f"the limit is {most:,} {kind}s in one place")

    def _rules_of(self, character: UUID) -> Ruleset:
        return self._characters[character][1]

    def _character(self, line: lines.CharacterLine) -> None:
        ruleset = THINGS if line.is_object else self._ruleset
        _check_stats(line.stats, ruleset)
        if unknown := line.house_stats.keys() - self._house_stats:
            raise ValueError(f"house_stats: the campaign has no stat “{min(unknown)}”")
        if (line.species is not None) != ruleset.has_species:
            raise ValueError("species: an Energion character has one, and nobody else")
        if "height" in ruleset.stat_names and line.height is None:
            raise ValueError("height: this is missing, and is required")
        if line.is_pattern and (line.is_object or not line.hidden):
            raise ValueError("is_pattern: a creature is hidden, and is no object")
        self._characters[line.id] = line.name, ruleset

    def _former_value(self, line: FormerValueLine) -> None:
        ruleset = self._rules_of(line.character) if line.character else self._ruleset
        if line.clock > self._clock:
            raise ValueError("clock: this is later than the campaign's")
        if line.column == "stats":
            _check_stats(line.value, ruleset)
        elif line.column == "house_settings":
            check_house(ruleset, stored.load(HouseRules, line.value), "value")
        elif line.column == "ruleset_key" and RULESETS[line.value].characters != ruleset.characters:
            raise ValueError("value: only a campaign's wound rules can have changed")
        elif line.column == "height" and line.value is None and "height" in ruleset.stat_names:
            raise ValueError("value: a height is required")

    def _step(self, line: lines.StepLine) -> None:
        if line.number <= self._last_number:
            raise ValueError("number: the steps must come in order")
        self._last_number = line.number
        self._steps[line.id] = Span.of(line.number, line, line.undoes is not None)
        if line.imported:
            self._imported.add(line.number)
        if line.undoes:
            target = self._steps[line.undoes]
            if target.is_undo or target.key in self._undone:
                raise ValueError("undoes: this must be an earlier step that still stands")
            self._undone.add(target.key)

    def _former_entry(self, line: lines.FormerEntryLine) -> None:
        """An undo may put it back, so it must suit the character."""
        step, replaced_in = self._steps[line.step], self._steps[line.replaced_in]
        if step.key >= replaced_in.key or (line.step, line.character, line.replaced_in) in self._replaced:
            raise ValueError("replaced_in: this must be a later step, which replaces the entry once")
        self._replaced.add((line.step, line.character, line.replaced_in))
        if line.rules != self._rules_in.get((line.replaced_in, line.character), line.rules):
            raise ValueError("rules: these must be the wound rules of the step that replaced it")
        self._check_edits(line)
        Story().add(step, line)

    def _entry(self, line: lines.EntryLine) -> None:
        step = self._steps[line.step]
        story = self._stories[line.character]
        if step.key in self._imported and story.spans and story.spans[-1].key not in self._imported:
            raise ValueError("step: a character's imported steps come before all their others")
        if step.do in (CORRECTION, "undo"):
            self._rules_in[line.step, line.character] = line.rules
        self._check_edits(line)
        story.add(step, line)

    def _check_edits(self, line: lines.EntryLine) -> None:
        edited = {edit.what.removeprefix("stats.") for edit in line.edits if edit.what.startswith("stats.")}
        if edited - self._rules_of(line.character).stat_names.keys():
            raise ValueError("edits: this character has no such ability")
