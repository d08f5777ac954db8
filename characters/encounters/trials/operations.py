"""Starting and stopping trial runs. Neither announces, since nothing in the campaign changes."""

from uuid import UUID

from django.utils import timezone

from campaign.access import Viewer
from campaign.models import Job
from campaign.refusals import Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access
from characters.encounters.trials.entrants import fingerprint, lineup_of
from characters.encounters.trials.jobs import play_trial, trials_of
from characters.models import Encounter


@operation
def start_trial(viewer: Viewer, encounter_id: UUID) -> Job:
    """It takes the place of the person's last trial of this encounter, and of any other that is still going."""
    require_gm(viewer)
    encounter = one_or_not_found(access.encounters(viewer), pk=encounter_id)
    if encounter.stage == Encounter.Stage.ENDED:
        raise Refused("This fight is over.")
    tried = {"encounter_id": str(encounter_id), "fingerprint": fingerprint(lineup_of(encounter))}
    last = trials_of(viewer, encounter_id).first()
    (trials_of(viewer, encounter_id) | trials_of(viewer).unfinished()).delete()
    job = play_trial.start(
        f"Trial runs: {encounter}", viewer.person, viewer.campaign.pk, **tried, version=viewer.version
    )
    if last:
        # The old figures hold their place on the page until the first new ones come.
        job.result = last.result
        job.save(update_fields=["result"])
    return job


@operation
def stop_trial(viewer: Viewer, encounter_id: UUID) -> None:
    """Its figures so far are kept."""
    require_gm(viewer)
    one_or_not_found(access.encounters(viewer), pk=encounter_id)
    trials_of(viewer, encounter_id).unfinished().update(finished_at=timezone.now())
