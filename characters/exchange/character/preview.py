"""What an upload would bring into a campaign. Nothing is stored until the GM has seen this."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from random import Random

from campaign import stored
from campaign.models import Campaign
from campaign.models.name_keys import name_key
from characters.exchange.character.differences import added_species, differences
from characters.exchange.character.imported import ImportedCharacter, species_by_name
from characters.exchange.character.playing import play
from characters.exchange.character.writing import species_key
from characters.exchange.format import reading
from characters.exchange.spreadsheet.columns import house_columns
from characters.exchange.spreadsheet.grid import is_a_spreadsheet, read_grid
from characters.exchange.spreadsheet.questions import Questions, Topic
from characters.exchange.spreadsheet.rows import Spreadsheet, SpreadsheetRow
from characters.roster.room import check_room
from rules.health import Refused


@dataclass
class ImportPreview:
    """The characters in an upload. A character file has no `spreadsheet`."""

    campaign: Campaign
    characters: list[ImportedCharacter]
    spreadsheet: Spreadsheet | None = None

    @classmethod
    def of(
        cls,
        campaign: Campaign,
        filename: str,
        content: bytes,
        answers: Mapping[str, str] | None = None,
        already_stored: int = 0,
    ) -> "ImportPreview":
        # The events must roll the same dice in the import as they did in its preview.
        random = Random(content)
        species = species_by_name(campaign)
        spreadsheet = None
        if is_a_spreadsheet(filename):
            profiles = {each.name: species_key(each) for each in species.values()}
            house = stored.dump(campaign.house, brief=True)
            grid = read_grid(filename, content)
            grid = grid.with_columns(house_columns(grid.game, campaign.house))
            spreadsheet = Spreadsheet(grid, campaign.ruleset, profiles, answers or {}, house)
        files = spreadsheet.files if spreadsheet else [reading.read(content)]
        preview = cls(
            campaign, [ImportedCharacter(play(file, random), campaign, species) for file in files], spreadsheet
        )
        try:
            check_room(campaign, len(preview.characters) - already_stored)
        except Refused as full:
            raise reading.BadFile(str(full).removesuffix(".")) from full
        return preview

    @property
    def rows(self) -> list[SpreadsheetRow]:
        return self.spreadsheet.rows if self.spreadsheet else []

    @property
    def bad_rows(self) -> list[SpreadsheetRow]:
        return [row for row in self.rows if row.problems]

    @property
    def questions(self) -> Questions:
        return self.spreadsheet.questions if self.spreadsheet else Questions()

    @property
    def is_ready(self) -> bool:
        return self.questions.are_answered and not self.bad_rows

    @cached_property
    def differences(self) -> list[str]:
        """A spreadsheet is read under the campaign's own rules, so it can differ only by bringing a species."""
        if not self.spreadsheet:
            return differences(self.characters[0])
        lacking = (each.played.file for each in self.characters if each.played.file.stats and not each.species)
        names = {file.species_rules.name for file in lacking}
        asked_about = {question.subject for question in self.questions.on(Topic.SPECIES)}
        return [added_species(name) for name in sorted(names) if name_key(name) not in asked_about]

    @cached_property
    def remarks(self) -> list[str]:
        return [*self.spreadsheet.remarks, *self.differences] if self.spreadsheet else []

    @cached_property
    def namesakes(self) -> list[str]:
        taken = {name.casefold() for name in self.campaign.characters.values_list("name", flat=True)}
        return [each.played.file.name for each in self.characters if each.played.file.name.casefold() in taken]

    @property
    def digest(self) -> str:
        """It changes if the campaign does in a way that the GM should see first."""
        lacking = [question.key for question in self.questions.on(Topic.SPECIES)]
        return sha256("\n".join([*self.differences, *lacking]).encode()).hexdigest()
