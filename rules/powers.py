"""Spells and superpowers. Neither rulebook lists any, so the table types in what each one does."""

from dataclasses import dataclass

from rules.play.saved import Use


@dataclass(frozen=True)
class Power:
    name: str
    level: int = 1
    roll: Use | None = None
    text: str = ""
