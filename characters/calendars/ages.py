"""A birth is stored as an instant, so another calendar makes another age of it unless it is moved."""

from dataclasses import dataclass, replace

from campaign.models import Campaign
from characters.models import Character
from rules.calendar import DAY, Calendar, Date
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
        born = old.date_at(character.born_at)
        age = int(age_at(old, born, now))
        age_if_left = int(age_at(new, new.date_at(character.born_at), now))
        if (age, old.years) == (age_if_left, new.years):
            continue
        moved_to = _on_the_same_birthday(old, new, born, now)
        if moved_to is None or moved_to > now or int(age_at(new, new.date_at(moved_to), now)) != age:
            moved_to = _as_far_through_the_year(old, new, born, now)
        if moved_to != character.born_at:
            found.append(Birth(character, age, age_if_left, moved_to))
    return found


def _on_the_same_birthday(old: Calendar, new: Calendar, born: Date, now: int) -> int | None:
    names = [month.name for month in new.years.months]
    if old.month_of(born).name not in names:
        return None
    year = born.year + new.date_at(now).year - old.date_at(now).year
    return new.clock_near(replace(born, year=year, month=names.index(old.month_of(born).name) + 1))


def _as_far_through_the_year(old: Calendar, new: Calendar, born: Date, now: int) -> int:
    age = age_at(old, born, now)
    moved_to = instant_of_age(new, new.date_at(now), -age)
    moved_to = new.clock_at(replace(new.date_at(moved_to), hour=0, minute=0, second=0))
    # Midnight, or a leap day, may have put their next birthday behind them.
    while int(age_at(new, new.date_at(moved_to), now)) > int(age):
        moved_to += DAY
    return min(moved_to, now)
