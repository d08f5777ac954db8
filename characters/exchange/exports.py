"""The addresses that give files out."""

from tempfile import TemporaryFile
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaign import access as campaign_access
from campaign.site.downloads import download
from characters import access
from characters.exchange.campaign.writing import write_campaign
from characters.exchange.character.writing import character_file
from characters.exchange.format.published import character_schema
from characters.exchange.library.writing import library_file
from characters.exchange.snapshot import one_moment
from characters.exchange.spreadsheet.writing import roster_csv, template_csv

CSV = "text/csv; charset=utf-8"


@require_safe
@one_moment()
def character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    ending = "-gm.json" if character_access.viewer.is_gm else ".json"
    return download(
        character_file(character_access), "application/json", _named(character_access.character.name, ending)
    )


@require_safe
def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    return download(roster_csv(viewer), CSV, _named(viewer.campaign.name, "-roster.csv"))


@require_safe
@one_moment()
def library(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    return download(library_file(viewer), "application/json", _named(viewer.campaign.name, "-library.json"))


@require_safe
def template(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_access.gm(request, campaign_id).campaign
    ruleset = campaign.ruleset
    return download(template_csv(ruleset, campaign.house), CSV, f"{ruleset.characters}-template.csv")


@require_safe
def campaign(request: HttpRequest, campaign_id: UUID) -> FileResponse:
    viewer = campaign_access.gm(request, campaign_id)
    # Spooled, so that a slow download keeps no transaction open. The response closes it.
    file = TemporaryFile()  # noqa: SIM115
    write_campaign(viewer, file)
    file.seek(0)
    filename = _named(viewer.campaign.name, "-campaign.jsonl")
    return FileResponse(file, as_attachment=True, filename=filename, content_type="application/jsonl")


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "public, max-age=3600"}
    return JsonResponse(character_schema(), content_type="application/schema+json", headers=headers)


def _named(name: str, ending: str) -> str:
    return f"{slugify(name, allow_unicode=True) or 'musterbook'}{ending}"
