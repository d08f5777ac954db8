"""What a GM does to characters from the roster. The caller holds the campaign's lock."""

from copy import copy
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError

from campaign.models import Campaign, Member, User
from characters import names
from characters.models import Change, Character, Counter, Effect, Group, Item, Portrait, Skill
from rules import limits

# Each action's field, its new value, and the word for it in a message and in the log.
SWITCHES = {
    "reveal": ("hidden", False, "Revealed"),
    "hide": ("hidden", True, "Hidden"),
    "share": ("shared", True, "Sheet shared"),
    "unshare": ("shared", False, "Sheet no longer shared"),
    "approve": ("approved", True, "Approved"),
    "retire": ("retired", True, "Retired"),
    "restore": ("retired", False, "Restored"),
    "park": ("parked", True, "Taken off the clock"),
    "unpark": ("parked", False, "Put back on the clock"),
    "follow": ("followed", True, "Now travels with the party"),
    "unfollow": ("followed", False, "No longer travels with the party"),
    "make_pc": ("is_npc", False, "Made a player character"),
    "make_npc": ("is_npc", True, "Made an NPC"),
}


def switch(character: Character, action: str, by: User) -> None:
    field, value, done = SWITCHES[action]
    if getattr(character, field) != value:
        # Players who knew of them before must see them go.
        character.campaign.announce(secret=character.is_secret)
        setattr(character, field, value)
        character.save(update_fields=[field])
        Change.log(Change.of(character, by, done))


def hand_over(character: Character, player: Member | None, by: User) -> None:
    before = str(character.player or "nobody")
    character.campaign.announce(secret=character.is_secret)
    character.player, character.invitation = player, None
    character.is_npc = character.is_npc and (player is None or player.is_gm)
    character.save(update_fields=["player", "invitation", "is_npc"])
    Change.log(Change.of(character, by, "Player", before=before, after=str(player or "nobody")))


def group_named(campaign: Campaign, name: str) -> Group | None:
    return next((group for group in campaign.groups.all() if group.name.casefold() == name.casefold()), None)


def add_to_group(campaign: Campaign, characters: list[Character], name: str) -> None:
    (group_named(campaign, name) or campaign.groups.create(name=name)).characters.add(*characters)


def drop_empty_groups(campaign: Campaign) -> None:
    campaign.groups.filter(characters=None).delete()


def check_room(campaign: Campaign, newcomers: int) -> None:
    present = campaign.characters.count()
    if present + newcomers > limits.CHARACTERS:
        raise ValidationError(f"The limit is {limits.CHARACTERS:,} characters in a campaign, and it has {present:,}.")


def numbered_copies(original: Character, how_many: int) -> list[Character]:
    """Unhurt, hidden NPCs with the original's sheet, portrait and groups."""
    made = []
    for name in names.numbered(original.name, how_many, original.campaign.characters.values_list("name", flat=True)):
        twin = Character(
            **{field.attname: getattr(original, field.attname) for field in Character._meta.concrete_fields}
        )
        twin.pk, twin.name, twin.origin, twin.health = uuid4(), name, f"Copied from {original}.", {}
        twin.player = twin.invitation = None
        twin.is_npc = twin.hidden = twin.approved = True
        twin.shared = twin.retired = twin.followed = False
        made.append(twin)
    Character.objects.bulk_create(made)
    for model in (Skill, Item, Counter, Effect, Portrait):
        _copy_rows(model, original, made)
    for group in original.groups.all():
        group.characters.add(*made)
    return made


def _copy_rows(model: Any, original: Character, twins: list[Character]) -> None:
    rows: list[Any] = []
    for stored in model.objects.filter(character=original):
        for twin in twins:
            row = copy(stored)
            row.pk, row.character = model._meta.pk.get_default() or None, twin
            rows.append(row)
    model.objects.bulk_create(rows)
