"""From a formula as typed to its tree, or to an error that says where it goes wrong."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from rules import limits
from rules.formulas import tree
from rules.formulas.arithmetic import OF_ONE, OF_SEVERAL, within_digits
from rules.formulas.tree import Formula, FormulaError, Node, folded

FUNCTIONS = (*OF_SEVERAL, *filter(None, OF_ONE), "IF")
# The parser says which tokens may come next, so the x of 1d10x10 is never taken for the start of a name.
_GRAMMAR = r"""
    ?sum: product (PLUS_OR_MINUS product)*
    ?product: signed (TIMES_OR_OVER signed)*
    ?signed: PLUS_OR_MINUS? atom
    ?atom: NUMBER -> number
         | DICE -> dice
         | (WORD | BRACKETED) -> name
         | WORD BRACKETED -> of_skill
         | OPEN sum CLOSE -> brackets
         | WORD OPEN sum ("," sum)* CLOSE -> call
         | WORD OPEN sum COMPARISON sum "," sum "," sum CLOSE -> choice

    DICE.2: /([0-9]+\s*)?d\s*([0-9]+|%)(k[hl][0-9]*)?(?![^\Wx])/i
    NUMBER: /[0-9]+(\.[0-9]*)?|\.[0-9]+/
    WORD: /[^\W\d]\w*/
    BRACKETED: /\[([^\]]|\]\])+\]/
    PLUS_OR_MINUS: /[-+−–]/
    TIMES_OR_OVER: /[*×xX\/÷]/
    COMPARISON: /<>|[<>]=?|=/
    OPEN: "("
    CLOSE: ")"
    %ignore /\s+/
"""
_DICE = re.compile(r"(\d*)d(\d+|%)(?:k([hl])(\d*))?")
_PLAIN_SIGNS = str.maketrans("−–×xX÷", "--***/")
_BRACKETS = re.compile(r"\[(?:[^\]]|\]\])+\]|[()]")


@lru_cache(maxsize=4096)
def parse(text: str, *, dice: bool = False) -> Formula:
    """Raises FormulaError. Its names are not looked up here, and it may have `dice` only where something is rolled."""
    if len(text) > limits.FORMULA_LENGTH:
        raise FormulaError(f"The limit for a formula is {limits.FORMULA_LENGTH} characters, and this has {len(text)}.")
    _check_nesting(text)
    try:
        root: Any = _parser().parse(text)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        raise _unexpected(text, error) from None
    if root.dice and not dice:
        raise FormulaError("dice belong only where something is rolled, such as damage.", root.dice[0].start)
    if sum(handful.count for handful in root.dice) > limits.DICE:
        raise FormulaError(f"Roll from 1 to {limits.DICE} dice at once.")
    return Formula(text, root)


def tidy(formula: Formula) -> str:
    """Plain numbers and dice are written in the usual way, such as 2d6+1. Anything with a name stays as typed."""
    text = formula.text
    if formula.references or "(" in text:
        return text.strip()
    return "".join(text.lower().split()).replace("−", "-").replace("–", "-")


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence to end an error with, if any of the names is near."""
    by_fold = {folded(each): each for each in names}
    return "".join(f" Did you mean {by_fold[near]}?" for near in get_close_matches(folded(name), by_fold, 1, 0.5))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Nodes())


def _check_nesting(text: str) -> None:
    depth = 0
    for found in _BRACKETS.finditer(text):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if depth > limits.FORMULA_NESTING:
            raise FormulaError(f"the limit is {limits.FORMULA_NESTING} levels of nesting.", found.start())


def _unexpected(text: str, error: UnexpectedCharacters | UnexpectedToken) -> FormulaError:
    if not text.strip():
        return FormulaError("Type a number, dice such as 2d6+1, or a formula such as 40 + 5 * Level.")
    if isinstance(error, UnexpectedCharacters):
        cause = "this [ needs a name and a ]." if error.char == "[" else f"“{error.char}” has no meaning here."
        return FormulaError(cause, error.pos_in_stream)
    if error.token.type == "$END":
        lacking = "a number or a name" if "NUMBER" in error.expected else "a closing bracket"
        return FormulaError(f"it ends where {lacking} is needed.", len(text.rstrip()))
    if error.token.type == "COMPARISON":
        advice = "A comparison goes in IF(a > b, x, y)."
    elif "NUMBER" in error.expected:
        advice = "A number or a name is needed."
    elif error.token.type in ("WORD", "NUMBER", "DICE", "BRACKETED", "OPEN"):
        advice = "Put + - * or / before it. A name with spaces goes in square brackets."
    else:
        advice = "Check the brackets and commas."
    return FormulaError(f"“{error.token[:30]}” cannot stand here. {advice}", error.token.start_pos)


