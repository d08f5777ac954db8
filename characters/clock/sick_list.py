"""Who is laid up and until when, for a GM. The Clock and the admin both open on it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max

from campaign.access import Viewer
from characters import access
from characters.health.axis import Axis
from characters.health.prognosis import Prognosis, WoundLine
from characters.models import Character
from characters.models.character import IN_THE_PARTY
from characters.sheet import Sheet, sheets_with_secrets
from rules.health import Condition

MOST_OF_THE_PARTY = 40
MOST_OTHERS = 8
MOST_BARS = 6


@dataclass(frozen=True)
class Bar:
    """One wound. It is `due` as things stand, or None if time will mend no more of it."""

    line: WoundLine
    due: int | None
    due_with_care: int | None
    stays: int

    @property
    def saved(self) -> int:
        return self.due - self.due_with_care if self.due and self.due_with_care else 0


class SickCharacter:
    def __init__(self, character: Character, sheet: Sheet) -> None:
        self.character = character
        self.sheet = sheet
        self.prognosis = Prognosis(sheet)

    @property
    def is_laid_up(self) -> bool:
        health = self.sheet.health
        return self.prognosis.can_heal and bool(health.wounds or Condition.UNCONSCIOUS in health.conditions)

    @cached_property
    def bars(self) -> list[Bar]:
        """Those that will be the last to heal, by the day on which they were taken."""
        now = self.sheet.clock
        bars = []
        for line in self.prognosis.lines:
            alone, nursed = line.dates
            recovery = nursed if self.sheet.state.under_care else alone
            bars.append(Bar(line, recovery.due(now), nursed.due(now), recovery.stays))
        last = sorted(bars, key=lambda bar: (bar.due is None, -(bar.due or 0)))[:MOST_BARS]
        return sorted(last, key=lambda bar: bar.line.wound.taken_at)

    @property
    def more_wounds(self) -> int:
        return len(self.sheet.health.wounds) - len(self.bars)

    @property
    def permanent(self) -> int:
        return sum(wound.permanent for wound in self.sheet.health.wounds)


class SickList:
    def __init__(self, viewer: Viewer) -> None:
        self.campaign = viewer.campaign
        in_play = access.known(viewer).filter(retired=False, is_object=False).exclude(health={})
        party = list(in_play.filter(IN_THE_PARTY).order_by("is_npc", "name_order", "pk")[:MOST_OF_THE_PARTY])
        wounded = in_play.exclude(IN_THE_PARTY).filter(injuries__healed_at=None, injuries__isnull=False)
        latest_first = wounded.alias(last=Max("injuries__taken_at")).order_by("-last", "name_order", "pk")
        everyone = [*party, *latest_first[:MOST_OTHERS]]
        seen = list(map(SickCharacter, everyone, sheets_with_secrets(everyone)))
        self.dead = [each.character for each in seen[: len(party)] if Condition.DEAD in each.sheet.health.conditions]
        laid_up = [each for each in seen if each.is_laid_up]
        self.party = [each for each in laid_up if each.character.in_the_party]
        self.others = [each for each in laid_up if not each.character.in_the_party]

    @property
    def groups(self) -> list[tuple[list[SickCharacter], Axis]]:
        """The party and the others, each on an axis of their own."""
        return [(group, self._axis(group)) for group in (self.party, self.others)]

    def _axis(self, group: list[SickCharacter]) -> Axis:
        now = self.campaign.clock
        healing = [bar for each in group for bar in each.bars if bar.due]
        bars = healing or [bar for each in group for bar in each.bars]
        first = min((bar.line.wound.taken_at for bar in bars), default=now)
        return Axis.around(self.campaign.calendar, first, max((bar.due or now for bar in bars), default=now))

    @property
    def in_danger(self) -> list[SickCharacter]:
        """Time would stop for them, or kill them."""
        return [each for each in self.party if each.prognosis.is_in_danger and each.character.on_the_clock]

    @property
    def fit_at(self) -> int | None:
        """When time will have done all that it can for those of the party who are on the clock."""
        return self._last([each.prognosis.outlook.fit_at for each in self.party if each.character.on_the_clock])

    @property
    def fit_with_care_at(self) -> int | None:
        """None unless that is sooner."""
        on_the_clock = (each for each in self.party if each.character.on_the_clock)
        at = self._last([each.prognosis.forecast.with_care.fit_at for each in on_the_clock])
        return at if at != self.fit_at else None

    def _last(self, instants: list[int | None]) -> int | None:
        return max((at for at in instants if at is not None and at > self.campaign.clock), default=None)
