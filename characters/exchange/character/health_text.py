"""A sheet's health and its forecast, as lines of text."""

from collections.abc import Iterator

from characters.health.prognosis import Dates, Prognosis
from characters.sheet import Sheet
from rules.body import views
from rules.body.state import Pace
from rules.calendar import show_duration, show_wait
from rules.corrections import describe
from rules.forecast import Recovery
from rules.numbers import count, show


def health_lines(sheet: Sheet) -> Iterator[str]:
    prognosis = Prognosis(sheet)
    when = f" after {show_duration(sheet.clock)}" if sheet.clock else ""
    care = ", under care" if prognosis.can_heal and sheet.state.under_care else ""
    yield f"\nHealth{when}: {', '.join(sheet.health.conditions) or sheet.health.word}{care}"
    yield from (f"  {pool.name}: {show(pool.left)} of {pool.maximum}" for pool in sheet.health.pools)
    if sheet.health.has_parts:
        yield from _body(sheet)
    if sheet.health.wounds:
        yield "\nWounds"
    for wound in sheet.health.wounds:
        place = f"{sheet.shape.name_of(wound.part)}, " if sheet.health.has_parts else ""
        yield f"  {place}{wound.cause or 'wound ' + str(wound.number)}: {describe(wound)} left of {wound.points}"
        if prognosis.can_heal:
            line = prognosis.line(wound)
            yield f"    Heals {_both(line.dates, sheet)}"
            if line.injury:
                yield f"    Its Injury heals {_both(line.injury, sheet)}"
    if prognosis.can_heal and (sheet.health.wounds or prognosis.wakes):
        yield from _forecast(prognosis)


def _body(sheet: Sheet) -> Iterator[str]:
    state = sheet.state
    if state.round_ep or state.hour_ep or state.held_ep:
        yield f"  EP lost: {state.round_ep} round, {state.hour_ep} hour, {state.held_ep} held"
    yield f"  Pace: {state.pace}" + (f", on row {state.row}" if state.pace is Pace.AWAKE else "")
    for figure in views.penalties(sheet.health.profile, state):
        yield f"  {figure.name}: {figure.shown}. {figure.note}"
    yield from (f"  Disability: {each.name}, {count(each.points, 'point')}" for each in state.disabilities)
    yield "\nParts"
    width = max(map(len, sheet.health.profile.names.values())) + 1
    for part in sheet.health.parts:
        remarks = [f"lost {part.bludgeoning} bludgeoning and {part.penetrating} penetrating"] if part.lost else []
        if part.bleeding_every:
            remarks.append(f"bleeds every {count(part.bleeding_every, 'minute')}")
        if part.useless:
            remarks.append("destroyed" if part.destroyed else "useless")
        yield f"  {part.name:<{width}}{show(part.score):>5} of {part.maximum:<4} {'; '.join(remarks)}".rstrip()


def _forecast(prognosis: Prognosis) -> Iterator[str]:
    yield "\nForecast"
    if prognosis.odds:
        yield f"  Left alone, the chance of dying is {prognosis.percent_dying}."
    if prognosis.wakes:
        yield f"  Wakes {_both(prognosis.wakes, prognosis.sheet)}"
    yield f"  Fit again {_both(prognosis.fit, prognosis.sheet)}"
    if prognosis.forecast.caveat:
        yield f"  {prognosis.forecast.caveat}"


def _both(dates: Dates, sheet: Sheet) -> str:
    alone, nursed = (_when(each, sheet.clock) for each in dates)
    return alone if alone == nursed else f"{alone} without care; {nursed} with it"


def _when(recovery: Recovery, now: int) -> str:
    if (at := recovery.due(now)) is None:
        return "never by itself"
    when = f"in {show_wait(at - now)}" if at > now else "now"
    return f"{when} (all but {recovery.stays} Permanent)" if recovery.stays else when
