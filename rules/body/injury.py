"""The Injury Roll, which follows a hit or a heavy loss of blood."""

from collections.abc import Callable
from dataclasses import replace

from rules.body.charts import doubles
from rules.body.consciousness import fall_unconscious, start_dying
from rules.body.patient import BodyPart, Patient
from rules.corrections import describe
from rules.figures import Label
from rules.health import Kind, Roll, Working, Wound
from rules.numbers import count, show

# The result must be at least this far under the Injury Roll for each to happen.
_DEPTHS = ((0, "injury_percent", "Injury"), (3, "permanent_percent", "Permanent"), (6, "deadly_percent", "Deadly"))
_MAY_FAINT_WITHIN = 3


def injury_roll(
    patient: Patient, part: BodyPart, wound: int, loss: int, penetration: int, record: Callable[[], int] | None = None
) -> bool:
    """Gives whether there was a Deadly Injury. `record` supplies the wound that is to hold an Injury, if not this."""
    if patient.profile.special and all(each.score > 0 for each in patient.parts.values()):
        return False
    danger_terms = (
        ("Doubles of the depth below zero", doubles(max(0, -part.score))),
        ("Penetration", penetration),
        ("Only bludgeoning loss", 0 if part.penetrating else -1),
    )
    danger = sum(value for _, value in danger_terms)
    under_by = danger - _roll_against(patient, part, wound, danger, danger_terms)
    deadly = False
    if under_by >= 0:
        wound = record() if record else wound
        deadly = _injure(patient, part, patient.wounds[wound], loss, under_by)
    if under_by >= -_MAY_FAINT_WITHIN and (part.part.vital or deadly) and not patient.unconscious:
        _stay_conscious(patient, part, wound, danger)
    return deadly


def suffer_deadly(patient: Patient, part: BodyPart, wound: Wound) -> None:
    if part.part.vital:
        start_dying(patient, f"a Deadly Injury to the {part.name}", part, wound.number)
        return
    part.destroyed = part.destroyed or wound.deadly > part.maximum
    text = f"{part.name} is {'destroyed' if part.destroyed else 'useless'}."
    patient.tell(Kind.CONDITION, text, Label.BOOK, part, wound.number)


def _roll_against(patient: Patient, part: BodyPart, wound: int, danger: int, danger_terms: Working) -> int:
    title = f"Injury Roll, {part.name}"
    resist_death = patient.profile.resist_death
    pool = patient.pool
    faces = patient.dice.roll("injury", 10, 2, title, patient.now)
    result = sum(faces) + resist_death + pool
    if not patient.quiet:
        bonus = (("Resist Death", resist_death), ("Pool", pool))
        bonuses = " and ".join(f"{name} {show(value, signed=True)}" for name, value in bonus if value)
        text = (
            f"{title}: needs more than {show(danger)}, and {faces[0]} + {faces[1]}{bonuses and ' with '}{bonuses} "
            f"makes {show(result)}. {'No Injury' if result > danger else 'Injured'}."
        )
        roll = Roll("injury", title, 10, faces, danger_terms, bonus, result > danger)
        patient.tell(Kind.ROLL, text, Label.BOOK if patient.profile.special else Label.HOUSE, part, wound, roll=roll)
    return result


def _injure(patient: Patient, part: BodyPart, wound: Wound, loss: int, under_by: int) -> bool:
    points = [loss]
    for depth, dice, name in _DEPTHS:
        points.append(_share(patient, part, wound.number, points[-1], dice, name) if under_by >= depth else 0)
    wound = replace(wound, injury=points[1], permanent=points[2], deadly=points[3])
    wound = replace(wound, severity=wound.severity_now)
    patient.keep(wound)
    if not patient.quiet:
        patient.tell(Kind.INJURED, f"{part.name}: the wound is {describe(wound)}.", Label.BOOK, part, wound.number)
    if wound.deadly:
        suffer_deadly(patient, part, wound)
    return wound.deadly > 0


def _share(patient: Patient, part: BodyPart, wound: int, whole: int, dice: str, name: str) -> int:
    title = f"{name} share, {part.name}"
    faces = patient.dice.roll(dice, 100, 1, title, patient.now)
    points = -(-whole * faces[0] // 100)
    if not patient.quiet:
        text = f"{title}: {faces[0]}% of {whole}, rounded up, is {count(points, 'point')}."
        patient.tell(Kind.ROLL, text, Label.BOOK, part, wound, roll=Roll(dice, title, 100, faces))
    return points


def _stay_conscious(patient: Patient, part: BodyPart, wound: int, danger: int) -> None:
    profile = patient.profile
    on_d100 = patient.profile.house.injury_save_on_d100
    terms = (
        ("Willpower", profile.willpower),
        ("Constitution", profile.constitution),
        ("Injury Roll", -danger),
        ("Penalty", patient.penalty) if on_d100 else ("Pool", patient.pool),
    )
    title = "Save to stay conscious"
    margin, _ = patient.save("injury_save", title, terms, part, wound, on_d100=on_d100, label=Label.READING)
    if margin < 0:
        fall_unconscious(patient, part, wound)
