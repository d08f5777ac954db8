"""A sheet as JSON and as text."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from characters.exchange.character.health_text import health_lines
from characters.models import Counter
from characters.sheet import Sheet
from characters.templatetags.sheets import changes_of, game_day
from rules.figures import Figure
from rules.formulas.for_a_character import WorkedRoll
from rules.numbers import Exact, show, show_weight


def as_json(sheet: Sheet) -> dict[str, Any]:
    health = sheet.ruleset.wounds.report(sheet.health.profile, sheet.state)
    carriers = (*sheet.character.skills, *sheet.character.items, *sheet.powers)
    return {
        "name": sheet.name,
        "ruleset": sheet.ruleset.key,
        "clock": sheet.clock,
        "figures": {key: _figure(figure) for key, figure in sheet.figures.items()},
        "rolls": [_roll(each.name, roll) for each in carriers if (roll := sheet.roll_of(each))],
        "health": {"conditions": sorted(sheet.health.conditions), **health},
    }


def as_text(sheet: Sheet, counters: Sequence[Counter] = (), gm_notes: str = "") -> str:
    return printable("\n".join(_lines(sheet, counters, gm_notes)))


def printable(text: str) -> str:
    # A control character in a name must not reach the terminal as a command.
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def _number(number: Exact) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def _figure(figure: Figure) -> dict[str, Any]:
    terms = [
        {"name": term.name, "working": term.working, "value": _number(term.value), "label": term.label or figure.label}
        for term in figure.terms
    ]
    described = {"name": figure.name, "unit": figure.unit, "label": figure.label, "formula": figure.formula}
    if figure.error:
        return {"value": None, "error": figure.error, **described, "terms": terms}
    return {"value": _number(figure.value), **described, "terms": terms}


def _roll(name: str, roll: WorkedRoll) -> dict[str, Any]:
    damage = {"formula": roll.saved.damage, "least": roll.least, "most": roll.most} if roll.damage else None
    chance = None if roll.chance is None else _number(roll.chance)
    return {"name": name, "chance": chance, "damage": damage} | ({"error": roll.error} if roll.error else {})


def _lines(sheet: Sheet, counters: Sequence[Counter], gm_notes: str) -> Iterator[str]:
    character = sheet.character
    about = (sheet.name, sheet.species, sheet.height and f"{show(Fraction(sheet.height))} m")
    yield f"{', '.join(each for each in about if each)} ({sheet.ruleset.name})"
    yield "  ".join(f"{stat.short or stat.name} {stat.value}" for stat in sheet.stats)
    if numbers := sheet.system.beside_stats(character):
        yield "  ".join(f"{name} {value}" for name, value in numbers.items())
    yield from health_lines(sheet)
    for section in sheet.sections:
        yield f"\n{section.title}"
        for figure in section.figures:
            yield f"  {figure.name:<21}{figure.shown:>8} {figure.unit:<4} {figure.formula} [{figure.label}]"
            if figure.error:
                yield f"    {figure.note}"
    yield from _skills_and_items(sheet)
    yield from _counters_and_effects(sheet, counters)
    rows = (*character.skills, *character.items, *sheet.powers)
    described = "\n".join(f"{each.name}: {each.text}" for each in rows if each.text)
    texts = {"Descriptions": described, "Background": sheet.background, "Notes": sheet.notes, "GM notes": gm_notes}
    for title, text in texts.items():
        if text:
            yield f"\n{title}\n{text}"


def _skills_and_items(sheet: Sheet) -> Iterator[str]:
    character = sheet.character
    if character.skills:
        yield "\nSkills"
        for skill in character.skills:
            roll = sheet.roll_of(skill)
            yield f"  {skill.name:<21}{skill.level:>8}      {skill.kind}" + (f", {roll}" if roll else "")
    if sheet.powers:
        yield "\nPowers"
        yield from (
            f"  {each.name:<21}{each.level:>8}      {sheet.roll_of(each) or ''}".rstrip() for each in sheet.powers
        )
    if character.items:
        yield "\nEquipment"
        for item in character.items:
            parts = sheet.shape.listed(item.covers)
            armour = item.protection and f"stops {item.protection} ({parts}){'' if item.worn else ' when worn'}"
            remark = "".join(
                f", {each}" for each in (not item.carried and "not carried", sheet.roll_of(item), armour) if each
            )
            working = f"{item.quantity} × {show_weight(item.weight)}"
            name = "  " * len(item.within) + item.name
            yield f"  {name:<21}{show_weight(item.total_weight):>8} kg   {working}{remark}"


def _counters_and_effects(sheet: Sheet, counters: Sequence[Counter]) -> Iterator[str]:
    if counters:
        yield "\nCounters"
    for counter in counters:
        yield f"  {counter.name:<21}{counter.value:>8}" + (f" of {counter.maximum}" if counter.maximum else "")
    if sheet.character.effects:
        yield "\nEffects"
    for effect in sheet.character.effects:
        ends = "" if effect.ends_at is None else f"ends {game_day(effect.ends_at, sheet)}"
        yield "  " + ", ".join(filter(None, (effect.name, changes_of(effect, sheet), ends)))
