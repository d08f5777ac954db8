"""Reading a typed hoard, such as "120 Silver, longsword, 3 torches"."""

from campaign.access import Viewer
from campaign.forms.fields import checked
from campaign.refusals import BadValue
from characters import access, lists
from characters.advancement.shop import entries_for_sale
from characters.belongings.holders import Lot
from characters.editor.taking import read_list
from characters.models import Counter, Item, LibraryEntry
from characters.models.counters import COIN_OF
from characters.models.declarations import declarations
from characters.models.library import Kind, row_from
from characters.models.rows import USUAL_COIN
from rules import limits
from rules.formulas.tree import folded


def counter_names(viewer: Viewer) -> dict[str, str]:
    """What the party counts, and what the library's prices are in, by folded name."""
    campaign = viewer.campaign
    prices = entries_for_sale(viewer).filter(values__has_key="price_in").order_by()
    names = [
        USUAL_COIN,
        *prices.values_list("values__price_in", flat=True).distinct(),
        *campaign.counters.values_list("name", flat=True),
        *Counter.objects.filter(character__in=access.party(viewer), refills=False).values_list("name", flat=True),
    ]
    return {folded(str(name)): str(name) for name in names}


def lots_in(viewer: Viewer, typed: str) -> list[Lot]:
    """A known counter or a usual coin is a counter, and the name of a library item or kit brings its numbers."""
    try:
        lines = read_list(viewer, Kind.ITEM, typed)
    except ValueError as error:
        raise BadValue("hoard", str(error)) from error
    if not 1 <= len(lines) <= limits.ITEMS:
        raise BadValue("hoard", f"Type from 1 to {limits.ITEMS} things.")
    counters = COIN_OF | counter_names(viewer)
    lots: list[Lot] = []
    for line, entry in lines:
        values = _checked(line)
        key = folded(values["name"])
        amount = values.pop("quantity", 1)
        if key in counters:
            lots.append((Counter(name=counters[key]), amount))
        elif entry and entry.kind == Kind.KIT:
            lots += _unpacked(entry, amount)
        elif entry:
            values = entry.columns | values | {"name": entry.name}
            lots.append((row_from(Kind.ITEM, values, source=entry.pk, copied=entry.columns), amount))
        else:
            lots.append((row_from(Kind.ITEM, values), amount))
    return lots


def _unpacked(kit: LibraryEntry, times: int) -> list[Lot]:
    """Its gear and its counters."""
    items = [row_from(kind, line) for kind, line in kit.lines() if kind == Kind.ITEM]
    counts = [(Counter(name=each["name"]), each.get("value", 0) * times) for each in kit.values.get("counters", ())]
    return [*((item, min(item.quantity * times, limits.QUANTITY)) for item in items), *counts]


def _checked(line: lists.Entry) -> lists.Entry:
    boxes = declarations(Item)
    try:
        return {name: checked(name, boxes[name].box, value) for name, value in line.items() if name in boxes}
    except BadValue as problem:
        raise BadValue("hoard", f"{line['name'][:40]}, {problem.name}: {problem}") from problem
