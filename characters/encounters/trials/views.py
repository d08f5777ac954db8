from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import retarget

from campaign import access as campaign_access
from campaign import stored
from campaign.access import Viewer
from campaign.refusals import Refused
from characters import access
from characters.encounters.trials import operations
from characters.encounters.trials.entrants import fingerprint, lineup_of
from characters.encounters.trials.jobs import trials_of
from characters.models import Encounter
from rules.trials.trial import Findings

TEMPLATE = "characters/encounters/trial.html"


def trial(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """The inside of the panel. A POST starts the runs, or stops them."""
    viewer = campaign_access.gm(request, campaign_id)
    encounter = get_object_or_404(access.encounters(viewer), pk=encounter_id)
    context: dict[str, Any] = {"viewer": viewer, "encounter": encounter}
    try:
        if request.method == "POST":
            operate = operations.stop_trial if "stop" in request.POST else operations.start_trial
            operate(viewer, encounter_id)
        context |= _latest(viewer, encounter)
    except Refused as refusal:
        context["trial_refusal"] = str(refusal)
    goes_on = "trial" in context and not (context["trial"].finished_at or context["trial_is_stale"])
    if goes_on and "figures" in request.GET:
        return render(request, f"{TEMPLATE}#figures", context)
    return retarget(render(request, f"{TEMPLATE}#state", context), "#trial-state")


def _latest(viewer: Viewer, encounter: Encounter) -> dict[str, Any]:
    job = trials_of(viewer, encounter.pk).first()
    if job is None or encounter.stage == Encounter.Stage.ENDED:
        return {}
    asked = job.arguments
    is_stale = asked["version"] != viewer.version and asked["fingerprint"] != fingerprint(lineup_of(encounter))
    findings = stored.load(Findings, job.result) if job.result else None
    return {"trial": job, "trial_is_stale": is_stale, "findings": findings}
