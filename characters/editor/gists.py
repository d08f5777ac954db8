from collections.abc import Mapping

from django.utils.text import Truncator

from characters.models import Item, Power, Skill


def gist(row: Skill | Item | Power, item_names: Mapping[str, str]) -> str:
    """What a row's rarer boxes hold, in a few words, for while they are closed."""
    words = [str(row.roll)] if row.roll else []
    if isinstance(row, Item):
        if row.protection:
            words.append(f"{'worn' if row.worn else 'not worn'}, stops {row.protection}")
        if row.inside in item_names:
            words.append(f"in {item_names[row.inside]}")
        if not row.carried:
            words.append("not carried")
    if row.text and not words:
        words.append(Truncator(" ".join(row.text[:200].split())).chars(60))
    return " · ".join(words)
