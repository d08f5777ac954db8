"""Where the party is, as the GM has set it once for every roll."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

_WOODS = {"wood", "woodland", "forest", "jungle"}


class Light(StrEnum):
    DAY = "day"
    DUSK = "dusk"
    STARS = "stars"
    NIGHT = "night"

    @property
    def label(self) -> str:
        return {"day": "Daylight", "dusk": "Dusk or moon", "stars": "Starlight", "night": "Full night"}[self]


@dataclass(frozen=True)
class Scene:
    """`surroundings` is the name of an environment, such as "Forest". With none, everyone is at home."""

    light: Light = Light.DAY
    surroundings: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.light.label, self.surroundings)))

    @property
    def is_woods(self) -> bool:
        return not _WOODS.isdisjoint(_words(self.surroundings))

    def is_known_by(self, environment_skills: Iterable[str]) -> bool:
        """“Forest” is known by “Forest lore”, and so is “Dark forest” by “Forests”."""
        here = _words(self.surroundings)
        return not here or any(words and (words <= here or here <= words) for words in map(_words, environment_skills))


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())}
