from uuid import UUID

from campaign.access import Viewer
from campaign.refusals import NotAllowed, Refused, one_or_not_found
from characters import access
from characters.models import Encounter

_NOT_AT_THAT_STAGE = {
    Encounter.Stage.PLANNED: "This fight has been started already.",
    Encounter.Stage.RUNNING: "This fight is not under way.",
    Encounter.Stage.ENDED: "This fight is not over.",
}


def at_stage(viewer: Viewer, encounter_id: UUID, stage: Encounter.Stage) -> Encounter:
    """The encounter that a GM's operation works on."""
    if not viewer.is_gm:
        raise NotAllowed("Only a GM may do that.")
    encounter = one_or_not_found(access.encounters(viewer), pk=encounter_id)
    if encounter.stage != stage:
        raise Refused(_NOT_AT_THAT_STAGE[stage])
    return encounter
