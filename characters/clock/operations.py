"""The steps that may touch everyone in a campaign."""

from dataclasses import replace
from uuid import UUID

from campaign.access import Viewer
from campaign.refusals import BadValue, Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import history_access, ledger
from characters.clock.plan import Plan, work_out
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.step_builder import StepBuilder
from characters.ledger.undoing import take_back
from characters.models import Step
from characters.models.ledger import CHANGE_RULES
from characters.names import listed
from rules.health import Result


@ledger.step_operation
def pass_time(viewer: Viewer, plan: Plan, dice: DiceSource = RANDOM_DICE) -> StepBuilder:
    require_gm(viewer)
    builder = StepBuilder(viewer, "pass", dice)
    work_out(builder, plan)
    return builder


@ledger.step_operation
def undo(viewer: Viewer, step_id: UUID) -> StepBuilder:
    require_gm(viewer)
    builder = StepBuilder(viewer, "undo")
    take_back(builder, one_or_not_found(history_access.steps(viewer), pk=step_id))
    return builder


@operation
def change_wound_rules(viewer: Viewer, ruleset_key: str) -> Step:
    require_gm(viewer)
    campaign = viewer.campaign
    ruleset = next((each for each in campaign.ruleset.alternatives if each.key == ruleset_key), None)
    if ruleset is None:
        raise BadValue("ruleset", f"This campaign plays {campaign.ruleset.name}, and cannot change to those rules.")
    with ledger.step(viewer, CHANGE_RULES) as builder:
        everyone = builder.everyone(is_object=False)
        if hurt := [each.character.name for each in everyone if each.sheet.health.is_harmed]:
            raise Refused(
                f"The wound rules can change only while nobody is hurt or tired, retired or not: {listed(hurt, 8)}."
            )
        for each in everyone:
            fresh = ruleset.wounds.state_type(wounds_taken=each.sheet.state.wounds_taken)
            each.sheet = replace(each.sheet, ruleset=ruleset, state=fresh)
            if each.character.health:
                each.take({"do": CHANGE_RULES}, Result(fresh))
        campaign.log_rule(viewer.person, "Rules", campaign.ruleset.name, ruleset.name)
        campaign.ruleset_key = ruleset.key
        campaign.save(update_fields=["ruleset_key"])
    return builder.step
