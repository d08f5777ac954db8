from characters.models.character import Change, Character, Group, Item, Portrait, Skill, StatRoll
from characters.models.ledger import Entry, Injury, Step
from characters.models.species import Species

__all__ = [
    "Change",
    "Character",
    "Entry",
    "Group",
    "Injury",
    "Item",
    "Portrait",
    "Skill",
    "Species",
    "StatRoll",
    "Step",
]
