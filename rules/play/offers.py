"""What a roll offers its targets, and how much of that reaches one of them."""

import math
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules import calendar
from rules.actions import Action, DamageType, Heal, Hit, Part
from rules.dice import Dice
from rules.formulas.for_a_character import amount_of
from rules.formulas.parsing import parse
from rules.formulas.scope import Scope
from rules.numbers import in_full
from rules.play.requests import Avoid, Avoidance
from rules.play.results import Rolled
from rules.play.roller import Roller
from rules.play.rolling import roll
from rules.play.saved import Reach, Use
from rules.play.using import Using


@dataclass(frozen=True)
class Offer:
    """There is an effect if there is an `effect_name`. It adds the `amounts`, for `seconds` or until it is ended.

    With no `part`, a hit lands on the Body, and healing goes where it is most needed.
    """

    cause: str
    damage: int = 0
    type: DamageType = DamageType.BLUDGEONING
    penetration: int = 0
    healing: int = 0
    effect_name: str = ""
    amounts: dict[str, str] = field(default_factory=dict)
    seconds: int | None = None
    reach: Reach = Reach.TARGET
    avoidance: Avoidance | None = None
    part: Part | None = None

    def __bool__(self) -> bool:
        return bool(self.damage or self.healing or self.effect_name)

    def __str__(self) -> str:
        told = (self.damage and f"{self.damage} damage", self.healing and f"heals {self.healing}", self.effect_told)
        return ", ".join(each for each in told if each)

    @property
    def effect_told(self) -> str:
        lasting = self.effect_name and self.seconds
        return f"{self.effect_name} for {calendar.show_duration(self.seconds or 0)}" if lasting else self.effect_name

    @property
    def actions(self) -> list[Action]:
        """For the wound rules. A hit has yet to meet the target's armour."""
        hit = Hit(self.damage, self.cause, self.type, self.part or Part.BODY, self.penetration)
        return [*([hit] if self.damage else ()), *([Heal(self.healing, self.cause, self.part)] if self.healing else ())]


def offer_of(rolled: Rolled, cause: str, use: Use | None = None) -> Offer:
    """It is empty if the roll failed, or brings nothing. Its effect's amounts and length are still to be put in."""
    hit = (rolled.damage or 0, rolled.damage_type or DamageType.BLUDGEONING, rolled.penetration)
    offer = Offer(cause, *hit, rolled.healing or 0, rolled.effect_name)
    return replace(offer, reach=use.reach, avoidance=use.avoidance) if use else offer


def effect_of(using: Using, unaffected: Scope) -> tuple[dict[str, str], int | None]:
    """Its amounts and seconds. Its formulas read its user, under no effect at all, at the moment of use."""
    use = using.use
    amounts = {}
    for target, formula in use.effect:
        amount = amount_of(formula, unaffected, using.level)
        amounts[target] = in_full(Decimal(amount.numerator) / amount.denominator)
    return amounts, seconds_of(use.lasts, use.lasts_unit, unaffected, using.level)


def seconds_of(lasts: str, unit: str, unaffected: Scope, level: int | None = None) -> int | None:
    """None if it lasts until it is ended."""
    if not lasts:
        return None
    length = unaffected.figure(parse(lasts), "Lasts", level).value * calendar.UNITS[unit]
    return min(max(math.floor(length), 1), calendar.LONGEST_PASS)


def after_avoidance(
    offer: Offer, target: Roller, dice: Dice, *, all_or_nothing: bool = False
) -> tuple[Offer, Rolled | None]:
    """The roll scales the damage, and a success keeps the effect off. Nobody avoids healing, and objects nothing."""
    against = offer.avoidance
    if against is None or not target.can_avoid(against) or not (offer.damage or offer.effect_name):
        return offer, None
    rolled = roll(target, Avoid(against, None if all_or_nothing else offer.damage or None), dice)
    left = replace(offer, damage=0, effect_name="") if rolled.succeeded else offer
    return left if rolled.damage is None else replace(left, damage=rolled.damage), rolled
