"""Where an operation gets its dice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random, SystemRandom
from uuid import UUID

from characters.models import Character
from rules.dice import Dice, DiceNeeded

# The faces of real dice: by the id of the character that they are rolled for, then by the dice's name.
Faces = Mapping[str, Mapping[str, Sequence[int]]]


@dataclass(frozen=True)
class DiceSource:
    """The `faces` are used first, and `random` rolls the rest. With no `random`, a missing die raises `DiceNeeded`.

    A player's real dice are `only_for` their own character. Being asked for a foe's would tell how the foe fares.
    """

    faces: Faces = field(default_factory=dict)
    random: Random | None = field(default_factory=SystemRandom)
    only_for: UUID | None = None

    def dice_for(self, character: Character) -> Dice:
        if self.only_for not in (None, character.pk):
            return Dice(self.random or SystemRandom())
        return Dice(self.random, self.faces.get(str(character.pk)))


RANDOM_DICE = DiceSource()


@contextmanager
def asking(character: Character) -> Iterator[None]:
    """Says whose real dice are wanted, if any are."""
    try:
        yield
    except DiceNeeded as needed:
        needed.whose = character
        raise
