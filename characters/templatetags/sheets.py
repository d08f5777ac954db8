"""Ways of showing a value. No rule is ever worked out here."""

import json
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaign.site.cached_include import cached_include
from characters.health import diagram
from characters.health.mark import mark_of
from characters.health.prognosis import Dates
from characters.health.scars import scars_of
from characters.models import Injury
from characters.portraits.devices.arms import lots_of
from characters.sheet import Health, Sheet
from rules import numbers
from rules.actions import Part
from rules.body import views
from rules.calendar import ROUND, Calendar, show_duration, show_roughly, show_wait
from rules.effects import IN_PLAY, Effect, is_of_one_roll, title_of
from rules.figures import Figure
from rules.forecast import Recovery
from rules.formulas.tree import folded
from rules.shapes import Shape

register = template.Library()


@register.filter
def number(value: numbers.Exact | Decimal) -> str:
    return numbers.show(Fraction(value))


@register.filter
def weight(kilograms: numbers.Exact | Decimal) -> str:
    return numbers.show_weight(Fraction(kilograms))


@register.filter
def game_time(clock: int, calendar: Calendar | None) -> str:
    if calendar is None:
        return f"after {show_duration(clock)}" if clock else "at the start"
    return calendar.show(clock)


@register.filter
def item(mapping: Any, key: Any) -> Any:
    return mapping[key]


@register.filter
def get(mapping: Any, key: Any) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def duration(seconds: int) -> str:
    return show_duration(seconds)


@register.filter
def left_of(ends_at: int, sheet: Sheet) -> str:
    """In rounds, if it may end within a fight."""
    seconds = ends_at - sheet.clock
    return f"{numbers.count(-(-seconds // ROUND), 'round') if seconds <= 25 * ROUND else show_wait(seconds)} left"


@register.filter
def game_day(clock: int, sheet: Sheet) -> str:
    """A time that is still to come is rounded up, and one that has passed is rounded down."""
    if sheet.calendar is None:
        return f"in {show_wait(clock - sheet.clock)}" if clock > sheet.clock else game_time(clock, None)
    if clock > sheet.clock:
        return sheet.calendar.show_due(clock, sheet.clock)
    return sheet.calendar.show_past(clock, sheet.clock)


@register.filter
def from_now(clock: int, sheet: Sheet) -> str:
    return show_roughly(clock - sheet.clock)


@register.filter
def as_things_stand(dates: Dates, sheet: Sheet) -> Recovery:
    without_care, with_care = dates
    return with_care if sheet.state.under_care else without_care


@register.filter
def system_part(sheet: Sheet, name: str) -> str:
    """Names a partial in the template for the sheet's kind of character."""
    return f"characters/systems/{sheet.ruleset.characters}.html#{name}"


@register.filter
def wounds_part(sheet: Sheet, name: str) -> str:
    """Names a partial in the template for the sheet's wound rules."""
    return f"characters/wounds/{sheet.ruleset.wounds.key}.html#{name}"


@register.filter
def part_of(part: str, shape: str) -> str:
    return Shape(shape).name_of(Part(part))


@register.filter
def parts_of(parts: Iterable[str], shape: str) -> str:
    return Shape(shape).listed(parts)


@register.filter
def part_names(shape: str) -> str:
    """For `data-part-names`, which part-names.js reads."""
    return json.dumps({part: part_of(part, shape) for part in Part})


@register.simple_tag
def body_diagram(sheet: Sheet, scars: Sequence[Injury] = ()) -> str:
    return cached_include("characters/diagram.svg", drawn_parts=tuple(diagram.drawn_parts(sheet, scars)))


register.simple_tag(scars_of)


@register.simple_tag
def health_mark(health: Health) -> str:
    """It holds numbers, so it is only for a viewer who may read the sheet."""
    return cached_include("characters/health_mark.html", mark=mark_of(health))


@register.simple_tag
def face(character: Any, large: bool = False) -> str:
    """The portrait, or else the generated device, of anything with a character's `pk` and `portrait_version`."""
    if not character.portrait_version:
        address = reverse("device", args=[lots_of(character.pk)])
        return format_html('<img class="face device" src="{}" alt="" loading="lazy">', address)
    query = {"v": character.portrait_version} | ({} if large else {"small": ""})
    address = reverse("portrait", args=[character.pk], query=query)
    return format_html('<img class="face" src="{}" alt="" loading="lazy">', address)


@register.filter
def term_rows(figure: Figure) -> str:
    """A keystroke can move fifty terms, which a template takes too long to write."""
    rows = []
    for term in figure.shown_terms:
        label = f' <span class="label {term.label}">{term.label}</span>' if term.label else ""
        working = f' <span class="working">{escape(term.working)}</span>' if term.working else ""
        rows.append(f"<tr> <td>{escape(term.name)}{label}{working}</td> <td>{term.shown}</td> </tr>")
    return mark_safe("\n".join(rows))


@register.filter
def penalties(sheet: Sheet) -> tuple[Figure, ...]:
    return views.penalties(sheet.health.profile, sheet.state)


@register.filter
def cause_of(action: dict[str, Any]) -> str:
    return str(action.get("cause") or action.get("reason") or "")


def _in_play(target: str) -> str:
    return title_of(target) if target in IN_PLAY or is_of_one_roll(target) else ""


@register.filter
def changes_of(effect: Effect, sheet: Sheet) -> str:
    names = {folded(name): name for name in sheet.house.names} | sheet.ruleset.targets
    told = (
        f"{name} {'cannot be worked out' if each.error else numbers.show(each.amount, signed=True)}"
        for each in sheet.worked_effect(effect).changes
        if (name := names.get(each.target) or names.get(folded(each.target)) or _in_play(each.target))
    )
    return ", ".join(told)


@register.filter
def percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    shown = numbers.show(chance * 100)
    return f"{shown}%" if chance in (0, 1) else {"0": "under 0.01%", "100": "over 99.99%"}.get(shown, f"{shown}%")
