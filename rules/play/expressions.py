"""Dice as people write them, such as 2d6+1."""

import re
from dataclasses import dataclass

from rules import limits
from rules.dice import Dice

_TERM = re.compile(r" ?(?P<sign>[+-])? ?(?:(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+|%)|(?P<number>[0-9]+))")
_EXAMPLES = "Type dice such as 2d6+1, d20 or d%, or a whole number."


@dataclass(frozen=True)
class Handful:
    count: int
    sides: int
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


@dataclass(frozen=True)
class Expression:
    handfuls: tuple[Handful, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        """Its tidy form, which `parse` reads back."""
        dice = "".join(f"{'+' if each.sign > 0 else '-'}{each}" for each in self.handfuls)
        return (f"{dice}{self.bonus:+}" if self.bonus or not dice else dice).removeprefix("+")

    def roll(self, dice: Dice, name: str, title: str) -> tuple[tuple[int, ...], ...]:
        """The faces of each handful. Each size of die has its own name, so a typed face cannot land on another."""
        return tuple(dice.roll(f"{name}_d{each.sides}", each.sides, each.count, title) for each in self.handfuls)

    def total(self, faces: tuple[tuple[int, ...], ...]) -> int:
        return self.bonus + sum(each.sign * sum(rolled) for each, rolled in zip(self.handfuls, faces, strict=True))


def parse(typed: str) -> Expression:
    """Raises ValueError, in words for whoever typed it."""
    _check_length(typed)
    text = " ".join(typed.lower().replace("−", "-").split())
    handfuls, bonus, position = [], 0, 0
    while position < len(text) or not position:
        term = _TERM.match(text, position)
        if term is None or (position and not term["sign"]):
            raise ValueError(_EXAMPLES)
        sign, position = -1 if term["sign"] == "-" else 1, term.end()
        if term["number"]:
            bonus += sign * int(term["number"])
        else:
            handfuls.append(Handful(int(term["count"] or 1), int(term["sides"].replace("%", "100")), sign))
    if any(not 1 <= each.sides <= limits.DIE_SIDES for each in handfuls):
        raise ValueError(f"A die has from 1 to {limits.DIE_SIDES:,} sides.")
    if any(not each.count for each in handfuls) or sum(each.count for each in handfuls) > limits.DICE:
        raise ValueError(f"Roll from 1 to {limits.DICE} dice at once.")
    if abs(bonus) > limits.POINTS:
        raise ValueError(f"Add or take away at most {limits.POINTS:,}.")
    expression = Expression(tuple(handfuls), bonus)
    # The tidy form can be the longer one, and it must be read back too.
    _check_length(str(expression))
    return expression


def _check_length(text: str) -> None:
    if len(text) > limits.DICE_LENGTH:
        raise ValueError(f"The limit for dice is {limits.DICE_LENGTH} characters.")
