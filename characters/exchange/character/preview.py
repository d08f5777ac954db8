"""What an upload would bring into a campaign. Nothing is stored until the GM has seen this."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from random import Random

from campaign import stored
from campaign.models import Campaign
from characters.exchange.character.differences import differences
from characters.exchange.character.imported import ImportedCharacter, species_by_name
from characters.exchange.character.playing import play
from characters.exchange.character.writing import species_key
from characters.exchange.format import reading
from characters.exchange.spreadsheet.grid import is_a_spreadsheet, read_grid
from characters.exchange.spreadsheet.rows import SpreadsheetRow, read_rows
from characters.roster import actions
from rules.health import Refused


@dataclass
class Preview:
    """A spreadsheet has `rows`, and a character file has none."""

    campaign: Campaign
    characters: list[ImportedCharacter]
    rows: list[SpreadsheetRow] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, campaign: Campaign, filename: str, content: bytes, already_stored: int = 0) -> "Preview":
        # The events must roll the same dice in the import as they did in its preview.
        random = Random(content)
        species = species_by_name(campaign)
        if is_a_spreadsheet(filename):
            grid = read_grid(content)
            profiles = {each.name: species_key(each) for each in species.values()}
            rows = read_rows(grid, campaign.ruleset, profiles, stored.dump(campaign.house, brief=True))
            files = [row.file for row in rows if row.file]
            preview = cls(
                campaign,
                [ImportedCharacter(play(file, random), campaign, species) for file in files],
                rows,
                grid.ignored,
            )
        else:
            preview = cls(campaign, [ImportedCharacter(play(reading.read(content), random), campaign, species)])
        try:
            actions.check_room(campaign, len(preview.characters) - already_stored)
        except Refused as full:
            raise reading.BadFile(str(full).removesuffix(".")) from full
        return preview

    @property
    def bad_rows(self) -> list[SpreadsheetRow]:
        return [row for row in self.rows if row.problems]

    @cached_property
    def differences(self) -> list[str]:
        """A spreadsheet is read under the campaign's own rules."""
        return [] if self.rows else differences(self.characters[0])

    @cached_property
    def namesakes(self) -> list[str]:
        taken = {name.casefold() for name in self.campaign.characters.values_list("name", flat=True)}
        return [each.played.file.name for each in self.characters if each.played.file.name.casefold() in taken]

    @property
    def digest(self) -> str:
        """It changes if the campaign does in a way that the GM should see first."""
        return sha256("\n".join(self.differences).encode()).hexdigest()
