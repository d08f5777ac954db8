from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access as campaign_access
from campaign.forms.refusals import errors_in_a_line, refusal_on
from characters import access
from characters.advancement import operations, shop, treasure
from characters.advancement.forms import AwardForm, BuyForm, RaiseForm, TreasureForm
from characters.advancement.training import Training
from characters.belongings.pages import done, not_done
from characters.models.counters import TRAINING_POINTS
from characters.names import ascii_lower

WARES_A_PAGE = 60


def awards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    is_treasure = "hoard" in request.POST
    award_form = AwardForm(viewer, None if is_treasure else request.POST or None)
    treasure_form = TreasureForm(request.POST if is_treasure else None)
    if award_form.is_valid():
        with refusal_on(award_form):
            asked = award_form.cleaned_data
            operations.award(viewer, asked["takers"], asked["name"], asked["amount"], asked["reason"])
            messages.success(request, f"Awarded {asked['amount']:,} {asked['name']} each.")
            return redirect("awards", campaign_id)
    if treasure_form.is_valid():
        with refusal_on(treasure_form):
            found = operations.put_in_the_stash(viewer, treasure_form.cleaned_data["hoard"])
            messages.success(request, f"Into the stash: {found}.")
            return redirect("stash", campaign_id)
    counters = sorted({TRAINING_POINTS, *treasure.counter_names(viewer).values()})
    context = {"viewer": viewer, "award_form": award_form, "treasure_form": treasure_form, "counters": counters}
    return render(request, "characters/advancement/awards.html", context)


def train(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    viewer = character_access.viewer
    form = RaiseForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            is_raised = operations.raise_skill(viewer, character_id, **form.cleaned_data)
            messages.success(request, "Raised." if is_raised else "Proposed to your GM.")
            return redirect("train", character_id)
    context = {
        "viewer": viewer,
        "character": character_access.character,
        "training": Training(character_access),
        "problem": errors_in_a_line(form),
    }
    return render(request, "characters/advancement/train.html", context)


def buy(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    viewer = character_access.viewer
    character = character_access.character
    form = BuyForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.buy(viewer, character_id, **form.cleaned_data)
            return done(request, request.get_full_path())
    if form.errors:
        return not_done(request, request.get_full_path(), errors_in_a_line(form))
    sought = ascii_lower(request.GET.get("q", "").replace("\0", "").strip())
    entries = shop.entries_for_sale(viewer).filter(name_order__contains=sought)
    page = Paginator(entries, WARES_A_PAGE).get_page(request.GET.get("page"))
    own = {key: item for key, item in shop.own_wares(viewer, character).items() if sought in ascii_lower(item.name)}
    wares = [*(own.items() if page.number == 1 else ()), *((entry.pk, entry.copy()) for entry in page)]
    sheet = character_access.sheet()
    held = Counter[str]()
    for item in character.item_rows:
        held[item.name] += item.quantity
    context = {
        "viewer": viewer,
        "character": character,
        "page": page,
        "wares": [(key, item, sheet.roll_of(item.rules), held[item.name]) for key, item in wares],
        "purses": [each for each in character.counter_rows if not (each.refills or each.is_training_points)],
    }
    return render(request, "characters/advancement/buy.html", context)
