"""From a character file to its sheet, through its events. No database is needed."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from django.utils import timezone

from campaign import stored
from characters.exchange.format.belongings import BELONGINGS
from characters.exchange.format.events import Event, Pass, Resize
from characters.exchange.format.formulas import house_stats_under
from characters.exchange.format.history import Happening
from characters.exchange.format.reading import BadFile
from characters.exchange.format.schema import CharacterFile
from characters.ledger.hits import as_it_lands
from characters.sheet import Sheet
from characters.sheet.systems import Makings, system_of
from rules.actions import Hit
from rules.body.profile import Overrides
from rules.calendar import Calendar, Date
from rules.containers import packed
from rules.dice import Dice
from rules.effects import in_force
from rules.health import Refused, Result
from rules.passing import pass_alone


@dataclass(frozen=True)
class Played:
    """A character file after its events have happened.

    `sheet` holds every secret. `history` is the file's own, and then its events, which nobody has signed.
    """

    file: CharacterFile
    sheet: Sheet
    history: list[Happening]

    @property
    def handout(self) -> Sheet:
        """The sheet as a player may see it."""
        secret = tuple(each.rules for each in rows(self.file, "effects") if each.secret)
        state = self.sheet.state
        masked = self.file.masked_causes
        wounds = tuple(replace(each, cause=masked.get(each.cause, each.cause)) for each in state.wounds)
        return replace(self.sheet.without(secret), state=replace(state, wounds=wounds))


def play(file: CharacterFile, random: Random) -> Played:
    sheet = _before_the_events(file)
    history = list(file.history)
    if not history and sheet.state != sheet.ruleset.wounds.state_type():
        history.append(happening(sheet, {"do": "import"}))
    for index, event in enumerate(file.events):
        try:
            sheet, happened = _after(sheet, event, Dice(random, event.dice))
        except Refused as error:
            raise BadFile(f"events[{index}]: {error}") from error
        history.append(happened)
    return Played(file, sheet, history)


def rows(file: CharacterFile, kind: str) -> list[Any]:
    """One of its lists of belongings, as rows that are not saved."""
    _, model = BELONGINGS[kind]
    return [model(**each.columns()) for each in getattr(file, kind)]


def happening(sheet: Sheet, action: dict[str, Any], **more: Any) -> Happening:
    """What brought the sheet to its present state."""
    now: dict[str, Any] = {"clock_before": sheet.clock, "clock_after": sheet.clock, "at": timezone.now(), "by_name": ""}
    return Happening.model_construct(
        do=action["do"], action=action, rules=sheet.ruleset.wounds.key, state=sheet.state, **now | more
    )


def born_years_ago(age: int, calendar: Calendar, clock: int) -> Date:
    today = calendar.date_at(clock)
    return calendar.date_at(calendar.clock_near(Date(today.year - age, today.month, today.day)))


def at_its_clock(sheet: Sheet) -> Sheet:
    """With the age, and only the effects, that the sheet's clock gives."""
    character = replace(sheet.character, effects=in_force(sheet.character.effects, sheet.clock))
    if sheet.born:
        character = sheet.system.aged(character, sheet.calendar or Calendar(), sheet.born, sheet.clock)
    return replace(sheet, character=character)


def _before_the_events(file: CharacterFile) -> Sheet:
    calendar = file.calendar or (Calendar() if file.born else None)
    born = file.born if file.age is None else born_years_ago(file.age, calendar or Calendar(), file.clock)
    sheet = Sheet(
        file.name,
        file.rules,
        file.house,
        _character(file),
        file.state,
        file.clock,
        calendar,
        born,
        file.metres_tall,
        file.background,
        file.notes,
        file.touched_by_a_god,
        house_stats=house_stats_under(file.house, file.house_stats),
        powers=tuple(row.rules for row in rows(file, "powers")),
    )
    return at_its_clock(sheet)


def _character(file: CharacterFile) -> Any:
    system = system_of(file.rules)
    stats = {key: file.scores[key] for key in system.stat_names}
    species = file.species_rules if file.rules.has_species else None
    makings = Makings(file, stats, Fraction(file.metres_tall or 0), species, Overrides(**dict(file.overrides)))
    has = {kind: tuple(row.rules for row in rows(file, kind)) for kind in ("skills", "items", "effects")}
    has["items"] = packed(has["items"])
    return system.character(makings, **has)


def _after(sheet: Sheet, event: Event, dice: Dice) -> tuple[Sheet, Happening]:
    rules = sheet.ruleset.wounds
    character = sheet.character
    start = sheet.clock
    seconds = int(event.length) if isinstance(event, Pass) else 0
    result: Result[Any]
    if isinstance(event, Pass):
        asked = {"seconds": seconds}
        result = pass_alone(rules, sheet.health.course, sheet.state, start, seconds, dice)
    else:
        action = event.action()
        if isinstance(action, Hit):
            action = as_it_lands(action, sheet, past_armour=dict(event)["past_armour"])
        asked = stored.dump(action)
        result = rules.act(sheet.health.profile, sheet.state, action, start, dice)
    if isinstance(event, Resize):
        character = replace(character, overrides=replace(character.overrides, body_dp=event.body_dp))
    sheet = at_its_clock(replace(sheet, character=character, state=result.state, clock=start + seconds))
    return sheet, happening(
        sheet, {"do": event.do, **asked}, clock_before=start, outcomes=result.outcomes, dice=dice.used
    )
