"""A formula once it is read. Each node knows where it stands in the text, for errors, workings and renaming."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.health import Refused
from rules.numbers import Exact


class FormulaError(Refused):
    """It names the cause and, where there is one, the place."""

    def __init__(self, cause: str, place: int | None = None) -> None:
        super().__init__(cause if place is None else f"At character {place + 1}: {cause}")


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """`Base perception`, `base_perception` and `BasePerception` are one name."""
    return unicodedata.normalize("NFC", "".join(name.replace("_", " ").split()).casefold())


@dataclass(frozen=True)
class Node:
    start: int
    end: int

    @property
    def children(self) -> tuple["Node", ...]:
        return ()

    @cached_property
    def leaves(self) -> tuple["Node", ...]:
        """Its numbers, names and dice, from left to right."""
        return tuple(leaf for child in self.children for leaf in child.leaves) or (self,)

    @cached_property
    def dice(self) -> tuple["Handful", ...]:
        return tuple(leaf for leaf in self.leaves if isinstance(leaf, Handful))


@dataclass(frozen=True)
class Number(Node):
    value: Exact


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class OfSkill(Node):
    """`Chance[Bow]`, or else `Level[Bow]`."""

    skill: str
    is_chance: bool


@dataclass(frozen=True)
class Handful(Node):
    count: int
    sides: int
    keep: int
    keeps_highest: bool

    def kept(self, faces: tuple[int, ...]) -> list[int]:
        return sorted(faces, reverse=self.keeps_highest)[: self.keep]


@dataclass(frozen=True)
class Chain(Node):
    """Operands, each with the operator before it. It is flat, so that only brackets make a formula deep."""

    parts: tuple[tuple[str, Node], ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return tuple(node for _, node in self.parts)


@dataclass(frozen=True)
class Sum(Chain):
    pass


@dataclass(frozen=True)
class Product(Chain):
    pass


@dataclass(frozen=True)
class Call(Node):
    """Plain brackets are a call of the function with no name."""

    function: str
    arguments: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments


@dataclass(frozen=True)
class If(Node):
    left: Node
    comparison: str
    right: Node
    then: Node
    otherwise: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.left, self.right, self.then, self.otherwise)


@dataclass(frozen=True)
class Formula:
    text: str
    root: Node

    @cached_property
    def references(self) -> tuple[Name | OfSkill, ...]:
        return tuple(leaf for leaf in self.root.leaves if isinstance(leaf, Name | OfSkill))

    @property
    def is_constant(self) -> bool:
        return not (self.references or self.root.dice)

    def terms(self) -> Iterator[tuple[int, Node]]:
        """What it adds up, each with its sign."""
        for operator, node in self.root.parts if isinstance(self.root, Sum) else (("+", self.root),):
            yield (1 if operator == "+" else -1), node

    def text_of(self, node: Node, in_place_of: Callable[[Node], str | None] = lambda leaf: None) -> str:
        """A part as it was typed, but for each leaf that `in_place_of` has other words for."""
        text = ""
        copied_to = node.start
        for leaf in node.leaves:
            if (other := in_place_of(leaf)) is not None:
                text += self.text[copied_to : leaf.start] + other
                copied_to = leaf.end
        return text + self.text[copied_to : node.end]
