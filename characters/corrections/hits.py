"""A hit that is on record, and what it would be with some of its keys changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from pydantic import ValidationError

from campaign import stored
from campaign.bounds import check_length
from campaign.refusals import BadValue, Refused
from characters.corrections.replay import Replay
from characters.models import Entry, Step
from characters.models.ledger import HITS, BaseEntry
from rules.actions import AddWound, Hit
from rules.health import check_amount
from rules.replaying import Move, stopped_in_secret


@dataclass(frozen=True)
class PastHit:
    """A hit, or a wound that was written in."""

    entry: Entry
    move: Move
    action: Hit | AddWound

    @property
    def at(self) -> int:
        return self.entry.step.clock_before + self.move.after

    @property
    def names_the_entry(self) -> bool:
        return self.move.place == 0 and self.entry.action.get("do") == self.action.do

    @property
    def shared(self) -> int:
        """What an object's operators took of it, before the object's own rules saw it."""
        return _shared(self.entry) if self.names_the_entry else 0

    @property
    def _in_secret(self) -> int:
        return 0 if self.move.past_armour else stopped_in_secret(self.move.worn or (), self.action.part)

    @property
    def keys(self) -> dict[str, Any]:
        """All that a revision may change, as it was typed."""
        return _keys(self.move, self.shared + self._in_secret)

    def changed(self, changes: Mapping[str, Any]) -> tuple[Move, list[str]]:
        """The move as it should have been typed, and each difference in words."""
        was = self.keys
        if unknown := sorted(changes.keys() - was.keys()):
            raise BadValue(unknown[0], f"This has no “{unknown[0]}” to correct. It has {', '.join(was)}.")
        keys = {**stored.dump(self.action), **was, **changes}
        try:
            action = stored.load(type(self.move.action), {**keys, "points": keys["damage"]})
        except ValidationError as error:
            problem = error.errors()[0]
            raise BadValue(str(problem["loc"][0]), f"{problem['loc'][0]}: {problem['msg']}.") from error
        move = replace(self.move, action=action, past_armour=bool(keys.get("past_armour")))
        now = _keys(move, spared=0)
        check_amount("Damage", now["damage"])
        check_length("cause", now["cause"])
        return move, [_in_words(key, was[key], now[key]) for key in was if was[key] != now[key]]


def lost_by_operators(replay: Replay) -> int:
    """They keep that loss through every correction, so it is the step's first account that tells how much it was."""
    if not replay.character.is_object:
        return 0
    first = replay.step.former_entries.filter(character=replay.character).first() or replay.entry
    return _shared(first) if first else 0


def lessened(move: Move, lost: int) -> Move:
    if not (lost and isinstance(move.action, Hit)):
        return move
    return replace(move, action=replace(move.action, damage=max(0, move.action.damage - lost)))


def hits_in(replay: Replay) -> list[PastHit]:
    entry = replay.entry
    moves = replay.first.script.moves
    hits = [PastHit(entry, move, move.action) for move in moves if entry and isinstance(move.action, HITS)]
    if not hits:
        raise Refused(f"Step {replay.step.number} has no hit on {replay.character} to correct.")
    return hits


def whose_hit(step: Step, character_id: UUID | None) -> UUID:
    """Whoever was named, or else the one whom the step hit."""
    if step.is_undone:
        raise Refused(f"Step {step.number} has been undone, so there is nothing to correct.")
    if character_id:
        return character_id
    struck = [entry.character_id for entry in step.entries.only("step", "character", "action") if entry.has_a_hit]
    if len(struck) != 1:
        raise Refused(f"Step {step.number} {'hit several; say whom' if struck else 'has no hit to correct'}.")
    return struck[0]


def _shared(entry: BaseEntry) -> int:
    typed = entry.action.get("damage")
    landed = entry.moves[0]["action"].get("damage") if entry.moves else None
    return max(0, typed - landed) if isinstance(typed, int) and isinstance(landed, int) else 0


def _keys(move: Move, spared: int) -> dict[str, Any]:
    keys = {key: value for key, value in stored.dump(move.action).items() if key not in ("armour", "taken_at")}
    keys["damage"] = keys.pop("points") if "points" in keys else keys["damage"] + spared
    return keys | ({"past_armour": move.past_armour} if isinstance(move.action, Hit) else {})


def _in_words(key: str, was: Any, now: Any) -> str:
    words: dict[Any, str] = {True: "yes", False: "no"} if isinstance(now, bool) else {"": "none"}
    was, now = (words.get(each, each) for each in (was, now))
    return f"{key} {was} → {now}" if key == "cause" else f"{key} {was} → {now}".replace("_", " ")
