"""What a sheet offers to roll at one tap, with each chance as it stands now."""

from dataclasses import dataclass, replace
from functools import cached_property

from characters.ledger.turn_order import is_down
from characters.models import Character, Item, Power, Skill
from characters.models.rows import Row
from characters.rolls.saved import cost_in_words, hindrance, saved_rolls
from characters.sheet import Sheet
from rules.figures import NO_VALUE, Figure
from rules.numbers import show
from rules.play.chances import Chance, chance_of
from rules.play.requests import Avoid, Avoidance, Check, Perceive, React, Reaction, ReactionTime, Request, house_check
from rules.play.saved import Reach
from rules.play.using import Using, cost_of

# The figures that are rolled as they stand, by key.
ROLLED_FIGURES: dict[str, Request] = {
    **{f"avoid_{each}": Avoid(each) for each in Avoidance},
    **{f"reaction_{each}": React(each) for each in Reaction},
    "reaction_time_adjustment": ReactionTime(),
}
# Those that need a number from the GM first, with the kind of roll that asks for it.
ASKING_FIGURES = {"base_perception": Perceive.kind}
_TITLES: dict[type[Row], str] = {Skill: "Skills", Item: "Items to use", Power: "Powers"}


@dataclass(frozen=True)
class UseLine:
    """A skill, an item or a power. `key` is its name in `saved_rolls`, and empty if it has no roll.

    `obstacle` is why it cannot be used now. One that is `aimed` asks for its target before it is rolled.
    """

    key: str
    name: str
    text: str
    level: int | None
    chance: str = ""
    is_hindered: bool = False
    damage: str = ""
    damage_kind: str = ""
    particulars: str = ""
    hindrances: str = ""
    obstacle: str = ""
    aimed: bool = False
    is_for_several: bool = False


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


class Panel:
    def __init__(self, character: Character, sheet: Sheet, *, in_a_fight: bool = False) -> None:
        self._character = character
        self._in_a_fight = in_a_fight
        self._sheet = sheet
        self._saved = saved_rolls(character)
        self._roller = sheet.roller
        self._rolled_figures = ROLLED_FIGURES | {name: house_check(name) for name in sheet.house.rolled}

    @property
    def any_roll(self) -> bool:
        return bool(self._saved)

    @property
    def rolls_figures(self) -> bool:
        return any(key in self._sheet.figures for key in self._rolled_figures)

    @cached_property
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
    def groups(self) -> list[tuple[str, tuple[UseLine, ...]]]:
        """Those that have any lines, by title. In each, what can be rolled comes first."""
        keys: dict[Row, str] = {row: key for key, row in self._saved.items()}
        items = (row for row in keys if isinstance(row, Item))
        groups: dict[str, list[UseLine]] = {"Attacks": [], "Powers": [], "Items to use": [], "Skills": []}
        for row in (*self._character.skill_rows, *items, *self._character.power_rows):
            title = "Attacks" if row.damage and not isinstance(row, Power) else _TITLES[type(row)]
            groups[title].append(self.line_for(keys.get(row, ""), row))
        return [
            (title, tuple(sorted(lines, key=lambda each: not each.key))) for title, lines in groups.items() if lines
        ]

    @property
    def figures(self) -> tuple[tuple[str, tuple[FigureLine, ...]], ...]:
        """By section, with those that are mostly rolled first."""
        sections = [(each.title, tuple(map(self.figure_line, each.figures))) for each in self._sheet.sections]
        return tuple(sorted(sections, key=lambda section: -sum(line.is_rolled for line in section[1])))

    def line_for(self, key: str, row: Row) -> UseLine:
        carrier = row.rules
        # Most powers stay at level 1, which is then not worth its room.
        has_a_level = isinstance(row, Skill) or (isinstance(row, Power) and row.level != 1)
        line = UseLine(key, row.name, row.text, carrier.level if has_a_level else None)
        roll = self._sheet.roll_of(carrier)
        if roll is None:
            return line
        if roll.error:
            return replace(line, chance=NO_VALUE, obstacle=roll.error)
        sheet = self._sheet
        using = Using.of(carrier)
        use = using.use
        cost = cost_of(using, sheet.scope, sheet.health.pools)
        price = cost_in_words(self._character, sheet, cost) if cost else ""
        chance = chance_of(self._roller, request) if isinstance(request := using.request, Check) else None
        hindrances = chance.hindrances if chance else ()
        only_attacks = not (use.healing or use.effect_name or use.reach is Reach.AREA)
        obstacle = hindrance(self._character, sheet, using, cost)
        if self.is_down and (cost or use.has_a_result):
            obstacle = f"not while {sheet.health.word}"
        return replace(
            line,
            chance=self._shown(chance) if chance else "",
            is_hindered=bool(chance) and (self.is_hurt or any(term.value < 0 for term in hindrances)),
            damage=roll.damage,
            damage_kind=f"{roll.type} {roll.penetration}" if roll.penetration else str(roll.type),
            particulars=" · ".join(filter(None, (price, replace(roll.filled_in, damage="").result))),
            hindrances=" · ".join(f"{term.name} {term.shown}" for term in hindrances),
            obstacle=obstacle,
            aimed=use.has_a_result and use.reach is not Reach.SELF and (self._in_a_fight or not only_attacks),
            is_for_several=use.reach is Reach.AREA,
        )

    def figure_line(self, figure: Figure) -> FigureLine:
        request = None if figure.error else self._rolled_figures.get(figure.key)
        if isinstance(request, Check):
            return FigureLine(figure, self._shown(chance_of(self._roller, request)), "")
        return FigureLine(figure, figure.shown_with_unit if request else "", ASKING_FIGURES.get(figure.key, ""))

    def _shown(self, chance: Chance) -> str:
        return f"{show(self._roller.d100.whole(chance.figure.value))}%"
