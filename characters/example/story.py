"""What has happened so far, played through the ledger like any other game."""

from uuid import uuid4

from django.db import transaction

from campaign import stored
from campaign.models import Campaign, Role, User
from characters.example import cast
from characters.health import ledger
from characters.roster import actions
from rules.actions import Heal, Hit
from rules.calendar import DAY, HOUR, Calendar, Date, Month

# The chapter gives the year and no months, so these are ours.
MONTHS = "Deepcold Thaw Seedtime Rains Blossom Highsun Haymaking Harvest Vintage Leaffall Frost Longnight"
CALENDAR = Calendar(Date(66, 5, 12, 7), tuple(Month(name, 30) for name in MONTHS.split()), era="2R###")


@transaction.atomic
def load(gm: User, ranils_player: User | None = None, miris_player: User | None = None) -> Campaign:
    campaign = Campaign.objects.create(name="The Road to Biret", calendar_settings=stored.dump(CALENDAR))
    campaign.members.create(user=gm, role=Role.GM)
    ranil, miri, guards = cast.ranil(campaign), cast.miri(campaign), cast.guards(campaign)
    ambusher = cast.ambusher(campaign)
    actions.add_to_group(campaign, [ranil, *guards], "Red Panthers")
    for character, user in ((ranil, ranils_player), (miri, miris_player)):
        if user:
            actions.hand_over(character, campaign.members.create(user=user, role=Role.PLAYER), by=gm)

    def asked() -> ledger.Request:
        return ledger.Request(gm, uuid4())

    ledger.record(miri, Hit(2, "Thrown from a mule"), asked())
    ledger.pass_time(campaign, 2 * DAY + 9 * HOUR, asked())
    ledger.record(ranil, Hit(9, "Crossbow bolt at the ford"), asked())
    ledger.record(guards[1], Hit(31, "Boulder rolled from the ridge"), asked())
    ledger.record(ranil, Hit(4, "Knife cut"), asked())
    ledger.record(ambusher, Hit(6, "Sefa's arrow"), asked())
    ledger.record(guards[1], Heal(8, "Miri's prayer"), asked())
    ledger.pass_time(campaign, DAY + 2 * HOUR, asked())
    return campaign
