"""A birth is stored as an instant, so another calendar makes another age of it unless it is moved."""

from dataclasses import dataclass, replace

from campaign.models import Campaign
from characters.models import Character
from rules.calendar import DAY, Calendar
from rules.energion.aging import age_at, instant_of_age


@dataclass(frozen=True)
class Birth:
    """`age_if_left` is their age on the new calendar, and `moved_to` the birth that would keep their `age`."""

    character: Character
    age: int
    age_if_left: int
    moved_to: int


def births_on(new: Calendar, campaign: Campaign) -> list[Birth]:
    """Those whose age or birthday the new calendar would change."""
    old = campaign.calendar
    now = campaign.clock
    found = []
    for character in campaign.characters.exclude(born_at=None).order_by("is_npc", "name_order"):
        assert character.born_at is not None
        moved_to = birth_that_keeps_the_age(old, now, character.born_at, new, now)
        if moved_to != character.born_at:
            age = _age(old, character.born_at, now)
            found.append(Birth(character, age, _age(new, character.born_at, now), moved_to))
    return found


def birth_that_keeps_the_age(old: Calendar, then: int, born_at: int, new: Calendar, now: int) -> int:
    """For someone who goes from `then` on one calendar to `now` on another, with no time passing for them."""
    born = old.date_at(born_at)
    age = _age(old, born_at, then)
    candidates = [born_at + now - then] if old.years == new.years else []
    names = [month.name for month in new.years.months]
    if old.month_of(born).name in names:
        year = born.year + new.date_at(now).year - old.date_at(then).year
        candidates.append(new.clock_near(replace(born, year=year, month=names.index(old.month_of(born).name) + 1)))
    for candidate in candidates:
        if candidate <= now and _age(new, candidate, now) == age:
            return candidate
    as_far_through_the_year = new.date_at(instant_of_age(new, new.date_at(now), -age_at(old, born, then)))
    moved_to = new.clock_at(replace(as_far_through_the_year, hour=0, minute=0, second=0))
    # Midnight, or a leap day, may have put their next birthday behind them.
    while _age(new, moved_to, now) > age:
        moved_to += DAY
    return min(moved_to, now)


def _age(calendar: Calendar, born_at: int, now: int) -> int:
    return int(age_at(calendar, calendar.date_at(born_at), now))
