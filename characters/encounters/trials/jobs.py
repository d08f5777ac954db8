import time
from random import Random
from uuid import UUID

from campaign import stored
from campaign.access import Viewer
from campaign.models.jobs import JobQuerySet
from campaign.refusals import one_or_not_found
from campaign.site.jobs import Attempt, job_kind
from campaign.writing import require_gm
from characters import access
from characters.encounters.trials.entrants import lineup_of
from rules.trials.trial import USUAL_RUNS, Trial

# Each report takes SQLite's write lock for an instant, and is where the job learns that it has been stopped.
SECONDS_BETWEEN_REPORTS = 0.3
SECONDS_BETWEEN_PAUSES = 0.0025


@job_kind
def play_trial(attempt: Attempt, encounter_id: str, fingerprint: str, version: int) -> None:
    """Its dice are seeded, so figures differ only when the fight does."""
    viewer = attempt.viewer()
    require_gm(viewer)
    lineup = lineup_of(one_or_not_found(access.encounters(viewer), pk=encounter_id))
    trial = Trial(lineup, Random(0), between_rounds=_Pauses().let_requests_go_first)
    while trial.runs < USUAL_RUNS:
        report_at = time.monotonic() + SECONDS_BETWEEN_REPORTS
        trial.run_once()
        while trial.runs < USUAL_RUNS and time.monotonic() < report_at:
            trial.run_once()
        attempt.report(trial.runs, of=USUAL_RUNS, **stored.dump(trial.findings()))


def trials_of(viewer: Viewer, encounter_id: UUID | None = None) -> JobQuerySet:
    """The viewer's own. They have at most one for each encounter."""
    jobs = viewer.person.jobs.filter(kind=play_trial.name, campaign_id=viewer.campaign.pk)
    return jobs.filter(arguments__encounter_id=str(encounter_id)) if encounter_id else jobs


class _Pauses:
    """A thread that only computes keeps Python's lock for 5 ms at a time, and a request asks for it at every query."""

    due_at = 0.0

    def let_requests_go_first(self) -> None:
        if time.monotonic() >= self.due_at:
            time.sleep(0)
            self.due_at = time.monotonic() + SECONDS_BETWEEN_PAUSES
