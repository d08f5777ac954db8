"""Filters whose choices name only what the GM runs."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign import access as campaign_access
from characters import access
from characters.models import Injury


class CampaignFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return list(campaign_access.campaigns_run(request).order_by("name").values_list("pk", "name"))

    def has_output(self) -> bool:
        # Django drops a filter that has one choice, and its parameter with it.
        return True


class CharacterFilter(CampaignFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        chosen = request.GET.get("character__campaign__id__exact")
        hurt = access.run_by(request).exclude(injuries=None).values_list("pk", "name", "campaign")
        return [(pk, name) for pk, name, campaign in hurt if chosen in (None, str(campaign))]


class OpenFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("open", "Open"), ("healed", "Healed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Injury]) -> QuerySet[Injury]:
        return queryset.filter(healed_at__isnull=self.value() == "open") if self.value() else queryset
