"""Calculators for the Body Eclectic."""

from fractions import Fraction
from random import Random
from typing import Any

from django import forms

from rules import limits
from rules.actions import AddWound, DamageType, Hit, Part
from rules.body import bleeding
from rules.body.charts import doubles, sphere, square
from rules.body.odds import chance_of_making
from rules.body.patient import Patient
from rules.body.profile import Profile
from rules.body.state import Health
from rules.body.wounds import BodyEclectic
from rules.calendar import MINUTE, show_duration, show_wait
from rules.dice import Dice
from rules.forecast import Outlook, forecast, odds_of_dying
from rules.house import HouseRules
from rules.numbers import count, show
from rules.passing import Course
from rules.reference.calculator import Answer, Calculator, percent
from rules.reference.fields import NumberField
from rules.rulesets import MEN_AND_SUPERMEN
from rules.supermen.character import ABILITY_NAMES, Abilities, Character

_BODY = BodyEclectic()
_LARGEST = 200
_TRIALS = 50
# An unhurt average human, for whichever numbers a calculator does not ask for.
_AVERAGE = {"body_dp": 10, "vp": 0, "ep": 30, "constitution": 10, "willpower": 10, "resist_death": 4}


def _number(key: str, label: str, low: int = 1) -> forms.Field:
    return NumberField(low, _LARGEST, label=label, initial=_AVERAGE[key])


def _ability(label: str, initial: int = 10) -> forms.Field:
    return NumberField(1, limits.STAT, label=label, initial=initial)


def _part(initial: Part = Part.BODY) -> forms.Field:
    return forms.TypedChoiceField(choices=[(p.value, p.label) for p in Part], coerce=Part, initial=initial.value)


def _type() -> forms.Field:
    choices = [(each.value, each.capitalize()) for each in DamageType]
    return forms.TypedChoiceField(choices=choices, coerce=DamageType, initial=DamageType.PENETRATING.value)


def _profile(typed: dict[str, Any]) -> Profile:
    numbers: dict[str, Any] = {key: typed.get(key, average) for key, average in _AVERAGE.items()}
    house = HouseRules(more_blood=typed.get("more_blood", False))
    return Profile(**numbers, special=typed.get("special", True), house=house)


def _wounded(profile: Profile, wound: AddWound) -> Health:
    return _BODY.act(profile, Health(), wound, 0, Dice(None)).state if wound.points else Health()


class Charts(Calculator):
    slug = "charts"
    title = "Look up a number"

    number = NumberField(-limits.POINTS, limits.POINTS, initial=42)

    def work_out(self, typed: dict[str, Any]) -> Answer:
        number = typed["number"]
        root = show(square(number)) if number >= 0 else "none"
        return Answer((("Doubles", show(doubles(number))), ("Sphere", show(sphere(number))), ("Square", root)))


class SupermenProfile(Calculator):
    slug = "profile"
    title = "A Men & Supermen profile"

    strength = _ability("Strength")
    agility = _ability("Agility")
    constitution = _ability("Constitution")
    learning = _ability("Learning")
    newoen = _ability("Newoen", 14)
    active_charisma = _ability("Active Charisma")
    willpower = _ability("Willpower")
    build = _ability("Build", 28)
    centimetres = NumberField(1, 10_000, label="Height, cm", initial=180)

    def work_out(self, typed: dict[str, Any]) -> Answer:
        typed = {**typed, "height": Fraction(typed["centimetres"], 100)}
        character = Character(Abilities(**{key: typed[key] for key in ABILITY_NAMES}))
        house = HouseRules()
        maxima = MEN_AND_SUPERMEN.profile(character, house).maxima
        note = "DP by part: " + ", ".join(f"{part.label} {maximum}" for part, maximum in maxima.items()) + "."
        return Answer(sections=MEN_AND_SUPERMEN.sections(character, house), note=note)


