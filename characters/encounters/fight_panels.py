"""What the fight's screen shows beside the order: one fighter's stat block, and what has just happened."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef

from campaign.access import Viewer
from characters import history_access
from characters.ledger.turn_order import Place
from characters.models import Encounter, Entry, Step
from characters.rolls.latest import LatestRoll
from characters.rolls.log import ShownRoll
from characters.rolls.panel import FigureLine, Panel, UseLine
from rules.actions import Part
from rules.play.requests import Avoidance, ReactionTime

RECENT = 4


class StatBlock:
    """`uses` are attacks, powers and items. `skills` are only rolled, and `traits` only read."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self._panel = Panel(place.character, place.sheet, in_a_fight=True)
        lines = [(title, line) for title, group in self._panel.groups for line in group]
        self.skills = [line for title, line in lines if title == "Skills" and line.key and not _has_more(line)]
        self.uses = tuple(line for _, line in lines if line.key and line not in self.skills)
        self.traits = [line for title, line in lines if not line.key and (line.text or title == "Powers")]

    @property
    def avoidances(self) -> tuple[FigureLine, ...]:
        figures = (self.place.sheet.figures.get(f"avoid_{each}") for each in Avoidance)
        return tuple(self._panel.figure_line(figure) for figure in figures if figure)

    @property
    def armour(self) -> str:
        """Such as "4 on body, neck; 2 on head"."""
        sheet = self.place.sheet
        parts = list(Part) if sheet.health.has_parts else [Part.BODY]
        covered: dict[int, list[str]] = {}
        for part in parts:
            covered.setdefault(sheet.protection(part), []).append(sheet.shape.name_of(part).lower())
        if len(covered) == 1:
            return str(sheet.protection() or "none")
        return "; ".join(f"{points} on {', '.join(names)}" for points, names in covered.items() if points)


def _has_more(line: UseLine) -> bool:
    return bool(line.particulars or line.obstacle)


@dataclass(frozen=True)
class Happening:
    """A roll with the steps that paid for it and applied it, or a step by itself."""

    at: datetime
    steps: list[Step]
    roll: LatestRoll | None = None


def happenings(viewer: Viewer, encounter: Encounter) -> list[Happening]:
    """Newest first. A roll stays in sight when its step is undone."""
    eventful = Exists(Entry.objects.filter(step=OuterRef("pk")).exclude(outcomes=[]))
    found = history_access.standing_steps(viewer).filter(eventful, number__gt=encounter.after_step)
    steps = {step.pk: step for step in Step.with_summaries(found[:RECENT])}
    rolls = history_access.rolls(viewer).filter(character__combats__encounter=encounter, at__gte=encounter.made_at)
    told = []
    for roll in history_access.for_a_log(rolls.exclude(result__kind=ReactionTime.kind))[:RECENT]:
        own = [steps.pop(pk) for pk in (roll.used_in_id, roll.sent_in_id) if pk in steps]
        latest = LatestRoll(ShownRoll.of(roll, viewer), viewer.campaign.ruleset.d100)
        told.append(Happening(max([roll.at, *(step.at for step in own)]), own, latest))
    told += [Happening(step.at, [step]) for step in steps.values()]
    return sorted(told, key=lambda each: each.at, reverse=True)[:RECENT]


def in_a_few_words(step: Step, told: list[Happening]) -> str:
    """A use is known by its roll. If it waited for a GM, paying for it and applying it are two steps."""
    for line in (each.roll.line for each in told if each.roll):
        roll = line.roll
        if step.pk == roll.sent_in_id != roll.used_in_id:
            return f"applying {line.rolled.title}"
        if step.pk == roll.used_in_id:
            return f"cost of {line.rolled.title}" if roll.waits else f"{line.rolled.title}, by {roll.character}"
    return step.title.lower()
