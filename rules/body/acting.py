"""Which rule carries out each action on a body."""

from rules.actions import Action, AddWound, AmendWound, Care, Heal, Hit, StrikeWound
from rules.body import by_hand, fatigue, hit, resizing, treatment
from rules.body.actions import (
    Adjust,
    Bind,
    Cure,
    DeclareDead,
    Exert,
    FirstAid,
    LoseVP,
    Resize,
    Revive,
    SetPace,
    Stabilise,
    TakeDisability,
    Wake,
)
from rules.body.patient import Patient
from rules.health import Refused, check_amount

_FOR_THE_LIVING = (
    Hit,
    Heal,
    Exert,
    SetPace,
    FirstAid,
    Bind,
    Stabilise,
    Cure,
    TakeDisability,
    Wake,
    DeclareDead,
    LoseVP,
)
_FOR_THE_DEAD_TOO = (Care, Resize, Revive, Adjust, AddWound, AmendWound, StrikeWound)
ACTIONS = (*_FOR_THE_LIVING, *_FOR_THE_DEAD_TOO)


def act(patient: Patient, action: Action) -> None:
    if patient.dead and isinstance(action, _FOR_THE_LIVING):
        raise Refused("This character is dead. Revive them first.")
    was_tired = patient.tired
    _apply(patient, action)
    patient.outcomes += fatigue.change_of_tiredness(patient, was_tired)


def _apply(patient: Patient, action: Action) -> None:
    match action:
        case Hit():
            hit.take_hit(patient, action)
        case LoseVP():
            check_amount("VP", action.points)
            hit.lose_vp(patient, action.points)
        case Exert():
            fatigue.exert(patient, action)
        case SetPace():
            fatigue.choose_pace(patient, action)
        case Care():
            treatment.care(patient, action)
        case FirstAid():
            treatment.first_aid(patient, action)
        case Bind():
            treatment.bind(patient, action)
        case Heal():
            treatment.heal(patient, action)
        case Stabilise():
            treatment.stabilise(patient)
        case Cure():
            treatment.cure(patient, action)
        case TakeDisability():
            treatment.take_disability(patient, action)
        case Wake():
            treatment.rouse(patient)
        case DeclareDead():
            treatment.declare_dead(patient)
        case Revive():
            treatment.revive(patient)
        case Resize():
            resizing.resize(patient, action)
        case Adjust():
            by_hand.adjust(patient, action)
        case AddWound() | AmendWound() | StrikeWound():
            by_hand.correct_wound(patient, action)
        case _:
            raise Refused(f"The Body Eclectic has no “{action.do}”.")
