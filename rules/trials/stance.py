"""An entrant with one set of effects and of things left. A sheet is slow to work out, so all runs share these."""

from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from rules.actions import Hit, Part
from rules.armour import armour_for
from rules.dice import Dice
from rules.effects import Effects
from rules.numbers import Exact
from rules.passing import Course
from rules.play.chances import chance_of
from rules.play.requests import Avoid, Avoidance, ReactionTime
from rules.play.roller import Roller
from rules.play.rolling import roll
from rules.play.saved import Reach
from rules.play.using import left_after_paying
from rules.trials.attacks import DamageRoll, PreparedAttack

HurtLimbs = tuple[tuple[Part, int | None], ...]
# The number is the penalty for wounds and fatigue.
Hindrance = tuple[int, HurtLimbs]


class Stance:
    def __init__(self, sheet: Any, stances: "Stances") -> None:
        self.sheet = sheet
        self._armour = armour_for(sheet.character.items, effects=sheet.character.effects)
        self._stances = stances
        # Each stance has caches of its own, which go when the trial does.
        self.choices = cache(self._choices)
        self.avoidance = cache(self._avoidance)
        self.hit = cache(self._hit)
        self.reaction_time = cache(self._reaction_time)
        self.after_using_up = cache(self._after_using_up)
        self.under = cache(self._under)

    @cached_property
    def attacks(self) -> list[PreparedAttack]:
        sheet = self.sheet
        at_hand = (item for item in sheet.character.items if item.is_at_hand)
        return [
            PreparedAttack(sheet, each, self._stances.known_damage)
            for each in (*at_hand, *sheet.character.skills, *sheet.powers)
            if (use := each.roll) and use.reach is not Reach.SELF and not use.healing and sheet.roll_of(each).most
        ]

    def _choices(self, hindrance: Hindrance, caught_in_an_area: int) -> list[tuple[PreparedAttack, int]]:
        """Each attack that could hit, with its probability. The best expected damage comes first."""
        roller = self._roller(hindrance)
        possible = [(each, probability) for each in self.attacks if (probability := each.probability(roller))]

        def expected_damage(choice: tuple[PreparedAttack, int]) -> float:
            attack, probability = choice
            return probability * attack.damage.mean * (caught_in_an_area if attack.use.reach is Reach.AREA else 1)

        return sorted(possible, key=expected_damage, reverse=True)

    def _avoidance(self, hindrance: Hindrance, against: Avoidance) -> Exact | None:
        """None if their rules have no such roll."""
        roller = self._roller(hindrance)
        return chance_of(roller, Avoid(against)).figure.value if roller.can_avoid(against) else None

    def _hit(self, attack: PreparedAttack, damage: int, surprise: bool) -> Hit:
        use = attack.use
        return Hit(damage, type=use.type, penetration=use.penetration, surprise=surprise, armour=self._armour)

    def _reaction_time(self, face: int) -> int:
        """In hundredths of a second."""
        return roll(self.sheet.roller, ReactionTime(), Dice(None, {"reaction_time": [face]})).hundredths or 0

    def _after_using_up(self, attack: PreparedAttack) -> "Stance":
        """Without the items that paid for it, which lightens their load."""
        assert attack.cost is not None
        character = self.sheet.character
        items = left_after_paying(character.items, attack.cost, getattr(attack.carrier, "key", ""))
        return self._stances.of(items, character.effects)

    def _under(self, effects: Effects) -> "Stance":
        # When an effect ends has no bearing on the numbers while it lasts.
        return self._stances.of(self.sheet.character.items, tuple(replace(each, ends_at=None) for each in effects))

    def _roller(self, hindrance: Hindrance) -> Roller:
        penalty, hurt_limbs = hindrance
        unhindered: Roller = self.sheet.roller
        return replace(unhindered, penalty=penalty, hurt_limbs=dict(hurt_limbs))


class Stances:
    """All those that one entrant has been in."""

    def __init__(self, sheet: Any) -> None:
        self._sheet = sheet
        self.known_damage: dict[object, DamageRoll] = {}
        self.known_limbs: dict[object, HurtLimbs] = {}
        self.first = Stance(sheet, self)
        self.of = cache(lambda items, effects: Stance(self._with(items=items, effects=effects), self))
        self.course = cache(self._course)

    def _course(self, effects: Effects, now: int) -> Course[Any]:
        course: Course[Any] = replace(self._with(effects=effects), clock=now).health.course
        return course

    def _with(self, **has: Any) -> Any:
        return replace(self._sheet, character=replace(self._sheet.character, **has))
