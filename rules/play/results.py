"""What a roll gave, in one shape for every kind. It holds only what JSON can, with numbers as they are shown."""

from dataclasses import dataclass

from rules.actions import DamageType
from rules.figures import Figure, Label


@dataclass(frozen=True)
class ShownTerm:
    name: str
    shown: str
    working: str = ""
    label: Label | None = None
    effect: bool = False


@dataclass(frozen=True)
class ShownFigure:
    """Its attributes are named as a Figure's are, so one template shows either."""

    key: str
    name: str
    formula: str
    label: Label
    shown: str
    unit: str
    shown_terms: tuple[ShownTerm, ...]

    @classmethod
    def of(cls, figure: Figure) -> "ShownFigure":
        terms = tuple(ShownTerm(t.name, t.shown, t.working, t.label, t.effect) for t in figure.shown_terms)
        return cls(figure.key, figure.name, figure.formula, figure.label, figure.shown, figure.unit, terms)


@dataclass(frozen=True)
class Throw:
    sides: int
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Rolled:
    """`workings` are the figures that led to the chance, and `amount` is the damage, seconds or total that came of it.

    `probability` is the true percentage of success, and is None, like `succeeded`, for a roll with no chance.
    `hundredths` is the amount × 100, for putting reaction times in order.
    `damage` is what an attack deals or an avoidance lets through, and None if the roll has none.
    A use may also bring `healing` or an effect, and its `note` says what it cost.
    """

    kind: str
    title: str
    sentence: str
    throws: tuple[Throw, ...] = ()
    workings: tuple[ShownFigure, ...] = ()
    chance: ShownFigure | None = None
    probability: int | None = None
    succeeded: bool | None = None
    amount: ShownFigure | None = None
    hundredths: int | None = None
    damage: int | None = None
    damage_type: DamageType | None = None
    penetration: int = 0
    healing: int | None = None
    effect_name: str = ""
    note: str = ""

    @property
    def steps(self) -> tuple[ShownFigure, ...]:
        return tuple(step for step in (*self.workings, self.chance, self.amount) if step)
