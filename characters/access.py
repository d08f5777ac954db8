"""Which characters a viewer may see, and what they may do with one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.direct import has_rows_with, rows_with, values_with
from campaign.models import Member, User
from campaign.refusals import NotFound
from characters.models import (
    Character,
    Draft,
    Effect,
    Encounter,
    Group,
    Injury,
    LibraryEntry,
    Operator,
    Portrait,
    Proposal,
    Species,
    StatRoll,
)
from characters.models.character import IN_THE_PARTY, CharacterQuerySet
from characters.models.declarations import Player
from characters.sheet import Sheet, sheet_for

IN_PLAIN_SIGHT = Q(hidden=False, approved=True)
ALWAYS_THE_PLAYERS = ("exert", "disability")
IF_THE_CAMPAIGN_ALLOWS = ("hit", "heal", "first_aid")
_ITS_CAMPAIGN = "(SELECT campaign_id FROM characters_character WHERE id = %s)"


@dataclass(frozen=True)
class CharacterAccess:
    """A character whose sheet this viewer may read. With `only_reads`, a panel offers them nothing to do."""

    viewer: Viewer
    character: Character
    only_reads: bool = False

    @property
    def may_edit(self) -> bool:
        return not self.only_reads and (self.viewer.is_gm or self.character.player_id == self.viewer.member.pk)

    @property
    def may_change(self) -> frozenset[Player]:
        """The viewer may change the fields that are declared with one of these, though they may have to propose it."""
        if self.viewer.is_gm:
            return frozenset(Player)
        return frozenset({Player.CHANGES, Player.CHANGES_UNTIL_APPROVED} if self.may_edit else ())

    @property
    def proposes(self) -> bool:
        """Whether the viewer's change to a field that is `CHANGES_UNTIL_APPROVED` waits for a GM."""
        return self.character.approved and not (self.viewer.is_gm or self.viewer.campaign.players_edit_stats)

    @property
    def drafts(self) -> QuerySet[Draft]:
        """The viewer's own, if they have one."""
        member = self.viewer.member
        own = Draft.objects.filter(character=self.character.pk, member=member.pk, role=member.role)
        return own if self._may_have_a_draft else own.none()

    @property
    def has_draft(self) -> bool:
        member = self.viewer.member
        own = ("AND member_id = %s AND role = %s", member.pk.hex, member.role)
        return self._may_have_a_draft and has_rows_with(Draft, "character_id", self.character.pk, *own)

    @property
    def _may_have_a_draft(self) -> bool:
        """A GM who views the campaign as a player is not shown that player's."""
        return self.may_edit and not self.viewer.borrowed

    def sheet(self, *rows: Any) -> Sheet:
        return sheet_for(self.viewer, self.character, *rows)

    def may_apply_to(self, targets: Iterable[Character]) -> bool:
        """Whether a roll of this character's takes effect on them without a GM's word."""
        only_on_themselves = all(each.pk == self.character.pk for each in targets)
        allowed = only_on_themselves or self.viewer.campaign.players_apply_rolls
        return self.viewer.is_gm or (self.character.approved and allowed)

    def may_record(self, do: str) -> bool:
        allowed = ALWAYS_THE_PLAYERS + (IF_THE_CAMPAIGN_ALLOWS if self.viewer.campaign.players_record_wounds else ())
        return self.viewer.is_gm or (self.may_edit and do in allowed)


def known(viewer: Viewer, *, patterns: bool = False) -> CharacterQuerySet:
    """Those whose name, portrait, species and condition the viewer may see.

    Here and below, only what makes sense for the library's creatures too asks for `patterns`. No player gets one.
    """
    if patterns and viewer.is_gm:
        return cast(CharacterQuerySet, viewer.campaign.characters(manager="with_patterns").all())
    everyone = viewer.campaign.characters.all()
    if viewer.is_gm:
        return everyone
    return everyone.filter(Q(player=viewer.member) | IN_PLAIN_SIGHT)


def is_known(viewer: Viewer, character: Character) -> bool:
    """`known`, of one in the viewer's campaign who is in hand."""
    return viewer.is_gm or character.player_id == viewer.member.pk or character.in_plain_sight


def creatures(viewer: Viewer) -> CharacterQuerySet:
    """The library's patterns, which are for GMs alone."""
    return known(viewer, patterns=True).filter(is_pattern=True)


def party(viewer: Viewer) -> CharacterQuerySet:
    """Those in play, with the NPCs who travel with them."""
    return known(viewer).filter(IN_THE_PARTY, retired=False, approved=True)


def never_in_play(viewer: Viewer) -> CharacterQuerySet:
    """Hidden NPCs whom no player, step, roll, note or encounter has anything to do with."""
    operators = Operator.objects.filter(thing__campaign=viewer.campaign).values("character")
    untouched = known(viewer).filter(player=None, invitation=None, hidden=True, is_npc=True, followed=False)
    return untouched.filter(entries=None, rolls=None, mentions=None, combats=None).exclude(pk__in=operators)


def readable(viewer: Viewer, *, patterns: bool = False) -> CharacterQuerySet:
    found = known(viewer, patterns=patterns)
    return found if viewer.is_gm else found.filter(Q(player=viewer.member) | Q(shared=True))


def with_faces(characters: CharacterQuerySet) -> CharacterQuerySet:
    return characters.select_related("player__user", "portrait").defer("portrait__picture", "portrait__thumbnail")


def with_sheets(characters: CharacterQuerySet) -> CharacterQuerySet:
    return with_faces(characters).for_the_rules()


def one_of(viewer: Viewer, posted_id: object) -> Character:
    [character] = several_of(viewer, [posted_id])
    return character


