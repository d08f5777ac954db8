from characters.models.character import Character, Group, Operator
from characters.models.counters import Counter
from characters.models.drafts import Draft
from characters.models.effects import Effect
from characters.models.feed import FeedLine
from characters.models.ledger import Entry, FormerEntry, Injury, RecordedCourse, Step
from characters.models.library import CreatureCopy, LibraryEntry
from characters.models.past import FormerValue
from characters.models.play import Combatant, Encounter, Note, PlannedCreature, Roll, Side
from characters.models.records import Change, Portrait, StatRoll
from characters.models.requests import Application, Proposal
from characters.models.rows import Item, Power, Skill
from characters.models.species import Species
from characters.models.words import PlayerLine

__all__ = [
    "Application",
    "Change",
    "Character",
    "Combatant",
    "Counter",
    "CreatureCopy",
    "Draft",
    "Effect",
    "Encounter",
    "Entry",
    "FeedLine",
    "FormerEntry",
    "FormerValue",
    "Group",
    "Injury",
    "Item",
    "LibraryEntry",
    "Note",
    "Operator",
    "PlannedCreature",
    "PlayerLine",
    "Portrait",
    "Power",
    "Proposal",
    "RecordedCourse",
    "Roll",
    "Side",
    "Skill",
    "Species",
    "StatRoll",
    "Step",
]
