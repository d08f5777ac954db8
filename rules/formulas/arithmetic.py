"""What a formula comes to. All of it is exact."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rules import limits
from rules.body.charts import doubles, sphere
from rules.formulas.tree import Call, Chain, FormulaError, Handful, If, Node, Number, Sum
from rules.numbers import Exact, round_half_up

# Gives the value of a name, a skill or a handful of dice.
Read = Callable[[Node], Exact]

OF_SEVERAL: dict[str, Callable[[list[Exact]], Exact]] = {
    "MIN": min,
    "MAX": max,
    "AVG": lambda values: Fraction(sum(values), len(values)),
}
OF_ONE: dict[str, Callable[[Exact], Exact]] = {
    "": lambda value: value,
    "ABS": lambda value: max(value, -value),
    "TRUNC": math.trunc,
    "FLOOR": math.floor,
    "CEIL": math.ceil,
    "ROUND": lambda value: round_half_up(value) if value >= 0 else -round_half_up(-value),
    "DOUBLES": lambda value: doubles(math.trunc(value)),
    "SPHERE": lambda value: sphere(math.trunc(value)),
}
COMPARISONS = {
    ">": operator.gt,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
}
_OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
_TOO_LARGE = 10**limits.FORMULA_DIGITS


def within_digits(number: Exact, place: int) -> Exact:
    """A whole number comes back as an int."""
    if abs(number.numerator) >= _TOO_LARGE or number.denominator >= _TOO_LARGE:
        raise FormulaError(f"the limit is {limits.FORMULA_DIGITS} digits above or below the line of a fraction.", place)
    return number.numerator if number.denominator == 1 else number


def value_of(node: Node, read: Read) -> Exact:
    match node:
        case Number():
            return node.value
        case Chain():
            total: Exact = 0 if isinstance(node, Sum) else 1
            for sign, part in node.parts:
                total = _joined(total, sign, value_of(part, read), part)
            return total
        case Call():
            return _called(node, [value_of(each, read) for each in node.arguments])
        case If():
            holds = COMPARISONS[node.comparison](value_of(node.left, read), value_of(node.right, read))
            return value_of(node.then if holds else node.otherwise, read)
    return within_digits(read(node), node.start)


def range_of(node: Node, read: Read) -> tuple[Exact, Exact]:
    """The least and the most that its dice allow. `read` is never asked for dice."""
    match node:
        case Handful():
            return node.keep, node.keep * node.sides
        case Chain() if node.dice:
            ends: list[Exact] = [0 if isinstance(node, Sum) else 1]
            for sign, part in node.parts:
                low, high = range_of(part, read)
                if sign == "/" and part.dice and low <= 0 <= high:
                    raise FormulaError("these dice could make it divide by zero.", part.start)
                ends = [_joined(end, sign, other, part) for end in (min(ends), max(ends)) for other in (low, high)]
            return min(ends), max(ends)
        case Call() if node.dice:
            lows, highs = zip(*(range_of(each, read) for each in node.arguments), strict=True)
            ends = [_called(node, list(lows)), _called(node, list(highs))]
            # ABS is the one function that turns back on itself.
            return 0 if node.function == "ABS" and lows[0] < 0 < highs[0] else min(ends), max(ends)
    value = value_of(node, read)
    return value, value


def _joined(left: Exact, sign: str, right: Exact, node: Node) -> Exact:
    if sign == "/" and not right:
        raise FormulaError("this divides by zero.", node.start)
    return within_digits(_OPERATORS[sign](left, right), node.start)


def _called(call: Call, values: list[Exact]) -> Exact:
    name = call.function
    return within_digits(OF_SEVERAL[name](values) if name in OF_SEVERAL else OF_ONE[name](values[0]), call.start)
