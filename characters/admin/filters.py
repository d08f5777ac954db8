"""Filters whose choices name only what the GM runs."""

from copy import copy
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from campaign import access as campaign_access
from characters import access
from characters.models import Injury
from rules.shapes import names_among

MOST_CHARACTERS_LISTED = 25


class CampaignFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return list(campaign_access.campaigns_run(request).order_by("name").values_list("pk", "name"))

    def has_output(self) -> bool:
        # Django drops a filter that has one choice, and its parameter with it.
        return True


class CharacterFilter(CampaignFilter):
    """Narrows a list to one character.

    It lists the first few, player characters first. Anyone else is found by a search.
    """

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        hurt = access.run_by(request).filter(Exists(Injury.objects.filter(character=OuterRef("pk"))))
        if campaign_id := id_in(request, "character__campaign__id__exact"):
            hurt = hurt.filter(campaign=campaign_id)
        names = hurt.order_by("is_npc", "retired", "name_order").values_list("pk", "name")
        chosen_id = id_in(request, "character__id__exact")
        chosen = names.filter(pk=chosen_id) if chosen_id else names.none()
        return list(dict.fromkeys([*names[:MOST_CHARACTERS_LISTED], *chosen]))


def id_in(request: HttpRequest, parameter: str) -> UUID | None:
    try:
        return UUID(request.GET.get(parameter, ""))
    except ValueError:
        return None


class OpenFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("open", "Open"), ("healed", "Healed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Injury]) -> QuerySet[Injury]:
        return queryset.filter(healed_at__isnull=self.value() == "open") if self.value() else queryset


class PartFilter(admin.ChoicesFieldListFilter):
    """Each part goes by all that it is called among the GM's characters."""

    def __init__(self, field: Any, request: HttpRequest, *arguments: Any, **options: Any) -> None:
        shapes = access.run_by(request).order_by().values_list("shape", flat=True).distinct()
        named = copy(field)
        named.choices = [(part.value, name) for part, name in names_among(shapes).items()]
        super().__init__(named, request, *arguments, **options)
