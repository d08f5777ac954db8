"""Words that point to nobody, even when a hidden name has them. They are folded, and singular."""

_SMALL = """
a an the of and or in on at to by for from with without under over into out up down off no not one two three is it
his her their who that this de del della di da du la le les el von van der den ibn bin ben ap mac jr sr ii iii iv
"""
_TITLES = """
mr mrs ms miss dr doctor professor sir dame lord lady master mistress madam king queen prince princess duke duchess
count countess baron baroness earl emperor empress chief captain capt lieutenant lt sergeant sgt corporal private major
colonel general commander admiral officer agent father mother brother sister uncle aunt son daughter saint st elder
man men woman women boy girl guard leader
"""
_DESCRIBING = """
old young new big little small great greater lesser long short tall high low heavy light dark good bad first second
third last left right black white grey gray red green blue brown yellow gold golden silver copper iron steel stone
north south east west
"""
# A "Knife thrower" in the wings must not change every knife at the table, nor a "Body snatcher" every wound.
_OF_PLAY = """
sword knife dagger axe spear bow longbow crossbow arrow bolt club mace hammer staff shield armour armor helmet chain
leather cloak ring rope torch coin potion fire water cold night day hour round time body head arm leg hand foot eye
blood bleeding wound injury damage point hit roll attack area death dead deadly dying sleep healing base level
"""

COMMON_WORDS = frozenset((_SMALL + _TITLES + _DESCRIBING + _OF_PLAY).split())
