"""What a skill, an item or a power does when it is used, typed in once by the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.actions import DamageType
from rules.effects import title_of
from rules.numbers import Exact
from rules.play.requests import AtRange, Attack, Avoidance, Limbs, Request, TypedChance, TypedDice


class Reach(StrEnum):
    SELF = "self"
    TARGET = "target"
    AREA = "area"


@dataclass(frozen=True)
class Use:
    """Each number is a formula, and any may be blank. With no chance, it simply works.

    The `cost` is in EP, unless `paid_with` names a counter or an item. There is an effect if there is an `effect_name`;
    `effect` has what it adds, by target. It `lasts` that many of `lasts_unit`, a key of `calendar.UNITS`, or until it
    is ended. With no `limbs`, it needs those that are usual for whatever carries it.
    """

    chance: str = ""
    damage: str = ""
    type: DamageType = DamageType.BLUDGEONING
    penetration: int = 0
    healing: str = ""
    cost: str = ""
    paid_with: str = ""
    effect: tuple[tuple[str, str], ...] = ()
    effect_name: str = ""
    lasts: str = ""
    lasts_unit: str = "rounds"
    reach: Reach = Reach.TARGET
    avoidance: Avoidance | None = None
    limbs: Limbs | None = None

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.shown_chance, self.result, self.cost and f"costs {self.shown_cost}")))

    @property
    def has_a_result(self) -> bool:
        """For a target."""
        return bool(self.damage or self.healing or self.effect_name)

    def request(self, title: str, modifier: Exact = 0, metres: Exact = 0, level: int | None = None) -> Request:
        if not self.chance:
            return TypedDice(self.damage, is_damage=True, title=title, level=level)
        if self.damage:
            weapon = (self.damage, metres, self.type, self.penetration)
            return Attack(self.chance, *weapon, title=title, level=level, modifier=modifier)
        if metres:
            return AtRange(self.chance, metres, title=title, level=level, modifier=modifier)
        return TypedChance(self.chance, title=title, level=level, modifier=modifier)

    @property
    def shown_chance(self) -> str:
        return f"{self.chance}%" if self.chance.lstrip("−").isdecimal() else self.chance

    @property
    def shown_cost(self) -> str:
        return f"{self.cost} × {self.paid_with}" if self.paid_with else self.cost and f"{self.cost} EP"

    @property
    def result(self) -> str:
        """What it does, and to whom, in words."""
        adds = amounts_in_words(self.effect)
        unit = self.lasts_unit.removesuffix("s") if self.lasts == "1" else self.lasts_unit
        effect = (self.effect_name, adds and f"({adds})", self.lasts and f"for {self.lasts} {unit}")
        parts = (
            self.damage and f"{self.damage} {self.type}",
            self.damage and self.penetration and f"penetration {self.penetration}",
            self.healing and f"heals {self.healing}",
            self.effect_name and " ".join(filter(None, effect)),
            {Reach.SELF: "on its user", Reach.AREA: "over an area"}.get(self.reach),
            self.avoidance and f"against {self.avoidance} avoidance",
        )
        return ", ".join(str(part) for part in parts if part)


def amounts_in_words(amounts: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{title_of(target)} {_signed(amount)}" for target, amount in amounts)


def _signed(amount: str) -> str:
    return amount if amount.startswith(("+", "-", "−")) else f"+{amount}"
