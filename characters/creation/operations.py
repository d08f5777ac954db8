"""Making characters and objects, and giving an object its operators."""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Any
from uuid import UUID

from campaign.access import Viewer
from campaign.forms.fields import checked
from campaign.refusals import BadValue, Refused
from campaign.writing import operation, require_gm
from characters import access, names
from characters.creation import boxes
from characters.creation.starting_point import StartingPoint, start_in
from characters.editor.fields import stat_box
from characters.models import Application, Character, Skill, StatRoll
from characters.roster import actions
from characters.roster.room import check_room
from characters.sheet.systems import system_of
from rules.dice import Dice
from rules.energion import creation
from rules.energion.creation import Method
from rules.numbers import count
from rules.skills import SkillKind


@operation
def roll_stats(viewer: Viewer, method: Method, species_id: UUID | None = None) -> StatRoll:
    """Every set is kept until the viewer makes a character, so that a GM can tell how many were rolled."""
    start = _starting_point(viewer, method, species_id)
    if start.method is Method.TYPED:
        raise BadValue("method", "Stats that are typed in are not rolled.")
    stats, pool = start.roll(Dice(SystemRandom()))
    return StatRoll.objects.create(
        campaign=viewer.campaign, user=viewer.person, species=start.species, method=start.method, stats=stats, pool=pool
    )


@operation
def create_character(
    viewer: Viewer,
    name: str,
    method: Method,
    values: Mapping[str, Any],
    species_id: UUID | None = None,
    is_npc: bool = False,
) -> Character:
    """`values` holds the stats and the game's `column_boxes`. A player's character is theirs, and not yet approved."""
    if is_npc or values.get("touched_by_a_god"):
        require_gm(viewer)
    start = _starting_point(viewer, method, species_id)
    if start.needs_a_roll:
        raise Refused("Roll the dice first.")
    stat_names = system_of(viewer.campaign.ruleset).stat_names
    stats = {key: checked(key, stat_box(key, label), values.get(key)) for key, label in stat_names.items()}
    columns = {key: checked(key, box, values.get(key)) for key, box in start.column_boxes().items()}
    for stat, problem in start.problems(stats, columns.get("touched_by_a_god", False)).items():
        raise BadValue(stat, problem)
    check_room(viewer.campaign, 1)
    character = viewer.campaign.characters.create(
        name=checked("name", boxes.name(), name),
        species=start.species,
        stats=stats,
        player=None if viewer.is_gm else viewer.member,
        is_npc=is_npc,
        hidden=is_npc,
        approved=viewer.is_gm,
        origin=_origin(start),
        **columns,
    )
    if not viewer.is_gm:
        _open_application(character, start)
    access.stat_rolls(viewer).delete()
    viewer.campaign.announce(secret=character.is_secret)
    return character


@operation
def roll_npcs(
    viewer: Viewer,
    name: str,
    species_id: UUID,
    how_many: int = 1,
    method: Method = Method.ROLLED,
    combat_level: int = 0,
    group: str = "",
) -> list[Character]:
    """Hidden Energion NPCs. Several are numbered."""
    require_gm(viewer)
    campaign = viewer.campaign
    box = boxes.for_npcs(viewer)
    name = checked("name", box["name"], name)
    species = checked("species", box["species"], species_id)
    how_many = checked("how_many", box["how_many"], how_many)
    method = checked("method", box["method"], method)
    check_room(campaign, how_many)
    taken = campaign.characters.values_list("name", flat=True)
    made = Character.objects.bulk_create(
        Character(
            campaign=campaign,
            name=each,
            species=species,
            stats=creation.roll_npc(method, species.rules, campaign.house, Dice(SystemRandom())),
            origin=f"{method.capitalize()} in one step.",
        )
        for each in (names.numbered(name, how_many, taken) if how_many > 1 else [name])
    )
    if level := checked("combat_level", box["combat_level"], combat_level):
        Skill.objects.bulk_create(
            Skill(character=npc, name="Fighting", kind=SkillKind.COMBAT, level=level) for npc in made
        )
    if group := checked("group", box["group"], group):
        actions.add_to_group(campaign, made, group)
    campaign.announce(secret=True)
    return made


@operation
def create_object(viewer: Viewer, name: str, body_dp: int) -> Character:
    """A hidden vehicle, door or other thing that can be hit."""
    require_gm(viewer)
    name = checked("name", boxes.name(), name)
    stats = {"body_dp": checked("body_dp", boxes.body_dp(), body_dp)}
    check_room(viewer.campaign, 1)
    viewer.campaign.announce(secret=True)
    return viewer.campaign.characters.create(name=name, stats=stats, is_object=True)


@operation
def change_operators(viewer: Viewer, object_id: UUID, add: Sequence[UUID] = (), remove: Sequence[UUID] = ()) -> None:
    """Those who are added take their turns after the others."""
    require_gm(viewer)
    thing = access.editable(viewer, object_id).character
    thing.operators.filter(character__in=access.several_of(viewer, remove)).delete()
    for operator in access.several_of(viewer, add):
        if operator.is_object or not thing.is_object:
            raise Refused("Only an object has operators, and only a person can be one.")
        thing.operators.get_or_create(character=operator)
    viewer.campaign.announce(secret=True)


def _starting_point(viewer: Viewer, method: Method, species_id: UUID | None) -> StartingPoint:
    start = start_in(viewer.campaign)
    species = checked("species", boxes.species(viewer), species_id) if viewer.campaign.ruleset.has_species else None
    return start(viewer, checked("method", boxes.method(start.METHODS.items()), method), species)


def _open_application(character: Character, start: StartingPoint) -> None:
    roll = start.stat_roll
    Application.objects.create(
        character=character,
        stage=Application.Stage.DRAFT,
        method=start.method,
        species=start.species,
        rolled=roll.stats if roll else {},
        pool=roll.pool if roll else 0,
        sets_rolled=access.stat_rolls(start.viewer).count(),
    )


def _origin(start: StartingPoint) -> str:
    rolled = f"{start.viewer.person} rolled {count(access.stat_rolls(start.viewer).count(), 'set')}"
    if start.stat_roll:
        return f"{start.method.capitalize()}. {rolled}, and kept {start.stat_roll}."
    return f"Typed in. {rolled}."
