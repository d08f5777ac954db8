from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import NumberField, StoredChoiceField, offer
from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.merging import fingerprint
from characters import access, names
from characters.creation import boxes
from characters.creatures import operations
from characters.creatures.updating import CopyUpdate, copies_of
from characters.library.pieces import pieces_of, snapshot_of
from characters.models import Character, Species
from characters.models.declarations import declarations
from characters.species.fields import boxes as species_boxes
from rules import limits
from rules.energion.species import HUMAN


class CreatureForm(forms.Form):
    name = boxes.name()
    shape = declarations(Character)["shape"].box

    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        super().__init__(data)
        if viewer.campaign.ruleset.has_species:
            self.fields["species"] = StoredChoiceField(required=False, empty_label="A new one, named after it")
            offer(self.fields["species"], access.species(viewer))
            self.fields |= {stat: box for stat, box in species_boxes(Species()).items() if stat in HUMAN.averages}
            self.initial = dict(HUMAN.averages)

    def averages(self) -> list[forms.BoundField]:
        return [box for box in self if box.name in HUMAN.averages]


class SaveForm(forms.Form):
    how = forms.ChoiceField(choices=[(each, each) for each in ("move", "copy")])


class CopiesForm(forms.Form):
    how_many = NumberField(1, limits.COPIES, initial=3)


def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = CreatureForm(viewer, request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        species = typed.get("species")
        averages = {box.name: typed[box.name] for box in form.averages()}
        with refusal_on(form):
            creature = operations.create(viewer, typed["name"], typed["shape"], species and species.pk, averages)
            return redirect("edit_sheet", creature.pk)
    return render(request, "characters/creatures/new.html", {"viewer": viewer, "form": form})


@require_POST
def save(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Of those who are ticked. It first asks `how`."""
    viewer = campaign_access.gm(request, campaign_id)
    ticked = access.several_of(viewer, request.POST.getlist("character"))
    if not ticked:
        return redirect(viewer.campaign)
    ids = [each.pk for each in ticked]
    form = SaveForm(request.POST if "how" in request.POST else None)
    if form.is_valid():
        with refusal_on(form):
            made = operations.save_as_creatures(viewer, ids, move=form.cleaned_data["how"] == "move")
            messages.success(request, f"Now in the library: {names.listed([each.name for each in made])}.")
            return redirect(made[0] if len(made) == 1 else viewer.campaign)
    movable = access.never_in_play(viewer).filter(pk__in=ids)
    context = {"viewer": viewer, "form": form, "ticked": ticked, "movable": movable}
    return render(request, "characters/creatures/save.html", context)


def copies(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A POST makes more. The page also shows what the creature's changes would do to those that there are."""
    viewer, creature = _load(request, character_id)
    form = CopiesForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            made = operations.make_copies(viewer, character_id, form.cleaned_data["how_many"])
            messages.success(request, f"On the roster, and hidden: {names.listed([each.name for each in made])}.")
            return redirect("creature_copies", character_id)
    original = pieces_of(viewer, creature)
    snapshot = snapshot_of(original)
    found = copies_of(creature)
    context = {
        "viewer": viewer,
        "creature": creature,
        "form": form,
        "behind": [CopyUpdate(viewer, each, original) for each in found if each.copied != snapshot],
        "others": [each.character for each in found if each.copied == snapshot],
        "stamp": fingerprint(snapshot),
    }
    return render(request, "characters/creatures/copies.html", context)


@require_POST
def update_copies(request: HttpRequest, character_id: UUID) -> HttpResponse:
    viewer, _ = _load(request, character_id)
    ticked = [each.pk for each in access.several_of(viewer, request.POST.getlist("copy"))]
    with refusal_as_message(request):
        operations.update_copies(viewer, character_id, ticked, request.POST.get("stamp", ""))
        messages.success(request, f"Copies updated: {len(ticked)}.")
    return redirect("creature_copies", character_id)


def copies_behind(viewer: Viewer, creature: Character) -> int:
    """For its sheet."""
    snapshot = snapshot_of(pieces_of(viewer, creature))
    return sum(copied != snapshot for copied in copies_of(creature).values_list("copied", flat=True))


@require_POST
def delete(request: HttpRequest, character_id: UUID) -> HttpResponse:
    viewer, creature = _load(request, character_id)
    operations.delete(viewer, character_id)
    messages.success(request, f"Deleted for good: {creature}.")
    return redirect("library", viewer.campaign.pk)


def _load(request: HttpRequest, character_id: UUID) -> tuple[Viewer, Character]:
    viewer = access.viewer_of(request, character_id)
    return viewer, get_object_or_404(access.creatures(viewer), pk=character_id)
