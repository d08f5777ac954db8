"""What an upload would bring into a campaign. Nothing is stored until the GM has seen this."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from random import Random
from uuid import UUID, uuid5

from campaign import stored
from campaign.models import Campaign, User
from characters.exchange.character.arrival import ImportedCharacter, species_by_name
from characters.exchange.character.differences import differences
from characters.exchange.character.playing import play
from characters.exchange.character.storing import store
from characters.exchange.character.writing import species_key
from characters.exchange.format import reading
from characters.exchange.spreadsheet.grid import is_a_spreadsheet, read_grid
from characters.exchange.spreadsheet.rows import Row, read_rows
from characters.models import Character
from characters.roster import actions
from rules.health import Refused


@dataclass
class Preview:
    """A spreadsheet has `rows`, and a character file has none."""

    campaign: Campaign
    arrivals: list[ImportedCharacter]
    rows: list[Row] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, campaign: Campaign, filename: str, content: bytes) -> "Preview":
        # The events must roll the same dice in the import as they did in its preview.
        random, species = Random(content), species_by_name(campaign)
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
            actions.check_room(campaign, len(preview.arrivals))
        except Refused as full:
            raise reading.BadFile(str(full).removesuffix(".")) from full
        return preview

    @property
    def bad_rows(self) -> list[Row]:
        return [row for row in self.rows if row.problems]

    @cached_property
    def differences(self) -> list[str]:
        """A spreadsheet is read under the campaign's own rules."""
        return [] if self.rows else differences(self.arrivals[0])

    @cached_property
    def namesakes(self) -> list[str]:
        taken = {name.casefold() for name in self.campaign.characters.values_list("name", flat=True)}
        return [each.played.file.name for each in self.arrivals if each.played.file.name.casefold() in taken]

    @property
    def digest(self) -> str:
        """It changes if the campaign does in a way that the GM should see first."""
        return sha256("\n".join(self.differences).encode()).hexdigest()

    def store(self, request_id: UUID, by: User) -> list[Character]:
        self.campaign.announce(secret=True)
        return [store(each, arrival_id(request_id, place), by) for place, each in enumerate(self.arrivals)]


def arrival_id(request_id: UUID, place: int = 0) -> UUID:
    """The same for a form that is sent twice."""
    return uuid5(request_id, str(place))
