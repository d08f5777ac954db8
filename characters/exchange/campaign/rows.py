"""From a checked line to a row of the new campaign. A label in the file becomes an id that is the campaign's own."""

from collections import defaultdict
from typing import Any
from uuid import UUID, uuid5

from campaign import stored
from campaign.models import Campaign
from campaign.models.name_keys import name_key, told_apart
from campaign.refusals import BadValue
from characters.exchange.campaign import lines
from characters.exchange.campaign.former_values import FormerValueLine
from characters.exchange.campaign.tables import Table
from characters.exchange.format.belongings import Belonging
from characters.ledger.edits import COUNTER, EFFECT
from characters.library.bounds import checked_copied, checked_entry
from characters.models import Character, LibraryEntry, Side
from characters.models.library import Kind
from characters.portraits.devices.arms import with_the_arms_of


class RowMaker:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._seen: defaultdict[Any, set[UUID]] = defaultdict(set)
        self._species_keys: set[str] = set()
        self._usual_sides: dict[UUID, Side] = {}

    def row(self, table: Table, line: Any) -> Any:
        """Raises ValueError if it refers to nothing that came before it."""
        try:
            columns = self._columns(line) | self._of_the_library(table.name, line)
        except BadValue as problem:
            raise ValueError(f"{problem.name}: {problem}") from problem
        for field in table.model._meta.concrete_fields:
            if field.is_relation and (label := columns.pop(field.name, None)):
                if label not in self._seen[field.related_model]:
                    raise ValueError(f"{field.name}: no earlier line has the id {label}")
                columns[field.attname] = self._id(label)
        if "id" in columns:
            if line.id in self._seen[table.model]:
                raise ValueError(f"id: two lines have the id {line.id}")
            self._seen[table.model].add(line.id)
            columns["id"] = self._id(line.id)
        if "campaign" in table.paths:
            columns["campaign"] = self._campaign
        if "stash" in table.paths and line.character is None:
            columns["stash"] = self._campaign
        return table.model(**columns)

    def _id(self, label: UUID | str) -> UUID:
        new_id = uuid5(self._campaign.pk, str(label))
        if isinstance(label, UUID) and label in self._seen[Character]:
            return with_the_arms_of(label, new_id)
        return new_id

    def _columns(self, line: Any) -> dict[str, Any]:
        columns = line.columns() if isinstance(line, Belonging) else dict(line)
        match line:
            case lines.SpeciesLine():
                columns["averages"] = dict(line.averages)
                # Release 0.1.0 could write both "Élan" and "élan".
                columns["name"] = told_apart(line.name, self._species_keys)
                self._species_keys.add(name_key(columns["name"]))
            case lines.CharacterLine():
                columns["overrides"] = line.overrides.model_dump(exclude_none=True)
                self._usual_sides[line.id] = Side.usual_for(Character(followed=line.followed, is_npc=line.is_npc))
            case lines.CombatantLine(side=None):
                columns["side"] = self._usual_sides.get(line.character)
            case lines.PortraitLine():
                columns |= {"picture": line.picture.picture, "thumbnail": line.picture.thumbnail}
            case lines.StepLine(turn_before=lines.Turn() as turn):
                columns["turn_before"] = self._relabelled(turn.model_dump(exclude_unset=True))
            case lines.EncounterLine():
                columns["acted"] = self._relabelled(line.acted)
            case lines.RollLine():
                columns["targets"] = [self._relabelled(dict(each)) for each in line.targets]
                columns["offer"] = line.offer and stored.dump(line.offer, brief=True)
            case FormerValueLine():
                columns["key"] = str(self._id(UUID(line.key))) if line.has_an_id else line.key
                columns["value"] = self._relabelled(line.value)
            case lines.EntryLine():
                columns |= {**line.entry_columns(), "edits": [self._edit(edit) for edit in line.edits]}
        return columns

    def _of_the_library(self, kind: str, line: Any) -> dict[str, Any]:
        """An entry's values, or a row's link to its entry."""
        if isinstance(line, lines.Copied) and line.source:
            return {"source": self._id(line.source), "copied": checked_copied(kind, line.copied)}
        if not isinstance(line, lines.LibraryEntryLine):
            return {"copied": None} if isinstance(line, lines.Copied) else {}
        if (line.kind == Kind.CREATURE) != bool(line.creature):
            raise ValueError("creature: a creature, and nothing else, has a sheet")
        entry = LibraryEntry(values=checked_entry(self._campaign, line.kind, {**line.values, "name": line.name}))
        for _, held in entry.lines():
            if "source" in held:
                held["source"] = str(self._id(held["source"]))
        return {"name": entry.values.pop("name"), "values": entry.values}

    def _relabelled(self, value: Any) -> Any:
        """What these name may have been deleted since, and then the new id names nothing either."""
        if isinstance(value, dict):
            return {key: self._relabelled(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._relabelled(each) for each in value]
        return str(self._id(value)) if isinstance(value, UUID) else value

    def _edit(self, edit: lines.Edit) -> dict[str, Any]:
        for kind in (COUNTER, EFFECT):
            if edit.what.startswith(kind):
                return {**dict(edit), "what": f"{kind}{self._id(edit.what.removeprefix(kind))}"}
        return dict(edit)