def several_of(viewer: Viewer, posted_ids: Iterable[object]) -> list[Character]:
    """Those that a form names by id, in its order. If the viewer does not know any one of them, it is a 404."""
    try:
        ids = list(dict.fromkeys(UUID(str(each)) for each in posted_ids))
        found = known(viewer).in_bulk(ids)
        return [found[pk] for pk in ids]
    except (ValueError, KeyError) as error:
        raise NotFound from error


def played(request: HttpRequest) -> CharacterQuerySet:
    """The person's own, in every campaign."""
    return Character.objects.filter(player__user=campaign_access.person(request)).select_related("campaign")


def visible(viewer: Viewer, character_id: UUID, *, patterns: bool = False) -> CharacterAccess:
    """One of `readable`, for every hit and keystroke. Their rows are read when they are wanted."""
    for character in rows_with(Character, "id", [character_id], "AND campaign_id = %s", viewer.campaign.pk.hex):
        is_wanted = not character.is_pattern or (patterns and viewer.is_gm)
        if is_wanted and is_known(viewer, character) and may_read(viewer, character):
            character.campaign = viewer.campaign
            if character.species_id:
                [character.species] = rows_with(Species, "id", [character.species_id])
            return CharacterAccess(viewer, character)
    raise NotFound


def editable(viewer: Viewer, character_id: UUID, *, patterns: bool = False) -> CharacterAccess:
    character_access = visible(viewer, character_id, patterns=patterns)
    if not character_access.may_edit:
        raise NotFound
    return character_access


def viewer_of(request: HttpRequest, character_id: UUID) -> Viewer:
    own = campaign_access.membership(request, character_id, _ITS_CAMPAIGN)
    return campaign_access.viewer_for(request, own)


def to_read(request: HttpRequest, character_id: UUID, *, patterns: bool = False) -> CharacterAccess:
    character_access = visible(viewer_of(request, character_id), character_id, patterns=patterns)
    character = character_access.character
    for player in rows_with(Member, "id", [character.player_id] if character.player_id else []):
        for user in rows_with(User, "id", [player.user_id]):
            character.player, player.user = player, user
    versions = values_with(Portrait, ("version",), "character_id", [character_id])
    character.portrait_version = versions[0][0] if versions else ""
    return character_access


def to_edit(request: HttpRequest, character_id: UUID, *, patterns: bool = False) -> CharacterAccess:
    """Without the player and the portrait, which a keystroke or a hit does not show."""
    return editable(viewer_of(request, character_id), character_id, patterns=patterns)


def to_run(request: HttpRequest, character_id: UUID, *, patterns: bool = False) -> CharacterAccess:
    character_access = to_read(request, character_id, patterns=patterns)
    if not character_access.viewer.is_gm:
        raise Http404
    return character_access


def to_record(request: HttpRequest, character_id: UUID, do: str) -> CharacterAccess:
    character_access = to_edit(request, character_id)
    if not character_access.may_record(do):
        raise PermissionDenied("In this campaign only a GM records that.")
    return character_access


def operators(character_access: CharacterAccess) -> list[Character]:
    """In the order of their turns."""
    ids = list(character_access.character.operators.values_list("character", flat=True))
    found = with_sheets(known(character_access.viewer)).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def effects(character_access: CharacterAccess) -> list[Effect]:
    return [
        each for each in character_access.character.effects_in_force if character_access.viewer.is_gm or not each.secret
    ]


def may_read(viewer: Viewer, character: Character) -> bool:
    """Of one that the viewer knows: whether they may see its numbers."""
    return viewer.is_gm or character.shared or character.player_id == viewer.member.pk


def encounters(viewer: Viewer) -> QuerySet[Encounter]:
    found = viewer.campaign.encounters.all()
    return found if viewer.is_gm else found.filter(stage=Encounter.Stage.RUNNING)


def running_encounters(viewer: Viewer) -> QuerySet[Encounter]:
    """There is one at most."""
    return encounters(viewer).filter(stage=Encounter.Stage.RUNNING)


def running_encounter(viewer: Viewer) -> Encounter | None:
    """The same, as every sheet asks for it."""
    running: list[Encounter] = rows_with(Encounter, "campaign_id", [viewer.campaign.pk], "AND stage = 'running'")
    if not running:
        return None
    running[0].campaign = viewer.campaign
    return running[0]


def groups(viewer: Viewer) -> QuerySet[Group]:
    return viewer.campaign.groups.all() if viewer.is_gm else Group.objects.none()


def species(viewer: Viewer, also: UUID | None = None) -> QuerySet[Species]:
    everything = viewer.campaign.species.all()
    return everything if viewer.is_gm else everything.filter(Q(playable=True) | Q(pk=also))


def library(viewer: Viewer) -> QuerySet[LibraryEntry]:
    """A creature is never open to players. Given `creature=None`, SQLite would go through every campaign's."""
    everything = viewer.campaign.library.all()
    return everything if viewer.is_gm else everything.filter(open_to_players=True).exclude(creature__isnull=False)


def stat_rolls(viewer: Viewer) -> QuerySet[StatRoll]:
    own = StatRoll.objects.filter(campaign=viewer.campaign, user=viewer.person)
    return own.filter(Q(species=None) | Q(species__in=species(viewer)))


def proposals(viewer: Viewer) -> QuerySet[Proposal]:
    if viewer.is_gm:
        return Proposal.objects.filter(character__campaign=viewer.campaign)
    return Proposal.objects.filter(character__player=viewer.member, by=viewer.person)


def run_by(request: HttpRequest) -> CharacterQuerySet:
    """For the admin: the characters of every campaign in which the person is a GM."""
    return Character.objects.filter(campaign__in=campaign_access.campaigns_run(request))


def injuries_run_by(request: HttpRequest) -> QuerySet[Injury]:
    return Injury.objects.filter(character__campaign__in=campaign_access.campaigns_run(request))
