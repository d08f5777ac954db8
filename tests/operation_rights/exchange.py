from io import BytesIO
from random import Random

from campaign.site.jobs import uploads
from characters.exchange import operations
from characters.exchange.character.playing import play
from characters.exchange.format.reading import validated
from characters.exchange.format.schema import CharacterFile
from characters.exchange.library import operations as libraries
from characters.exchange.library.preview import Import
from characters.library.operations import NewEntry
from tests.characters.api.bot import FILE
from tests.operation_rights import ACCOUNTS, GMS, Right

RIGHTS = {
    operations.import_characters: Right(GMS, lambda scene: (uploads.keep(BytesIO(b"{}")), "hero.json", "")),
    operations.import_character: Right(GMS, lambda scene: (play(validated(CharacterFile, FILE), Random(0)),)),
    operations.import_campaign: Right(ACCOUNTS, lambda scene: (uploads.keep(BytesIO(b"{}")),)),
    libraries.import_library: Right(GMS, lambda scene: (Import([NewEntry("item", "Whetstone")]),)),
    libraries.start_campaign: Right(ACCOUNTS, lambda scene: ("Pareston", "energion", False)),
}
