"""The fields of one character's sheet that a viewer has boxes for, and where each is stored."""

from typing import Any

from campaign.forms.fields import GameDateField, NumberField, StoredChoiceField, offer
from characters import access
from characters.access import CharacterAccess
from characters.formulas.boxes import HOUSE_STAT, house_stat_field
from characters.models import Character
from characters.models.character import height_box
from characters.models.declarations import Declaration, Player, declarations
from characters.models.library import ROW_KINDS
from characters.models.rows import Row
from rules import limits
from rules.body.profile import NUMBER_NAMES, OVERRIDE_BOUNDS
from rules.house import HouseStat

OVERRIDE = "override_"
Fields = dict[str, Declaration]
# As `CharacterAccess.may_change` gives them.
Rights = frozenset[Player]


def stat_box(key: str, name: str, highest: int = limits.STAT) -> NumberField:
    """The page writes a stat's help afresh; naming it here ties the box to it for a screen reader."""
    return height_box() if key == "height" else NumberField(1, highest, label=name, help_text="range")


def character_fields(character_access: CharacterAccess) -> Fields:
    character = character_access.character
    ruleset = character.ruleset
    fields = _species_and_birth(character_access)
    fields |= {name: each for name, each in declarations(Character).items() if each.is_in(ruleset)}
    fields.pop("born_at" if character.is_pattern else "varies", None)
    highest = limits.POINTS if character.is_object else limits.STAT
    for key, name in ruleset.stat_names.items():
        fields[key] = Declaration(stat_box(key, name, highest), Player.CHANGES_UNTIL_APPROVED)
    for stat in () if character.is_object else character.campaign.house.stats:
        box = NumberField(-limits.POINTS, limits.POINTS, label=stat.name)
        fields[house_stat_field(stat.name)] = Declaration(box, Player.CHANGES_UNTIL_APPROVED)
    if ruleset.wounds.has_parts:
        for key, name in NUMBER_NAMES.items():
            box = NumberField(*OVERRIDE_BOUNDS[key], required=False, label=name)
            fields[OVERRIDE + key] = Declaration(box, Player.KNOWS)
    else:
        # Only wounds by part make any use of it.
        fields.pop("special", None)
    return _with_boxes_for(character_access.may_change, fields)


def row_fields(rights: Rights, kind: str) -> Fields:
    return _with_boxes_for(rights, declarations(ROW_KINDS[kind]))


def stored_rows(character: Character) -> dict[str, dict[str, Any]]:
    """By kind and then by key, with only the kinds that this character can have."""
    lists: dict[str, list[Any]] = (
        {} if character.is_object else {"skill": character.skill_rows, "power": character.power_rows}
    )
    lists["item"] = character.item_rows
    return {kind: {row.key: row for row in rows} for kind, rows in lists.items()}


def read(stored: Character | Row, name: str) -> Any:
    if isinstance(stored, Character) and name in stored.stats:
        return stored.stats[name]
    if isinstance(stored, Character) and name.startswith(OVERRIDE):
        return stored.overrides.get(name.removeprefix(OVERRIDE))
    if isinstance(stored, Character) and name.startswith(HOUSE_STAT):
        stat = _house_stat(stored, name)
        return stored.house_stats.get(stat.name, stat.default)
    return getattr(stored, name)


def write(stored: Character | Row, name: str, value: Any) -> str:
    """Sets it in memory, and gives the column that changed."""
    if isinstance(stored, Character) and name in stored.stats:
        stored.stats = {**stored.stats, name: value}
        return "stats"
    if isinstance(stored, Character) and name.startswith(OVERRIDE):
        overrides = {**stored.overrides, name.removeprefix(OVERRIDE): value}
        stored.overrides = {key: each for key, each in overrides.items() if each is not None}
        return "overrides"
    if isinstance(stored, Character) and name.startswith(HOUSE_STAT):
        stored.house_stats = {**stored.house_stats, _house_stat(stored, name).name: value}
        return "house_stats"
    setattr(stored, name, value)
    return name


def _house_stat(character: Character, field: str) -> HouseStat:
    return next(stat for stat in character.campaign.house.stats if house_stat_field(stat.name) == field)


def _species_and_birth(character_access: CharacterAccess) -> Fields:
    character = character_access.character
    campaign = character_access.viewer.campaign
    fields = {}
    if character.species:
        species = StoredChoiceField(empty_label=None)
        offer(species, access.species(character_access.viewer, also=character.species_id), character.species)
        fields["species"] = Declaration(species, Player.CHANGES_UNTIL_APPROVED)
    if not character.is_object:
        example = f"A date such as {campaign.calendar.show_day(campaign.clock)}."
        born = GameDateField(
            campaign.calendar, not_after=campaign.clock, required=False, label="Born", help_text=example
        )
        fields["born_at"] = Declaration(born, Player.CHANGES_UNTIL_APPROVED)
    return fields


def _with_boxes_for(rights: Rights, fields: Fields) -> Fields:
    """A box that only GMs may change is shown to nobody else."""
    on_the_sheet = ((name, each) for name, each in fields.items() if each.on_the_sheet)
    return {name: each for name, each in on_the_sheet if each.player in rights or not each.is_for_gms}
