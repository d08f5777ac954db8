"""Each kind of PDF that the site makes: its pages, its title and its file's name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.utils.text import slugify

from campaign.access import Viewer
from campaign.masking import masked_by
from campaign.models import Campaign
from campaign.refusals import NotFound
from characters.access import CharacterAccess
from characters.chart.drawing import chart_of
from characters.health.scars import scars_of
from characters.masks import handout_mask
from characters.models import Character
from characters.printing import aids, page
from characters.printing.cards import cards_of, page_count, pages_html
from characters.sheet import Sheet, public_sheet, sheet_with_secrets

# Reads a character of the past afresh.
Reader = Callable[[], Character]


@dataclass(frozen=True)
class Printout:
    """What one PDF is made from.

    `documents` are HTML, and may be made only as they are read. `parts` is how many there are.
    """

    title: str
    filename: str
    documents: Iterable[str]
    parts: int = 1
    two_sided: bool = False


def sheet(
    character: Character,
    paper: str,
    *,
    explained: bool,
    for_gm: bool,
    as_it_was: Reader | None = None,
    chart_for: Viewer | None = None,
) -> Printout:
    name = f"{character.name} {character.campaign.today}" if as_it_was else character.name
    filename = f"{slugify(name, allow_unicode=True) or 'sheet'}{'-gm' if for_gm else ''}.pdf"
    html = _sheet_html(character, paper, explained, for_gm, as_it_was, chart_for)
    return Printout(character.name, filename, [html])


def pack(campaign: Campaign, chosen: Sequence[Character], paper: str, *, explained: bool, two_sided: bool) -> Printout:
    """Whoever prints it, it holds nothing that is for GMs only."""
    documents = (_sheet_html(character, paper, explained, for_gm=False) for character in chosen)
    return Printout(*_named(campaign, "Party pack"), documents, len(chosen), two_sided=two_sided)


def summary(campaign: Campaign, party: Sequence[Character], paper: str) -> Printout:
    return Printout(*_named(campaign, "GM's summary"), [aids.summary_html(campaign, party, paper)])


def cards(campaign: Campaign, chosen: Sequence[Character], paper: str) -> Printout:
    deck = cards_of(chosen)
    return Printout(*_named(campaign, "NPC cards"), pages_html(campaign, deck, paper), page_count(deck))


def blank(campaign: Campaign, paper: str) -> Printout:
    return Printout(*_named(campaign, "Blank sheet", dated=False), [page.blank_html(campaign, paper)])


def reference(campaign: Campaign, paper: str) -> Printout:
    return Printout(*_named(campaign, "Wound reference", dated=False), [aids.reference_html(campaign, paper)])


def _named(campaign: Campaign, what: str, dated: bool = True) -> tuple[str, str]:
    day = campaign.today if dated else ""
    return f"{what}: {campaign}", f"{slugify(f'{campaign.name[:40]} {what} {day}', allow_unicode=True)}.pdf"


def _sheet_html(
    character: Character,
    paper: str,
    explained: bool,
    for_gm: bool,
    as_it_was: Reader | None = None,
    chart_for: Viewer | None = None,
) -> str:
    if for_gm:
        return _filled_in(character, sheet_with_secrets(character), paper, explained, for_gm, chart_for)
    # Whoever prints it, anyone at the table may pick it up. So it is read again, as they may know it.
    with masked_by(lambda: handout_mask(character)):
        today = character.campaign.characters.select_related("species").filter(pk=character.pk)
        handout = as_it_was() if as_it_was else today.first()
        if handout is None:
            raise NotFound(f"{character} has been deleted.")
        return _filled_in(handout, public_sheet(handout), paper, explained, for_gm, chart_for)


def _filled_in(
    character: Character, shown: Sheet, paper: str, explained: bool, for_gm: bool, chart_for: Viewer | None
) -> str:
    return page.sheet_html(
        shown,
        paper,
        campaign=character.campaign.name,
        is_past=character.past_rows is not None,
        player=str(character.player or ""),
        portrait=bytes(character.portrait.picture) if hasattr(character, "portrait") else b"",
        character_id=character.pk,
        counters=character.counter_rows,
        gm_notes=character.gm_notes if for_gm else "",
        explained=explained,
        for_gm=for_gm,
        scars=scars_of(character, shown),
        chart=chart_of(CharacterAccess(chart_for, character), shown, with_secrets=for_gm) if chart_for else None,
    )