class OddsOfAHit(Calculator):
    slug = "hit"
    title = "The odds of a hit"

    damage = NumberField(0, limits.POINTS, initial=12)
    type = _type()
    part = _part()
    penetration = NumberField(0, _LARGEST, initial=3)
    armour = NumberField(0, limits.POINTS, initial=0)
    vp = _number("vp", "VP left", low=0)
    body_dp = _number("body_dp", "Body DP")
    lost = NumberField(0, _LARGEST, label="Earlier bruising", initial=0, help_text="DP, to that part")
    constitution = _number("constitution", "Constitution")
    willpower = _number("willpower", "Willpower")
    resist_death = _number("resist_death", "Resist Death", low=-_LARGEST)
    surprise = forms.BooleanField(required=False, label="By surprise", initial=False)
    special = forms.BooleanField(required=False, label="The target is Special", initial=True)

    def work_out(self, typed: dict[str, Any]) -> Answer:
        profile = _profile(typed)
        chosen = {key: typed[key] for key in ("type", "part", "penetration", "surprise")}
        state = _wounded(profile, AddWound(typed["lost"], part=typed["part"]))
        odds = _BODY.odds(profile, state, Hit(typed["damage"], armour=(("Armour", typed["armour"]),), **chosen))
        facts = (("An Injury", odds.injury), ("Knocked out", odds.knockout), ("Dying", odds.dying))
        return Answer(tuple((name, percent(chance)) for name, chance in facts), note="These odds are exact.")


class Bleeding(Calculator):
    slug = "bleeding"
    title = "A wound left to bleed"

    part = _part(Part.LEFT_ARM)
    lost = NumberField(1, _LARGEST, label="DP lost to a cut", initial=10)
    body_dp = _number("body_dp", "Body DP")
    constitution = NumberField(1, _LARGEST, initial=15)
    resist_death = _number("resist_death", "Resist Death", low=-_LARGEST)
    more_blood = forms.BooleanField(required=False, label="More blood", initial=False)

    def work_out(self, typed: dict[str, Any]) -> Answer:
        profile = _profile(typed)
        cut = AddWound(typed["lost"], type=DamageType.PENETRATING, part=typed["part"])
        patient = Patient(profile, _wounded(profile, cut))
        part = patient.parts[cut.part]
        score = (f"{part.part.label}, score", f"{show(part.score)} of {part.maximum}")
        if bleeding.would_bleed(patient, part):
            bleeding.start(patient, part, patient.wounds_taken)
        state = patient.result().state
        odds = odds_of_dying(_BODY, Course(profile), state, 0, _TRIALS)
        if odds is None:
            return Answer((score,), note="This wound does not bleed.")
        minute = _BODY.pass_time(profile, state, 0, MINUTE, Dice(Random(0)))
        first = next(outcome.roll for outcome in minute.outcomes if outcome.roll)
        facts = (
            score,
            ("First roll, on 2d10", f"{show(first.target or 0)} or less"),
            ("Chance that it fails", percent(1 - chance_of_making(first))),
            ("Left dying", f"{odds.dying} of {count(odds.trials, 'trial')}"),
            *([("Usually after", show_duration(odds.usually_after))] if odds.usually_after else []),
        )
        return Answer(facts, note=f"The target is made of: {first.working}.")


class HealingTime(Calculator):
    slug = "healing"
    title = "Time to heal"

    lost = NumberField(1, _LARGEST, label="DP lost", initial=8)
    type = _type()
    injury = NumberField(0, _LARGEST, label="Of that, Injury", initial=3)
    permanent = NumberField(0, _LARGEST, label="Of that, Permanent", initial=0)
    constitution = _number("constitution", "Constitution")

    def clean(self) -> None:
        typed = self.cleaned_data
        for inner, outer, whole in (("injury", "lost", "the DP lost"), ("permanent", "injury", "the Injury")):
            if inner in typed and outer in typed and typed[inner] > typed[outer]:
                self.add_error(inner, f"This is part of {whole}, so it is at most {typed[outer]}.")

    def work_out(self, typed: dict[str, Any]) -> Answer:
        profile = _profile(typed)
        wound = AddWound(typed["lost"], type=typed["type"], injury=typed["injury"], permanent=typed["permanent"])
        ahead = forecast(_BODY, Course(profile), _wounded(profile, wound), 0)
        facts = (("Without care", _time_to_heal(ahead.without_care)), ("Under care", _time_to_heal(ahead.with_care)))
        stays = sum(each.permanent for each in ahead.lasting)
        return Answer(facts, note=f"Only a cure removes the last {count(stays, 'point')}." if stays else "")


def _time_to_heal(outlook: Outlook) -> str:
    at = outlook.parts[Part.BODY].at
    return f"over {limits.PASS_YEARS:,} years" if at is None else show_wait(at)
