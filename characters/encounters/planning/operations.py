"""Planning an encounter, starting it, and planning it again."""

from collections.abc import Collection
from decimal import Decimal
from uuid import UUID

from campaign.access import Viewer
from campaign.bounds import check_name, check_range
from campaign.merging import Edits, merged
from campaign.refusals import Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access, ledger
from characters.creatures import operations as creatures
from characters.encounters import combatants, rolling
from characters.encounters.newcomers import Newcomers
from characters.encounters.stages import at_stage
from characters.ledger import turns
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.turn_order import Order
from characters.models import Combatant, Encounter, PlannedCreature
from characters.roster import operations as roster
from rules import limits
from rules.play.requests import Perceive

Stage = Encounter.Stage


@operation
def plan(viewer: Viewer, name: str, newcomers: Newcomers) -> Encounter:
    require_gm(viewer)
    check_name(name)
    encounter = viewer.campaign.encounters.create(name=name)
    combatants.bring_in(viewer, encounter, newcomers)
    return encounter


@operation
def plan_again(viewer: Viewer, encounter_id: UUID) -> Encounter:
    """A new plan like the one that a past fight began with. Whoever has been retired since is left out."""
    fought = at_stage(viewer, encounter_id, Stage.ENDED)
    encounter = viewer.campaign.encounters.create(name=fought.name)
    for each in fought.combatants.filter(planned=True, character__retired=False).order_by("place"):
        combatants.join(encounter, [each.character], each.side, unready=each.unready)
    for planned in fought.creatures.values("creature_id", "name", "how_many", "side", "unready"):
        encounter.creatures.create(**planned)
    viewer.campaign.announce(secret=True)
    return encounter


@operation
def rename(viewer: Viewer, encounter_id: UUID, edits: Edits) -> None:
    encounter = at_stage(viewer, encounter_id, Stage.PLANNED)
    encounter.name = merged(edits, {"name": encounter.name}).get("name", encounter.name)
    check_name(encounter.name)
    encounter.save(update_fields=["name"])
    viewer.campaign.announce(secret=True)


@operation
def bring_in(viewer: Viewer, encounter_id: UUID, newcomers: Newcomers, *, reveal: bool = False) -> None:
    """Into a plan, or into a running fight at the end of its order. Only a fight can `reveal` them."""
    require_gm(viewer)
    encounter = one_or_not_found(access.encounters(viewer), pk=encounter_id)
    if encounter.stage == Stage.ENDED:
        raise Refused("This fight is over.")
    arrivals = combatants.bring_in(viewer, encounter, newcomers)
    if encounter.stage == Stage.RUNNING:
        roster.switch(viewer, [each.pk for each in arrivals if reveal], "reveal")
        viewer.campaign.announce(secret=all(each.is_secret for each in arrivals))


@operation
def change_line(
    viewer: Viewer,
    encounter_id: UUID,
    key: str,
    *,
    side: str | None = None,
    unready: bool | None = None,
    how_many: int | None = None,
) -> None:
    """`key` is that of a combatant or a planned creature. Whatever is None stays as it is."""
    encounter = at_stage(viewer, encounter_id, Stage.PLANNED)
    line = _line(encounter, key)
    if line is None:
        raise Refused("They have been taken out of the plan meanwhile.")
    line.side = line.side if side is None else combatants.checked_side(side)
    line.unready = line.unready if unready is None else unready
    if isinstance(line, PlannedCreature):
        line.how_many = line.how_many if how_many is None else how_many
        alike = encounter.creatures.exclude(pk=line.pk).exclude(creature=None)
        if there_already := alike.filter(creature=line.creature_id, side=line.side).first():
            line.how_many += there_already.how_many
            there_already.delete()
        check_range("how_many", line.how_many, 1, limits.COPIES)
    line.save()
    combatants.check_size(encounter)
    viewer.campaign.announce(secret=True)


@operation
def catch_unready(viewer: Viewer, encounter_id: UUID, side: str, unready: bool) -> None:
    """A whole side at once."""
    encounter = at_stage(viewer, encounter_id, Stage.PLANNED)
    for lines in (encounter.combatants, encounter.creatures):
        lines.filter(side=combatants.checked_side(side)).update(unready=unready)
    viewer.campaign.announce(secret=True)


@operation
def take_out(viewer: Viewer, encounter_id: UUID, key: str) -> None:
    if line := _line(at_stage(viewer, encounter_id, Stage.PLANNED), key):
        line.delete()
        viewer.campaign.announce(secret=True)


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
    notice: Perceive | None = None,
) -> Encounter:
    """Makes the copies. The unready are surprised, unless they make the roll to `notice`.

    Among those to `reveal`, a creature's id stands for all its copies.
    """
    encounter = at_stage(viewer, encounter_id, Stage.PLANNED)
    if running := access.running_encounters(viewer).first():
        raise Refused(f"{running} is under way. End it first.")
    encounter.combatants.filter(character__retired=True).delete()
    creature_of = _make_the_copies(viewer, encounter)
    places = Order(encounter).places
    if not places:
        raise Refused("Nobody is in this encounter yet.")
    everyone = [place.character.pk for place in places]
    roster.switch(viewer, [pk for pk in everyone if creature_of.get(pk, pk) in reveal], "reveal")
    for number, place in enumerate(places, 1):
        character = place.character
        if place.combatant.unready:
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


def _make_the_copies(viewer: Viewer, encounter: Encounter) -> dict[UUID, UUID]:
    """Gives each copy's creature, by their ids."""
    creature_of: dict[UUID, UUID] = {}
    for planned in encounter.creatures.all():
        if planned.creature_id is None:
            raise Refused(f"{planned} is no longer in the library. Take it out of the plan first.")
        copies = creatures.make_copies(viewer, planned.creature_id, planned.how_many, planned.seed)
        combatants.join(encounter, copies, planned.side, unready=planned.unready, planned=False)
        creature_of |= {each.pk: planned.creature_id for each in copies}
    return creature_of


def _line(encounter: Encounter, key: str) -> Combatant | PlannedCreature | None:
    lines: list[Combatant | PlannedCreature] = [*encounter.combatants.all(), *encounter.creatures.all()]
    return next((each for each in lines if each.key == key), None)
