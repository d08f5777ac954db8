"""A hit, in the order of the rules."""

from rules.actions import Hit
from rules.armour import through_armour
from rules.body import bleeding
from rules.body.charts import sphere
from rules.body.consciousness import fall_unconscious
from rules.body.injury import injury_roll
from rules.body.patient import BodyPart, Patient
from rules.body.points import penetrating_share
from rules.figures import Label
from rules.health import Kind, check_amount
from rules.numbers import show


def take_hit(patient: Patient, hit: Hit) -> None:
    check_amount("Damage", hit.damage)
    check_amount("Penetration", hit.penetration)
    if not hit.damage:
        patient.tell(Kind.NOTE, "No damage.")
    damage, steps = through_armour(hit, patient.now, patient.quiet)
    patient.outcomes += steps
    loss = damage - lose_vp(patient, 0 if hit.past_vp else damage)
    if not loss:
        return
    part = patient.parts[hit.part]
    wound = _wound(patient, part, hit, loss)
    deadly = injury_roll(patient, part, wound, loss, hit.penetration)
    overwhelming = loss > part.maximum and (part.part.vital or deadly)
    if (hit.surprise or overwhelming) and not patient.unconscious:
        _resist_knockout(patient, part, wound)
    if bleeding.would_bleed(patient, part):
        bleeding.start(patient, part, wound)


def lose_vp(patient: Patient, damage: int) -> int:
    """Gives how much VP took. Being hit holds up the next returns, whatever it costs."""
    patient.strained_at = patient.now
    taken = min(damage, patient.vp)
    if taken:
        patient.vp_lost += taken
        patient.tell(Kind.FATIGUE, f"VP takes {taken}, leaving {patient.vp} of {patient.profile.vp}.")
    return taken


def _wound(patient: Patient, part: BodyPart, hit: Hit, loss: int) -> int:
    part.meter = 0
    penetrating = penetrating_share(loss, hit.type)
    wound = patient.open_wound(part, loss, penetrating, hit.type, hit.cause)
    if patient.quiet:
        return wound
    split = f"{loss - penetrating} bludgeoning and {penetrating} penetrating" if penetrating else "all bludgeoning"
    text = f"{part.name} loses {loss} DP, {split}, leaving {show(part.score)} of {part.maximum}."
    patient.tell(Kind.HURT, text, Label.BOOK, part, wound)
    return wound


def _resist_knockout(patient: Patient, part: BodyPart, wound: int) -> None:
    grit = patient.profile.willpower + patient.profile.constitution
    terms = (("Sphere of Willpower + Constitution", sphere(grit)), ("Pool", patient.pool))
    margin, _ = patient.save("knockout_save", "Save against knockout", terms, part, wound)
    if margin < 0:
        fall_unconscious(patient, part, wound)
