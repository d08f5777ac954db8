"""The figures of an Energion sheet, in the order that it shows them."""

from collections.abc import Mapping
from fractions import Fraction

from rules.effects import affected, traced
from rules.energion.aging import aged_stats
from rules.energion.character import Character
from rules.energion.in_play import affected_stats, in_play
from rules.energion.load import Load
from rules.energion.species import STAT_NAMES
from rules.figures import Figure, Label, Section, Term, share
from rules.house import HouseRules
from rules.numbers import Exact, show

Bonuses = Mapping[str, Exact]


def sections(character: Character, house: HouseRules) -> tuple[Section, ...]:
    changed_stats = {"Age": aged_stats(character, house), "Effects": affected_stats(character, house)}
    return (
        *traced(lambda each: _computed(in_play(each, house), house), character),
        *(Section(title, tuple(stats.values())) for title, stats in changed_stats.items() if stats),
    )


def _computed(character: Character, house: HouseRules) -> tuple[Section, ...]:
    load = Load(character, house)
    bonuses: dict[str, Exact] = {stat: character.bonus(stat) for stat in STAT_NAMES}
    if house.load_slows_reactions:
        bonuses["AG"] -= load.ag_penalty.value
    adjustment = affected(reaction_time_adjustment(bonuses, house), character.effects)
    basics = (damage_points(character), adjustment, base_perception(character))
    burden = (load.lift, load.necc, load.weight, load.encumbrance, load.percent_encumbered, load.carry_time)
    movement = (load.move, load.run, load.charge, load.ag_penalty, load.co_penalty, load.maneuver_factor)
    return (
        Section("Basics", (*basics, *diving(character))),
        Section("Reactions", reactions(character)),
        Section("Avoidance", avoidances(character, bonuses, house)),
        Section("Sight", sight(character)),
        Section("Load", burden),
        Section("Movement", movement),
    )


def damage_points(character: Character) -> Figure:
    level = character.combat_level
    terms = (
        Term("Base, with a combat skill", 20) if level else Term("Base, with no combat skill", 10),
        share("HE bonus", character.bonus("HE"), 5),
        share("WI bonus", character.bonus("WI"), 10),
        Term("Combat level", level),
    )
    formula = "base + HE bonus ÷ 5 + WI bonus ÷ 10 + combat level"
    figure = Figure("damage_points", "Damage Points", formula, terms, note="Combat level is the highest combat skill.")
    return affected(figure.rounded_down(Label.READING).at_least(1, Label.READING), character.effects, 1, whole=True)


def reaction_time_adjustment(bonuses: Bonuses, house: HouseRules) -> Figure:
    terms = tuple(share(f"{stat} bonus", bonuses[stat], 30) for stat in ("IQ", "WI", "AG"))
    formula = "(IQ bonus + WI bonus + AG bonus) ÷ 30"
    note = f"Taken off a d10 to give the seconds before the character reacts. {_which_agility(house)}"
    return Figure("reaction_time_adjustment", "Reaction adjustment", formula, terms, unit="s", note=note)


def base_perception(character: Character) -> Figure:
    terms = tuple(share(stat, character.stats[stat], 30) for stat in ("IQ", "WI", "FO"))
    note = "Multiplied by a rating from 1, hardest, to 10 to give the chance of noticing something."
    figure = Figure("base_perception", "Base perception", "(IQ + WI + FO) ÷ 30", terms, note=note, decimals=0)
    return affected(figure, character.effects, 0)


def avoidances(character: Character, bonuses: Bonuses, house: HouseRules) -> tuple[Figure, ...]:
    physical, mental = character.highest_physical_level, character.highest_mental_level
    by_body = (Term("2 × HPL", 2 * physical, f"2 × {physical}"), Term("HML", mental))
    by_mind = (Term("2 × HML", 2 * mental, f"2 × {mental}"), Term("HPL", physical))
    by_either = (Term("3 × the higher of HPL and HML", 3 * max(physical, mental), f"3 × {max(physical, mental)}"),)

    def avoidance(key: str, name: str, first: str, second: str, training: tuple[Term, ...], against: str) -> Figure:
        nature = Term(
            f"AVG({first} bonus, {second} bonus) ÷ 4",
            Fraction(bonuses[first] + bonuses[second], 8),
            f"AVG({show(bonuses[first])}, {show(bonuses[second])}) ÷ 4",
        )
        terms = (nature, *training)
        note = f"Against {against}. HPL is the highest combat or physical skill, and HML the highest mental one."
        if "AG" in (first, second):
            note += f" {_which_agility(house)}"
        formula = " + ".join(term.name for term in terms)
        return affected(Figure(key, name, formula, terms, unit="%", note=note), character.effects)

    return (
        avoidance("avoid_area", "Area", "IQ", "AG", by_body, "effects larger than the character"),
        avoidance("avoid_point", "Point", "WI", "AG", by_body, "attacks on a single target"),
        avoidance("avoid_necromantic", "Necromantic", "WI", "HE", by_either, "attacks on body or soul"),
        avoidance("avoid_domination", "Domination", "WI", "FO", by_mind, "force of mind"),
        avoidance("avoid_deception", "Deception", "IQ", "WI", by_mind, "illusions and lies"),
    )


def reactions(character: Character) -> tuple[Figure, ...]:
    abilities = {"AP": character.appearance, "LD": character.leadership, "AT": character.attractiveness}

    def reaction(key: str, name: str, chance_of: str, **divisors: int) -> Figure:
        terms = tuple(share(ability, abilities[ability], divisor) for ability, divisor in divisors.items())
        note = f"The chance of {chance_of}. AP is appearance, LD leadership and AT attractiveness."
        formula = " + ".join(term.name for term in terms)
        return affected(Figure(key, name, formula, terms, unit="%", note=note), character.effects)

    return (
        reaction("reaction_initial", "Initial", "a good first impression", AP=6, LD=6, AT=6),
        reaction("reaction_friendship", "Friendship", "making a friend", AT=2, AP=4),
        reaction("reaction_disciple", "Disciple", "winning a follower", LD=2, AP=4),
    )


def sight(character: Character) -> tuple[Figure, ...]:
    species = character.species
    own = character.night_vision

    def light(key: str, name: str) -> Figure:
        terms = (Term(species.name, getattr(species.night_vision, key)),)
        note = "Multiplies the chance of noticing something in this light."
        figure = Figure(f"sight_{key}", name, "set by the species", terms, unit="%", note=note)
        if own:
            figure = figure.becomes(getattr(own, key), "This character's own night vision")
        return affected(figure, character.effects, 0, 100)

    terms = (Term(species.name, species.vision_bonus),)
    note = "Takes this share off the penalties for distance."
    bonus = Figure("vision_bonus", "Vision bonus", "set by the species", terms, unit="%", note=note)
    bonus = affected(bonus, character.effects, high=100)
    return (light("dusk", "Dusk or moon"), light("stars", "Starlight"), light("night", "Full night"), bonus)


def diving(character: Character) -> tuple[Figure, ...]:
    if not character.species.amphibian:
        return ()
    terms = (Term("Base", 30), Term("EN bonus", character.bonus("EN")))
    note = "Afterwards the character must breathe for a tenth of the time spent under water."
    figure = Figure("dive_time", "Dive time", "30 + EN bonus", terms, Label.READING, "min", note)
    return (affected(figure.at_least(1), character.effects, 1),)


def _which_agility(house: HouseRules) -> str:
    return f"AG counts {'after' if house.load_slows_reactions else 'before'} the penalty for load (reading)."
