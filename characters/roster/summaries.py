"""What the GM's roster shows of each character. It is frozen, so that a hit on one rewrites one row."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models.functions import Lower

from campaign.access import Viewer
from characters.models import Character
from characters.roster.reports import Report, report_for
from characters.sheet import sheets_for


@dataclass(frozen=True)
class Summary:
    """A row of the GM's roster. `offers` are the buttons that apply once it is ticked."""

    pk: UUID
    name: str
    portrait_version: str
    section: str
    about: tuple[str, ...]
    hidden: bool
    remarks: tuple[str, ...]
    offers: str
    report: Report


def summaries_of(viewer: Viewer, characters: list[Character], sections: dict[UUID, str]) -> list[Summary]:
    groups = defaultdict(list)
    memberships = Character.groups.through.objects.filter(character__in=characters).order_by(Lower("group__name"))
    for character_id, name in memberships.values_list("character", "group__name"):
        groups[character_id].append(name)
    return [
        Summary(
            pk=each.pk,
            name=each.name,
            portrait_version=each.portrait_version,
            section=sections[each.pk],
            about=tuple(filter(None, (sheet.species, _who_plays(each), *groups[each.pk]))),
            hidden=each.hidden,
            remarks=_remarks(each),
            offers=offers_for(each),
            report=report_for(viewer, each, sheet),
        )
        for each, sheet in zip(characters, sheets_for(viewer, characters), strict=True)
    ]


def offers_for(character: Character) -> str:
    """The switches that would change something for them, and make sense."""
    if character.retired:
        return "restore"
    applies = {
        "reveal": character.hidden,
        "hide": not character.hidden,
        "share": not character.shared and not character.hidden,
        "unshare": character.shared,
        "follow": not character.in_the_party and not character.is_object,
        "unfollow": character.followed,
        "unpark": character.parked,
        "hand_over": True,
        "retire": True,
    }
    return " ".join(name for name, does in applies.items() if does)


def _who_plays(character: Character) -> str:
    if character.player:
        return f"played by {character.player}"
    if not character.is_npc:
        return "no player yet"
    return "NPC" if character.in_the_party else ""


def _remarks(character: Character) -> tuple[str, ...]:
    applies = {"shared": character.shared, "off the clock": character.parked, "unapproved": not character.approved}
    return tuple(remark for remark, does in applies.items() if does)
