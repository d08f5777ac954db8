"""What a GM asks to have put right, and working it out. A correction and its preview both come through here."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any
from uuid import UUID

from campaign import stored
from campaign.access import Viewer
from campaign.bounds import check_length
from campaign.refusals import BadValue, Refused, one_or_not_found
from characters import access, history_access
from characters.corrections.hits import PastHit, hits_in, lessened, lost_by_operators, whose_hit
from characters.corrections.replay import History, Replay, RevisedStep
from characters.ledger import past
from characters.ledger.dice import DiceSource
from characters.ledger.edits import EFFECT
from characters.ledger.moves import dump_action
from characters.ledger.step_builder import Pending, StepBuilder
from characters.models.ledger import CORRECTION, HITS
from rules.actions import AddWound, Hit, Part
from rules.dice import Dice
from rules.figures import Label
from rules.health import Kind, Outcome, Pool, Result, check_amount
from rules.replaying import Move, Rolls, armour_on, stopped_in_secret

DOUBTS_KEPT = 20


@dataclass(frozen=True)
class Revision:
    """A step's hit or written-in wound as it should have been.

    `changes` are keys of a file's `hit`, or of a written-in wound. Where the step has several hits,
    `character_id` says whose, and `place` which of their moves.
    """

    step_id: UUID
    changes: Mapping[str, Any] = field(default_factory=dict)
    strike: bool = False
    target_id: UUID | None = None
    character_id: UUID | None = None
    place: int | None = None


@dataclass(frozen=True)
class WriteIn:
    """A hit that was missed, or a wound as it stood, at any instant up to now."""

    character_id: UUID
    at: int
    action: Hit | AddWound
    past_armour: bool = False


@dataclass
class Account:
    """What a correction does to one character. `told` is what the hit itself now does."""

    pending: Pending
    new_dice: dict[str, list[int]]
    told: tuple[Outcome, ...] = ()
    new_rolls: list[tuple[str, tuple[int, ...]]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_older_than_the_record: bool = False

    @property
    def pools(self) -> list[tuple[Pool, Pool]]:
        """Each as it is now, and as it would be."""
        return list(zip(self.pending.sheet_before.health.pools, self.pending.sheet.health.pools, strict=True))


class Correction:
    """Worked out in full, with nothing written."""

    def __init__(self, viewer: Viewer, asked: Revision | WriteIn, dice: DiceSource) -> None:
        self.viewer = viewer
        self.builder = StepBuilder(viewer, CORRECTION, dice)
        self.accounts: list[Account] = []
        self._date = viewer.campaign.calendar.show
        self.summary = self._revise(asked) if isinstance(asked, Revision) else self._write_in(asked)
        if self.builder.rewrites:
            doubts = [f"{each.pending.character}, {line}" for each in self.accounts for line in each.doubts]
            self.builder.step.remark = "\n".join([self.summary, *doubts[:DOUBTS_KEPT]])

    @property
    def digest(self) -> str:
        """The same only for the same correction of the same history, with the same results."""
        entries = [(each.step_id, each.state) for rewrite in self.builder.rewrites for each in rewrite.changed]
        touched = (each.pending for each in self.accounts)
        people = [(each.character.pk, each.character.health, stored.dump(each.sheet.state)) for each in touched]
        told = [self.summary, entries, people, [each.doubts for each in self.accounts]]
        return sha256(json.dumps(told, default=str, sort_keys=True).encode()).hexdigest()

    @property
    def new_dice(self) -> dict[str, dict[str, list[int]]]:
        return {str(each.pending.character.pk): each.new_dice for each in self.accounts}

    def _history(self, character_id: UUID) -> History:
        return History(self.builder.of(access.editable(self.viewer, character_id).character))

    def _revise(self, asked: Revision) -> str:
        step = one_or_not_found(history_access.steps(self.viewer), pk=asked.step_id)
        replay = Replay(self._history(whose_hit(step, asked.character_id)), step)
        hits = [each for each in hits_in(replay) if asked.place in (None, each.move.place)]
        if len(hits) != 1:
            raise Refused(f"Step {step.number} has {'several hits; say which' if hits else 'no such hit'}.")
        [hit] = hits
        what = f"{hit.action.cause or 'A hit'} on {replay.character}, {self._date(hit.at)} ({step})"
        if shared := lost_by_operators(replay) if hit.names_the_entry else 0:
            replay.doubts.add(hit.at, f"Its operators keep the {shared} VP that they lost.")
        if asked.strike:
            self._strike(replay, hit)
            return f"{what} is struck out."

        typed, differences = hit.changed(asked.changes)
        part = Part(asked.changes.get("part", hit.action.part))
        was_on = replay.pending.sheet.shape.name_of(hit.action.part)
        if asked.target_id and asked.target_id != replay.character.pk:
            target = self._history(asked.target_id)
            if step.imported or step.number < target.arrived_after or hit.at < target.begins:
                raise BadValue("target", f"Nothing is on record of {target.character} in {step}.")
            self._strike(replay, hit)
            is_on = target.pending.sheet.shape.name_of(part)
            rolls = {title.replace(was_on, is_on): faces for title, faces in replay.first.dice.rolls.items()}
            self._add(Replay(target, step), typed, rolls)
            differences.append(f"target {replay.character} → {target.character}")
        elif differences:
            if typed.worn is not None or (part, typed.past_armour) != (hit.action.part, hit.move.past_armour):
                typed = self._armoured(replay, typed, hit.at)
            moved = was_on, replay.pending.sheet.shape.name_of(part)
            new = lessened(typed, shared)
            moves = tuple(new if move is hit.move else move for move in replay.first.script.moves)
            action = {**hit.entry.action, **dump_action(typed.action)} if hit.names_the_entry else hit.entry.action
            self._play(
                replay, RevisedStep(moves, action, new, moved=moved), f"A hit of {self._date(hit.at)} is put right."
            )
        else:
            raise Refused("Nothing was changed, so there is nothing to correct.")
        return f"{what}: {', '.join(differences)}."

    def _strike(self, replay: Replay, hit: PastHit) -> None:
        others = tuple(move for move in replay.first.script.moves if move is not hit.move)
        action = {} if hit.names_the_entry else hit.entry.action
        if any(edit["what"].startswith(EFFECT) for edit in hit.entry.edits):
            replay.doubts.add(hit.at, "The effect that came with it is not taken back.")
        self._play(replay, RevisedStep(others, action), f"A hit of {self._date(hit.at)} is struck out.")

    def _write_in(self, asked: WriteIn) -> str:
        history = self._history(asked.character_id)
        character = history.character
        action = asked.action
        now = self.viewer.campaign.clock
        if not isinstance(action, HITS) or type(action) not in character.ruleset.wounds.actions:
            raise Refused(f"The wound rules of {character} have no such action.")
        check_length("cause", action.cause)
        check_amount("Damage", getattr(action, "damage", 0))
        if asked.at > now:
            raise BadValue("at", f"That is in the future. It is now {self._date(now)}.")
        at = max(asked.at, history.begins)
        nothing_before = f"Nothing is on record of {character} before {self._date(at)}"
        if isinstance(action, AddWound):
            action = replace(action, taken_at=asked.at)
        elif at > asked.at:
            raise BadValue("at", f"{nothing_before}. Write it in as it stood then, without dice.")

        if at == now:
            self.builder.step.do = action.do
            self.builder.act(character, action, past_armour=asked.past_armour)
            self.accounts.append(Account(history.pending, history.pending.dice.used, tuple(history.pending.outcomes)))
        else:
            step = history.pass_through(at)
            self._add(Replay(history, step), Move(action, None, at - step.clock_before, past_armour=asked.past_armour))
        if at > asked.at:
            self.accounts[0].doubts.insert(0, f"{nothing_before}, so it has these points then, and heals from then.")
        return f"{action.cause or 'A wound'} on {character} is written in for {self._date(asked.at)}."

    def _add(self, replay: Replay, move: Move, rolls: Rolls | None = None) -> None:
        """Gives someone a hit that the step did not, under their own numbers and armour of the time."""
        at = replay.step.clock_before + move.after
        spell = _spell_in(replay, at)
        worn = spell.worn if at >= replay.history.numbers.recorded_since else None
        move = self._armoured(replay, replace(move, profile=spell.profile, worn=worn, place=-1), at)
        action = replay.entry.action if replay.entry else dump_action(move.action)
        if not replay.first.script.moves and (shared := lost_by_operators(replay)):
            move = lessened(move, shared)
            replay.doubts.add(at, f"The {shared} VP that its operators lost then come off it.")
        elif isinstance(move.action, Hit) and replay.character.operators.exists():
            replay.doubts.add(at, "Its operators' VP takes none of it.")
        script = replay.first.script
        # In a pass it comes before the orders that time began with, and in any other step it comes last.
        moves = (move, *script.moves) if replay.step.moved_the_clock else (*script.moves, move)
        in_order = tuple(sorted(moves, key=lambda each: each.after))
        self._play(replay, RevisedStep(in_order, action, move, rolls), f"A hit of {self._date(at)} is written in.")

    def _armoured(self, replay: Replay, move: Move, at: int) -> Move:
        """From a hit as it is typed to one as it lands."""
        if not isinstance(move.action, Hit):
            return move
        part = move.action.part if replay.rules.has_parts else Part.BODY
        worn = replay.history.numbers.at(at).worn if move.worn is None else move.worn
        armour = () if move.past_armour else armour_on(worn, part)
        if move.worn is None and not move.past_armour:
            counted = ", ".join(name for name, _ in armour) or "none"
            replay.doubts.add(at, f"What they wore then is not on record. The armour counted is: {counted}.")
        damage = move.action.damage - (0 if move.past_armour else stopped_in_secret(worn, part))
        return replace(move, action=replace(move.action, armour=armour, damage=max(0, damage)))

    def _play(self, replay: Replay, revised: RevisedStep, news: str) -> None:
        state, rewrite = replay.run(revised, self.builder.step)
        self.builder.rewrites.append(rewrite)
        pending = replay.pending
        was, now = (sum(wound.left for wound in replay.rules.wounds(each)) for each in (pending.sheet.state, state))
        lost = f" Their open wounds come to {now} DP, not {was}." if was != now else ""
        note = Outcome(self.viewer.campaign.clock, Kind.NOTE, news + lost, Label.HOUSE)
        pending.take({"do": CORRECTION}, Result(state, (note,)))
        account = Account(pending, pending.dice.used, replay.told, replay.new_rolls, replay.doubts.lines)
        account.is_older_than_the_record = replay.doubts.older_than_the_record
        self.accounts.append(account)
        # The new dice are kept in the entries that they were rolled for.
        pending.dice = Dice(None)


def _spell_in(replay: Replay, at: int) -> past.Spell:
    """Numbers are recorded as time next passes, so the log must say whether an edit came before a step or after."""
    numbers = replay.history.numbers
    earlier, later = numbers.at(at - 1), numbers.at(at)
    is_first = at <= numbers.recorded_since
    is_unchanged = not is_first and (earlier.profile, earlier.worn) == (later.profile, later.worn)
    if replay.step.moved_the_clock or later.was_foreseen or is_unchanged:
        return later
    edits = replay.character.changes.filter(clock=at).values_list("at", flat=True)
    came_first = {each < replay.step.at for each in edits}
    if came_first == {False} and not is_first:
        return earlier
    if False in came_first or not (came_first or is_first):
        replay.doubts.add(at, "Their sheet was changed at that very moment. Its numbers afterwards are used.")
    return later
