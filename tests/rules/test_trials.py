"""Trial runs against exact arithmetic. An average human has 10 Damage Points, and is dead after losing 14."""

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from rules.calendar import DAY, HOUR
from rules.health import Refused
from rules.trials.lineup import Lineup
from rules.trials.trial import Trial, percent
from tests.fighters import AVERAGE, attacker, average, entrants

RUNS = 2_000
BODY = "energion+body-eclectic"


def tried(party, foes, runs=RUNS):
    return findings_of(Lineup(entrants(party, foes)), runs)


def findings_of(lineup, runs):
    trial = Trial(lineup, Random(1))
    for _ in range(runs):
        trial.run_once()
    return trial.findings()


def attacks_made(party, foes):
    return [turn.attack.carrier.name for turn in Trial(Lineup(entrants(party, foes)), Random(1)).run_once().turns]


def about(share):
    """Within four standard errors."""
    return pytest.approx(float(share), abs=4 * math.sqrt(share * (1 - share) / RUNS))


def exact_duel(goes_first, hits, sides):
    """Follows every way that a duel of 10 points each can go. Gives (winner, round, loser is dead) with its chance."""
    ends = Counter()
    for order, weight in (((0, 1), goes_first), ((1, 0), 1 - goes_first)):
        states = {(0, 0): float(weight)}
        for round in range(1, 51):
            for who in order:
                after = Counter()
                for taken, chance in states.items():
                    after[taken] += chance * (1 - hits[who])
                    for face in range(1, sides[who] + 1):
                        total = taken[1 - who] + face
                        if total >= 10:
                            ends[who, round, total >= 14] += chance * hits[who] / sides[who]
                        else:
                            after[(total, taken[1]) if who else (taken[0], total)] += chance * hits[who] / sides[who]
                states = after
    return ends


def test_a_duel_agrees_with_every_way_that_it_can_go():
    # AG 160 takes 2 seconds off a d10, and a tie goes to whoever is listed first. Under 61 is 60 faces.
    quick = attacker("Quick", chance=61, damage="1d6", keys={"stats": {**AVERAGE, "AG": 160}})
    found = tried([quick], [attacker("Heavy", chance=41, damage="1d12")])
    goes_first = Fraction(sum(max(0, one - 2) <= other for one in range(1, 11) for other in range(1, 11)), 100)
    ends = exact_duel(goes_first, hits=(0.6, 0.4), sides=(6, 12))

    def chance(holds):
        return sum(each for end, each in ends.items() if holds(*end))

    assert found.party_wins == about(chance(lambda winner, round, dead: winner == 0))
    assert found.characters[0].dying == about(chance(lambda winner, round, dead: winner == 1 and dead))
    assert found.characters[1].dying == about(chance(lambda winner, round, dead: winner == 0 and dead))
    assert [each.falls for each in found.characters] == [found.foes_win, found.party_wins]
    for length, runs in enumerate(found.lengths[:6], 1):
        assert runs / RUNS == about(chance(lambda winner, round, dead, length=length: round == length))
    halfway = next(n for n in range(1, 51) if chance(lambda winner, round, dead, n=n: round <= n) >= 0.5)
    assert found.median_rounds == halfway


def test_one_blow_under_the_body_eclectic_agrees_with_the_dice_worked_by_hand():
    # It leaves the Body at −3, so IR is 2 + 10 − 1, and the result is 2d10 + 4 − 3.
    once = {"counters": [{"name": "Stones", "value": 1}]}
    thrower = attacker("Thrower", BODY, once, damage="13", penetration=10, cost=1, paid_with="Stones")
    found = tried([thrower], [average("Dummy", BODY)])
    injury, deadly, must_save = 0.45, 0.06, 0.72  # 2d10 of at most 10, 4 and 13
    saves, resists_knockout = 0.15, 0.28  # 2d10 of at most 20 − 11 − 3, and of Sphere(20) − 3
    stands = (1 - must_save + (must_save - deadly) * saves) * resists_knockout
    dummy = found.characters[1]
    assert (dummy.injured, dummy.dying, dummy.falls) == (about(injury), about(deadly), about(1 - stands))
    assert (found.undecided, found.foes_win, found.unarmed) == (about(stands), 0, ["Dummy"])


def test_men_and_supermen_act_as_listed_and_hit_at_or_under_their_chance():
    # A blow of 1,000 knocks out whatever the dice say. The first has ½, and then ½ again after two misses.
    hero, villain = (attacker(name, "men-and-supermen", chance=50, damage="1000") for name in ("Hero", "Villain"))
    found = tried([hero], [villain])
    assert (found.party_wins, found.lengths[0] / RUNS) == (about(2 / 3), about(3 / 4))


