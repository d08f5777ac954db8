from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.merging import Clash
from characters import access
from characters.access import CharacterAccess
from characters.joining import operations
from characters.joining.forms import VerdictForm
from characters.joining.proposals import Outlook, choices_in
from characters.joining.review import Review
from characters.models import Change


def review(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The page does not follow other people's changes, since it must hold what the GM really looked at."""
    found = access.to_run(request, character_id) if request.method == "POST" else access.to_edit(request, character_id)
    if found.character.is_object:
        raise Http404
    form = VerdictForm(request.POST or None)
    changed_meanwhile: list[Change] = []
    if form.is_valid():
        with refusal_on(form):
            messages.success(request, _give_verdict(found, form))
            return redirect(found.viewer.campaign)
        found = access.to_run(request, character_id)
        changed_meanwhile = list(access.changes(found).filter(pk__gt=form.cleaned_data["last_change"] or 0)[:50])
    context = {
        "viewer": found.viewer,
        "character": found.character,
        "review": Review(found),
        "form": form,
        "last_change": access.changes(found).values_list("pk", flat=True).first(),
        "changed_meanwhile": changed_meanwhile,
    }
    return render(request, "characters/joining/review.html", context)


@require_POST
def set_stage(request: HttpRequest, character_id: UUID) -> HttpResponse:
    found = access.to_edit(request, character_id)
    with refusal_as_message(request):
        operations.set_stage(found.viewer, character_id, request.POST.get("stage", ""))
    return redirect(found.character)


@require_POST
def accept(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    found = access.to_run(request, character_id)
    with refusal_as_message(request):
        try:
            operations.accept_proposal(found.viewer, proposal_id, choices_in(request.POST))
        except Clash:
            return redirect("proposal", character_id, proposal_id)
        messages.success(request, f"The proposal for {found.character} is accepted.")
    return _back(request, found)


@require_POST
def decline(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    found = access.to_run(request, character_id)
    with refusal_as_message(request):
        operations.decline_proposal(found.viewer, proposal_id)
        messages.success(request, f"The proposal for {found.character} is declined.")
    return _back(request, found)


@require_POST
def withdraw(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    found = access.to_edit(request, character_id)
    with refusal_as_message(request):
        operations.withdraw_proposal(found.viewer, proposal_id)
    return redirect(found.character)


def proposal(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    """Where a GM settles the clashes of one that has gone stale."""
    found = access.to_run(request, character_id)
    waiting = found.character.proposals.filter(pk=proposal_id, declined=False).first()
    if waiting is None:
        messages.info(request, "That proposal has been settled or withdrawn already.")
        return redirect(found.character)
    outlook = Outlook(found.viewer, found.character, waiting)
    return render(request, "characters/joining/proposal.html", {"viewer": found.viewer, "outlook": outlook})


def _give_verdict(found: CharacterAccess, form: VerdictForm) -> str:
    character = found.character
    asked = form.cleaned_data
    if asked["do"] == "approve":
        operations.approve(found.viewer, character.pk, asked["sheet"], asked["note"])
        return f"{character} is approved."
    return_it = operations.send_back if asked["do"] == "send_back" else operations.take_approval_back
    return_it(found.viewer, character.pk, asked["note"])
    return f"{character} has gone back to {character.player}."


def _back(request: HttpRequest, found: CharacterAccess) -> HttpResponse:
    return redirect(found.viewer.campaign if "from_roster" in request.POST else found.character)
