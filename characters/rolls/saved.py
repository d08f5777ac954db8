"""The rolls that a character's skills, items and powers carry. A weapon that was put down has none."""

from characters.models import Character, Item, Power, Skill
from characters.sheet import Sheet
from rules.containers import nested
from rules.formulas.tree import folded
from rules.health import Condition
from rules.play.using import Cost, Using, holdings, shortfall


def saved_rolls(character: Character) -> dict[str, Skill | Item | Power]:
    rows: dict[str, Skill | Item | Power] = {f"skill-{each.key}": each for each in character.skill_rows}
    for item, containers in nested(character.item_rows):
        if item.quantity and all(each.carried for each in (item, *containers)):
            rows[f"item-{item.key}"] = item
    rows |= {f"power-{each.key}": each for each in character.power_rows}
    return {key: row for key, row in rows.items() if row.roll}


def hindrance(character: Character, sheet: Sheet, using: Using, cost: Cost | None) -> str:
    """Why it cannot be used now, to follow its name, or nothing."""
    if using.use.damage and Condition.INCAPACITATED in sheet.health.conditions:
        return "needs more than minor movements"
    if limb := sheet.roller.useless_limb(using.limbs):
        return f"needs the {limb.label.lower()}, which is useless"
    return shortfall(cost, sheet.health.pools, _held(character, sheet, cost)) if cost else ""


def cost_in_words(character: Character, sheet: Sheet, cost: Cost) -> str:
    """With what is left to pay it from, which a phone has on another tab."""
    left = _held(character, sheet, cost).get(folded(cost.paid_with))
    return f"{cost}, of {left:,}" if left else str(cost)


def _held(character: Character, sheet: Sheet, cost: Cost) -> dict[str, int]:
    if not cost.paid_with:
        return {}
    return holdings(((each.name, each.value) for each in character.counter_rows), sheet.character.items)
