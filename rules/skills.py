"""What a character has learned. The skills chapter is not available, so a skill is free text with a kind."""

from dataclasses import dataclass
from enum import StrEnum

from rules.play.saved import Use


class SkillKind(StrEnum):
    COMBAT = "combat"
    PHYSICAL = "physical"
    MENTAL = "mental"
    ENVIRONMENT = "environment"
    COVERT = "covert"
    OTHER = "other"


@dataclass(frozen=True)
class Skill:
    name: str
    kind: SkillKind
    level: int
    roll: Use | None = None
    text: str = ""
