"""The contexts of what stands at the top of a sheet and of the GM's roster."""

from typing import Any

from campaign.access import Viewer
from campaign.direct import has_rows_with
from characters import access
from characters.access import CharacterAccess
from characters.joining.proposals import Outlook
from characters.joining.review import Review, application_of
from characters.models import Application, Character, Proposal

# Each costs the figures of two sheets. The rest follow as these are settled.
PROPOSALS_SHOWN = 5
# There is seldom anyone, and this is the quickest way to learn that.
_MAY_BE_WAITING = (
    "AND (NOT approved OR EXISTS (SELECT 1 FROM characters_proposal WHERE character_id = characters_character.id))"
)


def notice(character_access: CharacterAccess) -> dict[str, Any]:
    viewer = character_access.viewer
    character = character_access.character
    context: dict[str, Any] = {"viewer": viewer, "character": character}
    if not character_access.may_edit:
        return context
    if not character.approved:
        context["application"] = application_of(character)
    # There are seldom any, and this is the quickest way to learn that.
    if not has_rows_with(Proposal, "character_id", character.pk):
        return context
    proposals = access.proposals(viewer).filter(character=character)
    if not viewer.is_gm:
        return context | {"own_proposals": proposals}
    waiting = list(proposals.filter(declined=False))
    outlooks = [Outlook(viewer, character, each) for each in waiting[:PROPOSALS_SHOWN]]
    return context | {"outlooks": outlooks, "more": len(waiting) - len(outlooks)}


def waiting(viewer: Viewer) -> dict[str, Any]:
    if not has_rows_with(Character, "campaign_id", viewer.campaign.pk, _MAY_BE_WAITING):
        return {}
    newcomers = access.known(viewer).filter(approved=False, retired=False)
    unapproved = list(newcomers.select_related("application", "player__user"))
    ready = [each for each in unapproved if application_of(each).stage == Application.Stage.READY]
    proposals = list(access.proposals(viewer).filter(declined=False, character__retired=False))
    shown = proposals[:PROPOSALS_SHOWN]
    ids = [each.character_id for each in shown]
    characters = access.known(viewer).for_the_rules().in_bulk(ids) if ids else {}
    return {
        "viewer": viewer,
        "ready": [Review(CharacterAccess(viewer, each)) for each in ready],
        "in_the_making": [each for each in unapproved if each not in ready],
        "outlooks": [Outlook(viewer, characters[each.character_id], each) for each in shown],
        "more": len(proposals) - len(shown),
        "on_the_roster": True,
    }
