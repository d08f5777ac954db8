"""A character from a file, as they would be in a campaign. The preview and the import both read this."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from campaign.models import Campaign
from campaign.models.name_keys import name_key
from characters.calendars.ages import birth_that_keeps_the_age
from characters.exchange.character.playing import Played, at_its_clock, born_years_ago, happening
from characters.exchange.format.formulas import check_formulas, house_stats_under
from characters.exchange.format.history import Happening
from characters.exchange.format.reading import BadFile
from characters.models import Species
from characters.models.ledger import CHANGE_RULES
from characters.sheet import Sheet
from rules import limits
from rules.calendar import Calendar
from rules.energion.aging import age_at
from rules.formulas.tree import folded
from rules.health import Outcome, Wound
from rules.numbers import count
from rules.rulesets import Ruleset
from rules.things import THINGS


@dataclass(frozen=True)
class ImportedCharacter:
    """The file's present becomes the campaign's, so an age, a wound and an effect are as old as they were.

    `known_species` holds the campaign's, by folded name.
    """

    played: Played
    campaign: Campaign
    known_species: dict[str, Species]

    def __post_init__(self) -> None:
        theirs = self.played.sheet.ruleset
        if theirs.characters != self.ruleset.characters:
            raise BadFile(
                f"this character is for {theirs.name}, and the campaign plays {self.ruleset.name}. "
                "Neither game's scores can be worked out from the other's"
            )
        if any(len(each.state.wounds) > limits.OPEN_WOUNDS for each in self.played.history):
            raise BadFile(f"events: the limit is {limits.OPEN_WOUNDS} open wounds at a time")
        if theirs is not THINGS:
            self._check_house_names()

    def _check_house_names(self) -> None:
        try:
            check_formulas(self.played.file, self.campaign.house)
        except ValueError as error:
            here = set(map(folded, self.campaign.house.names))
            lacking = ", ".join(name for name in self.played.file.house.names if folded(name) not in here)
            raise BadFile(
                f"{str(error).partition(':')[0]}: this needs a house stat or figure that the campaign lacks. "
                f"Add it under House rules, and import again. The file has {lacking}"
            ) from error

    @property
    def ruleset(self) -> Ruleset:
        return THINGS if self.played.sheet.ruleset is THINGS else self.campaign.ruleset

    @property
    def shift(self) -> int:
        return self.campaign.clock - self.played.sheet.clock

    @property
    def keeps_its_wound_rules(self) -> bool:
        return self.played.sheet.ruleset.wounds.key == self.ruleset.wounds.key

    @property
    def species(self) -> Species | None:
        """The campaign's own of that name, if it has one."""
        return self.known_species.get(name_key(self.played.file.species_rules.name)) if self.played.file.stats else None

    @property
    def born_at(self) -> int | None:
        there, here = self.played.sheet, self.campaign.calendar
        if there.born is None:
            return None
        if there.calendar is None:
            # Without a calendar a file gives an age in years, and no date.
            age = int(age_at(Calendar(), there.born, there.clock))
            return here.clock_at(born_years_ago(age, here, self.campaign.clock))
        born_at = there.calendar.clock_at(there.born)
        return birth_that_keeps_the_age(there.calendar, there.clock, born_at, here, self.campaign.clock)

    @cached_property
    def sheet(self) -> Sheet:
        there = self.played.sheet
        campaign = self.campaign
        effects = tuple(replace(each, ends_at=self.moved(each.ends_at)) for each in there.character.effects)
        character = replace(there.character, effects=effects, **{"species": self.species.rules} if self.species else {})
        fresh = self.ruleset.wounds.state_type(wounds_taken=0 if there.health.wounds else there.state.wounds_taken)
        here = replace(
            there,
            ruleset=self.ruleset,
            house=campaign.house,
            house_stats=house_stats_under(campaign.house, self.played.file.house_stats),
            character=character,
            state=self._moved_state(there.state) if self.keeps_its_wound_rules else fresh,
            clock=campaign.clock,
            calendar=campaign.calendar,
            born=None if self.born_at is None else campaign.calendar.date_at(self.born_at),
        )
        return at_its_clock(here)

    @cached_property
    def history(self) -> list[Happening]:
        """Under other wound rules, a history whose wounds would never close stays behind."""
        moved = [self._moved_happening(each) for each in self.played.history]
        if self.keeps_its_wound_rules or not moved:
            return moved
        return [] if self.played.sheet.health.wounds else [*moved, happening(self.sheet, {"do": CHANGE_RULES})]

    @property
    def courses(self) -> list[dict[str, Any]]:
        """The columns of each. From the present on, this campaign records its own."""
        return [
            dict(each)
            | {"since": self.moved(each.since), "profiles": [(self.moved(at), keys) for at, keys in each.profiles]}
            for each in self.played.file.courses
            if self.history and each.since < self.played.file.clock
        ]

    @property
    def contents(self) -> list[str]:
        file = self.played.file
        sheet = self.sheet
        lists: dict[str, Any] = {"skill": file.skills, "item": file.items, "power": file.powers}
        lists |= {"counter": file.counters, "effect": sheet.character.effects}
        lists |= {"open wound": sheet.health.wounds, "past event": self.history, "logged change": file.changes}
        extras = {"a portrait": file.portrait, "GM notes": file.gm_notes}
        return [count(len(each), noun) for noun, each in lists.items() if each] + [key for key in extras if extras[key]]

    def moved(self, instant: int | None) -> int | None:
        return None if instant is None else instant + self.shift

    def _moved_wound(self, wound: Wound) -> Wound:
        return replace(wound, taken_at=wound.taken_at + self.shift)

    def _moved_state(self, state: Any) -> Any:
        return replace(state, wounds=tuple(map(self._moved_wound, state.wounds)))

    def _moved_outcome(self, outcome: Outcome) -> Outcome:
        return replace(outcome, at=outcome.at + self.shift, closed=outcome.closed and self._moved_wound(outcome.closed))

    def _moved_action(self, action: dict[str, Any]) -> dict[str, Any]:
        dated = action.get("taken_at")
        return {**action, "taken_at": dated + self.shift} if isinstance(dated, int) else action

    def _moved_happening(self, each: Happening) -> Happening:
        moved = {
            "clock_before": each.clock_before + self.shift,
            "clock_after": each.clock_after + self.shift,
            "action": self._moved_action(each.action),
            "moves": each.moves
            and [move.model_copy(update={"action": self._moved_action(move.action)}) for move in each.moves],
            "outcomes": tuple(map(self._moved_outcome, each.outcomes)),
            "state": self._moved_state(each.state),
        }
        return each.model_copy(update=moved)


def species_by_name(campaign: Campaign) -> dict[str, Species]:
    return {species.name_key: species for species in campaign.species.all()}
