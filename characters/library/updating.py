"""What an original that has changed would do to a copy of it. It knows nothing of what either is."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.merging import comparable, merged_text


@dataclass(frozen=True)
class Update:
    """`changes` has the values that the copy would take. `kept` names those that both changed: the copy's own stay."""

    changes: dict[str, Any]
    kept: list[str]


def update_of(
    own: Mapping[str, Any], copied: Mapping[str, Any], original: Mapping[str, Any], prose: Container[str] = ()
) -> Update:
    """`copied` is the original as it was when the copy last followed it. All three have every name in `original`.

    A text that is named in `prose` takes both changes, if they lie in different sentences.
    """
    update = Update({}, [])
    for name, value in original.items():
        mine = comparable(own[name])
        before = comparable(copied[name])
        now = comparable(value)
        if now in (before, mine):
            continue
        if mine == before:
            update.changes[name] = value
        elif name in prose and (joined := merged_text(before, mine, now)) not in (None, mine):
            update.changes[name] = joined
        else:
            update.kept.append(name)
    return update
