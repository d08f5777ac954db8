"""The rolls that a character's skills, items and powers carry. A weapon that was put down has none."""

from characters.models import Character, Item, Power, Skill
from rules.containers import nested


def saved_rolls(character: Character) -> dict[str, Skill | Item | Power]:
    rows: dict[str, Skill | Item | Power] = {f"skill-{each.key}": each for each in character.skill_rows}
    for item, containers in nested(character.item_rows):
        if item.quantity and all(each.carried for each in (item, *containers)):
            rows[f"item-{item.key}"] = item
    rows |= {f"power-{each.key}": each for each in character.power_rows}
    return {key: row for key, row in rows.items() if row.roll}
