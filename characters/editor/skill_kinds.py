"""A guess at a skill's kind from its name. The page marks it as one."""

import re

from rules.skills import SkillKind

_WORDS = {
    SkillKind.COMBAT: """archery axe bow boxing brawling broadsword club combat crossbow dagger fencing fighting
        greatsword knife lance longbow longsword mace quarterstaff rapier shield shortsword sling spear staff sword
        swordsmanship unarmed wrestling""",
    SkillKind.PHYSICAL: """acrobatics athletics climb climbing dancing horsemanship jump jumping ride riding rowing
        running swim swimming""",
    SkillKind.MENTAL: """alchemy history language law literacy lore magic mathematics medicine reading strategy
        tactics theology writing""",
    SkillKind.ENVIRONMENT: "desert foraging forest jungle mountain survival swamp tracking wilderness woodcraft",
    SkillKind.COVERT: "disguise forgery hide hiding lockpicking pickpocket shadowing sneak sneaking stealth",
}


def suggested_kind(name: str) -> str:
    """Empty if the name points to no kind, or to several, as "Sword lore" does."""
    written = set(re.findall(r"[a-z]+", name.lower()))
    written |= {word.removesuffix("s") for word in written}
    kinds = [kind.value for kind, words in _WORDS.items() if written.intersection(words.split())]
    return kinds[0] if len(kinds) == 1 else ""
