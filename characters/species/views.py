from uuid import UUID

from django.contrib import messages
from django.db.models import RestrictedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from characters import access
from characters.models import Species
from characters.species.forms import BookSpeciesForm, OwnSpeciesForm
from rules.energion.species import STAT_NAMES


def listing(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    context = {"viewer": viewer, "all_species": access.species(viewer), "stats": STAT_NAMES.items()}
    return render(request, "characters/species_list.html", context)


def edit(request: HttpRequest, campaign_id: UUID, species_id: UUID | None = None) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    species = (
        get_object_or_404(access.species(viewer), pk=species_id) if species_id else Species(campaign=viewer.campaign)
    )
    title = species.name or "A new species"
    form = (BookSpeciesForm if species.in_the_book else OwnSpeciesForm)(request.POST or None, instance=species)
    if form.is_valid():
        messages.success(request, f"{form.save()} is saved.")
        viewer.campaign.announce(secret=not species.playable)
        return redirect("species", campaign_id)
    context = {"viewer": viewer, "form": form, "title": title, "may_delete": species_id and not species.in_the_book}
    return render(request, "characters/species_form.html", context)


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, species_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    species = get_object_or_404(access.species(viewer), pk=species_id, in_the_book=False)
    if not species.another_is_playable:
        messages.error(request, "Players need at least one species to choose.")
        return redirect("species", campaign_id)
    try:
        species.delete()
        messages.success(request, f"{species} is deleted.")
    except RestrictedError:
        users = ", ".join(character.name for character in species.characters.all()[:5])
        messages.error(request, f"{species} cannot be deleted while it is the species of {users}.")
    return redirect("species", campaign_id)
