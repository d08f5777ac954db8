"""What a library file or a list would add to a library, and how it differs from what is there."""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from django.utils.text import capfirst

from campaign import stored
from campaign.access import Viewer
from campaign.merging import comparable, fingerprint
from campaign.models import Campaign
from campaign.models.name_keys import name_key
from campaign.refusals import BadValue
from characters.exchange.character.imported import ImportedCharacter, species_by_name
from characters.exchange.character.playing import play
from characters.exchange.character.writing import to_json
from characters.exchange.format.reading import BadFile, validated
from characters.exchange.format.schema import CharacterFile
from characters.exchange.library import file
from characters.exchange.library.price_lists import PriceList
from characters.exchange.library.writing import Library, creature_keys, library_of
from characters.exchange.spreadsheet.grid import is_a_spreadsheet
from characters.exchange.spreadsheet.questions import Question, Questions, Topic
from characters.library.bounds import checked_entry
from characters.library.finding import in_a_few_words
from characters.library.operations import NewEntry
from characters.models import LibraryEntry
from characters.models.library import ROW_KINDS, Kind, Values
from characters.names import listed
from rules import limits
from rules.formulas import checks
from rules.formulas.tree import FormulaError, folded
from rules.house import HouseRules
from rules.rulesets import RULESETS

_LISTS = (*(f"{kind}s" for kind in ROW_KINDS), "counters", "effects")
_LABELS = {"text": "Description", "gm_notes": "GM notes"}
_WHO_SEES = {"players": "Players too", "gms": "Only GMs"}


@dataclass(frozen=True)
class Import:
    """What is to come into a library. `house` has the stats and figures that it needs."""

    entries: list[NewEntry]
    creatures: list[CharacterFile] = field(default_factory=list)
    house: HouseRules = field(default_factory=HouseRules)

    @classmethod
    def of(cls, library: file.LibraryFile, campaign: Campaign) -> "Import":
        theirs = RULESETS[library.ruleset]
        if theirs.characters != campaign.ruleset.characters:
            raise BadFile(f"this library is for {theirs.name}, and the campaign plays {campaign.ruleset.name}")
        return cls(library.entries, library.creatures, library.house)

    def house_in(self, campaign: Campaign) -> HouseRules:
        """The campaign's house rules, with the stats and figures that it lacks."""
        house = campaign.house
        has = set(map(folded, house.names))
        house = replace(
            house,
            stats=(*house.stats, *(each for each in self.house.stats if folded(each.name) not in has)),
            figures=(*house.figures, *(each for each in self.house.figures if folded(each.name) not in has)),
        )
        try:
            checks.check_house_names(campaign.ruleset, house)
            checks.check_house_figures(campaign.ruleset, house)
        except FormulaError as error:
            raise BadFile(f"its house stats and figures do not go with the campaign's. {error}") from error
        return house


@dataclass(frozen=True)
class ComparedEntry:
    """`seen` stands for the library's entry of that name as it is now, and is empty if there is none."""

    kind: str
    name: str
    summary: str
    text: str
    seen: str = ""
    differences: tuple[str, ...] = ()


