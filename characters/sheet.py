"""One character at one moment. The page, the PDF and the command line all show this object."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from characters.models import Character
from rules.calendar import Calendar
from rules.energion.species import STAT_NAMES
from rules.figures import Figure, Section
from rules.health import Condition, Pool, Wound
from rules.house import HouseRules
from rules.numbers import show
from rules.rulesets import Ruleset


@dataclass(frozen=True)
class Stat:
    stat: str
    value: int
    bonus: str
    low: int
    high: int


@dataclass(frozen=True)
class Sheet:
    """`character` and `state` are the ruleset's own kinds. A sheet from a file has no calendar."""

    name: str
    ruleset: Ruleset
    house: HouseRules
    character: Any
    state: Any
    clock: int = 0
    calendar: Calendar | None = None
    height: Decimal | None = None
    background: str = ""
    notes: str = ""
    touched_by_a_god: bool = False

    @classmethod
    def of(cls, character: Character, as_edited: Any = None) -> "Sheet":
        campaign = character.campaign
        return cls(
            character.name,
            campaign.ruleset,
            campaign.house,
            as_edited or character.rules(),
            character.state,
            campaign.clock,
            campaign.calendar,
            character.height,
            character.background,
            character.notes,
            character.touched_by_a_god,
        )

    @cached_property
    def stats(self) -> list[Stat]:
        character = self.character
        return [
            Stat(
                stat,
                character.stats[stat],
                show(character.bonus(stat), signed=True),
                *character.species.allowed(stat, self.touched_by_a_god),
            )
            for stat in STAT_NAMES
        ]

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return self.ruleset.sections(self.character, self.house)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {figure.key: figure for section in self.sections for figure in section.figures}

    @cached_property
    def profile(self) -> Any:
        return self.ruleset.profile(self.character, self.house)

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return self.ruleset.wounds.pools(self.profile, self.state)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        from_wounds = self.ruleset.wounds.conditions(self.profile, self.state)
        return (*from_wounds, *self.ruleset.burdens(self.character, self.house))

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return self.ruleset.wounds.wounds(self.state)

    @property
    def word(self) -> str:
        """All that another player learns of their condition."""
        return self.conditions[0].value if self.conditions else "hurt" if self.wounds else "well"
