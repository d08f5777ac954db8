"""Stores characters from a file in a campaign. The caller holds the campaign's lock."""

from uuid import UUID

from campaign.models import User
from characters import ledger
from characters.exchange.character.imported import ImportedCharacter
from characters.exchange.character.playing import rows
from characters.exchange.format.belongings import BELONGINGS
from characters.exchange.format.history import StepFields
from characters.exchange.format.schema import Particulars
from characters.models import Change, Character, Entry, RecordedCourse, Species, Step
from characters.roster import actions


def store(imported: ImportedCharacter, character_id: UUID, by: User, is_pattern: bool = False) -> Character:
    """Hidden, and with no player."""
    file = imported.played.file
    sheet = imported.sheet
    campaign = imported.campaign
    overrides = vars(sheet.character.overrides) if "overrides" in sheet.system.file_keys else {}
    character = campaign.characters.create(
        **{key: getattr(file, key) for key in Particulars.model_fields} | {"height": sheet.height},
        id=character_id,
        is_pattern=is_pattern,
        is_object=bool(file.body_dp),
        species=_species(imported),
        stats={stat.key: stat.value for stat in sheet.stats},
        house_stats=dict(sheet.house_stats),
        overrides={key: value for key, value in overrides.items() if value is not None},
        born_at=imported.born_at,
    )
    for kind, (_, model) in BELONGINGS.items():
        owned = rows(file, kind)
        for row in owned:
            row.character = character
            if kind == "effects":
                row.ends_at = imported.moved(row.ends_at)
        model.objects.bulk_create(owned)
    for group in file.groups:
        actions.add_to_group(campaign, [character], group)
    if file.portrait:
        file.portrait.character = character
        file.portrait.save()
    Change.objects.bulk_create(
        Change(**dict(each) | {"clock": imported.moved(each.clock)}, character=character) for each in file.changes
    )
    if history := _entries(imported, character, by):
        RecordedCourse.objects.bulk_create(RecordedCourse(character=character, **each) for each in imported.courses)
        ledger.take_in(character.campaign, history)
    return character


def _species(imported: ImportedCharacter) -> Species | None:
    if imported.species or not imported.played.file.stats:
        return imported.species
    species = Species.from_the_book(imported.campaign, imported.played.file.species_rules)
    species.in_the_book = species.playable = False
    species.save()
    # The next of the same batch may be of this species too.
    imported.known_species[species.name_key] = species
    return species


def _entries(imported: ImportedCharacter, character: Character, by: User) -> list[Entry]:
    entries: list[Entry] = []
    for each in imported.history:
        step = Step(campaign=imported.campaign, **{key: getattr(each, key) for key in StepFields.model_fields})
        step.by_name = step.by_name or by.username
        step.undoes = None if each.undoes is None else entries[each.undoes].step
        entries.append(Entry(step=step, character=character, **each.entry_columns()))
    return entries
