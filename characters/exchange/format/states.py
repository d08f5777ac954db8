"""Health in a file. The rules trust a state, so all that they take for granted is checked here."""

from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator, TypeAdapter, ValidationInfo

from characters.exchange.format.schema_from_dataclass import mirror, several
from characters.exchange.format.values import Between, Name, Points, Tally
from characters.models.ledger import WOUND_RULES
from rules import limits
from rules.actions import Part
from rules.body import state as body
from rules.body.charts import Effort
from rules.body.fatigue import HOLDING_ROWS
from rules.body.points import shared_out
from rules.calendar import MINUTE, NIGHT
from rules.damage import Damage
from rules.health import Wound, WoundRules

State = TypeVar("State", body.Health, Damage)
Number = Annotated[int, Between(1, 10**9)]
Seconds = Annotated[int, Between(0, 10**16)]


def _nested(wound: Wound) -> Wound:
    if not wound.deadly <= wound.permanent <= wound.injury <= wound.left <= wound.points or wound.bled > wound.points:
        raise ValueError("a wound needs deadly ≤ permanent ≤ injury ≤ left ≤ points, and bled ≤ points")
    if wound.penetrating > wound.left:
        raise ValueError("penetrating: a wound cannot have more of these points than it has left")
    return wound


def _numbered(state: State) -> State:
    seen = set()
    for index, wound in enumerate(state.wounds):
        if wound.number in seen or wound.number > state.wounds_taken:
            raise ValueError(f"wounds[{index}].number: each needs its own, from 1 to wounds_taken")
        if not wound.left:
            raise ValueError(f"wounds[{index}].left: an open wound has at least 1 point left")
        seen.add(wound.number)
    return state


def _without_parts(state: Damage) -> Damage:
    for index, wound in enumerate(state.wounds):
        if wound.injury:
            raise ValueError(f"wounds[{index}].injury: these wound rules have no Injuries")
        if wound.penetrating:
            raise ValueError(f"wounds[{index}].penetrating: these wound rules do not tell the types of points apart")
    return _numbered(state)


def _due_to_roll(part: body.PartHealth) -> body.PartHealth:
    if bool(part.bleeding_every) != bool(part.minutes_to_roll):
        raise ValueError("minutes_to_roll: this is at least 1 while a part bleeds, and otherwise 0")
    return part


def _whole_body(state: body.Health) -> body.Health:
    """A part that is left out is unhurt."""
    given = {each.part: each for each in state.parts}
    if len(given) < len(state.parts):
        raise ValueError("parts: give each part once")
    state = replace(_numbered(state), parts=tuple(given.get(part) or body.PartHealth(part) for part in Part))
    for each in state.parts:
        lost = each.bludgeoning + each.penetrating
        left = sum(w.left for w in state.wounds if w.part is each.part)
        if lost != left:
            raise ValueError(f"parts: {each.part} has lost {lost}, but its wounds have {left} left; the two must agree")
    state = replace(state, wounds=_with_their_types(state))
    if state.row and state.pace is not body.Pace.AWAKE:
        raise ValueError("row: only someone awake has a row")
    if state.held_ep and state.row not in HOLDING_ROWS:
        raise ValueError("held_ep: EP is held only on rows 1 to 3")
    if state.pace is body.Pace.ASLEEP and state.pace_for >= NIGHT:
        raise ValueError(f"pace_for: a sleep ends after {NIGHT} seconds")
    return state


def _with_their_types(state: body.Health) -> tuple[Wound, ...]:
    """Where no wound of a part says how many of its points are penetrating, the part's are shared out among them."""
    typed: dict[int, Wound] = {}
    for part in state.parts:
        wounds = [wound for wound in state.wounds if wound.part is part.part]
        held = sum(wound.penetrating for wound in wounds)
        if held and held != part.penetrating:
            raise ValueError(
                f"parts: {part.part} has lost {part.penetrating} penetrating, but its wounds have {held}; "
                "the two must agree"
            )
        typed |= {wound.number: wound for wound in (wounds if held else shared_out(wounds, part.penetrating))}
    return tuple(typed[wound.number] for wound in state.wounds)


WoundRecord = mirror(
    Wound,
    _nested,
    number=Number,
    **dict.fromkeys(("points", "left", "injury", "permanent", "deadly", "bled", "penetrating"), Tally),
)
_WOUNDS = {"wounds": several(WoundRecord, limits.OPEN_WOUNDS), "wounds_taken": Tally}
_Part = mirror(
    body.PartHealth,
    _due_to_roll,
    meter=Annotated[int, Between(0, 10**18)],
    bleeding_every=Annotated[int, Between(1, 60)] | None,
    minutes_to_roll=Annotated[int, Between(0, 60)],
    **dict.fromkeys(("bludgeoning", "penetrating", "first_aid_tries"), Tally),
)
_Body = mirror(
    body.Health,
    _whole_body,
    "BodyEclecticHealth",
    **_WOUNDS,
    **dict.fromkeys(("vp_lost", "round_ep", "hour_ep", "held_ep"), Tally),
    **dict.fromkeys(("pace_for", "row_for", "out_for", "up_for"), Seconds),
    parts=several(_Part, len(Part)),
    disabilities=several(mirror(body.Disability, name=Name, points=Number), limits.OPEN_WOUNDS),
    row=Points,
    effort=Effort,
    since_strain=Annotated[int, Between(0, MINUTE)] | None,
)


def _state_type(rules: WoundRules[Any, Any]) -> Any:
    if rules.has_parts:
        return _Body
    bounded = {name: Annotated[int, Between(*bounds)] for name, bounds in rules.state_bounds.items()}
    return mirror(rules.state_type, _without_parts, f"{rules.key.title().replace('-', '')}Health", **_WOUNDS, **bounded)


# By the key of their wound rules.
_STATE_TYPES = {key: _state_type(rules) for key, rules in WOUND_RULES.items()}
STATES: dict[str, TypeAdapter[Any]] = {key: TypeAdapter(each) for key, each in _STATE_TYPES.items()}


def state_under(rules_of: Any) -> PlainValidator:
    """`rules_of` finds the key of the wound rules among the keys that were read before this one."""

    def read(value: Any, info: ValidationInfo) -> Any:
        key = rules_of(info.data)
        return STATES[key].validate_python(value) if key else None

    return PlainValidator(read, json_schema_input_type=reduce(or_, _STATE_TYPES.values()))


def check_dates(state: Any, now: int, field: str) -> None:
    for index, wound in enumerate(state.wounds):
        if wound.taken_at > now:
            raise ValueError(f"{field}.wounds[{index}].taken_at: this is later than the clock, which is at {now}")
