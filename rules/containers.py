"""Items inside other items. Any item can hold things: each of them names its `key` as the one that it is `inside`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from rules import limits
from rules.items import Item


class Packable(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def inside(self) -> str: ...
    @property
    def name(self) -> str: ...


AnyItem = TypeVar("AnyItem", bound=Packable)


def nested(items: Sequence[AnyItem]) -> list[tuple[AnyItem, tuple[AnyItem, ...]]]:
    """Each item with the containers around it, outermost first. Contents come straight after their container.

    One that has a problem counts as loose, so that a sheet that is being typed still has figures.
    """
    misplaced = problems(items)
    by_container: defaultdict[str, list[AnyItem]] = defaultdict(list)
    for item in items:
        by_container["" if item.key in misplaced else item.inside].append(item)

    def unpack(key: str, around: tuple[AnyItem, ...]) -> Iterator[tuple[AnyItem, tuple[AnyItem, ...]]]:
        for item in by_container.pop(key, ()):
            yield item, around
            if item.key in by_container:
                yield from unpack(item.key, (*around, item))

    return list(unpack("", ()))


def problems(items: Sequence[Packable]) -> dict[str, str]:
    """Why an item cannot be where it is, by its key."""
    by_key = {item.key: item for item in items}
    return {item.key: problem for item in items if item.inside and (problem := _problem(item, by_key))}


def _problem(item: Packable, by_key: dict[str, Packable]) -> str:
    if item.inside not in by_key:
        return f"The container of {item.name} is not among these items."
    container = item
    for _ in range(limits.CONTAINER_DEPTH + 1):
        if container.inside not in by_key or not container.inside:
            return ""
        container = by_key[container.inside]
        if container is item:
            return f"{item.name} cannot be inside itself, or inside something that it holds."
    return f"Containers go {limits.CONTAINER_DEPTH} deep at most, and {item.name} would lie deeper."


def contents_of(container: AnyItem, items: Sequence[AnyItem]) -> list[AnyItem]:
    """All that it holds, however deep."""
    return [item for item, around in nested(items) if any(each.key == container.key for each in around)]


def packed(items: Iterable[Item]) -> tuple[Item, ...]:
    """As the rules take them: what lies in a container is not worn, and is carried only while that is."""
    return tuple(_within(item, around) if around else item for item, around in nested(list(items)))


def _within(item: Item, around: tuple[Item, ...]) -> Item:
    carried = item.carried and all(container.carried for container in around)
    return replace(item, worn=False, carried=carried, within=tuple(container.name for container in around))
