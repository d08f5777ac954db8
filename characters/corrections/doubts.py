"""What a correction leaves making no sense. It is named for the GM, who knows what to make of it."""

from datetime import datetime
from typing import Any

from characters.models import Character, Step
from rules.actions import AmendWound
from rules.body.actions import Adjust, DeclareDead
from rules.fighting import CANNOT_FIGHT, can_fight
from rules.health import Condition, WoundRules
from rules.numbers import count
from rules.passing import ALARMS
from rules.replaying import Move, MoveResult, Played, Script


class Doubts:
    """`lines` are in the order of the steps."""

    def __init__(self, character: Character, rules: WoundRules[Any, Any]) -> None:
        self.lines: list[str] = []
        self.older_than_the_record = False
        self._character = character
        self._rules = rules
        self._calendar = character.campaign.calendar
        self._down: tuple[Condition, datetime] | None = None

    def add(self, at: int, text: str) -> None:
        self.lines.append(f"{self._calendar.show(at)}. {text}")

    def compare(
        self, step: Step, script: Script, was: Played, now: Played, profile: Any, conditions: tuple[Condition, ...]
    ) -> None:
        """`conditions` are theirs after the step, in the new account."""
        for move in script.moves:
            before = was.attempts.get(move.place)
            if before and (why := self._about(move, before, now.attempts[move.place])):
                self.add(script.start + move.after, f"{Step(do=move.action.do).title}, in {step}: {why}")
        for outcome in now.outcomes:
            if outcome.begins in ALARMS and all(each.begins is not outcome.begins for each in was.outcomes):
                went_on = ", and time went on" if outcome.at < script.end else ""
                self.add(outcome.at, f"They would have been {outcome.begins}{went_on}.")
        down = next((each for each in conditions if each in CANNOT_FIGHT), None)
        if down and can_fight(self._rules.conditions(profile, was.state)):
            self._down = self._down or (down, step.at)
        else:
            self.finish(step.at)

    def finish(self, until: datetime | None = None) -> None:
        """Ends a time in which only the new account has them down."""
        if self._down:
            condition, since = self._down
            self._down = None
            rolls = self._character.rolls.filter(at__gt=since, **{"at__lt": until} if until else {})
            if clocks := list(rolls.values_list("clock", flat=True)):
                self.add(min(clocks), f"They made {count(len(clocks), 'roll')} while they would have been {condition}.")

    def _about(self, move: Move, was: MoveResult, now: MoveResult) -> str:
        if now.refusal and not was.refusal:
            names_no_wound = getattr(move.action, "number", None) == 0
            return f"it no longer happens. {'That wound never was.' if names_no_wound else now.refusal}"
        if move.is_order or now.refusal:
            return ""
        if was.did_something and not now.did_something:
            return " ".join(["it no longer does anything.", *(each.text for each in now.result.outcomes[:1])])
        if isinstance(move.action, Adjust | AmendWound) and now.before != was.before:
            return "it still sets the same number by hand, which may have allowed for the mistake."
        if isinstance(move.action, DeclareDead):
            were, are = (Condition.DYING in self._rules.conditions(move.profile, each.before) for each in (was, now))
            return "it still stands, though they would not have been dying." if were and not are else ""
        return ""
