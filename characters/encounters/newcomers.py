from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID


@dataclass(frozen=True)
class Newcomers:
    """These characters, everyone in these groups, and so many of each of these creatures.

    With no `side`, the party's own go on theirs and all others among the foes.
    """

    character_ids: Sequence[UUID] = ()
    group_ids: Sequence[UUID] = ()
    creatures: Mapping[UUID, int] = field(default_factory=dict)
    side: str | None = None
