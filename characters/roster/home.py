from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from characters import access, example
from characters.roster.listing import lines


def home(request: HttpRequest) -> HttpResponse:
    own = access.with_sheets(access.played(request).filter(retired=False))
    return render(request, "characters/home.html", {"own": lines(own), "places": campaign_access.memberships(request)})


@require_POST
def load_example(request: HttpRequest) -> HttpResponse:
    return redirect(example.load(gm=campaign_access.person(request)))
