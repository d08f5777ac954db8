"""What passing time would do: the step itself, worked out on dice of its own and never stored."""

from dataclasses import dataclass
from random import Random

from django.db.models import F, Max, Q

from campaign.access import Viewer
from characters import access
from characters.clock.plan import Plan, work_out
from characters.health.prognosis import Prognosis
from characters.ledger.dice import DiceSource
from characters.ledger.step_builder import Pending, StepBuilder
from characters.models import Character
from characters.models.character import IN_THE_PARTY, CharacterQuerySet
from characters.sheet import Sheet
from rules.health import Condition, Kind, Outcome, Pool

MOST_FORESEEN = 40
MOST_TURNS_TOLD = 6
_LEFT_TO_DICE_OR_THE_GM = {Condition.BLEEDING, Condition.DYING}


@dataclass(frozen=True)
class Foreseen:
    """What passing time would do to one character.

    `after` is None for one who bleeds or is dying, since dice or the GM will decide.
    """

    character: Character
    sheet: Sheet
    prognosis: Prognosis
    after: Sheet | None = None
    turns: tuple[Outcome, ...] = ()
    pools: tuple[Pool, ...] = ()
    rolls_dice: bool = False

    @property
    def points_healed(self) -> int:
        assert self.after is not None
        return _points_lost(self.sheet) - _points_lost(self.after)

    @property
    def is_worth_telling(self) -> bool:
        if Condition.DEAD in self.sheet.health.conditions:
            return False
        return bool(self.sheet.health.wounds or self.turns or self.pools != self.sheet.health.pools)


@dataclass(frozen=True)
class PassPreview:
    """What passing time would do, those in danger first. `left_out` counts those beyond `MOST_FORESEEN`."""

    asked_until: int
    ends_at: int
    characters: list[Foreseen]
    left_out: int
    end_is_certain: bool


def preview(viewer: Viewer, plan: Plan) -> PassPreview:
    builder = StepBuilder(viewer, "pass", DiceSource(random=Random(0)))
    asked_until = viewer.campaign.clock + plan.length(viewer.campaign)
    candidates = _whom_time_may_change(viewer, plan)
    chosen = list(candidates[: MOST_FORESEEN + 1])
    foreseen = builder.of_each(chosen[:MOST_FORESEEN])
    before = {each.character: each.sheet for each in foreseen}
    in_danger = [each for each in foreseen if _LEFT_TO_DICE_OR_THE_GM.intersection(each.sheet.health.conditions)]
    safe = [each for each in foreseen if each not in in_danger]

    builder.cast = builder.cast.filter(pk__in=[each.character.pk for each in safe])
    work_out(builder, plan)

    ends_at = builder.step.clock_after
    afterwards = (_afterwards(each, before[each.character], ends_at) for each in safe)
    left_to_dice = [*in_danger, *(each for each in safe if each.dice.used)]
    unforeseeable = [*(each.character for each in left_to_dice), *chosen[MOST_FORESEEN:]]
    return PassPreview(
        asked_until,
        ends_at,
        [
            *(Foreseen(each.character, each.sheet, Prognosis(each.sheet)) for each in in_danger),
            *(each for each in afterwards if each.is_worth_telling),
        ],
        left_out=candidates.count() - MOST_FORESEEN if len(chosen) > MOST_FORESEEN else 0,
        end_is_certain=not any(each.in_the_party for each in unforeseeable),
    )


def _whom_time_may_change(viewer: Viewer, plan: Plan) -> CharacterQuerySet:
    """The party first, since only they can stop time early. Then whoever was hurt last."""
    coming_back = [pk for pk, parked in plan.parked.items() if not parked]
    going_off = [pk for pk, parked in plan.parked.items() if parked]
    on_the_clock = access.known(viewer).filter(Q(parked=False) | Q(pk__in=coming_back), retired=False)
    changing = on_the_clock.exclude(pk__in=going_off).filter(IN_THE_PARTY | ~Q(health={}), is_object=False)
    last_hurt = Max("injuries__taken_at", filter=Q(injuries__healed_at=None))
    ranked = changing.only("campaign", "is_npc", "followed", "is_object").alias(last_hurt=last_hurt, party=IN_THE_PARTY)
    return ranked.order_by("is_npc", "-party", F("last_hurt").desc(nulls_last=True), "name_order", "pk")


def _afterwards(pending: Pending, before: Sheet, ends_at: int) -> Foreseen:
    after = pending.sheet
    turns = [each for each in pending.outcomes if each.begins or each.ends or each.kind is Kind.CONDITION]
    if len(turns) > MOST_TURNS_TOLD:
        turns = [*turns[: MOST_TURNS_TOLD - 1], turns[-1]]
    pools = after.ruleset.wounds.pools(before.health.course.at(ends_at), after.state)
    # The date of being fit again is under the care that the plan gives.
    return Foreseen(
        pending.character,
        before,
        Prognosis(pending.as_time_began or before),
        after,
        tuple(turns),
        pools,
        bool(pending.dice.used),
    )


def _points_lost(sheet: Sheet) -> int:
    return sum(wound.left for wound in sheet.health.wounds)
