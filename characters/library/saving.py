"""What a sheet has that could be saved to the library."""

from dataclasses import dataclass
from typing import Any

from campaign.models.name_keys import name_key
from characters.editor.fields import stored_rows
from characters.models import Character, LibraryEntry
from characters.models.library import A_COPYS_OWN, Kind, Values, values_of


@dataclass(frozen=True)
class Offered:
    """`row` is None for an effect. `namesake` is the entry that it would replace."""

    kind: str
    columns: Values
    row: Any
    namesake: LibraryEntry | None

    @property
    def as_an_entry(self) -> Values:
        """The entry's own level, quantity and length stay. Armour that is worn here is worn by whoever takes it."""
        own = {"text", "lasts", "lasts_unit"} if self.row is None else set(A_COPYS_OWN)
        start = self.namesake.columns if self.namesake else {"worn": True} if self.columns.get("worn") else {}
        kept = {name: value for name, value in start.items() if name in own}
        return {name: value for name, value in self.columns.items() if name not in own} | kept

    @property
    def is_known(self) -> bool:
        return self.namesake is not None and self.as_an_entry == self.namesake.columns

    @property
    def label(self) -> str:
        return f"{self.columns['name']} ({self.kind}{', in place of the library’s' if self.namesake else ''})"


def offered(character: Character) -> dict[str, Offered]:
    """By a row's kind and key, as in "item-0123456789ab", or by an effect's id."""
    found: list[tuple[str, str, Values, Any]] = [
        (f"{kind}-{key}", kind, values_of(row), row)
        for kind, rows in stored_rows(character).items()
        for key, row in rows.items()
    ]
    for effect in character.effects_in_force:
        columns = {"name": effect.name} | ({"effect": effect.amounts} if effect.amounts else {})
        found.append((str(effect.pk), Kind.EFFECT.value, columns, None))
    namesakes = character.campaign.library.filter(name_key__in={name_key(each[2]["name"]) for each in found})
    library = {(entry.kind, entry.name_key): entry for entry in namesakes}
    return {
        key: Offered(kind, columns, row, library.get((kind, name_key(columns["name"]))))
        for key, kind, columns, row in found
    }
