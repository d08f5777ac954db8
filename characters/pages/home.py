from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import access as campaign_access
from characters import access
from characters.roster.reports import full_report
from characters.sheet import public_sheet


def home(request: HttpRequest) -> HttpResponse:
    characters = access.with_sheets(access.played(request).filter(retired=False))
    own = [
        {"character": each, "about": each.campaign.name, "report": full_report(each, public_sheet(each))}
        for each in characters
    ]
    return render(request, "characters/home.html", {"own": own, "places": campaign_access.memberships(request)})
