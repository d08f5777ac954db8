"""Injuries that have healed."""

from campaign.direct import rows_with
from characters.models import Character, Injury
from characters.sheet import Sheet

MOST_SCARS = 20
_HEALED_BY = "AND severity <> 'wound' AND healed_at <= %s ORDER BY points DESC, number LIMIT %s"


def scars_of(character: Character, sheet: Sheet) -> list[Injury]:
    """The worst first, as of the sheet's day. There is no query unless some wound has closed."""
    if not sheet.health.has_parts or sheet.state.wounds_taken == len(sheet.health.wounds):
        return []
    healed = rows_with(Injury, "character_id", [character.pk], _HEALED_BY, sheet.clock, MOST_SCARS)
    # A past sheet may be from before a cure that came at the same instant.
    still_open = {wound.number for wound in sheet.health.wounds}
    return [each for each in healed if each.number <= sheet.state.wounds_taken and each.number not in still_open]
