"""What the next level of a skill costs."""

from dataclasses import dataclass, replace

from characters.access import CharacterAccess
from characters.models import Skill
from characters.models.counters import TRAINING_POINTS, counter_named
from rules import limits
from rules.figures import Figure, Label
from rules.formulas.parsing import parse
from rules.formulas.tree import FormulaError


@dataclass(frozen=True)
class NextLevel:
    """`problem` says why it cannot be had now. There is no `cost` if that cannot be worked out."""

    skill: Skill
    cost: Figure | None
    problem: str = ""

    @property
    def level(self) -> int:
        return self.skill.level + 1


class Training:
    """Points that a waiting proposal would spend are not free for the player's next one."""

    def __init__(self, character_access: CharacterAccess) -> None:
        character = character_access.character
        self.proposes = character_access.proposes and not character_access.viewer.campaign.players_raise_skills
        self.skills = [skill for skill in character.skill_rows if skill.next_level_cost]
        # No passing spell makes a lesson cheaper.
        self._scope = character_access.sheet().unaffected.scope
        self.counter = counter_named(character.counter_rows, TRAINING_POINTS)
        waiting = character.proposals.filter(declined=False) if character_access.proposes else ()
        self._promised = {
            ask["key"]: ask["values"]["cost"] for each in waiting for ask in each.asks if ask["do"] == "raise"
        }
        self.promised = sum(self._promised.values())
        self.points = self.counter.value if self.counter else 0

    @property
    def next_levels(self) -> list[NextLevel]:
        return [self.next_level(skill) for skill in self.skills]

    def next_level(self, skill: Skill) -> NextLevel:
        if skill.level >= limits.SKILL_LEVEL:
            return NextLevel(skill, None, "It is at the highest level.")
        try:
            cost = self._scope.figure(parse(skill.next_level_cost), f"Level {skill.level + 1} costs", skill.level)
        except FormulaError as error:
            return NextLevel(skill, None, f"Its cost cannot be worked out: {error}")
        cost = replace(cost.rounded_down(Label.HOUSE).at_least(0, Label.HOUSE), key=skill.key)
        if skill.key in self._promised:
            return NextLevel(skill, cost, "Waiting for your GM.")
        lacking = cost.value - max(0, self.points - self.promised)
        return NextLevel(skill, cost, f"It needs {lacking:,} more." if lacking > 0 else "")
