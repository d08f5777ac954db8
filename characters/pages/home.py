from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import access as campaign_access
from characters import access
from characters.roster.listing import lines


def home(request: HttpRequest) -> HttpResponse:
    own = access.with_sheets(access.played(request).filter(retired=False))
    return render(request, "characters/home.html", {"own": lines(own), "places": campaign_access.memberships(request)})
