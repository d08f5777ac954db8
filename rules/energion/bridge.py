"""An Energion character's numbers for the Body Eclectic, built so that Body DP + VP equals their Damage Points."""

from functools import lru_cache

from rules.body.charts import doubles
from rules.body.profile import Numbers, Overrides, Profile, settled
from rules.effects import Effects, traced
from rules.energion import figures
from rules.energion.character import Character
from rules.energion.in_play import in_play
from rules.figures import Figure, Label, Section, Term, share, whole_share
from rules.house import HouseRules


def numbers(character: Character, house: HouseRules) -> Numbers:
    character = in_play(character, house)
    stats = character.stats
    return _numbers(
        stats["HE"], stats["WI"], stats["EN"], character.combat_level, character.overrides, character.effects
    )


# A roster asks for everyone's numbers after every hit, and a hit changes none of what they come from.
@lru_cache(maxsize=2048)
def _numbers(he: int, wi: int, en: int, level: int, overrides: Overrides, effects: Effects) -> Numbers:
    character = Character({"HE": he, "WI": wi, "EN": en})
    stats = character.stats

    def final(figure: Figure, *other_targets: str) -> Figure:
        return settled(figure, overrides, effects, *other_targets)

    def figure(key: str, formula: str, *terms: Term) -> Figure:
        return Numbers.figure(key, formula, terms, Label.HOUSE)

    def tenth_of(key: str, stat: str) -> Figure:
        return final(figure(key, f"{stat} ÷ 10", share(stat, stats[stat], 10)).rounded_down().at_least(1))

    nature = (share("HE bonus", character.bonus("HE"), 5), share("WI bonus", character.bonus("WI"), 10))
    body_dp = figure("body_dp", "10 + HE bonus ÷ 5 + WI bonus ÷ 10", Term("Base", 10), *nature)
    # An effect on Damage Points goes to the Body, which keeps Body DP + VP equal to them.
    body_dp = final(body_dp.rounded_down().at_least(1), "damage_points")
    body = int(body_dp.value)
    training = (Term("Base", 10), Term("Combat level", level)) if level else (Term("No combat skill", 0),)
    stamina = (Term("Body DP", body), whole_share("EN", stats["EN"], 5))
    resistance = Term("Body DP on the Doubles chart", doubles(body), f"Doubles({body})")
    return Numbers(
        body_dp=body_dp,
        vp=final(figure("vp", "10 + combat level, or 0 without one", *training)),
        ep=final(figure("ep", "Body DP + EN ÷ 5", *stamina)),
        constitution=tenth_of("constitution", "HE"),
        willpower=tenth_of("willpower", "WI"),
        resist_death=final(figure("resist_death", "Doubles(Body DP)", resistance)),
    )


def profile(character: Character, house: HouseRules) -> Profile:
    return numbers(character, house).profile(character.special, house, character.shape)


# The saved sheet is asked for again with each keystroke and each hit.
@lru_cache(maxsize=256)
def sections(character: Character, house: HouseRules) -> tuple[Section, ...]:
    return (*figures.sections(character, house), *traced(lambda each: (numbers(each, house).section,), character))
