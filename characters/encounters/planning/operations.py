"""Planning an encounter, and starting it."""

from collections.abc import Collection
from decimal import Decimal
from uuid import UUID, uuid4

from campaign.access import Viewer
from campaign.bounds import check_name
from campaign.merging import Edits, merged
from campaign.refusals import Refused
from campaign.writing import operation, require_gm
from characters import access, ledger
from characters.encounters import combatants, rolling
from characters.encounters.newcomers import Newcomers
from characters.encounters.stages import at_stage
from characters.ledger import turns
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.turn_order import Order
from characters.models import Encounter
from characters.roster import operations as roster
from rules.play.requests import Perceive

Stage = Encounter.Stage


@operation
def plan(viewer: Viewer, name: str, newcomers: Newcomers, encounter_id: UUID | None = None) -> Encounter:
    """A page that must find its way back to the plan chooses the `encounter_id`."""
    require_gm(viewer)
    check_name(name)
    if encounter_id and Encounter.objects.filter(pk=encounter_id).exists():
        raise Refused("This was planned already. Change it in the list of encounters.")
    encounter = viewer.campaign.encounters.create(pk=encounter_id or uuid4(), name=name)
    combatants.bring_in(viewer, encounter, newcomers)
    return encounter


@operation
def change_plan(
    viewer: Viewer, encounter_id: UUID, edits: Edits, newcomers: Newcomers, leaving: Collection[UUID] = ()
) -> Encounter:
    """Its one field to edit is `name`. Whoever is neither a newcomer nor leaving stays as they are."""
    encounter = at_stage(viewer, encounter_id, Stage.PLANNED)
    encounter.name = merged(edits, {"name": encounter.name}).get("name", encounter.name)
    check_name(encounter.name)
    encounter.save(update_fields=["name"])
    encounter.combatants.filter(character__in=leaving).delete()
    combatants.bring_in(viewer, encounter, newcomers)
    return encounter


@operation
def delete_plan(viewer: Viewer, encounter_id: UUID) -> None:
    at_stage(viewer, encounter_id, Stage.PLANNED).delete()
    viewer.campaign.announce(secret=True)


@operation
def start(
    viewer: Viewer,
    encounter_id: UUID,
    dice: DiceSource = RANDOM_DICE,
    *,
    reveal: Collection[UUID] = (),
    unready: Collection[UUID] = (),
    notice: Perceive | None = None,
) -> Encounter:
    """The `unready` are surprised, unless they make the roll to `notice`."""
    encounter = at_stage(viewer, encounter_id, Stage.PLANNED)
    if running := access.running_encounters(viewer).first():
        raise Refused(f"{running} is under way. End it first.")
    encounter.combatants.filter(character__retired=True).delete()
    roster.switch(viewer, list(reveal), "reveal")
    for number, place in enumerate(Order(encounter).places, 1):
        character = place.character
        if character.pk in unready:
            place.combatant.surprised = not (notice and rolling.notices(viewer, character, notice, dice))
        reaction_time = rolling.reaction_time(viewer, character, dice)
        place.combatant.order = Decimal(number) if reaction_time is None else reaction_time
        place.combatant.save(update_fields=["surprised", "order"])
    turns.give_turn(encounter, next(iter(Order(encounter).still_to_act), None))
    encounter.stage = Stage.RUNNING
    encounter.after_step = ledger.last_number(viewer.campaign)
    encounter.save(update_fields=["stage", "after_step"])
    viewer.campaign.announce()
    return encounter
