"""What a GM asks of the clock, and working it out. The pass and its preview both come through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID

from campaign.models import Campaign
from campaign.refusals import BadValue, Refused
from characters.ledger.passing import pass_time
from characters.ledger.step_builder import StepBuilder
from characters.sheet import Sheet
from rules import calendar, limits
from rules.actions import Action, Care
from rules.body.actions import SetPace
from rules.body.state import Pace


@dataclass(frozen=True)
class Plan:
    """Time passes for `months` and `seconds`, or else `until` an instant.

    The party first takes up the `pace` and the `care`; whatever is None stays as it is.
    `parked` says, by id, who goes off the clock and who comes back on it.
    """

    seconds: int = 0
    months: int = 0
    until: int | None = None
    a_nights_sleep: bool = False
    pace: Pace | None = None
    row: int = 0
    care: bool | None = None
    parked: Mapping[UUID, bool] = field(default_factory=dict)

    def length(self, campaign: Campaign) -> int:
        start = campaign.calendar.months_later(campaign.clock, self.months) if self.months else campaign.clock
        seconds = (start + self.seconds if self.until is None else self.until) - campaign.clock
        if seconds == 0 and self.until is None:
            raise Refused("No time would pass. Say how long.")
        blamed = "amount" if self.until is None else "until"
        if seconds <= 0:
            raise BadValue(blamed, f"Time only goes forward. It is now {campaign.now}.")
        if seconds > calendar.LONGEST_PASS:
            raise BadValue(blamed, f"The limit is {limits.PASS_YEARS:,} years at a time.")
        return seconds


def work_out(builder: StepBuilder, plan: Plan) -> None:
    seconds = plan.length(builder.campaign)
    if plan.parked:
        for each in builder.everyone(pk__in=plan.parked, retired=False):
            if each.character.parked != plan.parked[each.character.pk]:
                each.edit("parked", plan.parked[each.character.pk])
    if plan.a_nights_sleep or plan.pace or plan.care is not None:
        party = [each for each in builder.as_they_stand(retired=False) if each.in_the_party and not each.parked]
        for each in builder.of_each(party):
            for order in _orders(plan, each.sheet):
                builder.order(each.character, order)
    pass_time(builder, seconds, a_nights_sleep=plan.a_nights_sleep)


def _orders(plan: Plan, sheet: Sheet) -> list[Action]:
    orders: list[Action] = []
    pace = Pace.ASLEEP if plan.a_nights_sleep else plan.pace
    if pace and SetPace in sheet.ruleset.wounds.actions:
        orders.append(SetPace(pace, plan.row if pace == Pace.AWAKE else 0))
    if plan.care is not None and Care in sheet.ruleset.wounds.actions:
        orders.append(Care(on=plan.care))
    return orders
