"""What the ledger keeps so that a history can be played again. The rules trust a profile, so it is checked here."""

from dataclasses import fields, is_dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, StrictBool, TypeAdapter, ValidationError, model_validator

from characters.exchange.format.house import HouseSettings
from characters.exchange.format.schema_from_dataclass import mirror
from characters.exchange.format.values import Between, Instant, Line, Record, Verbatim, at_most, one_of
from characters.ledger.moves import dump_profile, load_action
from characters.models.ledger import WOUND_RULES
from rules import limits
from rules.actions import Part
from rules.health import WoundRules
from rules.shapes import Shape

Asked = StrictBool | Verbatim | Instant | list[tuple[Verbatim, Instant]] | None
Worn = Annotated[list[tuple[Annotated[str, one_of(Part)], Verbatim, Instant]], at_most(len(Part) * 2 * limits.ITEMS)]


def _profile_type(rules: WoundRules[Any, Any]) -> Any:
    def number(name: str) -> Any:
        return Annotated[int, Between(*rules.profile_bounds.get(name, (0, limits.PROFILE)))]

    if not is_dataclass(rules.profile_type):
        return number("")
    house = Annotated[HouseSettings, AfterValidator(lambda house: house.rules())]
    kinds = {"house": house, "special": bool, "shape": Annotated[Shape, one_of(Shape)]}
    own = {
        each.name: number(each.name) if each.type is int else kinds.get(each.name)
        for each in fields(rules.profile_type)
    }
    return mirror(rules.profile_type, **{name: kind or tuple[()] for name, kind in own.items()})


_PROFILES = {key: TypeAdapter(_profile_type(rules)) for key, rules in WOUND_RULES.items()}


def _profile(rules: str, keys: Any) -> Any:
    try:
        return dump_profile(WOUND_RULES[rules], _PROFILES[rules].validate_python(keys))
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"profile: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from error


class Move(Record):
    action: dict[Line, Asked]
    profile: Any
    after: Annotated[int, Between(0, 10**16)] = 0
    is_order: bool = False
    past_armour: bool = False
    armour: Worn | None = None

    def checked(self, rules: str) -> dict[str, Any]:
        """As it is stored. Raises ValueError."""
        try:
            load_action(WOUND_RULES[rules], self.action)
        except ValueError as error:
            raise ValueError("moves: one has an action that these wound rules do not know") from error
        return self.model_dump(mode="json", exclude_defaults=True) | {"profile": _profile(rules, self.profile)}


class Course(Record):
    since: Instant
    rules: Annotated[str, one_of(WOUND_RULES)]
    on_the_clock: bool
    profiles: Annotated[list[tuple[Instant, Any]], at_most(1 + 2 * limits.EFFECTS + limits.AGE_BANDS)]
    armour: Worn = []

    @model_validator(mode="after")
    def _profiles_are_sound(self) -> Self:
        instants = [at for at, _ in self.profiles]
        if instants[:1] != [self.since] or instants != sorted(set(instants)):
            raise ValueError("profiles: they must be in order of time, and the first at since")
        return self.model_copy(update={"profiles": [(at, _profile(self.rules, keys)) for at, keys in self.profiles]})
