"""Works out a save in memory: the sheet it would give, and all that stands in its way. Nothing here writes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from campaign.forms.fields import TextField, checked
from campaign.masking import column_as_shown
from campaign.merging import Clash, Edits, FieldEdit, comparable, merged
from campaign.models.name_keys import name_key
from campaign.refusals import BadValue, NotAllowed, Refused
from characters.access import CharacterAccess
from characters.editor import fields, formulas
from characters.editor.edits import (
    WHOLE_ROW,
    ChangedRow,
    NewRow,
    RemovedRow,
    RowEdit,
    as_seen,
    row_prefix,
)
from characters.editor.taking import Taken, taken_by
from characters.models.declarations import Player
from characters.models.library import ROW_KINDS, Kind
from characters.models.rows import ROW_KEY
from characters.sheet import Sheet
from rules import containers

REMOVED = "(removed)"
ONLY_A_GM = "Only a GM may change this. Put it back as it was to save the rest."


@dataclass
class Edited:
    """The character or one of its rows, as it would be saved. `before` has the old value of each changed field.

    A GM must accept the changes that are named in `proposed`, and all that is done to a row that `is_proposed`.
    A new row that has a `source` counts as changed only where it differs from that, since a GM wrote the rest.
    `unpaid` is what Buy would have charged an approved player for it.
    """

    stored: Any
    fields: fields.Fields
    prefix: str = ""
    before: dict[str, Any] = field(default_factory=dict)
    columns: set[str] = field(default_factory=set)
    proposed: set[str] = field(default_factory=set)
    is_proposed: bool = False
    is_new: bool = False
    is_removed: bool = False
    source: str = ""
    unpaid: str = ""

    @property
    def is_changed(self) -> bool:
        return bool(self.before) or self.is_new or self.is_removed

    def name_of(self, column: str) -> str:
        return f"{self.prefix}-{column}" if self.prefix else column


class PlannedSave:
    """What saving some edits would make of a sheet.

    It changes the character that it is given, in memory. A refused value keeps the saved one.

    What its author may only propose is changed too, so that the figures follow it. See `editor.proposing`.
    `problems` holds a refusal, and `clashes` someone else's value, by the name of the field.
    """

    def __init__(self, character_access: CharacterAccess, edits: Edits, row_edits: Iterable[RowEdit]) -> None:
        self.character_access = character_access
        self.saved_sheet = character_access.sheet()
        self.problems: dict[str, Refused] = {}
        self.clashes: dict[str, Any] = {}
        self.character = Edited(character_access.character, fields.character_fields(character_access))
        self.rows: list[Edited] = []
        self.kept_rows = fields.stored_rows(character_access.character)
        self._change(self.character, edits)
        self._check_species_limits()
        self._check_a_creatures_name()
        row_edits = list(row_edits)
        sources = (edit.source for edit in row_edits if isinstance(edit, NewRow) and edit.source)
        self._library = taken_by(character_access.viewer, sources)
        # Removals come first, since they make room.
        for edit in sorted(row_edits, key=lambda each: not isinstance(each, RemovedRow)):
            self._change_row(edit)
        self._empty_removed_containers()
        self._unpack_what_came_without_its_container(row_edits)
        self._check_containers()
        self.rewritten_effects = formulas.follow_skills(self)
        formulas.check_typed_formulas(self)

    @property
    def is_changed(self) -> bool:
        return any(each.is_changed for each in (self.character, *self.rows))

    @cached_property
    def sheet(self) -> Sheet:
        return self.character_access.sheet(*self.skills_and_items) if self.is_changed else self.saved_sheet

    @property
    def skills_and_items(self) -> tuple[Iterable[Any], Iterable[Any]]:
        return self.kept_rows.get("skill", {}).values(), self.kept_rows["item"].values()

    def check(self) -> None:
        """Raises the first thing that stands in the way."""
        if self.problems:
            raise next(iter(self.problems.values()))
        if self.clashes:
            raise Clash(self.clashes)

    def _change(self, edited: Edited, edits: Edits) -> None:
        for name, edit in edits.items():
            declaration = edited.fields.get(name)
            if declaration is None or declaration.player not in self.character_access.may_change:
                self.problems[edited.name_of(name)] = NotAllowed(ONLY_A_GM)
                continue
            try:
                value = checked(edited.name_of(name), declaration.box, edit.value)
            except BadValue as problem:
                self.problems[problem.name] = problem
                continue
            saved = fields.read(edited.stored, name)
            is_prose = isinstance(declaration.box, TextField)
            changes = self._merged(edited, name, replace(edit, value=value), saved, is_prose)
            if changes:
                edited.before[name] = saved
                edited.columns.add(fields.write(edited.stored, name, changes[name]))
                if self._must_propose(declaration.player):
                    edited.proposed.add(name)

    def _must_propose(self, right: Player) -> bool:
        return right is Player.CHANGES_UNTIL_APPROVED and self.character_access.proposes

    def _merged(self, edited: Edited, name: str, edit: FieldEdit, saved: Any, is_prose: bool = False) -> dict[str, Any]:
        """After a clash the figures still follow what was typed."""
        try:
            return merged({name: edit}, {name: saved}, prose=[name] if is_prose else [])
        except Clash as clash:
            self.clashes[edited.name_of(name)] = clash.saved[name]
            return {name: edit.value}

    def refuse(self, edited: Edited, column: str, message: str) -> None:
        name = edited.name_of(column)
        self.problems.setdefault(name, BadValue(name, message))

    def _check_a_creatures_name(self) -> None:
        creature = self.character_access.character
        if creature.is_pattern and "name" in self.character.before:
            others = creature.campaign.library.filter(kind=Kind.CREATURE).exclude(creature=creature)
            if others.filter(name_key=name_key(creature.name)).exists():
                self.refuse(self.character, "name", "The library has a creature of that name already.")

    def _check_species_limits(self) -> None:
        """A stat that a new house rule or species profile left out of range does not block other edits."""
        character = self.character_access.character
        if character.species is None:
            return
        house = self.character_access.viewer.campaign.house
        problems = character.species.rules.problems(character.stats, house, character.touched_by_a_god)
        for stat, problem in problems.items():
            if self.character.before.keys() & {stat, "species", "touched_by_a_god"}:
                self.refuse(self.character, stat, problem)

    def _change_row(self, edit: RowEdit) -> None:
        if edit.kind not in self.kept_rows or not ROW_KEY.fullmatch(edit.key):
            raise Refused("A row needs a kind that this sheet has, and a key of twelve hexadecimal digits.")
        model = ROW_KINDS[edit.kind]
        kept = self.kept_rows[edit.kind]
        blank = model(character=self.character_access.character, key=edit.key)
        taken = self._library.get(edit.source) if isinstance(edit, NewRow) else None
        if taken and taken.kind != edit.kind:
            raise Refused(f"{taken.line['name']} is no {edit.kind}.")
        if taken:
            blank = taken.row(character=self.character_access.character, key=edit.key)
        known_columns = fields.row_fields(self.character_access.may_change, edit.kind)
        row = Edited(kept.get(edit.key, blank), known_columns, row_prefix(edit.kind, edit.key))
        row.is_proposed = self._must_propose(model.PLAYER)
        self.rows.append(row)
        match edit:
            case RemovedRow():
                if kept.pop(edit.key, None):
                    row.is_removed = True
                    saved = {name: column_as_shown(name, getattr(row.stored, name)) for name in row.fields}
                    now = _described(row, {name: comparable(value) for name, value in saved.items()})
                    self._merged(row, WHOLE_ROW, FieldEdit(REMOVED, _described(row, edit.seen), edit.overrules), now)
                return
            case NewRow() if taken:
                row.source = edit.source
                self._change(row, _from_blank(blank, edit.values))
                row.unpaid = self._unpaid(taken, row.stored)
            case NewRow():
                self._change(row, _from_blank(blank, {"name": "", **as_seen(edit), **edit.values}))
            case ChangedRow() if edit.key in kept:
                self._change(row, edit.edits)
            case ChangedRow():
                self._bring_back(row, edit)
        if edit.key not in kept:
            row.is_new = True
            kept[edit.key] = row.stored
            if len(kept) > model.MOST_ON_A_SHEET:
                self.refuse(row, "name", f"The limit is {model.MOST_ON_A_SHEET} {edit.kind}s on a character.")
        for column, problem in row.stored.problems().items():
            self.refuse(row, column, problem)

    def _unpaid(self, taken: Taken, stored: Any) -> str:
        is_in_play = self.character_access.character.approved and not self.character_access.viewer.is_gm
        price = taken.line.get("price") if is_in_play else None
        return f"{price * stored.quantity:,} {taken.row().coin}" if price else ""

    def _empty_removed_containers(self) -> None:
        """What one held stays where it was: in the container around that one, or on the ground."""
        removed = {row.stored.key: row.stored for row in self.rows if row.is_removed and row.prefix.startswith("item")}
        for item in self.kept_rows["item"].values():
            while container := removed.get(item.inside):
                row = self.edited(item)
                row.before.setdefault("inside", item.inside)
                item.inside = container.inside
                item.worn = False
                item.carried = item.carried and container.carried

    def _unpack_what_came_without_its_container(self, row_edits: list[RowEdit]) -> None:
        """A kit's pack may be struck off before it is ever saved."""
        items = self.kept_rows["item"]
        for edit in row_edits:
            item = items.get(edit.key) if isinstance(edit, NewRow) and edit.source else None
            if item and item.inside not in items:
                item.inside = ""

    def _check_containers(self) -> None:
        """A problem is put beside the items that were moved, though it may lie with something that they hold."""
        items = list(self.kept_rows["item"].values())
        problems = containers.problems(items)
        moved = [row for row in self.rows if "inside" in row.before and row.stored.inside]
        for row in [row for row in moved if row.stored.key in problems] or (moved if problems else []):
            self.refuse(row, "inside", problems.get(row.stored.key) or next(iter(problems.values())))

    def edited(self, stored: Any) -> Edited:
        """For a row that this save changes though its author did not touch it."""
        row = next((row for row in self.rows if row.stored is stored), None)
        if row is None:
            kind = stored._meta.model_name
            row = Edited(
                stored, fields.row_fields(self.character_access.may_change, kind), row_prefix(kind, stored.key)
            )
            self.rows.append(row)
        return row

    def _bring_back(self, row: Edited, edit: ChangedRow) -> None:
        """Someone else has removed the row. If its author insists, it returns as they saw it, with their changes."""
        values = as_seen(edit) | {name: each.value for name, each in edit.edits.items()}
        self._change(row, _from_blank(row.stored, {"name": "", **values}))
        self._merged(row, WHOLE_ROW, FieldEdit("kept", seen="kept", overrules=edit.overrules), REMOVED)


def _from_blank(blank: Any, values: Mapping[str, Any]) -> Edits:
    return {name: FieldEdit(value, comparable(getattr(blank, name, None))) for name, value in values.items()}


def _described(row: Edited, values: Mapping[str, str]) -> str:
    """A whole row in words, to tell whether it has changed and to show it in a clash."""
    return "; ".join(f"{each.label(name)}: {values[name]}" for name, each in row.fields.items() if values.get(name))
