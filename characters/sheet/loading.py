"""From stored characters to their sheets. A sheet holds a secret only if it was asked for by that name, or for a GM."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any
from uuid import UUID

from django.utils.functional import SimpleLazyObject

from campaign.access import Viewer
from campaign.direct import rows_with
from characters.models import Character, Effect, Item, Skill, Species
from characters.models.character import IN_FORCE_SQL
from characters.sheet.sheet import Sheet
from characters.sheet.systems import Makings, system_of
from rules.body.profile import Overrides
from rules.containers import packed
from rules.house import HouseRules


def sheet_for(
    viewer: Viewer, character: Character, skills: Iterable[Skill] | None = None, items: Iterable[Item] | None = None
) -> Sheet:
    """The sheet as this viewer may know it, with the saved skills and items unless others are given."""
    return _as_known_to(viewer, character, sheet_with_secrets(character, skills, items))


def sheets_for(viewer: Viewer, characters: list[Character]) -> list[Sheet]:
    """`sheet_for` each of one campaign's characters, in four queries however many there are."""
    pairs = zip(characters, sheets_with_secrets(characters), strict=True)
    return [_as_known_to(viewer, character, sheet) for character, sheet in pairs]


def public_sheet(character: Character) -> Sheet:
    """The sheet as a player may know it, whoever asks: for a handout, say."""
    return sheet_with_secrets(character).without(_secret_effects(character))


def sheet_with_secrets(
    character: Character, skills: Iterable[Skill] | None = None, items: Iterable[Item] | None = None
) -> Sheet:
    """The true sheet, for playing the rules on. Never show it to a player."""
    skills = character.skill_rows if skills is None else skills
    items = character.item_rows if items is None else items
    return _sheet(character, character.campaign.house, (each.rules for each in skills), (each.rules for each in items))


def sheets_with_secrets(characters: list[Character]) -> list[Sheet]:
    """`sheet_with_secrets` for each of one campaign's characters, in four queries however many there are."""
    if not characters:
        return []
    _read_species(characters)
    _read_effects(characters)
    skills = Skill.rules_of(characters)
    items = Item.rules_of(characters)
    house = characters[0].campaign.house
    return [_sheet(each, house, skills[each.pk], items[each.pk]) for each in characters]


def _read_species(characters: list[Character]) -> None:
    ids = {each.species_id for each in characters if each.species_id}
    found = {species.pk: species for species in rows_with(Species, "id", ids)}
    for each in characters:
        if each.species_id:
            each.species = found[each.species_id]


def _read_effects(characters: list[Character]) -> None:
    found: dict[UUID, list[Effect]] = {each.pk: [] for each in characters}
    for effect in rows_with(Effect, "character_id", found, IN_FORCE_SQL, characters[0].campaign.clock):
        found[effect.character_id].append(effect)
    for each in characters:
        each.effects_in_force = found[each.pk]


def _as_known_to(viewer: Viewer, character: Character, sheet: Sheet) -> Sheet:
    return sheet if viewer.is_gm else sheet.without(_secret_effects(character))


def _secret_effects(character: Character) -> Iterator[Any]:
    return (effect.rules for effect in character.effects_in_force if effect.secret)


def _sheet(stored: Character, house: HouseRules, skills: Iterable[Any], items: Iterable[Any]) -> Sheet:
    campaign = stored.campaign
    effects = tuple(effect.rules for effect in stored.effects_in_force)
    species = stored.species.rules if stored.species else None
    makings = Makings(stored, stored.stats, Fraction(stored.height or 0), species, Overrides(**stored.overrides))
    system = system_of(stored.ruleset)
    character = system.character(makings, skills=tuple(skills), items=packed(items), effects=effects)
    born = None if stored.born_at is None else campaign.calendar.date_at(stored.born_at)
    powers: Any = SimpleLazyObject(lambda: tuple(row.rules for row in stored.power_rows))
    return Sheet(
        stored.name,
        stored.ruleset,
        house,
        system.aged(character, campaign.calendar, born, campaign.clock) if born else character,
        stored.state,
        campaign.clock,
        campaign.calendar,
        born,
        stored.height,
        stored.background,
        stored.notes,
        stored.touched_by_a_god,
        house_stats=stored.house_stats,
        scene=campaign.scene,
        powers=powers,
    )
