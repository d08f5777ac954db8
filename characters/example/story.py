"""What has happened so far, played through the ledger like any other game."""

from random import Random

from django.db import transaction

from campaign.access import Caller, Viewer
from campaign.members import operations as members
from campaign.merging import FieldEdit, comparable
from campaign.models import Campaign, Role, User
from characters import access
from characters.calendars import operations as calendars
from characters.calendars.choices import choices_of
from characters.clock import operations as clock
from characters.clock.plan import Plan
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations as encounters
from characters.example import cast, kit, notes
from characters.exchange.library import operations as libraries
from characters.health import operations as health
from characters.ledger.dice import DiceSource
from characters.models import Character
from characters.rolls import operations as rolls
from characters.roster import operations as roster
from rules.actions import Action, Care, DamageType, Heal, Hit, Part
from rules.body.actions import Bind, Exert
from rules.calendar import DAY, HOUR, ROUND, Calendar, Date
from rules.play.requests import Perceive
from rules.rulesets import DEFAULT_RULESET
from rules.years import Month

PIERCING = DamageType.PENETRATING
# The chapter gives the year and no months, so these are ours.
MONTHS = "Deepcold Thaw Seedtime Rains Blossom Highsun Haymaking Harvest Vintage Leaffall Frost Longnight"
CALENDAR = Calendar(Date(66, 5, 12, 7), tuple(Month(name, 30) for name in MONTHS.split()), era="2R###")
AMBUSH = {"Serpent cultist": 4, "Cult sorcerer": 1}


@transaction.atomic
def load(gm: User, ranils_player: User | None = None, miris_player: User | None = None) -> Campaign:
    viewer = _start(gm)
    campaign = viewer.campaign
    ranil = cast.ranil(campaign, born_at=CALENDAR.clock_at(Date(42, 9, 3)))
    miri = cast.miri(campaign, born_at=CALENDAR.clock_at(Date(51, 7, 20)))
    guards = cast.guards(campaign)
    ambusher = cast.ambusher(campaign)
    guard_ids = [guard.pk for guard in guards]
    roster.add_to_group(viewer, [ranil.pk, *guard_ids], "Red Panthers")
    roster.switch(viewer, guard_ids, "follow")
    _seat(viewer, ranil, ranils_player)
    as_miri = _seat(viewer, miri, miris_player)

    kit.equip(viewer, ranil, miri, *guards, ambusher)
    _play(viewer, ranil, miri, *guards[:3], ambusher)
    kit.enrich(viewer, ranil, miri)
    rolls.roll(viewer, ranil.pk, Perceive(6), DiceSource(random=Random(1)))
    creatures = {access.creatures(viewer).get(name=name).pk: how_many for name, how_many in AMBUSH.items()}
    fighters = Newcomers([ranil.pk, miri.pk, *guard_ids, ambusher.pk], creatures=creatures)
    encounters.plan(viewer, "Ambush on the road to Biret", fighters)
    notes.write(viewer, as_miri, ranil, miri, ambusher)
    return campaign


def _start(gm: User) -> Viewer:
    campaign = libraries.start_campaign(Caller(gm), "The Road to Biret", DEFAULT_RULESET.key, with_starter=True)
    viewer = Viewer(campaign.members.get())
    wanted = {"months": CALENDAR.months, "era": CALENDAR.era, "today": CALENDAR.show(0)}
    saved = choices_of(campaign)
    calendars.change_calendar(viewer, {name: FieldEdit(wanted[name], comparable(saved[name])) for name in wanted})
    return viewer


def _seat(gm: Viewer, character: Character, user: User | None) -> Viewer:
    """Whoever now plays the character: the user, or failing that the GM."""
    if user is None:
        return gm
    invitation = members.invite(gm, Role.PLAYER, hours=1)
    player = members.accept_invitation(Caller(user), invitation.token)
    roster.hand_over(gm, [character.pk], player.pk)
    return Viewer(player)


def _play(viewer: Viewer, *party: Character) -> None:
    ranil, miri, odile, tavish, sefa, ambusher = party

    def record(character: Character, action: Action, **faces: list[int]) -> None:
        health.record(viewer, character.pk, action, DiceSource({str(character.pk): faces}, Random(1)))

    def wait(seconds: int) -> None:
        clock.pass_time(viewer, Plan(seconds), DiceSource(random=Random(1)))

    record(miri, Hit(3, "Thrown from a mule", part=Part.LEFT_LEG, past_vp=True))
    wait(2 * DAY + 9 * HOUR)

    record(ranil, Hit(18, "Crossbow bolt at the ford", PIERCING, penetration=2))
    record(
        tavish,
        Hit(36, "Boulder rolled from the ridge", part=Part.RIGHT_LEG, penetration=3),
        injury=[1, 1],
        injury_percent=[45],
    )
    record(ambusher, Hit(18, "Sefa's arrow", PIERCING, Part.RIGHT_ARM, penetration=3))
    wait(ROUND)
    record(ranil, Hit(22, "Spear thrust", PIERCING, Part.LEFT_ARM, penetration=3), injury=[1, 1], injury_percent=[25])
    record(odile, Hit(21, "Long knife", PIERCING))
    record(sefa, Exert(14))
    wait(ROUND)
    record(ranil, Hit(12, "Knife cut", PIERCING))
    record(ranil, Bind())
    wait(4 * HOUR - 2 * ROUND)

    record(tavish, Heal(4, "Miri's prayer", Part.RIGHT_LEG))
    record(tavish, Care(on=True))
    wait(2 * DAY)
    wait(2 * DAY + 2 * HOUR)
