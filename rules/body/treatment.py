"""What a helper, a surgeon or the GM can do for a body."""

from dataclasses import replace
from fractions import Fraction

from rules.actions import Care, Heal
from rules.body import bleeding, consciousness, fatigue
from rules.body.actions import Bind, Cure, FirstAid, TakeDisability
from rules.body.healing import healing_news
from rules.body.patient import BodyPart, Patient
from rules.body.points import healed_at_once
from rules.body.state import Disability, Pace
from rules.figures import Label
from rules.health import Condition, Kind, Refused, Roll, check_amount
from rules.numbers import count
from rules.play.d100 import D100


def care(patient: Patient, action: Care) -> None:
    patient.under_care = action.on
    text = "Under care: healing is twice as fast." if action.on else "No longer under care."
    patient.tell(Kind.NOTE, text, Label.HOUSE)


def first_aid(patient: Patient, action: FirstAid) -> None:
    """The chance is the helper's, so the patient's penalty does not come off it."""
    check_amount("The chance", action.chance)
    part = patient.parts[action.part]
    if not part.bleeding_every:
        patient.tell(Kind.NOTE, f"{part.name} is not bleeding.", Label.BOOK, part)
        return
    terms = (
        ("Helper's chance", action.chance),
        ("Penetrating loss", -part.penetrating),
        ("Earlier tries", -10 * part.first_aid_tries),
    )
    part.first_aid_tries += 1
    title = f"First aid, {part.name}"
    wound = bleeding.source(patient, part)
    if not action.chance:
        patient.tell(Kind.NOTE, f"{title}: a chance of 0 is not rolled.", Label.BOOK, part, wound)
        return
    chance = sum(value for _, value in terms)
    (face,) = patient.dice.roll("first_aid", 100, 1, title, patient.now)
    helps = D100.UNDER.succeeds(face, chance)
    roll = Roll("first_aid", title, 100, (face,), terms, succeeded=helps)
    text = f"{title}: {D100.UNDER.tell(face, chance)}."
    patient.tell(Kind.ROLL, text, Label.BOOK, part, wound, roll=roll)
    if helps:
        bleeding.slow(patient, part)


def bind(patient: Patient, action: Bind) -> None:
    parts = [part for part in patient.bleeding if action.part in (None, part.part)]
    if not parts:
        patient.tell(Kind.NOTE, "There was no bleeding to stop.", Label.HOUSE)
    for part in parts:
        bleeding.stop(patient, part, "is bound, and stops bleeding")


def heal(patient: Patient, action: Heal) -> None:
    check_amount("Points", action.points)
    chosen = patient.parts[action.part] if action.part else None
    parts = [chosen] if chosen else list(patient.parts.values())
    shares = _healing_by_part(patient, parts, action.points)
    if not shares:
        is_hurt = action.points and any(part.lost for part in parts)
        only = "Only a cure removes Permanent points." if is_hurt else "There was nothing to heal."
        patient.tell(Kind.NOTE, only, Label.HOUSE, chosen)
    for part, points in shares.items():
        penetrating = min(points, part.penetrating)
        restore(patient, part, penetrating, points - penetrating)
    consciousness.wake_if_able(patient)


def _healing_by_part(patient: Patient, parts: list[BodyPart], points: int) -> dict[BodyPart, int]:
    """First each part is brought above 0, the vital ones before the limbs. The rest goes to the worst hurt first."""
    parts = sorted(parts, key=lambda part: Fraction(part.score, part.maximum))
    needs = [(part, 1 - part.score) for part in sorted(parts, key=lambda part: not part.part.vital)]
    shares: dict[BodyPart, int] = {}
    for part, need in (*needs, *((part, part.lost) for part in parts)):
        given = shares.get(part, 0)
        if (share := min(points, need, part.lost - patient.permanent(part) - given)) > 0:
            shares[part] = given + share
            points -= share
    return shares


def restore(patient: Patient, part: BodyPart, penetrating: int, bludgeoning: int) -> None:
    wounds = patient.wounds_of(part)
    for before, after in zip(wounds, healed_at_once(wounds, penetrating, bludgeoning), strict=True):
        patient.keep(after)
        if healed := before.left - after.left:
            patient.outcomes.append(healing_news(patient, after, healed))
    settle(patient, part)


def settle(patient: Patient, part: BodyPart) -> None:
    """Ends whatever a part's losses no longer call for."""
    if part.bleeding_every and not bleeding.would_bleed(patient, part):
        bleeding.stop(patient, part)
    if part.destroyed and not patient.permanent(part):
        part.destroyed = False
        patient.tell(Kind.CONDITION, f"{part.name} is no longer destroyed.", Label.HOUSE, part)


