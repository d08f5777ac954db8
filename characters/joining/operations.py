"""Getting a character approved, and settling what its player proposes afterwards."""

from collections.abc import Mapping
from uuid import UUID

from campaign.access import Viewer
from campaign.forms.fields import TextField, checked
from campaign.refusals import BadValue, NotFound, Refused
from campaign.writing import operation, require_gm
from characters import access
from characters.advancement.operations import raise_skill
from characters.belongings.operations import count
from characters.editor.operations import save_sheet
from characters.editor.proposing import edits_of
from characters.joining.review import Review, application_of
from characters.models import Application, Change, Character, Proposal

Stage = Application.Stage
_PLAYERS_STAGES = {
    Stage.DRAFT: "Back in the making",
    Stage.READY: "Ready for approval",
    Stage.WITHDRAWN: "Withdrawn",
}


class ChangedSinceSeen(Refused):
    def __init__(self) -> None:
        super().__init__("The sheet has changed since you looked, so it is not approved yet. Here it is as it stands.")


@operation
def set_stage(viewer: Viewer, character_id: UUID, stage: str) -> None:
    """A character that is withdrawn is retired, not deleted, so that its player can take it up again."""
    character = access.editable(viewer, character_id).character
    if stage not in _PLAYERS_STAGES:
        raise BadValue("stage", f"A stage is one of {', '.join(_PLAYERS_STAGES)}.")
    _require_unapproved(character)
    application = application_of(character)
    if character.retired and application.stage != Stage.WITHDRAWN:
        raise Refused(f"A GM has retired {character}.")
    if stage == application.stage:
        return
    application.stage = stage
    application.save()
    character.retired = stage == Stage.WITHDRAWN
    character.save(update_fields=["retired"])
    Change.log(Change.of(character, viewer.person, _PLAYERS_STAGES[Stage(stage)]))


@operation
def approve(viewer: Viewer, character_id: UUID, seen: str, note: str = "") -> None:
    """`seen` is the `Review.fingerprint` of the sheet that the GM looked at. The note goes in the log."""
    require_gm(viewer)
    character_access = access.editable(viewer, character_id)
    character = character_access.character
    if character.approved:
        return
    _require_not_retired(character)
    if seen != Review(character_access).fingerprint:
        raise ChangedSinceSeen
    character.approved = True
    character.save(update_fields=["approved"])
    Change.log(Change.of(character, viewer.person, "Approved", after=checked("note", TextField(), note)))


@operation
def send_back(viewer: Viewer, character_id: UUID, note: str = "") -> None:
    require_gm(viewer)
    character = access.editable(viewer, character_id).character
    _require_unapproved(character)
    _require_not_retired(character)
    _return_to_its_player(viewer, character, note, "Sent back")


@operation
def take_approval_back(viewer: Viewer, character_id: UUID, note: str = "") -> None:
    """The character leaves the party's sight, and its player may change all of it again."""
    require_gm(viewer)
    character = access.editable(viewer, character_id).character
    _require_not_retired(character)
    character.approved = False
    character.save(update_fields=["approved"])
    _return_to_its_player(viewer, character, note, "Approval taken back")


@operation
def accept_proposal(viewer: Viewer, proposal_id: UUID, choices: Mapping[str, str] | None = None) -> None:
    """It is saved as the GM's own edit would be, so it raises `Clash` until `choices` settles what has gone stale."""
    require_gm(viewer)
    proposal = _waiting(viewer, proposal_id)
    match proposal.asks:
        case [{"do": "raise", "key": key, "values": values}]:
            raise_skill(viewer, proposal.character_id, key, **values)
        case [{"do": "count", "key": key, "values": values}]:
            count(viewer, proposal.character_id, UUID(key), **values)
        case asks:
            save_sheet(viewer, proposal.character_id, *edits_of(asks, choices or {}))
    _log(viewer, proposal, "Accepted")
    proposal.delete()


@operation
def decline_proposal(viewer: Viewer, proposal_id: UUID) -> None:
    """Its player can read it until they put it away."""
    require_gm(viewer)
    proposal = _waiting(viewer, proposal_id)
    proposal.declined = True
    proposal.save(update_fields=["declined"])
    _log(viewer, proposal, "Declined")


@operation
def withdraw_proposal(viewer: Viewer, proposal_id: UUID) -> None:
    """Deletes one that is waiting, or one that was declined and has been read."""
    deleted, _ = access.proposals(viewer).filter(pk=proposal_id).delete()
    if not deleted:
        raise NotFound("That proposal has been accepted or withdrawn already.")
    viewer.campaign.announce()


def _require_unapproved(character: Character) -> None:
    if character.approved:
        raise Refused(f"{character} has been approved meanwhile.")


def _require_not_retired(character: Character) -> None:
    if character.retired:
        raise Refused(f"{character} has been withdrawn or retired.")


def _return_to_its_player(viewer: Viewer, character: Character, note: str, done: str) -> None:
    if character.is_object or character.player is None or character.player.is_gm:
        raise Refused(f"{character} has no player to go back to.")
    application = application_of(character)
    application.stage = Stage.SENT_BACK
    application.note = checked("note", TextField(), note)
    application.save()
    Change.log(Change.of(character, viewer.person, done, after=application.note))


def _waiting(viewer: Viewer, proposal_id: UUID) -> Proposal:
    proposal = access.proposals(viewer).filter(pk=proposal_id, declined=False).first()
    if proposal is None:
        raise NotFound("That proposal has been settled or withdrawn already.")
    return proposal


def _log(viewer: Viewer, proposal: Proposal, verdict: str) -> None:
    what = f"{verdict} {proposal.by_name}’s proposal"
    Change.log(Change.of(proposal.character, viewer.person, what, after=str(proposal)))
