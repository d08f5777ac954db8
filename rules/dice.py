"""Named dice. Real dice, seeded dice and tests all go through this one class."""

from collections import deque
from collections.abc import Mapping, Sequence
from random import Random


class NoSuchFace(ValueError):
    def __init__(self, name: str, face: int, sides: int) -> None:
        super().__init__(f"a d{sides} has no face {face}; 1 to {sides} is allowed")
        self.name = name


class Dice:
    """Gives the faces that were typed in under each name, in order, and then rolls with `random`."""

    def __init__(self, random: Random, given: Mapping[str, Sequence[int]] | None = None) -> None:
        self._random = random
        self._given = {name: deque(faces) for name, faces in (given or {}).items()}
        self.used: dict[str, list[int]] = {}

    def roll(self, name: str, sides: int, count: int = 1) -> tuple[int, ...]:
        faces = tuple(self._face(name, sides) for _ in range(count))
        self.used.setdefault(name, []).extend(faces)
        return faces

    def _face(self, name: str, sides: int) -> int:
        if not self._given.get(name):
            return self._random.randint(1, sides)
        face = self._given[name].popleft()
        if not 1 <= face <= sides:
            raise NoSuchFace(name, face, sides)
        return face
