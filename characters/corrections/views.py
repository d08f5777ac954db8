"""The pages on which a GM puts the past right, and reads the account that a correction replaced."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaign import access as campaign_access
from campaign.refusals import Refused
from characters import access, history_access
from characters.corrections.forms import CorrectionForm, RevisionForm, WriteInForm
from characters.corrections.hits import hits_in, whose_hit
from characters.corrections.plan import Revision
from characters.corrections.replay import History, Replay
from characters.health.prognosis import Prognosis
from characters.ledger import past
from characters.ledger.step_builder import StepBuilder
from characters.models.ledger import CORRECTION

ENTRIES_A_PAGE = 30


def correct(request: HttpRequest, character_id: UUID, step_id: UUID) -> HttpResponse:
    """Where the step has several hits on them, `hit` is the place of one."""
    character_access = access.to_record(request, character_id, CORRECTION)
    viewer, character = character_access.viewer, character_access.character
    step = get_object_or_404(history_access.steps(viewer), pk=step_id)
    context: dict[str, Any] = {"viewer": viewer, "character": character, "step": step, "title": "Correct a hit"}
    try:
        whose_hit(step, character.pk)
        replay = Replay(History(StepBuilder(viewer, CORRECTION).of(character)), step)
        hits = hits_in(replay)
    except Refused as refusal:
        return render(request, "characters/corrections/correct.html", {**context, "refusal": refusal})
    hit = next((each for each in hits if str(each.move.place) == request.GET.get("hit")), hits[0])
    revision = Revision(step.pk, hit.keys, place=hit.move.place)
    context |= {"hit": hit, "hits": hits, "outcomes": replay.first.played.attempts[hit.move.place].result.outcomes}
    return _page(request, RevisionForm(viewer, character, request.POST or None, revision), context)


def correct_wound(request: HttpRequest, character_id: UUID, number: int) -> HttpResponse:
    """Leads from a wound to the hit that dealt it."""
    character = access.to_record(request, character_id, CORRECTION).character
    injury = get_object_or_404(character.injuries, number=number)
    entry = past.standing(character).filter(state__wounds_taken__gte=number).first()
    if entry and entry.has_a_hit:
        for place, move in enumerate(entry.moves or [{"action": entry.action}]):
            action = move["action"]
            at = action.get("taken_at", entry.step.clock_before + move.get("after", 0))
            if (at, action.get("cause", "")) == (injury.taken_at, injury.cause) or not entry.step.moved_the_clock:
                return redirect(reverse("correct", args=[character_id, entry.step_id], query={"hit": place}))
    messages.info(
        request, "No hit dealt that wound by itself. If it is blood that was lost, correct the hit that bled."
    )
    return redirect("health_history", character_id)


def write_in(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_record(request, character_id, CORRECTION)
    viewer, character = character_access.viewer, character_access.character
    form = WriteInForm(viewer, character, request.POST or None, is_a_hit="without_dice" not in request.GET)
    return _page(request, form, {"viewer": viewer, "character": character, "title": "Write in a wound"})


def old_account(request: HttpRequest, campaign_id: UUID, step_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    step = get_object_or_404(history_access.steps(viewer), pk=step_id)
    replaced = step.replaced.exclude(outcomes=[]).select_related("character", "step__undone_by")
    page = Paginator(replaced.defer("state", "moves"), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "characters/corrections/old_account.html", {"viewer": viewer, "step": step, "page": page})


def _page(request: HttpRequest, form: CorrectionForm, context: dict[str, Any]) -> HttpResponse:
    if not form.is_bound:
        form.focus()
    elif step := form.submit():
        messages.success(request, step.remark.partition("\n")[0] or "The wound is written in.")
        return redirect(form.character)
    accounts = [
        (each, [Prognosis(each.pending.sheet_before), Prognosis(each.pending.sheet)])
        for each in (form.preview.accounts if form.preview else ())
    ]
    return render(request, "characters/corrections/correct.html", {**context, "form": form, "accounts": accounts})
