from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access
from campaign.forms.refusals import refusal_on
from campaign.options import operations, summaries
from campaign.options.forms import DeleteForm, HouseRulesForm, SettingsForm


def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = SettingsForm(request.POST or None, initial=summaries.settings_of(viewer.campaign))
    if form.is_valid():
        with refusal_on(form):
            operations.change_settings(viewer, form.edits())
            messages.success(request, "The settings are saved.")
            return redirect("campaign_settings", campaign_id)
    return render(request, "campaign/settings.html", {"viewer": viewer, "form": form})


def house_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id) if request.method == "POST" else access.viewer(request, campaign_id)
    form = HouseRulesForm(viewer.campaign, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.change_house_rules(viewer, form.edits())
            messages.success(request, "The house rules are saved. They apply from now on.")
            return redirect("house_rules", campaign_id)
    context = {"viewer": viewer, "form": form, "changes": viewer.campaign.rule_changes.all()[:100]}
    return render(request, "campaign/house_rules.html", context)


def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = DeleteForm(viewer.campaign, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.delete_campaign(viewer)
            messages.success(request, f"{viewer.campaign} is deleted.")
            return redirect("home")
    return render(request, "campaign/delete_campaign.html", {"viewer": viewer, "form": form})
