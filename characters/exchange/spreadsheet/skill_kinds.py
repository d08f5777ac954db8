"""The kind that a skill's name suggests, for a list that gives none."""

import re

from characters.names import folded
from rules.skills import SkillKind

_WORDS = {
    SkillKind.COMBAT: """
        archery axe battleaxe blade bow boxing brawl brawling broadsword club combat crossbow dagger fencing fighting
        fist flail greatsword halberd javelin knife lance longbow longsword mace martial melee parry pike pistol polearm
        quarterstaff rapier rifle saber sabre scimitar shield shortbow shortsword sling spear staff sword swordplay
        swordsmanship unarmed warhammer weapon whip wrestling
    """,
    SkillKind.PHYSICAL: """
        acrobatics athletics balance climb climbing dance dancing horsemanship jump jumping ride riding rowing run
        running swim swimming tumbling
    """,
    SkillKind.MENTAL: """
        alchemy arcana astronomy engineering heraldry herbalism history language law literacy lore mathematics medicine
        philosophy reading research strategy tactics theology writing
    """,
    SkillKind.ENVIRONMENT: "fishing foraging hunting navigation survival track tracking woodcraft",
    SkillKind.COVERT: """
        disguise forgery hide hiding lockpicking lockpick pickpocket pickpocketing shadowing sneak sneaking stealth
    """,
    SkillKind.OTHER: "bargaining brewing carpentry cooking etiquette haggling music singing smithing",
}
_KIND_OF = {word: kind.value for kind, words in _WORDS.items() for word in words.split()}


def likely_kind(name: str) -> str:
    """By its last word, so that "Long sword" is for combat and "Bow making" is not. Empty if that word is unknown."""
    words = re.findall(r"[a-z]+", folded(name.partition("(")[0])) or [""]
    return _KIND_OF.get(words[-1]) or _KIND_OF.get(words[-1].removesuffix("s"), "")
