"""The GM's medical record. It is read-only: only the ledger writes health."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from campaign import access as campaign_access
from characters import access
from characters.models import Injury


class CampaignFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return list(campaign_access.campaigns_run(request).values_list("pk", "name"))

    def has_output(self) -> bool:
        # Django drops a filter that has one choice, and its parameter with it.
        return True


class CharacterFilter(CampaignFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return list(access.run_by(request).exclude(injuries=None).values_list("pk", "name"))


class OpenFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("open", "Open"), ("healed", "Healed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Injury]) -> QuerySet[Injury]:
        return queryset.filter(healed_at__isnull=self.value() == "open") if self.value() else queryset


@admin.register(Injury)
class InjuryAdmin(admin.ModelAdmin):
    list_display = ["character", "taken", "cause", "points", "left", "healed"]
    list_filter = [("character__campaign", CampaignFilter), ("character", CharacterFilter), OpenFilter]
    search_fields = ["character__name", "cause"]
    ordering = ["character__name", "character", "taken_at", "number"]
    fields = ["sheet", "cause", "points", "left", "taken", "healed"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Injury]:
        return access.injuries_run_by(request).select_related("character__campaign")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="character")
    def sheet(self, injury: Injury) -> str:
        return format_html('<a href="{}">{}</a>', injury.character.get_absolute_url(), injury.character)

    @admin.display(ordering="taken_at")
    def taken(self, injury: Injury) -> str:
        return injury.character.campaign.calendar.show(injury.taken_at)

    @admin.display(ordering="healed_at")
    def healed(self, injury: Injury) -> str:
        return "open" if injury.healed_at is None else injury.character.campaign.calendar.show(injury.healed_at)