def test_the_best_expected_damage_is_used_for_as_long_as_it_can_be_paid_for():
    powers = [
        {"name": "Wild swing", "chance": 11, "damage": "30"},
        {"name": "Jab", "chance": 91, "damage": "1d6"},
        {"name": "Bolt", "damage": "5", "cost": 2, "paid_with": "mana"},
        {"name": "Blast", "damage": "7", "cost": 25},
        {"name": "Sacrifice", "damage": "99", "reach": "self"},
    ]
    javelins = {"name": "Javelin", "weight": 1, "quantity": 2, "damage": "6", "cost": 1, "paid_with": "Javelin"}
    hero = average("Hero", BODY, powers=powers, items=[javelins], counters=[{"name": "Mana", "value": 5}])
    made = attacks_made([hero], [{"name": "Wall", "body_dp": 1000}])
    # Two blasts leave −20 EP of 30, and a third would pass the point of collapse. They then come back at 2 a round.
    assert made[:7] == ["Blast", "Blast", "Javelin", "Javelin", "Bolt", "Bolt", "Jab"]
    assert "Blast" in made[7:] and "Sacrifice" not in made


def test_an_effect_counts_until_it_ends():
    # 4 + 4 + 1 + 1 points fell the dummy.
    rage = {"effects": [{"name": "Rage", "amounts": {"all_damage": 3}, "ends_at": 24}]}
    assert tried([attacker("Hero", keys=rage, damage="1")], [average("Dummy")], runs=1).median_rounds == 4


def test_a_short_effect_does_not_end_a_lasting_one_of_its_name():
    frail = {"effects": [{"name": "Frail", "amounts": {"all_damage": -1}}]}
    curse = {"damage": "1", "effect_name": "Frail", "effect": {"all_chances": -9}, "lasts": 2}
    party = [attacker("Hero", **curse)]
    run = Trial(Lineup(entrants(party, [average("Dummy", **frail)])), Random(1)).run_once()
    assert [(each.name, each.ends_at) for each in run.fighters[1].effects] == [("Frail", None)]


def test_armour_and_present_wounds_count():
    mail = {"name": "Mail", "weight": 1, "worn": True, "protection": 3, "covers": ["body"]}
    dummy = average("Dummy", items=[mail], events=[{"do": "hit", "damage": 4, "past_armour": True}])
    assert tried([attacker("Hero", damage="5")], [dummy], runs=1).median_rounds == 3


def test_a_hurt_weapon_arm_comes_off_the_chance():
    # An arm of 7 that has lost 37 is at −30, so the chance is under 41.
    bruise = {"do": "hit", "damage": 37, "part": "right_arm", "dice": {"injury": [10, 10]}}
    axe = {"name": "Axe", "weight": 1, "chance": 71, "damage": "1000"}
    found = tried([average("Hero", BODY, items=[axe], events=[bruise])], [average("Dummy", BODY)])
    assert found.lengths[0] / RUNS == about(0.4)


def test_an_area_attack_catches_three():
    found = tried([attacker("Dragon", damage="10", reach="area")], [average("Sheep")] * 7, runs=1)
    assert (found.party_wins, found.median_rounds) == (1, 3)


def test_the_surprised_lose_the_first_round_and_a_fight_under_way_goes_on_from_its_turn():
    hero, foe = entrants([attacker("Hero", damage="10")], [attacker("Foe", damage="10")])
    assert findings_of(Lineup((hero, replace(foe, surprised=True))), 20).party_wins == 1
    assert findings_of(Lineup((hero, foe), to_act=(foe,)), 20).foes_win == 1
    assert findings_of(Lineup((hero, foe), to_act=()), 20).lengths == (0, 20)


@pytest.mark.parametrize(("ruleset", "a_point"), [("energion", DAY), (BODY, HOUR)])
def test_the_party_is_fit_again_when_its_worst_hurt_has_healed(ruleset, a_point):
    bruised = [attacker(str(n), ruleset, {"events": [{"do": "hit", "damage": n}]}, damage="1000") for n in (2, 6)]
    assert tried(bruised, [average("Dummy", ruleset)], runs=3).fit_after == 6 * a_point


def test_nobody_wins_without_an_attack_and_certainty_still_has_a_margin():
    found = tried([average("Monk")], [attacker("Hopeless", chance=0, damage="1d6")], runs=100)
    assert (found.undecided, found.median_rounds, found.fit_after) == (1, 50, None)
    assert (found.word, found.unarmed) == ("A stalemate", ["Monk", "Hopeless"])
    assert "0% of the time (± 3)" in found.verdict
    assert [percent(each) for each in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_trial_needs_two_sides_and_has_a_limit():
    hero, foe = entrants([average("Hero")], [average("Foe")])
    with pytest.raises(Refused, match="someone on each side"):
        Lineup((hero,))
    with pytest.raises(Refused, match="at most 60 fighters, and this has 61"):
        Lineup((hero, *[foe] * 60))
