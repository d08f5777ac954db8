from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.merging import Clash
from characters import access, history_access
from characters.access import CharacterAccess
from characters.joining import operations
from characters.joining.forms import VerdictForm
from characters.joining.proposals import Outlook, choices_in
from characters.joining.review import Review
from characters.models import Change


def review(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The page does not follow other people's changes, since it must hold what the GM really looked at."""
    character_access = (
        access.to_run(request, character_id) if request.method == "POST" else access.to_edit(request, character_id)
    )
    if character_access.character.is_object:
        raise Http404
    form = VerdictForm(request.POST or None)
    changed_meanwhile: list[Change] = []
    if form.is_valid():
        with refusal_on(form):
            messages.success(request, _give_verdict(character_access, form))
            return redirect(character_access.viewer.campaign)
        character_access = access.to_run(request, character_id)
        changed_meanwhile = list(
            history_access.changes(character_access).filter(pk__gt=form.cleaned_data["last_change"] or 0)[:50]
        )
    context = {
        "viewer": character_access.viewer,
        "character": character_access.character,
        "review": Review(character_access),
        "form": form,
        "last_change": history_access.changes(character_access).values_list("pk", flat=True).first(),
        "changed_meanwhile": changed_meanwhile,
    }
    return render(request, "characters/joining/review.html", context)


@require_POST
def set_stage(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    with refusal_as_message(request):
        operations.set_stage(character_access.viewer, character_id, request.POST.get("stage", ""))
    return redirect(character_access.character)


@require_POST
def accept(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    character_access = access.to_run(request, character_id)
    with refusal_as_message(request):
        try:
            operations.accept_proposal(character_access.viewer, proposal_id, choices_in(request.POST))
        except Clash:
            return redirect("proposal", character_id, proposal_id)
        messages.success(request, f"The proposal for {character_access.character} is accepted.")
    return _back(request, character_access)


@require_POST
def decline(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    character_access = access.to_run(request, character_id)
    with refusal_as_message(request):
        operations.decline_proposal(character_access.viewer, proposal_id)
        messages.success(request, f"The proposal for {character_access.character} is declined.")
    return _back(request, character_access)


@require_POST
def withdraw(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    with refusal_as_message(request):
        operations.withdraw_proposal(character_access.viewer, proposal_id)
    return redirect(character_access.character)


def proposal(request: HttpRequest, character_id: UUID, proposal_id: UUID) -> HttpResponse:
    """Where a GM settles the clashes of one that has gone stale."""
    character_access = access.to_run(request, character_id)
    waiting = character_access.character.proposals.filter(pk=proposal_id, declined=False).first()
    if waiting is None:
        messages.info(request, "That proposal has been settled or withdrawn already.")
        return redirect(character_access.character)
    outlook = Outlook(character_access.viewer, character_access.character, waiting)
    return render(request, "characters/joining/proposal.html", {"viewer": character_access.viewer, "outlook": outlook})


def _give_verdict(character_access: CharacterAccess, form: VerdictForm) -> str:
    character = character_access.character
    asked = form.cleaned_data
    if asked["do"] == "approve":
        operations.approve(character_access.viewer, character.pk, asked["sheet"], asked["note"])
        return f"{character} is approved."
    return_it = operations.send_back if asked["do"] == "send_back" else operations.take_approval_back
    return_it(character_access.viewer, character.pk, asked["note"])
    return f"{character} has gone back to {character.player}."


def _back(request: HttpRequest, character_access: CharacterAccess) -> HttpResponse:
    return redirect(character_access.viewer.campaign if "from_roster" in request.POST else character_access.character)
