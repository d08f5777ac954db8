"""A character's medical record: the body, the chart, the forecast and every wound."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from characters import access
from characters.admin.filters import CampaignFilter
from characters.admin.records import Records
from characters.admin.treating import Patient
from characters.chart.drawing import chart_of
from characters.health.forms.menu import MENU
from characters.health.forms.strain import HealForm
from characters.models import Character, Injury
from characters.sheet import Health, sheet_with_secrets
from rules.numbers import show


@admin.register(Character)
class CharacterAdmin(Records):
    list_title = "Characters"
    list_display = ["named", "campaign", "condition", "damage_points", "open_wounds"]
    list_filter = [("campaign", CampaignFilter), "retired"]
    search_fields = ["name", "name_order"]
    ordering = ["name_order"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        characters = access.run_by(request).for_the_rules().select_related("campaign")
        # A subquery, so that it costs nothing unless the list is sorted by it.
        still_open = Injury.objects.filter(character=OuterRef("pk"), healed_at=None).values("character")
        return characters.alias(unhealed=Coalesce(Subquery(still_open.annotate(count=Count("pk")).values("count")), 0))

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        found = super().get_changelist_instance(request)
        for character in found.result_list:
            character.shown_health = sheet_with_secrets(character).health
        return found

    def page(self, request: HttpRequest, object_id: UUID) -> HttpResponse:
        patient = Patient(request, get_object_or_404(access.run_by(request), pk=object_id))
        patient.offer(MENU, [HealForm])
        if patient.record():
            return redirect(request.path)
        chart = chart_of(
            patient.character_access, patient.sheet, request.GET.get("span", ""), with_secrets=True, is_wide=True
        )
        return self.render(request, "character", title=patient.character.name, chart=chart, **patient.context)

    def condition(self, character: Any) -> str:
        health: Health = character.shown_health
        return (", ".join(health.conditions) or health.word).capitalize()

    @admin.display(description="name", ordering="name_order")
    def named(self, character: Character) -> str:
        return character.name

    @admin.display(description="DP")
    def damage_points(self, character: Any) -> str:
        pool = character.shown_health.pools[0]
        return f"{show(pool.left)} of {pool.maximum}"

    @admin.display(ordering="unhealed")
    def open_wounds(self, character: Any) -> int:
        return len(character.shown_health.wounds)
