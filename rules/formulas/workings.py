"""A formula as a `Figure`, with a term for each thing that it adds up."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules import limits
from rules.figures import Figure, Label, Term
from rules.formulas.arithmetic import Read, range_of, value_of, within_digits
from rules.formulas.tree import Formula, FormulaError, Handful, Node, Number
from rules.numbers import Exact, show


class Value(NamedTuple):
    """What a name stands for. The working repeats its `remark`, such as that a skill is lacking."""

    number: Exact
    remark: str = ""


LookUp = Callable[[Node], Value]
Faces = Mapping[Handful, tuple[int, ...]]
_AS_PRINTED = str.maketrans("*/-", "×÷−")


def figure_of(formula: Formula, look_up: LookUp, key: str, name: str, faces: Faces | None = None) -> Figure:
    """Raises FormulaError. `faces` holds what each of its handfuls rolled."""
    values: dict[Node, Value] = {}

    def read(leaf: Node) -> Exact:
        values[leaf] = Value(sum(leaf.kept(faces[leaf]))) if faces and isinstance(leaf, Handful) else look_up(leaf)
        return values[leaf].number

    def filled_in(leaf: Node) -> str | None:
        if faces and isinstance(leaf, Handful):
            return f"({_thrown(leaf, faces[leaf])})"
        return show(values[leaf].number) if leaf in values else None

    terms = []
    total: Exact = 0
    for sign, node in formula.terms():
        value = sign * value_of(node, read)
        total = within_digits(total + value, node.start)
        if isinstance(node, Number):
            terms.append(Term("Fixed amount", value))
        elif faces and isinstance(node, Handful):
            terms.append(Term(formula.text_of(node), value, _thrown(node, faces[node])))
        else:
            numbers = formula.text_of(node, filled_in).translate(_AS_PRINTED) if node.children else ""
            remarks = dict.fromkeys(values[leaf].remark for leaf in node.leaves if leaf in values)
            terms.append(Term(formula.text_of(node), value, "; ".join(filter(None, (numbers, *remarks)))))
    return Figure(key, name, formula.text, tuple(terms), Label.HOUSE)


def least_and_most(formula: Formula, read: Read, extra: Exact = 0) -> tuple[int, int]:
    """Rounded down, as a roll is. Raises FormulaError if the dice could give what cannot be kept."""
    least, most = (math.floor(each + extra) for each in range_of(formula.root, read))
    if max(-least, most) > limits.COUNTER:
        raise FormulaError(f"A roll can come to at most {limits.COUNTER:,}.")
    return least, most


def dice_to_throw(formula: Formula, read: Read, extra: Exact = 0) -> str:
    """With the character's numbers put in, for someone with real dice: 2d6 + STBonus / 20 may be 2d6+1."""
    if not (formula.references or extra):
        return formula.text

    def filled_in(leaf: Node) -> str | None:
        return None if isinstance(leaf, Handful | Number) else show(read(leaf))

    rolled = [(sign, node) for sign, node in formula.terms() if node.dice]
    fixed: Exact = extra + sum(sign * value_of(node, read) for sign, node in formula.terms() if not node.dice)
    if all(isinstance(node, Handful) for _, node in rolled):
        fixed = math.floor(fixed)
    text = "".join(("+" if sign > 0 else "−") + formula.text_of(node, filled_in) for sign, node in rolled)
    return (text + (show(fixed, signed=True) if fixed or not text else "")).removeprefix("+")


def _thrown(handful: Handful, faces: tuple[int, ...]) -> str:
    if handful.keep == handful.count:
        return " + ".join(map(str, faces))
    return f"{' + '.join(map(str, handful.kept(faces)))}, kept of {', '.join(map(str, faces))}"
