"""All that an import will change about a character, in words for the GM."""

from collections.abc import Iterator
from dataclasses import fields
from fractions import Fraction

from characters.exchange.character.imported import ImportedCharacter
from rules.energion.species import STAT_NAMES, NightVision, Species
from rules.formulas.tree import folded
from rules.house import show_setting
from rules.numbers import count, show


def differences(imported: ImportedCharacter) -> list[str]:
    kinds = (_wound_rules, _house_rules, _species, _time, _figures, _the_rest)
    return [line for kind in kinds for line in kind(imported)]


def added_species(name: str) -> str:
    return f"The species {name} is added to this campaign. Players may not choose it."


def _wound_rules(imported: ImportedCharacter) -> Iterator[str]:
    if imported.keeps_its_wound_rules:
        return
    there = imported.played.sheet
    yield f"Rules: the file is for {there.ruleset.name}, and this campaign plays {imported.ruleset.name}."
    if there.health.is_harmed:
        lost = [
            count(len(there.health.wounds), "open wound"),
            *there.health.wound_conditions,
        ]
        lost += [f"{pool.lost} {pool.name} lost" for pool in there.health.pools if pool.lost]
        lost += [each.name for each in there.health.disabilities]
        history = " So does the history of their health." if there.health.wounds else ""
        yield f"They arrive unhurt. All this stays behind: {', '.join(lost)}.{history}"


def _house_rules(imported: ImportedCharacter) -> Iterator[str]:
    there, here = imported.played.sheet.house, imported.sheet.house
    for setting in imported.ruleset.settings:
        theirs, ours = (show_setting(getattr(house, setting.name)) for house in (there, here))
        if theirs != ours:
            yield f"House rule “{setting.title}”: {theirs} in the file, {ours} here."
    kept = set(map(folded, imported.sheet.house_stats))
    if lost := [
        f"{name} {value}" for name, value in imported.played.sheet.house_stats.items() if folded(name) not in kept
    ]:
        yield f"This campaign has no such house stat, so this stays behind: {', '.join(lost)}."
    if here.aging and here.aging_table != there.aging_table and imported.played.file.stats:
        yield "This campaign has another aging table."


def _species(imported: ImportedCharacter) -> Iterator[str]:
    file = imported.played.file
    if not file.stats:
        return
    if imported.species is None:
        yield added_species(file.species_rules.name)
    else:
        theirs, ours = _profile(file.species_rules), _profile(imported.species.rules)
        if unlike := [f"{name} {ours[name]}, not {theirs[name]}" for name in ours if ours[name] != theirs[name]]:
            yield f"This campaign's own {imported.species} is used, whose profile differs: {'; '.join(unlike)}."
    here = imported.sheet
    problems = here.character.species.problems(here.character.stats, here.house, here.touched_by_a_god)
    yield from (f"{problem} The stats stay as they are." for problem in dict.fromkeys(problems.values()))


def _profile(species: Species) -> dict[str, str]:
    def shown(value: object) -> str:
        if isinstance(value, NightVision):
            return f"{value.dusk}/{value.stars}/{value.night}%"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return show(value) if isinstance(value, int | Fraction) else f"“{value}”" if value else "none"

    traits = (each.name for each in fields(species) if each.name not in ("name", "averages"))
    averages = {f"average {stat}": str(species.averages[stat]) for stat in STAT_NAMES}
    return averages | {name.replace("_", " "): shown(getattr(species, name)) for name in traits}


def _time(imported: ImportedCharacter) -> Iterator[str]:
    there = imported.played.sheet
    here = imported.sheet
    calendar = imported.campaign.calendar
    if there.calendar is None:
        return
    then, now = there.calendar.show(there.clock), calendar.show(here.clock)
    if there.calendar.years != calendar.years:
        yield "This campaign has another calendar."
    if then != now:
        yield f"It is {then} in the file, and {now} here. No time passes for them: their dates all move to match."
    if there.born and imported.born_at is not None:
        was, becomes = there.calendar.show_day(there.calendar.clock_at(there.born)), calendar.show_day(imported.born_at)
        if was != becomes:
            yield f"Born: {was} becomes {becomes}, so that they are still {here.age}."


def _figures(imported: ImportedCharacter) -> Iterator[str]:
    there, here = imported.played.sheet.figures, imported.sheet.figures
    for section in imported.sheet.sections:
        moved = (each for each in section.figures if each.key in there and there[each.key].value != each.value)
        if changed := [f"{each.name} goes from {there[each.key].shown} to {each.shown}" for each in moved]:
            yield f"{section.title}: {'; '.join(changed)}."
    for title, has, lacks in (("New figures", here, there), ("Figures that go", there, here)):
        if names := [f"{figure.name} {figure.shown}" for key, figure in has.items() if key not in lacks]:
            yield f"{title}: {'; '.join(names)}."


def _the_rest(imported: ImportedCharacter) -> Iterator[str]:
    file = imported.played.file
    if file.events:
        yield f"The file's {count(len(file.events), 'event')} came first, under the file's own rules."
    if file.history_left_out:
        yield f"The file had no room for the oldest {count(file.history_left_out, 'line')} of their history."
