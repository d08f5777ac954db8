"""What waits between a player and the GM, for pages whose own packages lie below `joining`."""

from typing import Any

from django import template

from campaign.access import Viewer
from characters.access import CharacterAccess
from characters.joining import panels
from characters.joining.review import application_of
from characters.models import Application, Character
from characters.models.rows import Row
from characters.sheet import Sheet
from rules import numbers

register = template.Library()


@register.inclusion_tag("characters/joining/notice.html")
def joining_notice(character_access: CharacterAccess) -> dict[str, Any]:
    return panels.notice(character_access)


@register.inclusion_tag("characters/joining/waiting.html")
def waiting_for_the_gm(viewer: Viewer) -> dict[str, Any]:
    return panels.waiting(viewer)


@register.filter
def application(character: Character) -> Application:
    return application_of(character)


@register.filter
def roll_on(row: Row, sheet: Sheet) -> str:
    return str(sheet.roll_of(row.rules))


@register.filter
def signed(value: int) -> str:
    return numbers.show(value, signed=True)
