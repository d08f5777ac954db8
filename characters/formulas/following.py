"""Carries a new name into rows and effects, and into the drafts and proposals that are not saved yet."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from campaign.forms.amounts import amounts_in
from campaign.forms.editing import read_seen
from campaign.masking import FORMULAS
from campaign.merging import comparable
from campaign.refusals import Refused
from characters.models import Character, Draft, Proposal
from characters.models.library import ROW_KINDS, Values
from rules.formulas.tree import folded

Rewrite = Callable[[str], str]


@dataclass(frozen=True)
class Renaming:
    """How to rewrite a formula, an effect's target, what pays for a use, and the counter that a price is in.

    `boxes` has new names for boxes.
    """

    formula: Rewrite = str
    target: Rewrite = str
    payer: Rewrite = str
    coin: Rewrite = str
    boxes: Mapping[str, str] = field(default_factory=dict)

    def of(self, column: str, value: Any) -> Any:
        """`value` is as it is stored, or as text from a form."""
        if column in ("effect", "amounts"):
            amounts = {self.target(target): self.formula(amount) for target, amount in amounts_in(value)}
            return comparable(amounts) if isinstance(value, str) else amounts
        if column in FORMULAS or column.startswith("effect_amount"):
            return self.formula(value)
        if column.startswith("effect_target"):
            return self.target(value)
        if column == "paid_with":
            return self.payer(value)
        return self.coin(value) if column == "price_in" else value

    def in_values(self, values: Values) -> Values:
        """Those of a library entry, with a kit's lines and what each remembers of its own entry."""
        new = {column: self.of(column, value) for column, value in values.items()}
        for lines in new.keys() & {f"{kind}s" for kind in ROW_KINDS}:
            new[lines] = list(map(self.in_values, new[lines]))
        return new | {"copied": self.in_values(new["copied"])} if "copied" in new else new

    def follow_in(self, rows: Iterable[Any]) -> None:
        """Skills, items, powers or effects."""
        for row in rows:
            changes = {name: new for name, old in vars(row).items() if (new := self.of(name, old)) != old}
            if changes:
                vars(row).update(changes)
                row.save(update_fields=changes)

    def follow_in_unsaved(self, **whose: Any) -> None:
        for proposal in Proposal.objects.filter(**whose):
            asks = [ask | {part: self._typed(ask[part]) for part in ("values", "seen")} for ask in proposal.asks]
            if asks != proposal.asks:
                proposal.asks = asks
                proposal.save(update_fields=["asks"])
        for draft in Draft.objects.filter(**whose):
            boxes = QueryDict(mutable=True)
            for name, values in QueryDict(draft.boxes).lists():
                for value in values:
                    boxes.update(self._typed({name: value}))
            draft.boxes = boxes.urlencode()
            draft.save(update_fields=["boxes"])

    def _typed(self, boxes: Mapping[str, Any]) -> dict[str, Any]:
        """A formula that is only half typed stays as it is."""
        new = {}
        for name, value in boxes.items():
            column = name.rpartition("-")[2]
            if column == "seen" and (seen := read_seen(value)):
                value = json.dumps(self._typed(seen), ensure_ascii=False)
            elif not name.startswith("keep-"):
                with suppress(Refused):
                    value = self.of(column, value)
            new[self.boxes.get(name, name)] = value
        return new


def by_name(new_names: Mapping[str, str]) -> Rewrite:
    """`new_names` goes by the old ones, whose letter case does not matter."""
    new = {folded(old): name for old, name in new_names.items()}
    return lambda name: new.get(folded(name), name)


def rename_payers(character: Character, new_names: Mapping[str, str]) -> None:
    """Once some of their counters or items are saved under new names. A name that something still has is left."""
    kept = {folded(str(each)) for each in (*character.counters.all(), *character.items.all())}
    new_name = by_name({old: new for old, new in new_names.items() if folded(old) not in kept})
    renaming = Renaming(payer=new_name, coin=new_name)
    renaming.follow_in((*character.skills.all(), *character.items.all(), *character.powers.all()))
    renaming.follow_in_unsaved(character=character)