def stabilise(patient: Patient) -> None:
    told = len(patient.outcomes)
    for wound in [wound for wound in patient.wounds.values() if wound.deadly]:
        part = patient.parts[wound.part]
        patient.keep(replace(wound, deadly=0))
        text = f"{part.name}: {count(wound.deadly, 'Deadly point')} now merely Permanent."
        patient.tell(Kind.INJURY_MENDED, text, Label.HOUSE, part, wound.number)
    for part in patient.bleeding:
        bleeding.stop(patient, part)
    consciousness.stop_dying(patient)
    if len(patient.outcomes) == told:
        patient.tell(Kind.NOTE, "Already stable.", Label.HOUSE)


def cure(patient: Patient, action: Cure) -> None:
    check_amount("Points", action.points)
    if action.part is not None and action.disability is None:
        _cure_injuries(patient, patient.parts[action.part], action.points)
    elif action.part is None and action.disability is not None:
        _cure_disability(patient, action.disability, action.points)
    else:
        raise Refused("A cure needs either a part or a disability.")


def take_disability(patient: Patient, action: TakeDisability) -> None:
    part = patient.parts[action.part]
    name = action.name.strip()
    wound = next((wound for wound in patient.wounds_of(part) if wound.permanent), None)
    if not name:
        raise Refused("A disability needs a name.")
    if wound is None:
        raise Refused(f"{part.name} has no Permanent points to trade.")
    if wound.deadly:
        raise Refused("An Injury with Deadly points cannot be traded. Stabilise the character first.")
    patient.keep(replace(wound, injury=wound.injury - wound.permanent, permanent=0))
    patient.disabilities += (Disability(name, wound.permanent + 1),)
    traded = count(wound.permanent, "Permanent point")
    text = f"{part.name}: trades {traded} for a disability of {wound.permanent + 1}, {name}."
    patient.tell(Kind.INJURY_MENDED, text, Label.BOOK, part, wound.number)
    settle(patient, part)


def rouse(patient: Patient) -> None:
    if patient.unconscious:
        consciousness.wake(patient, Label.HOUSE)
    elif patient.pace == Pace.ASLEEP:
        fatigue.set_pace(patient, Pace.DAILY)
        patient.tell(Kind.FATIGUE, "Is woken from sleep.", Label.HOUSE)
    else:
        raise Refused("This character is already awake.")


def declare_dead(patient: Patient) -> None:
    fatigue.set_pace(patient, Pace.DAILY)
    for part in patient.bleeding:
        patient.set_bleeding(part, None)
    patient.dead = True
    patient.dying = False
    patient.tell(Kind.CONDITION, "Dead, by the GM's word.", Label.HOUSE, begins=Condition.DEAD)


def revive(patient: Patient) -> None:
    """They come back stable with all their wounds, and conscious only if those allow it."""
    if not patient.dead:
        raise Refused("Only the dead can be revived.")
    patient.dead = False
    patient.tell(Kind.CONDITION, "Lives again.", Label.HOUSE, ends=Condition.DEAD)
    stabilise(patient)
    patient.unconscious = not consciousness.well_enough_to_wake(patient)
    patient.may_wake_at = patient.now


def _cure_injuries(patient: Patient, part: BodyPart, points: int) -> None:
    if not patient.permanent(part):
        raise Refused(f"{part.name} has no Permanent points to cure.")
    for wound in patient.wounds_of(part):
        if cured := min(points, wound.permanent):
            points -= cured
            left = wound.permanent - cured
            patient.keep(replace(wound, injury=wound.injury - cured, permanent=left, deadly=min(wound.deadly, left)))
            text = f"{part.name}: {count(cured, 'Permanent point')} cured, leaving {left}."
            patient.tell(Kind.INJURY_MENDED, text, Label.HOUSE, part, wound.number)
    settle(patient, part)


def _cure_disability(patient: Patient, name: str, points: int) -> None:
    wanted = name.strip().casefold()
    remaining = []
    if all(each.name.casefold() != wanted for each in patient.disabilities):
        raise Refused(f"There is no disability named “{name}”.")
    for each in patient.disabilities:
        cured = min(points, each.points) if each.name.casefold() == wanted else 0
        points -= cured
        if cured:
            patient.tell(Kind.NOTE, f"{each.name}: {count(cured, 'point')} cured, leaving {each.points - cured}.")
        if cured < each.points:
            remaining.append(replace(each, points=each.points - cured))
    patient.disabilities = tuple(remaining)
