"""A body as a sheet shows it."""

from dataclasses import dataclass

from rules.actions import Part
from rules.body.charts import sphere
from rules.body.patient import Patient
from rules.body.profile import Profile
from rules.body.state import Health
from rules.figures import Figure, Term
from rules.health import Wound
from rules.numbers import show


@dataclass(frozen=True)
class PartView:
    """`bleeding_every` is in minutes. A destroyed limb is useless as well."""

    part: Part
    name: str
    maximum: int
    bludgeoning: int
    penetrating: int
    bleeding_every: int | None
    destroyed: bool
    wounds: tuple[Wound, ...]

    @property
    def lost(self) -> int:
        return self.bludgeoning + self.penetrating

    @property
    def score(self) -> int:
        return self.maximum - self.lost

    @property
    def useless(self) -> bool:
        return self.destroyed or (not self.part.vital and any(wound.deadly for wound in self.wounds))


def parts(profile: Profile, state: Health) -> tuple[PartView, ...]:
    return tuple(
        PartView(
            each.part,
            profile.names[each.part],
            profile.maxima[each.part],
            each.bludgeoning,
            each.penetrating,
            each.bleeding_every,
            each.destroyed,
            tuple(wound for wound in state.wounds if wound.part == each.part),
        )
        for each in state.parts
    )


def injuries(state: Health) -> tuple[Wound, ...]:
    """The wounds that hold an Injury, oldest first."""
    return tuple(wound for wound in state.wounds if wound.injury)


def penalty(profile: Profile, state: Health) -> Figure:
    patient = Patient(profile, state)
    scores = {"EP": patient.ep, "Body": patient.body.score, "Head": patient.head.score}
    terms = tuple(Term(f"{name} below zero", score) for name, score in scores.items() if score < 0)
    formula = "whichever of EP, Body and Head are below zero"
    return Figure("penalty", "d100 penalty", formula, terms, note="Comes off every d100 chance.")


def penalties(profile: Profile, state: Health) -> tuple[Figure, ...]:
    """Only those in force: on d100, on 2d10, and for each limb below zero."""
    figures = []
    if (overall := penalty(profile, state)).value:
        term = Term("The penalty on the Sphere chart", sphere(int(overall.value)), f"Sphere({overall.shown})")
        figures += [overall, Figure("pool", "2d10 penalty", "Sphere(penalty)", (term,), note="Applies to 2d10 rolls.")]
    for limb in parts(profile, state):
        if limb.score < 0 and not limb.part.vital:
            terms = (Term("Maximum", limb.maximum), Term("DP lost", -limb.lost))
            note = f"Actions that use this limb are at {show(limb.score)}."
            figures.append(
                Figure(f"{limb.part}_penalty", f"{limb.name} penalty", "maximum − DP lost", terms, note=note)
            )
    return tuple(figures)
