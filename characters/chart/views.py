"""The chart, which a page asks for once it is on the screen."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.chart.drawing import SPANS, chart_of

PAGE = "characters/chart/chart.html"


@require_safe
def chart(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    viewer = character_access.viewer
    character = character_access.character
    sheet = character_access.sheet()
    span = request.GET.get("span", "")
    on_the_sheet = request.headers.get("HX-Target") == "chart"
    context = {"viewer": viewer, "character": character, "spans": SPANS}
    if on_the_sheet and not (span or sheet.health.wounds):
        # Old wounds wait to be asked for.
        return render(request, f"{PAGE}#folded", {**context, "was_hurt": character.injuries.exists()})
    drawn = chart_of(character_access, sheet, span, with_secrets=viewer.is_gm, is_wide=not on_the_sheet)
    return render(request, f"{PAGE}#figure" if on_the_sheet else PAGE, {**context, "chart": drawn})
