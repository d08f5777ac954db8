"""Each campaign's clock, and passing time on it."""

from uuid import UUID

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import access as campaign_access
from campaign.models import Campaign
from characters import history_access
from characters.admin.records import Records
from characters.clock import operations
from characters.clock.forms import PassForm
from characters.clock.views import passing_context
from characters.ledger.undoing import undoable_among


@admin.register(Campaign)
class CampaignAdmin(Records):
    list_title = "Choose a campaign in which to pass time"
    list_display = ["name", "date"]
    ordering = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return campaign_access.campaigns_run(request)

    def page(self, request: HttpRequest, object_id: UUID) -> HttpResponse:
        viewer = campaign_access.gm(request, object_id)
        form = PassForm(viewer, request.POST or None)
        if form.attempt(lambda dice: operations.pass_time(viewer, form.plan(), dice)):
            return redirect(f"{request.path}?passed=1")
        context = passing_context(viewer, form)
        if "passed" in request.GET and (latest := history_access.steps(viewer).first()):
            context |= {"latest": latest, "undoable": undoable_among(viewer.campaign, [latest])}
        return self.render(request, "campaign", title=viewer.campaign.name, **context)

    def date(self, campaign: Campaign) -> str:
        return campaign.now
