"""Named dice. Real dice, seeded dice and tests all go through this one class."""

from collections import deque
from collections.abc import Hashable, Mapping, Sequence
from random import Random


class NoSuchFace(ValueError):
    def __init__(self, name: str, face: int, sides: int) -> None:
        super().__init__(f"a d{sides} has no face {face}; 1 to {sides} is allowed")
        self.name = name


class DiceNeeded(Exception):
    """The real dice to roll next, at the clock's instant `at`. In a party, `whose` is the member's key."""

    def __init__(self, name: str, count: int, sides: int, title: str, at: int | None) -> None:
        super().__init__(f"{title}: roll {count}d{sides}")
        self.name = name
        self.count = count
        self.sides = sides
        self.title = title
        self.at = at
        self.whose: Hashable = None


class Dice:
    """Gives the faces that were typed in under each name, in order, and then rolls with `random`.

    With no `random` it raises DiceNeeded instead. The caller adds those faces and starts again with new Dice.
    """

    def __init__(self, random: Random | None, given: Mapping[str, Sequence[int]] | None = None) -> None:
        self._random = random
        self._given = {name: deque(faces) for name, faces in (given or {}).items()}
        self.used: dict[str, list[int]] = {}

    def roll(self, name: str, sides: int, count: int = 1, title: str = "", at: int | None = None) -> tuple[int, ...]:
        given = self._given.get(name)
        faces = []
        for thrown in range(count):
            if given:
                face = given.popleft()
                if not 1 <= face <= sides:
                    raise NoSuchFace(name, face, sides)
            elif self._random is not None:
                face = self._random.randrange(sides) + 1
            else:
                raise DiceNeeded(name, count - thrown, sides, title or name, at)
            faces.append(face)
        self.used.setdefault(name, []).extend(faces)
        return tuple(faces)

    def rolled_ahead(self, name: str) -> bool:
        """Whether faces wait that were rolled without being asked for, as a file's are.

        Such a list has a face even for a roll whose result is certain, so that roll must use one up.
        """
        return self._random is not None and bool(self._given.get(name))
