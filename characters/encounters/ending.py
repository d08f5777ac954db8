"""How a fight leaves those who were in it, and its summary in the journal."""

from campaign.access import Viewer
from characters.ledger.turn_order import Place
from characters.models import Encounter
from characters.names import as_markdown
from characters.sheet import public_sheet
from rules.numbers import count


def write_summary(viewer: Viewer, encounter: Encounter, places: list[Place]) -> None:
    """Everyone reads it, so it holds only what everyone may know."""
    seen = [place for place in places if place.character.in_plain_sight]
    characters = [place.character for place in seen]
    lines = [f"A fight of {count(encounter.round, 'round')}.", ""]
    lines += [f"- {as_markdown(each.name)}: {public_sheet(each).health.word}" for each in characters]
    if needy := [
        as_markdown(place.character.name) for place in seen if place.needs_help and place.character.in_the_party
    ]:
        lines += ["", f"Still in need of help: {', '.join(needy)}."]
    note = viewer.campaign.notes.create(
        by=viewer.person,
        by_name=viewer.person.username,
        by_a_gm=True,
        clock=viewer.campaign.clock,
        encounter=encounter,
        text="\n".join(lines),
    )
    note.characters.set(characters)
