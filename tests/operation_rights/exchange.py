from io import BytesIO

from campaign.site.jobs import uploads
from characters.exchange import operations
from tests.operation_rights import ACCOUNTS, GMS, Right

RIGHTS = {
    operations.import_characters: Right(GMS, lambda scene: (uploads.keep(BytesIO(b"{}")), "hero.json", "")),
    operations.import_campaign: Right(ACCOUNTS, lambda scene: (uploads.keep(BytesIO(b"{}")),)),
}
