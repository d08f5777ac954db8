"""The kind that a skill's name suggests, in the editor and in a spreadsheet."""

import re

from characters.names import ascii_lower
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
        alchemy arcana astronomy engineering heraldry herbalism history language law literacy lore magic mathematics
        medicine philosophy reading research strategy tactics theology writing
    """,
    SkillKind.ENVIRONMENT: """
        desert fishing foraging forest hunting jungle mountain navigation survival swamp track tracking wilderness
        woodcraft
    """,
    SkillKind.COVERT: """
        disguise forgery hide hiding lockpicking lockpick pickpocket pickpocketing shadowing sneak sneaking stealth
    """,
    SkillKind.OTHER: "bargaining brewing carpentry cooking etiquette haggling music singing smithing",
}
_KIND_OF = {word: kind.value for kind, words in _WORDS.items() for word in words.split()}


def suggested_kind(name: str) -> str:
    """That of its last word. Empty if that is unknown, as in "Bow making", or another disagrees, as in "Sword lore"."""
    words = re.findall(r"[a-z]+", ascii_lower(name.partition("(")[0])) or [""]
    kinds = [_KIND_OF.get(word) or _KIND_OF.get(word.removesuffix("s"), "") for word in words]
    return kinds[-1] if set(kinds) <= {kinds[-1], ""} else ""
