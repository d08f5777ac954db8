"""Setting a pool or a wound by hand. No dice are rolled, nothing starts to bleed and no healing meter is set back."""

from dataclasses import replace

from rules.actions import AddWound, AmendWound, DamageType, StrikeWound
from rules.body import bleeding, consciousness
from rules.body.actions import Adjust, Adjustable
from rules.body.fatigue import HOLDING_ROWS
from rules.body.injury import suffer_deadly
from rules.body.patient import BodyPart, Patient
from rules.body.points import penetrating_share
from rules.body.treatment import restore, settle
from rules.corrections import correct
from rules.figures import Label
from rules.health import Kind, Refused, Severity, Wound, check_amount
from rules.numbers import count


def adjust(patient: Patient, action: Adjust) -> None:
    check_amount("The points lost", action.lost)
    if not action.reason.strip():
        raise Refused("An adjustment needs a reason.")
    match action.pool:
        case Adjustable.VP:
            if action.lost > patient.profile.vp:
                raise Refused(f"There is only {patient.profile.vp} VP to lose.")
            name = "VP"
            was = patient.vp_lost
            patient.vp_lost = action.lost
        case Adjustable.ROUND_EP:
            name = "Round EP"
            was = patient.round_ep
            patient.round_ep = action.lost
        case Adjustable.HOUR_EP:
            name = "Hour EP"
            was = patient.hour_ep
            patient.hour_ep = action.lost
        case Adjustable.HELD_EP:
            if action.lost and patient.row not in HOLDING_ROWS:
                raise Refused("EP is held only on rows 1 to 3.")
            name = "Held EP"
            was = patient.held_ep
            patient.held_ep = action.lost
        case _:
            _adjust_dp(patient, patient.parts[action.part], DamageType(action.pool), action)
            return
    patient.tell(Kind.FATIGUE, f"{name} lost is set from {was} to {action.lost}.", Label.HOUSE)


def correct_wound(patient: Patient, action: AddWound | AmendWound | StrikeWound) -> None:
    before = dict(patient.wounds)
    was_at_deaths_door = _at_deaths_door(patient)
    done = correct(tuple(before.values()), patient.wounds_taken, action, patient.now, injuries=True)
    wound = done.wound
    part = patient.parts[done.wound.part]
    if done.kind is Kind.STRUCK:
        patient.keep(replace(wound, left=0, penetrating=0))
    else:
        patient.keep(replace(wound, penetrating=_penetrating_after(wound, done.change)))
    patient.wounds = {each.number: patient.wounds[each.number] for each in done.wounds}
    patient.wounds_taken = done.wounds_taken
    patient.tell(done.kind, f"{part.name}. {done.text}", Label.HOUSE, part, wound.number)

    was_deadly = before[wound.number].deadly if wound.number in before else 0
    if wound.deadly > was_deadly:
        suffer_deadly(patient, part, wound)
    elif wound.deadly < was_deadly or (done.kind is Kind.STRUCK and wound.severity is Severity.DEADLY):
        part.destroyed = part.destroyed and any(each.deadly > part.maximum for each in patient.wounds_of(part))
    settle(patient, part)
    if was_at_deaths_door and not _at_deaths_door(patient):
        consciousness.stop_dying(patient)
    if not patient.dead:
        consciousness.wake_if_able(patient)


def _penetrating_after(wound: Wound, change: int) -> int:
    """Points are added as a hit would add them. They are taken away as blood first, and then likewise."""
    if change >= 0:
        return wound.penetrating + penetrating_share(change, wound.type)
    blood = min(-change, wound.bled)
    taken = blood + penetrating_share(-change - blood, wound.type)
    return min(wound.left, max(0, wound.penetrating - taken))


def _adjust_dp(patient: Patient, part: BodyPart, type: DamageType, action: Adjust) -> None:
    blunt = type == DamageType.BLUDGEONING
    was = part.bludgeoning if blunt else part.penetrating
    text = f"{part.name}: {type} loss is set from {was} to {action.lost}."
    if action.lost > was:
        more = action.lost - was
        wound = patient.open_wound(part, more, 0 if blunt else more, type, action.reason)
        patient.tell(Kind.ADDED, text, Label.HOUSE, part, wound)
        return
    if part.lost - (was - action.lost) < patient.permanent(part):
        permanent = count(patient.permanent(part), "Permanent point")
        raise Refused(f"{part.name} cannot have lost less than its {permanent}. Cure the Injury first.")
    patient.tell(Kind.NOTE, text, Label.HOUSE, part)
    fewer = was - action.lost
    restore(patient, part, penetrating=0 if blunt else fewer, bludgeoning=fewer if blunt else 0)
    if not patient.dead:
        consciousness.wake_if_able(patient)


def _at_deaths_door(patient: Patient) -> bool:
    deadly = any(wound.deadly and wound.part.vital for wound in patient.wounds.values())
    return deadly or bleeding.bled_out(patient) is not None