def _span(first: Token, last: Token) -> tuple[int, int]:
    return first.start_pos or 0, last.end_pos or 0


def _unbracketed(token: Token) -> str:
    return " ".join(token[1:-1].replace("]]", "]").split()) if token.type == "BRACKETED" else str(token)


def _parts(first_sign: str, items: tuple[Any, ...]) -> tuple[tuple[str, Node], ...]:
    signs = (first_sign, *(sign.translate(_PLAIN_SIGNS) for sign in items[1::2]))
    return tuple(zip(signs, items[::2], strict=True))


@v_args(inline=True)
class _Nodes(Transformer[Token, Node]):
    def sum(self, *items: Any) -> Node:
        return tree.Sum(items[0].start, items[-1].end, _parts("+", items))

    def product(self, *items: Any) -> Node:
        return tree.Product(items[0].start, items[-1].end, _parts("*", items))

    def signed(self, sign: Token, node: Node) -> Node:
        return tree.Sum(sign.start_pos or 0, node.end, ((sign.translate(_PLAIN_SIGNS), node),))

    def number(self, token: Token) -> Node:
        start, end = _span(token, token)
        return tree.Number(start, end, within_digits(Fraction(str(token)), start))

    def dice(self, token: Token) -> Node:
        start, end = _span(token, token)
        found = _DICE.fullmatch("".join(token.lower().split()))
        assert found is not None
        count = int(found[1] or 1)
        sides = int(found[2].replace("%", "100"))
        keep = int(found[4] or 1) if found[3] else count
        if not 1 <= sides <= limits.DIE_SIDES:
            raise FormulaError(f"a die has from 1 to {limits.DIE_SIDES:,} sides.", start)
        if not 1 <= count <= limits.DICE:
            raise FormulaError(f"roll from 1 to {limits.DICE} dice at once.", start)
        if not 1 <= keep <= count:
            raise FormulaError(f"keep from 1 to {count} of these dice.", start)
        return tree.Handful(start, end, count, sides, keep, keeps_highest=found[3] != "l")

    def name(self, token: Token) -> Node:
        return tree.Name(*_span(token, token), _unbracketed(token))

    def of_skill(self, word: Token, skill: Token) -> Node:
        if word.lower() not in ("level", "chance"):
            raise FormulaError("only Level and Chance take a skill, as in Level[Bow].", word.start_pos)
        return tree.OfSkill(*_span(word, skill), _unbracketed(skill), is_chance=word.lower() == "chance")

    def brackets(self, opening: Token, node: Node, closing: Token) -> Node:
        return tree.Call(*_span(opening, closing), "", (node,))

    def call(self, word: Token, opening: Token, *rest: Any) -> Node:
        *arguments, closing = rest
        function = word.upper()
        if function == "IF":
            raise FormulaError("IF takes a comparison and two values, as in IF(ST > 100, 2, 1).", word.start_pos)
        if function not in FUNCTIONS:
            raise FormulaError(f"there is no function “{word}”.{nearest(word, FUNCTIONS)}", word.start_pos)
        if function in OF_ONE and len(arguments) > 1:
            raise FormulaError(f"{function} takes one value.", word.start_pos)
        return tree.Call(*_span(word, closing), function, tuple(arguments))

    def choice(self, word: Token, opening: Token, left: Node, comparison: Token, *rest: Any) -> Node:
        right, then, otherwise, closing = rest
        if word.upper() != "IF":
            raise FormulaError("a comparison goes in IF(a > b, x, y).", comparison.start_pos)
        node = tree.If(*_span(word, closing), left, str(comparison), right, then, otherwise)
        if node.dice:
            raise FormulaError("dice cannot stand inside IF.", node.dice[0].start)
        return node
