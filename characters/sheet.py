"""One character at one moment. The page, the PDF and the command line all show this object."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects

from characters.models import Character, Effect, Item, Skill
from characters.systems import SYSTEMS, Stat
from rules.actions import Hit, Part
from rules.armour import armour_for
from rules.body import views
from rules.body.state import Disability
from rules.calendar import Calendar, Date
from rules.effects import Effects
from rules.energion import aging
from rules.figures import Figure, Label, Section
from rules.health import Condition, Kind, Outcome, Pool, Wound
from rules.house import HouseRules
from rules.passing import Course
from rules.rulesets import Ruleset


@dataclass(frozen=True)
class Glance:
    """As much of a sheet as a list shows."""

    pools: tuple[Pool, ...]
    conditions: tuple[Condition, ...]
    word: str


@dataclass(frozen=True)
class Sheet:
    """`character` and `state` are the ruleset's own kinds. A sheet from a file may have no calendar."""

    name: str
    ruleset: Ruleset
    house: HouseRules
    character: Any
    state: Any
    clock: int = 0
    calendar: Calendar | None = None
    born: Date | None = None
    height: Decimal | None = None
    background: str = ""
    notes: str = ""
    touched_by_a_god: bool = False
    unshown: Effects = ()
    true_conditions: tuple[Condition, ...] | None = None

    @classmethod
    def of(
        cls,
        stored: Character,
        skills: Iterable[Skill] | None = None,
        items: Iterable[Item] | None = None,
        *,
        secrets: bool = False,
    ) -> "Sheet":
        """With the saved skills and items, unless others are given. Secret effects are shown only with `secrets`."""
        return cls._of(
            stored,
            (skill.rules for skill in (stored.skill_rows if skills is None else skills)),
            (item.rules for item in (stored.item_rows if items is None else items)),
            secrets,
        )

    @classmethod
    def of_each(cls, characters: list[Character]) -> list["Sheet"]:
        """For a list of one campaign's characters, in four queries however long it is."""
        if not characters:
            return []
        in_force = Effect.objects.in_force(characters[0].campaign.clock)
        prefetch_related_objects(characters, "species", Prefetch("effects", in_force, to_attr="effects_in_force"))
        skills, items = Skill.rules_of(characters), Item.rules_of(characters)
        return [cls._of(each, skills[each.pk], items[each.pk], secrets=False) for each in characters]

    @classmethod
    def _of(cls, stored: Character, skills: Iterable[Any], items: Iterable[Any], secrets: bool) -> "Sheet":
        campaign, ruleset = stored.campaign, stored.ruleset
        effects = stored.effects_in_force
        has = {"skills": tuple(skills), "items": tuple(items), "effects": tuple(effect.rules for effect in effects)}
        return cls(
            stored.name,
            ruleset,
            campaign.house,
            SYSTEMS[ruleset.characters].character(stored, **has),
            stored.state,
            campaign.clock,
            campaign.calendar,
            None if stored.born_at is None else campaign.calendar.date_at(stored.born_at),
            stored.height,
            stored.background,
            stored.notes,
            stored.touched_by_a_god,
            unshown=() if secrets else tuple(effect.rules for effect in effects if effect.secret),
        )

    @cached_property
    def as_shown(self) -> Any:
        """Wounds and rolls follow the true character. The figures follow this one."""
        if not self.unshown:
            return self.character
        return replace(
            self.character, effects=tuple(each for each in self.character.effects if each not in self.unshown)
        )

    @property
    def as_known(self) -> "Sheet":
        """For a player's eyes: pools and forecasts leave secret effects out too. Only a condition cannot be missed."""
        if not self.unshown:
            return self
        return replace(self, character=self.as_shown, unshown=(), true_conditions=self.conditions)

    @cached_property
    def stats(self) -> list[Stat]:
        return SYSTEMS[self.ruleset.characters].stats(self.character, self.touched_by_a_god)

    @property
    def species(self) -> str:
        return SYSTEMS[self.ruleset.characters].species(self.character)

    @property
    def age(self) -> int | None:
        return int(aging.age_at(self.calendar, self.born, self.clock)) if self.calendar and self.born else None

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return self.ruleset.sections(self.as_shown, self.house)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {figure.key: figure for section in self.sections for figure in section.figures}

    @cached_property
    def profile(self) -> Any:
        return self.ruleset.profile(self.character, self.house)

    @cached_property
    def course(self) -> Course[Any]:
        """The profile now, and as time will change it."""
        return self.ruleset.course(self.character, self.house, self.calendar or Calendar(), self.born, self.clock)

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return self.ruleset.wounds.pools(self.profile, self.state)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        if self.true_conditions is not None:
            return self.true_conditions
        from_wounds = self.ruleset.wounds.conditions(self.profile, self.state)
        return (*from_wounds, *self.ruleset.burdens(self.as_shown, self.house))

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return self.ruleset.wounds.wounds(self.state)

    @property
    def has_parts(self) -> bool:
        return self.ruleset.wounds.has_parts

    @property
    def parts(self) -> tuple[views.PartView, ...]:
        return views.parts(self.profile, self.state) if self.has_parts else ()

    @property
    def disabilities(self) -> tuple[Disability, ...]:
        return tuple(self.state.disabilities) if self.has_parts else ()

    @property
    def with_saved_rolls(self) -> list[Any]:
        """The items and skills that carry a roll."""
        return [each for each in (*self.character.items, *self.character.skills) if each.roll]

    @property
    def vp_left(self) -> int:
        return next((pool.left for pool in self.pools if pool.name == "VP"), 0)

    @property
    def is_at_rest(self) -> bool:
        """Whether time would leave them exactly as they are."""
        return bool(self.state == self.ruleset.wounds.state_type(wounds_taken=self.state.wounds_taken))

    @property
    def is_harmed(self) -> bool:
        lasting = self.ruleset.wounds.conditions(self.profile, self.state) or self.disabilities
        return bool(self.wounds or lasting or any(pool.lost for pool in self.pools))

    @property
    def word(self) -> str:
        """All that another player learns of their condition."""
        return self.conditions[0].value if self.conditions else "hurt" if self.wounds else "well"

    @property
    def glance(self) -> Glance:
        return Glance(self.pools, self.conditions, self.word)

    def new_ages(self, until: int) -> list[Outcome]:
        """Each age band that will change the character's stats by then."""
        if not (self.calendar and self.born and self.ruleset.through_life):
            return []
        _, *later = self.ruleset.through_life(self.character, self.house, self.calendar, self.born, self.clock)
        bands = ((at, aging.band(older, self.house)) for at, older in later if at <= until)
        return [
            Outcome(at, Kind.CONDITION, f"Is now {band.name}, which changes their stats.", Label.HOUSE)
            for at, band in bands
            if band
        ]

    @property
    def penalty(self) -> int:
        return self.ruleset.wounds.penalty(self.profile, self.state)

    def protection(self, part: Part = Part.BODY) -> int:
        return sum(points for _, points in armour_for(self.character.items, part))

    def armoured(self, hit: Hit) -> Hit:
        return replace(hit, armour=armour_for(self.character.items, hit.part))
