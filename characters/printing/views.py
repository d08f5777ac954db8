from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign import errors
from characters import access
from characters.printing import page, pool
from characters.sheet import Sheet


def sheet_pdf(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_read(request, character_id)
    character, viewer = opened.character, opened.viewer
    paper = request.GET.get("paper", "a4").lower()
    if paper not in page.PAPERS:
        return errors.refusal(request, 400, "No such paper", "The paper is a4 or letter.")
    with_gm_notes = viewer.is_gm and request.GET.get("gm_notes") in ("1", "on")
    html = page.sheet_html(
        Sheet.of(character, secrets=with_gm_notes),
        paper,
        campaign=viewer.campaign.name,
        player=str(character.player or ""),
        portrait=bytes(character.portrait.picture) if hasattr(character, "portrait") else b"",
        counters=list(character.counters.all()),
        gm_notes=character.gm_notes if with_gm_notes else "",
        mask=None if with_gm_notes else access.handout_mask(character),
    )
    try:
        [pdf] = pool.render([html])
    except pool.PrintFailed as failure:
        return errors.refusal(request, 503, "The sheet could not be printed", str(failure))
    filename = f"{slugify(character.name, allow_unicode=True) or 'sheet'}{'-gm' if with_gm_notes else ''}.pdf"
    disposition = content_disposition_header(as_attachment=True, filename=filename) or ""
    return HttpResponse(pdf, content_type="application/pdf", headers={"Content-Disposition": disposition})
