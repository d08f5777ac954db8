"""How moves and profiles are stored: without their defaults, and with only the house rules that the wounds read."""

from collections.abc import Iterable
from typing import Any

from campaign import stored
from characters.models.ledger import HITS
from rules.actions import Action
from rules.health import WoundRules
from rules.house import SETTINGS
from rules.replaying import Move, Worn


def dump_profile(rules: WoundRules[Any, Any], profile: Any) -> Any:
    keys = stored.dump(profile, brief=True)
    if isinstance(keys, dict) and (house := keys.pop("house", None)):
        read = {name: value for name, value in house.items() if name in SETTINGS and SETTINGS[name].system == rules.key}
        keys |= {"house": read} if read else {}
    return keys


def load_profile(rules: WoundRules[Any, Any], keys: Any) -> Any:
    return stored.load_shared(rules.profile_type, keys)


def dump_action(action: Action, *, brief: bool = False) -> dict[str, Any]:
    return {"do": action.do, **stored.dump(action, brief=brief)}


def load_action(rules: WoundRules[Any, Any], keys: dict[str, Any]) -> Action:
    """Raises ValueError unless these rules have such an action."""
    for action_type in rules.actions:
        if action_type.do == keys.get("do"):
            return stored.load(action_type, keys)
    raise ValueError("these wound rules have no such action")


def dump_moves(rules: WoundRules[Any, Any], moves: Iterable[Move]) -> list[dict[str, Any]]:
    return [_dump(rules, move) for move in moves]


def load_moves(rules: WoundRules[Any, Any], moves: list[dict[str, Any]]) -> tuple[Move, ...]:
    return tuple(
        Move(
            load_action(rules, keys["action"]),
            load_profile(rules, keys["profile"]),
            keys.get("after", 0),
            keys.get("is_order", False),
            load_worn(keys["armour"]) if "armour" in keys else None,
            keys.get("past_armour", False),
            place,
        )
        for place, keys in enumerate(moves)
    )


def marked(action: dict[str, Any], moves: Iterable[Move]) -> dict[str, Any]:
    """An entry's action tells of a hit that it does not name, so that a list can offer Correct without the moves."""
    plain = {key: value for key, value in action.items() if key != "has_a_hit"}
    hit = next((move.action for move in moves if isinstance(move.action, HITS)), None)
    return {**plain, "has_a_hit": True} if hit and hit.do != action.get("do") else plain


def dump_worn(worn: Worn) -> list[list[Any]]:
    return [[part.value, name, points] for part, name, points in worn]


def load_worn(pieces: list[list[Any]]) -> Worn:
    return stored.load(Worn, pieces)


def _dump(rules: WoundRules[Any, Any], move: Move) -> dict[str, Any]:
    keys = {
        "action": dump_action(move.action, brief=True),
        "profile": dump_profile(rules, move.profile),
    }
    keys |= {name: value for name in ("after", "is_order", "past_armour") if (value := getattr(move, name))}
    return keys if move.worn is None else {**keys, "armour": dump_worn(move.worn)}
