"""The parts of the roster's operations that other features' operations share. The caller has checked the right."""

from copy import copy
from typing import Any

from campaign.bounds import check_name
from campaign.models import Campaign, Member, User
from campaign.models.name_keys import name_key
from characters import names
from characters.models import Change, Character, Counter, Effect, Group, Item, Portrait, Power, Skill


def hand_over(character: Character, player: Member | None, by: User) -> None:
    before = str(character.player or "nobody")
    # Their old player must see them go.
    character.campaign.announce(secret=character.is_secret)
    character.player = player
    character.invitation = None
    if player and not player.is_gm:
        character.is_npc = False
        character.hidden = False
    character.save(update_fields=["player", "invitation", "is_npc", "hidden"])
    Change.log(Change.of(character, by, "Player", before=before, after=str(player or "nobody")))


def group_named(campaign: Campaign, name: str) -> Group | None:
    return next((group for group in campaign.groups.all() if name_key(group.name) == name_key(name)), None)


def add_to_group(campaign: Campaign, characters: list[Character], name: str) -> None:
    check_name(name, "group_name")
    group = group_named(campaign, name) or campaign.groups.create(name=name)
    group.characters.add(*characters)


def numbered_copies(original: Character, how_many: int) -> list[Character]:
    """Unhurt, hidden NPCs with the original's sheet, portrait and groups."""
    taken = original.campaign.characters.values_list("name", flat=True)
    twins = [original.twin(name) for name in names.numbered(original.name, how_many, taken)]
    store_twins(original, twins)
    for group in original.groups.all():
        group.characters.add(*twins)
    return twins


def store_twins(original: Character, twins: list[Character]) -> None:
    Character.objects.bulk_create(twins)
    for model in (Skill, Item, Power, Counter, Effect, Portrait):
        _copy_rows(model, original, twins)


def _copy_rows(model: Any, original: Character, twins: list[Character]) -> None:
    rows: list[Any] = []
    for stored in model.objects.filter(character=original):
        for twin in twins:
            row = copy(stored)
            row.pk = model._meta.pk.get_default() or None
            row.character = twin
            rows.append(row)
    model.objects.bulk_create(rows)
