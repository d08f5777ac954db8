"""All that a player has put on a sheet, set beside the roll that they kept. This is what a GM approves."""

from dataclasses import dataclass
from functools import cached_property

from campaign.forms.fields import TextField
from campaign.merging import comparable, fingerprint
from characters.access import CharacterAccess
from characters.creation.starting_point import start_in
from characters.editor import fields
from characters.editor.differences import in_words
from characters.models import Application, Character, Counter
from characters.models.declarations import declarations
from characters.sheet import Sheet
from characters.sheet.systems import Stat
from rules.energion.creation import Budget


def application_of(character: Character) -> Application:
    """The stored one, or one that is ready and knows of no roll."""
    return character.application if hasattr(character, "application") else Application(character=character)


@dataclass(frozen=True)
class ComparedStat:
    stat: Stat
    rolled: int | None
    is_at_fault: bool

    @property
    def moved(self) -> int:
        return 0 if self.rolled is None else self.stat.value - self.rolled


class Review:
    def __init__(self, character_access: CharacterAccess) -> None:
        self.character_access = character_access
        self.character = character_access.character
        self.application = application_of(self.character)
        self._roll = self.application.roll
        self._start = start_in(character_access.viewer.campaign)

    @cached_property
    def sheet(self) -> Sheet:
        return self.character_access.sheet()

    @property
    def stats(self) -> list[ComparedStat]:
        rolled = self.application.rolled
        return [ComparedStat(stat, rolled.get(stat.key), stat.key in self._departures) for stat in self.sheet.stats]

    @property
    def budget(self) -> Budget | None:
        return self._start.budget(self._roll, self.character.stats) if self._roll else None

    @property
    def faults(self) -> list[str]:
        """Why these stats cannot be had from that roll. A GM may approve them all the same."""
        names = self.character.ruleset.stat_names
        by_problem: dict[str, list[str]] = {}
        for key, problem in self._departures.items():
            by_problem.setdefault(problem, []).append(names[key])
        faults = [f"{', '.join(stats)}: {problem}" for problem, stats in by_problem.items()]
        if self._roll and self._roll.species_id not in (None, self.character.species_id):
            faults.append(f"The stats were rolled for another species: {self._roll.species}.")
        return faults

    @property
    def others_withdrawn(self) -> int:
        """Each had rolls of its own."""
        withdrawn = Application.objects.filter(stage=Application.Stage.WITHDRAWN).exclude(character=self.character)
        return withdrawn.filter(character__player=self.character.player).count() if self.character.player else 0

    @cached_property
    def particulars(self) -> list[tuple[str, str, bool]]:
        """Each filled field of the player's that is not shown elsewhere: its label, its words, and if it is prose."""
        shown_elsewhere = {"name", "species", *(stat.key for stat in self.sheet.stats)}
        return [
            (each.label(name), words, isinstance(each.box, TextField))
            for name, each in fields.character_fields(self.character_access).items()
            if not each.is_for_gms and name not in shown_elsewhere
            if (words := in_words(each.box, fields.read(self.character, name)))
        ]

    @cached_property
    def counters(self) -> list[Counter]:
        return list(self.character.counters.all())

    @property
    def fingerprint(self) -> str:
        character = self.character
        rows = [
            [comparable(getattr(row, name)) for name in declarations(type(row))]
            for row in (*character.skill_rows, *character.item_rows, *character.power_rows)
        ]
        counters = [(each.name, each.value, each.maximum, each.refills) for each in self.counters]
        stats = sorted(character.stats.items())
        return fingerprint(repr((character.name, character.species_id, stats, self.particulars, rows, counters)))

    @cached_property
    def _departures(self) -> dict[str, str]:
        return self._start.departures(self._roll, self.character.stats) if self._roll else {}
