"""Filling a library from a file, a list, the starter library or another campaign."""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from uuid import UUID, uuid4

from campaign import stored
from campaign.access import Caller, Viewer
from campaign.models import Campaign, Member, Role
from campaign.models.name_keys import name_key
from campaign.options import operations as options
from campaign.refusals import BadValue, Refused
from campaign.writing import operation, require_gm, site_operation
from characters.exchange.character.imported import ImportedCharacter, species_by_name
from characters.exchange.character.playing import play
from characters.exchange.character.storing import store
from characters.exchange.format.reading import BadFile, as_sentence, validated
from characters.exchange.format.schema import CharacterFile
from characters.exchange.library import file
from characters.exchange.library.preview import Import, seen, stored_values
from characters.exchange.library.writing import Library, library_keys, library_of
from characters.library.operations import NewEntry, add_entries
from characters.models import Character, PlannedCreature, Species
from characters.models.library import ROW_KINDS, Kind
from rules.calendar import MINUTE


@operation
def import_library(viewer: Viewer, incoming: Import, replacing: Collection[str] = ()) -> int:
    """Adds what is new, and gives how many entries it wrote. `replacing` has the `seen` of each to replace."""
    require_gm(viewer)
    library = library_of(viewer)
    unwanted = {
        key
        for key, each in library.items()
        if not replacing or seen(each, stored_values(viewer, each)) not in replacing
    }
    if len(library) - len(unwanted) < len(set(replacing)):
        raise Refused("An entry has changed since the preview, so nothing was imported.")
    entries = [each for each in incoming.entries if (each.kind, name_key(each.name)) not in unwanted]
    creatures = [each for each in incoming.creatures if (Kind.CREATURE, name_key(each.name)) not in unwanted]
    try:
        _add_house_names(viewer, incoming)
        add_entries(viewer, [*entries, *_store_creatures(viewer, creatures, library)], if_taken="replace")
    except BadFile as error:
        raise Refused(as_sentence(f"Nothing was imported: {error}")) from error
    if creatures:
        _link_to_entries(library_of(viewer), creatures)
    return len(entries) + len(creatures)


@site_operation
def start_campaign(
    caller: Caller, name: str, ruleset_key: str, with_starter: bool, like: UUID | None = None
) -> Campaign:
    """`like` is a campaign of the caller's, whose library, species, calendar and house rules it starts with."""
    campaign = options.start_campaign(caller, name, ruleset_key)
    viewer = Viewer(campaign.members.get())
    libraries = [_start_like(viewer, like)] if like else []
    if with_starter and (starter := file.starter(campaign.ruleset)):
        libraries.append(starter)
    for library in libraries:
        import_library(viewer, Import.of(library, campaign))
    return campaign


def _start_like(viewer: Viewer, campaign_id: UUID) -> file.LibraryFile:
    campaign = viewer.campaign
    gm = Member.objects.filter(campaign=campaign_id, user=viewer.person, role=Role.GM).first()
    if gm is None:
        raise BadValue("like", "Choose a campaign in which you are a GM.")
    other = gm.campaign
    if other.ruleset.characters != campaign.ruleset.characters:
        raise BadValue("like", f"{other} plays {other.ruleset.name}. Choose rules with the same kind of characters.")
    today = other.calendar.date_at(other.clock - other.clock % MINUTE)
    campaign.calendar_settings = stored.dump(replace(other.calendar, start=today))
    campaign.house_settings = other.house_settings
    campaign.save(update_fields=["calendar_settings", "house_settings"])
    campaign.species.all().delete()
    species = list(other.species.all())
    for each in species:
        each.pk = uuid4()
        each.campaign = campaign
    Species.objects.bulk_create(species)
    return validated(file.LibraryFile, library_keys(Viewer(gm)))


def _add_house_names(viewer: Viewer, incoming: Import) -> None:
    campaign = viewer.campaign
    had = campaign.house.names
    house = incoming.house_in(campaign)
    if added := [str(each) for each in house.additions if each.name not in had]:
        campaign.house_settings = stored.dump(house)
        campaign.save(update_fields=["house_settings"])
        campaign.log_rule(viewer.person, "House stats and figures", "none", "; ".join(added))


def _store_creatures(viewer: Viewer, creatures: list[CharacterFile], library: Library) -> list[NewEntry]:
    """Gives the entries that they need. One that replaces another takes over its entry, and its place in plans."""
    species = species_by_name(viewer.campaign)
    entries = []
    for each in creatures:
        imported = ImportedCharacter(play(each, Random(0)), viewer.campaign, species)
        pattern = store(imported, uuid4(), viewer.person, is_pattern=True)
        if entry := library.get((Kind.CREATURE, name_key(each.name))):
            old = entry.creature
            assert old is not None
            PlannedCreature.objects.filter(creature=old).update(creature=pattern)
            viewer.campaign.library.filter(pk=entry.pk).update(creature=pattern, name=pattern.name)
            Character.with_patterns.filter(pk=old.pk).delete()
        else:
            entries.append(NewEntry(Kind.CREATURE, pattern.name, creature_id=pattern.pk))
    return entries


def _link_to_entries(library: Library, creatures: list[CharacterFile]) -> None:
    """A creature's skill, item or power that has the name of an entry becomes a copy of that, as a kit's line does."""
    patterns = [library[Kind.CREATURE, name_key(each.name)].creature_id for each in creatures]
    for kind, model in ROW_KINDS.items():
        linked = []
        for row in model.objects.filter(character__in=patterns).only("name"):
            if entry := library.get((kind, name_key(row.name))):
                row.source = entry.pk
                row.copied = entry.columns
                linked.append(row)
        model.objects.bulk_update(linked, ["source", "copied"], batch_size=200)
