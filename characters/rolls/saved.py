"""The rolls that a character's skills and items carry."""

from characters.models import Character, Item, Skill


def saved_rolls(character: Character) -> dict[str, Skill | Item]:
    rows: dict[str, Skill | Item] = {f"skill-{each.key}": each for each in character.skill_rows}
    rows |= {f"item-{each.key}": each for each in character.item_rows if each.quantity}
    return {key: row for key, row in rows.items() if row.roll}
