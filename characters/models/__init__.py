from characters.models.character import Character, Group, Operator
from characters.models.ledger import Entry, Injury, Step
from characters.models.records import Change, Portrait, StatRoll
from characters.models.rows import Item, Skill
from characters.models.species import Species

__all__ = [
    "Change",
    "Character",
    "Entry",
    "Group",
    "Injury",
    "Item",
    "Operator",
    "Portrait",
    "Skill",
    "Species",
    "StatRoll",
    "Step",
]
