"""How a character is, as their wound rules read their state."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from rules.body import views
from rules.body.state import Disability
from rules.calendar import Calendar
from rules.health import Condition, Pool, Wound
from rules.passing import Course
from rules.things import THINGS

if TYPE_CHECKING:
    from characters.sheet.sheet import Sheet


class Health:
    def __init__(self, sheet: "Sheet") -> None:
        self._sheet = sheet
        self.rules = sheet.ruleset.wounds
        self.state = sheet.state
        self.shape = sheet.shape

    @cached_property
    def profile(self) -> Any:
        return self._sheet.ruleset.profile(self._sheet.character, self._sheet.house)

    @cached_property
    def course(self) -> Course[Any]:
        """The profile now, and as time will change it."""
        sheet = self._sheet
        return sheet.ruleset.course(sheet.character, sheet.house, sheet.calendar or Calendar(), sheet.born, sheet.clock)

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return self.rules.pools(self.profile, self.state)

    @cached_property
    def wound_conditions(self) -> tuple[Condition, ...]:
        """Those that wounds and fatigue bring, and not a load."""
        if self._sheet.true_conditions is not None:
            return self._sheet.true_conditions
        return self.rules.conditions(self.profile, self.state)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """Worst first."""
        sheet = self._sheet
        return (*self.wound_conditions, *sheet.ruleset.burdens(sheet.character, sheet.house))

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return self.rules.wounds(self.state)

    @property
    def has_parts(self) -> bool:
        return self.rules.has_parts

    @property
    def is_of_an_object(self) -> bool:
        return self._sheet.ruleset is THINGS

    @cached_property
    def parts(self) -> tuple[views.PartView, ...]:
        return views.parts(self.profile, self.state) if self.has_parts else ()

    @property
    def disabilities(self) -> tuple[Disability, ...]:
        return tuple(self.state.disabilities) if self.has_parts else ()

    @property
    def vp_left(self) -> int:
        return next((pool.left for pool in self.pools if pool.name == "VP"), 0)

    @property
    def penalty(self) -> int:
        return self.rules.penalty(self.profile, self.state)

    @property
    def is_harmed(self) -> bool:
        return bool(self.wounds or self.wound_conditions or self.disabilities or any(pool.lost for pool in self.pools))

    @property
    def word(self) -> str:
        """All that another player learns of their condition."""
        return self.conditions[0].value if self.conditions else self.wound_word

    @property
    def wound_word(self) -> str:
        """The word, leaving aside what they carry."""
        if self.wound_conditions:
            return self.wound_conditions[0].value
        return "hurt" if self.wounds else "well"
