"""What a sheet offers to roll at one tap, with each chance as it stands now."""

from dataclasses import dataclass
from functools import cached_property

from characters.ledger.turn_order import is_down
from characters.models import Character, Item, Power, Skill
from characters.rolls.saved import saved_rolls
from characters.sheet import Sheet
from rules.figures import Figure
from rules.numbers import show
from rules.play.chances import chance_of
from rules.play.requests import Avoid, Avoidance, Check, Perceive, React, Reaction, ReactionTime, Request, house_check

# The figures that are rolled as they stand, by key.
ROLLED_FIGURES: dict[str, Request] = {
    **{f"avoid_{each}": Avoid(each) for each in Avoidance},
    **{f"reaction_{each}": React(each) for each in Reaction},
    "reaction_time_adjustment": ReactionTime(),
}
# Those that need a number from the GM first, with the kind of roll that asks for it.
ASKING_FIGURES = {"base_perception": Perceive.kind}


@dataclass(frozen=True)
class Offer:
    """A weapon or a skill. `key` is its name in `saved_rolls`, and empty if it has no roll."""

    key: str
    name: str
    level: int | None
    chance: str = ""
    damage: str = ""
    damage_kind: str = ""


@dataclass(frozen=True)
class FigureLine:
    """A figure on the sheet, with its roll.

    `chance` is what its button shows if one tap rolls it, and `asks` the kind of roll if that needs a form.
    """

    figure: Figure
    chance: str
    asks: str

    @property
    def is_rolled(self) -> bool:
        return bool(self.chance or self.asks)


class Offers:
    def __init__(self, character: Character, sheet: Sheet) -> None:
        self._sheet = sheet
        self._skills = character.skill_rows
        self._saved = saved_rolls(character)
        self._roller = sheet.roller
        self._rolled_figures = ROLLED_FIGURES | {
            each.name: house_check(each.name) for each in sheet.house.figures if each.roll
        }

    @property
    def any_roll(self) -> bool:
        return bool(self._saved)

    @property
    def rolls_figures(self) -> bool:
        return any(key in self._sheet.figures for key in self._rolled_figures)

    @property
    def is_down(self) -> bool:
        return is_down(self._sheet)

    @property
    def is_hurt(self) -> bool:
        return self._roller.penalty < 0

    @property
    def penalty(self) -> str:
        return show(self._roller.penalty)

    @property
    def comparison(self) -> str:
        return self._roller.d100.comparison

    @cached_property
    def attacks(self) -> tuple[Offer, ...]:
        """Every item with a roll, and each skill that deals damage."""
        return tuple(self._offer(key, row) for key, row in self._saved.items() if isinstance(row, Item) or row.damage)

    @cached_property
    def skills(self) -> tuple[Offer, ...]:
        """The other skills, with those that can be rolled first."""
        keys = {row: key for key, row in self._saved.items()}
        offers = [self._offer(keys.get(row, ""), row) for row in self._skills if not row.damage]
        return tuple(sorted(offers, key=lambda offer: not offer.key))

    @property
    def figures(self) -> tuple[tuple[str, tuple[FigureLine, ...]], ...]:
        """By section, with those that are mostly rolled first."""
        sections = [(each.title, tuple(map(self._line, each.figures))) for each in self._sheet.sections]
        return tuple(sorted(sections, key=lambda section: -sum(line.is_rolled for line in section[1])))

    def _offer(self, key: str, row: Skill | Item | Power) -> Offer:
        level = None if isinstance(row, Item) else row.level
        roll = self._sheet.roll_of(row.rules) if row.roll else None
        if roll is None:
            return Offer(key, row.name, level)
        if roll.error:
            return Offer(key, row.name, level, roll.shown_chance)
        request = roll.saved.request(row.name, level=level)
        chance = self._chance(request) if isinstance(request, Check) else ""
        kind = f"{roll.type} {roll.penetration}" if roll.penetration else str(roll.type)
        return Offer(key, row.name, level, chance, roll.damage, kind)

    def _line(self, figure: Figure) -> FigureLine:
        request = None if figure.error else self._rolled_figures.get(figure.key)
        if isinstance(request, Check):
            return FigureLine(figure, self._chance(request), "")
        return FigureLine(figure, figure.shown_with_unit if request else "", ASKING_FIGURES.get(figure.key, ""))

    def _chance(self, check: Check) -> str:
        return f"{show(self._roller.d100.whole(chance_of(self._roller, check).figure.value))}%"
