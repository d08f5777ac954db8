"""Lifting, carrying and moving. Each figure builds on the ones above it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from rules.containers import contents_of
from rules.effects import affected
from rules.energion.character import Character
from rules.energion.in_play import in_play
from rules.figures import Figure, Label, Term
from rules.house import HouseRules
from rules.numbers import Exact, show, show_weight

METRES_A_SECOND_PER_AG = Fraction("0.0175")
# What ST 1 lifts.
_LEAST_LIFT = Fraction(1, 2)


class Load:
    def __init__(self, character: Character, house: HouseRules) -> None:
        self.character = in_play(character, house)
        self.house = house

    @cached_property
    def lift(self) -> Figure:
        bonus = self.character.bonus("ST")
        if bonus > 0:
            strength = Term("2 × ST bonus", 2 * bonus, f"2 × {show(bonus)}")
        else:
            strength = Term("ST bonus ÷ 2", Fraction(bonus, 2), f"{show(bonus)} ÷ 2")
        note = "The most that can be raised overhead. Each point of ST above 100 adds 2 kg; each below takes off ½."
        figure = Figure("lift", "Lift", f"50 + {strength.name}", (Term("Base", 50), strength), unit="kg", note=note)
        return self._affected(figure, _LEAST_LIFT)

    @cached_property
    def necc(self) -> Figure:
        term = Term("Lift ÷ 10", Fraction(self.lift.value, 10), f"{self.lift.shown} ÷ 10")
        note = "Non-encumbered carry capacity: encumbrance up to here costs nothing."
        figure = Figure("necc", "Free load (NECC)", "lift ÷ 10", (term,), unit="kg", note=note, decimals=1)
        return self._affected(figure, high=self.lift.value)

    @cached_property
    def weight(self) -> Figure:
        carried = (
            Term(item.name_and_place, item.total_weight, f"{show_weight(item.weight)} × {item.quantity}")
            for item in self.character.carried
        )
        terms = (*carried, *self._containers_put_down())
        note = "More than the lift is overloaded."
        formula = "weight × quantity, for each carried item"
        return self._affected(Figure("weight_carried", "Weight carried", formula, terms, Label.READING, "kg", note))

    @cached_property
    def overloaded(self) -> bool:
        if self.character.effects:
            return self.weight.value > self.lift.value
        return sum(item.total_weight for item in self.character.carried) > self.lift.value

    @cached_property
    def encumbrance(self) -> Figure:
        terms = []
        for item in self.character.carried:
            factor = item.encumbrance_factor or self.character.encumbrance_factor
            working = f"{show_weight(item.weight)} × {item.quantity} ÷ {show(factor)}"
            terms.append(Term(item.name_and_place, item.total_weight / factor, working))
        formula = "weight × quantity ÷ factor, for each carried item"
        note = "A factor runs from 1, for dead weight, to 5, for clothes."
        figure = Figure("encumbrance", "Encumbrance", formula, tuple(terms), Label.READING, "kg", note, decimals=1)
        return self._affected(figure)

    @cached_property
    def percent_encumbered(self) -> Figure:
        encumbrance = self.encumbrance
        necc = self.necc
        lift = self.lift
        excess = encumbrance.value - necc.value
        room = lift.value - necc.value
        term = Term(
            "Share of the room above NECC",
            # An effect can raise NECC all the way to the lift.
            Fraction(excess, room) * 100 if room else 100 * (excess > 0),
            f"({encumbrance.shown} − {necc.shown}) ÷ ({lift.shown} − {necc.shown}) × 100",
        )
        formula = "(encumbrance − NECC) ÷ (lift − NECC) × 100"
        figure = Figure("percent_encumbered", "Encumbered", formula, (term,), unit="%", decimals=0)
        return self._if_overloaded(figure.within(0, 100, Label.READING), 100, high=100)

    @cached_property
    def ag_penalty(self) -> Figure:
        return self._penalty("AG", 100)

    @cached_property
    def co_penalty(self) -> Figure:
        return self._penalty("CO", 200)

    @cached_property
    def carry_time(self) -> Figure:
        share = Fraction(self.weight.value, self.lift.value) * 100
        if self.house.carry_time_in_percent:
            necc = Term("NECC, as % of lift", 10, label=Label.READING)
        else:
            necc = Term("NECC", self.necc.value)
        terms = (
            Term("Base", 50),
            Term("Less weight as % of lift", -share, f"{self.weight.shown} ÷ {self.lift.shown} × 100"),
            necc,
        )
        formula = "(50 − (weight as % of lift − NECC)) × EN ÷ 100"
        note = "How much of a day this load can be carried for."
        figure = (
            Figure("carry_time", "Carry time", formula, terms, unit="%", note=note, decimals=0)
            .within(0, 100, Label.READING)
            .times(Fraction(self.character.stats["EN"], 100), "× EN ÷ 100")
            .within(0, 100, Label.READING)
        )
        return self._if_overloaded(figure, 0, high=100)

    @cached_property
    def move(self) -> Figure:
        agility = self.character.stats["AG"]
        penalty = self.ag_penalty
        working = f"0.0175 × ({show(agility)} − {penalty.shown})"
        term = Term("Walking pace", METRES_A_SECOND_PER_AG * (agility - penalty.value), working)
        figure = Figure("move", "Move", "0.0175 × (AG − AG penalty)", (term,), unit="m/s", decimals=1)
        return self._if_overloaded(figure, 0)

    @cached_property
    def run(self) -> Figure:
        return self._faster("run", 2)

    @cached_property
    def charge(self) -> Figure:
        return self._faster("charge", 3)

    @cached_property
    def maneuver_factor(self) -> Figure:
        note = "Multiplies the chance of a dodge or an acrobatic move."
        terms = (Term("Unhindered", 100),)
        figure = Figure("maneuver_factor", "Maneuver", "the lowest among carried items", terms, unit="%", note=note)
        clumsiest = min(self.character.carried, key=lambda item: item.maneuver_factor, default=None)
        if clumsiest:
            figure = figure.becomes(clumsiest.maneuver_factor, clumsiest.name, Label.READING)
        return self._affected(figure, high=100)

    def _containers_put_down(self) -> Iterator[Term]:
        """They add nothing. They are listed to show where the rest of the load went."""
        items = self.character.items
        containers = {item.inside for item in items if item.within}
        for item in items:
            if item.key in containers and not item.carried and not item.within:
                left = sum(each.total_weight for each in (item, *contents_of(item, items)))
                yield Term(f"{item.name}, put down with its contents", 0, f"{show_weight(left)} kg left behind")

    def _penalty(self, stat: str, divisor: int) -> Figure:
        percent = self.percent_encumbered
        value = self.character.stats[stat]
        working = f"{percent.shown} ÷ {divisor} × {show(value)}"
        term = Term(f"Share of {stat} lost", Fraction(percent.value, divisor) * value, working)
        formula = f"% encumbered ÷ {divisor} × {stat}"
        figure = Figure(f"{stat.lower()}_penalty", f"{stat} penalty", formula, (term,), decimals=0)
        return self._affected(figure, high=value)

    def _faster(self, key: str, factor: int) -> Figure:
        term = Term(f"Move × {factor}", self.move.value * factor, f"{self.move.shown} × {factor}")
        figure = Figure(key, key.capitalize(), f"move × {factor}", (term,), unit="m/s", decimals=1)
        return self._if_overloaded(figure, 0)

    def _affected(self, figure: Figure, low: Exact = 0, high: Exact | None = None) -> Figure:
        return affected(figure, self.character.effects, low, high)

    def _if_overloaded(self, figure: Figure, value: Exact, high: Exact | None = None) -> Figure:
        """No effect on the figure itself helps someone who is overloaded."""
        if not self.overloaded:
            return self._affected(figure, high=high)
        return figure.becomes(value, "Overloaded: more weight than the lift", Label.READING)
