"""A character's medical record: the body, the chart, the forecast and every wound."""

from uuid import UUID

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from characters import access
from characters.admin.chart import Chart
from characters.admin.filters import CampaignFilter
from characters.admin.records import Records
from characters.admin.treating import HealForm, Patient
from characters.health.forms.menu import MENU
from characters.models import Character
from characters.sheet import sheet_with_secrets
from rules.numbers import show


@admin.register(Character)
class CharacterAdmin(Records):
    list_title = "Characters"
    list_display = ["name", "campaign", "condition", "damage_points", "open_wounds"]
    list_filter = [("campaign", CampaignFilter), "retired"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        characters = access.run_by(request).for_the_rules().select_related("campaign")
        return characters.annotate(unhealed=Count("injuries", filter=Q(injuries__healed_at=None))).order_by("name")

    def page(self, request: HttpRequest, object_id: UUID) -> HttpResponse:
        patient = Patient(request, get_object_or_404(access.run_by(request), pk=object_id))
        patient.offer(MENU, [HealForm])
        if patient.record():
            return redirect(request.path)
        rows = access.injuries_run_by(request).filter(character=patient.character).in_bulk()
        injuries = {injury.number: injury for injury in rows.values()}
        chart = Chart(patient.sheet, access.standing_entries(patient.opened), injuries, request.GET.get("page"))
        return self.render(request, "character", title=patient.character.name, chart=chart, **patient.context)

    def condition(self, character: Character) -> str:
        sheet = sheet_with_secrets(character)
        return (", ".join(sheet.health.conditions) or sheet.health.word).capitalize()

    @admin.display(description="DP")
    def damage_points(self, character: Character) -> str:
        pool = sheet_with_secrets(character).health.pools[0]
        return f"{show(pool.left)} of {pool.maximum}"

    @admin.display(ordering="unhealed")
    def open_wounds(self, character: Character) -> int:
        return len(character.ruleset.wounds.wounds(character.state))