@dataclass
class LibraryPreview:
    viewer: Viewer
    incoming: Import
    library: Library
    title: str = ""
    questions: Questions = field(default_factory=Questions)
    unread: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, viewer: Viewer, filename: str, content: bytes, answers: Mapping[str, str] | None = None
    ) -> "LibraryPreview":
        campaign = viewer.campaign
        library = library_of(viewer)
        if not is_a_spreadsheet(filename):
            read = file.read(content)
            return cls(viewer, Import.of(read, campaign), library, f"{read.library}. {read.text}")
        money = Counter(each.values["price_in"] for each in library.values() if "price_in" in each.values)
        names = checks.known_names(campaign.ruleset, campaign.house)
        prices = PriceList(filename, content, answers or {}, dict(money.most_common(5)), names)
        who = Question(Topic.ROLE, "", 1, "Who may see and take the new entries?", _WHO_SEES, "players")
        is_open = prices.questions.ask(who) == "players"
        entries = []
        for each in prices.entries:
            namesake = library.get((each.kind, name_key(each.given["name"])))
            values = each.over(namesake.columns if namesake else {})
            entries.append(NewEntry(each.kind, values.pop("name"), values, is_open))
        return cls(viewer, Import(entries), library, "", prices.questions, prices.unread)

    def __post_init__(self) -> None:
        self.campaign = copy(self.viewer.campaign)
        self.campaign.house_settings = stored.dump(self.incoming.house_in(self.campaign))
        species = species_by_name(self.campaign)
        self._creatures = [
            ImportedCharacter(play(each, Random(0)), self.campaign, species) for each in self.incoming.creatures
        ]
        compared = [*self._compared_entries(), *map(self._compared_creature, self._creatures)]
        self.new = sorted((each for each in compared if not each.seen), key=lambda each: Kind.values.index(each.kind))
        self.differing = [each for each in compared if each.differences]
        self.same = len(compared) - len(self.new) - len(self.differing)
        if len(self.library) + len(self.new) > limits.LIBRARY:
            raise BadFile(f"the limit is {limits.LIBRARY:,} entries in a library")

    @property
    def digest(self) -> str:
        """It changes with what could be replaced."""
        return fingerprint([each.seen for each in self.differing])

    @cached_property
    def remarks(self) -> list[str]:
        house = self.viewer.campaign.house
        ours = {folded(each.name): each for each in house.additions}
        remarks = (
            [f"These could not be read, so they go into descriptions: {listed(self.unread, 10)}."]
            if self.unread
            else []
        )
        for each in self.incoming.house.additions:
            if folded(each.name) not in ours:
                remarks.append(f"Every sheet gains a house stat or figure: {each}.")
            elif ours[folded(each.name)] != each:
                remarks.append(f"This campaign's own {ours[folded(each.name)]} stays, in place of {each}.")
        species = [(each.played.file.species_rules, each.species) for each in self._creatures if each.played.file.stats]
        if lacking := sorted({theirs.name for theirs, own in species if not own}):
            remarks.append(f"These species are added, and players may not choose them: {listed(lacking, 20)}.")
        if unlike := sorted({own.name for theirs, own in species if own and own.rules != theirs}):
            remarks.append(f"This campaign's own species are used, which differ from the file's: {listed(unlike, 20)}.")
        return remarks

    def _compared_entries(self) -> Iterator[ComparedEntry]:
        """A kit, which comes after the rest, is made of the library's own entries wherever it has them."""
        at_hand = dict(self.library)
        for new in self.incoming.entries:
            key = (new.kind, name_key(new.name))
            given = {**new.values, "name": new.name}
            try:
                values = checked_entry(
                    self.campaign, new.kind, given, lambda kind, name: at_hand.get((kind, name_key(name)))
                )
            except BadValue as error:
                raise BadFile(f"the {new.kind} {new.name}, {error.name}: {error}") from error
            del values["name"]
            at_hand.setdefault(key, LibraryEntry(kind=new.kind, name=new.name, values=values))
            without_text = LibraryEntry(kind=new.kind, name=new.name, values=values | {"text": ""})
            contents = ", ".join(line["name"] for name in _LISTS for line in values.get(name, ()))
            summary = contents if new.kind == Kind.KIT else in_a_few_words(self.viewer, without_text)
            yield self._compared(new.kind, new.name, summary, values)

    def _compared_creature(self, creature: ImportedCharacter) -> ComparedEntry:
        read = creature.played.file
        return self._compared(Kind.CREATURE, read.name, ", ".join(creature.contents), _creature_values(read))

    def _compared(self, kind: str, name: str, summary: str, values: Values) -> ComparedEntry:
        if not (entry := self.library.get((kind, name_key(name)))):
            return ComparedEntry(kind, name, summary, values.get("text") or values.get("gm_notes", ""))
        ours = stored_values(self.viewer, entry)
        return ComparedEntry(kind, name, summary, "", seen(entry, ours), tuple(_differences(ours, values)))


def stored_values(viewer: Viewer, entry: LibraryEntry) -> Values:
    if not entry.creature:
        return dict(entry.values)
    rules = {"ruleset": viewer.campaign.ruleset_key, "house_rules": stored.dump(viewer.campaign.house, brief=True)}
    return _creature_values(validated(CharacterFile, creature_keys(viewer, entry.creature) | rules))


def seen(entry: LibraryEntry, values: Values) -> str:
    return fingerprint(to_json([entry.pk, values], sort_keys=True))


def _creature_values(creature: CharacterFile) -> Values:
    left_out = {*file.NOT_OF_A_CREATURE, "name", "species", "portrait", "stats_past_limits"}
    species = {"species": name_key(creature.species_rules.name)} if creature.stats else {}
    return creature.model_dump(exclude_defaults=True, exclude=left_out) | species


def _differences(ours: Values, theirs: Values) -> Iterator[str]:
    for key in ours | theirs:
        label = _LABELS.get(key) or capfirst(key.replace("_", " "))
        if key in _LISTS:
            here, there = _lines(ours.get(key, [])), _lines(theirs.get(key, []))
            if names := [name for name in here | there if here.get(name) != there.get(name)]:
                yield f"{label} that differ: {listed(names)}"
        elif isinstance(ours.get(key), dict) and isinstance(theirs.get(key), dict):
            yield from _differences(ours[key], theirs[key])
        elif ours.get(key) != theirs.get(key):
            here_shown, there_shown = (comparable(each.get(key))[:200] or "not set" for each in (ours, theirs))
            yield f"{label}: {here_shown} → {there_shown}"


def _lines(lines: list[Values]) -> dict[str, list[Any]]:
    """By name, and without what differs between any two copies."""
    names = {line.get("key"): line["name"] for line in lines}
    found: dict[str, list[Any]] = {}
    for line in lines:
        own = {key: value for key, value in line.items() if key not in ("key", "source", "copied")}
        found.setdefault(line["name"], []).append(own | {"inside": names.get(line.get("inside", ""))})
    return found
