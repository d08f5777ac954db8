from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.forms.refusals import deleted_meanwhile, refusal_as_message, refusal_on
from characters import access
from characters.models import Species
from characters.species import operations
from characters.species.forms import SpeciesForm
from rules.energion.species import STAT_NAMES


def listing(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    context = {"viewer": viewer, "all_species": access.species(viewer), "stats": STAT_NAMES.items()}
    return render(request, "characters/species_list.html", context)


def add(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = SpeciesForm(Species(), request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            added = operations.add_species(viewer, {name: edit.value for name, edit in form.edits().items()})
            messages.success(request, f"{added} is saved.")
            return redirect("species", campaign_id)
    return render(request, "characters/species_form.html", {"viewer": viewer, "form": form})


def edit(request: HttpRequest, campaign_id: UUID, species_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    if "name" in request.POST and not access.species(viewer).filter(pk=species_id).exists():
        form = SpeciesForm(Species(), request.POST)
        deleted_meanwhile(form)
        return render(request, "characters/species_form.html", {"viewer": viewer, "form": form}, status=404)
    species = get_object_or_404(access.species(viewer), pk=species_id)
    form = SpeciesForm(species, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            messages.success(request, f"{operations.change_species(viewer, species_id, form.edits())} is saved.")
            return redirect("species", campaign_id)
    return render(request, "characters/species_form.html", {"viewer": viewer, "form": form, "species": species})


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, species_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    with refusal_as_message(request):
        messages.success(request, f"{operations.delete_species(viewer, species_id)} is deleted.")
    return redirect("species", campaign_id)
