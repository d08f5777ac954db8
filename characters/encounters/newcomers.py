from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID


@dataclass(frozen=True)
class Newcomers:
    """These characters, everyone in these groups, and new copies of one character."""

    character_ids: Sequence[UUID] = ()
    group_ids: Sequence[UUID] = ()
    copy_of: UUID | None = None
    copies: int = 1
