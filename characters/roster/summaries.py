"""What the GM's roster shows of each character. It is frozen, so that a hit on one rewrites one row."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models.functions import Lower

from campaign.access import Viewer
from characters.models import Character
from characters.sheet import Glance, sheets_for


@dataclass(frozen=True)
class Summary:
    pk: UUID
    name: str
    portrait_version: str
    player: str
    groups: tuple[str, ...]
    hidden: bool
    shared: bool
    parked: bool
    approved: bool
    followed: bool
    is_npc: bool
    is_object: bool
    species: str
    glance: Glance


def summaries_of(viewer: Viewer, characters: list[Character]) -> list[Summary]:
    groups = defaultdict(list)
    memberships = Character.groups.through.objects.filter(character__in=characters).order_by(Lower("group__name"))
    for character_id, name in memberships.values_list("character", "group__name"):
        groups[character_id].append(name)
    return [
        Summary(
            each.pk,
            each.name,
            each.portrait_version,
            str(each.player or ""),
            tuple(groups[each.pk]),
            each.hidden,
            each.shared,
            each.parked,
            each.approved,
            each.followed,
            each.is_npc,
            each.is_object,
            sheet.species,
            sheet.health.glance,
        )
        for each, sheet in zip(characters, sheets_for(viewer, characters), strict=True)
    ]
