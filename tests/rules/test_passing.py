from dataclasses import replace
from random import Random

import pytest

from rules.actions import Hit, Part
from rules.calendar import DAY, HOUR, LONGEST_PASS
from rules.dice import Dice, DiceNeeded
from rules.energion import wounds as energion
from rules.health import Condition, Refused, Wound
from rules.passing import Course, Member, pass_alone, pass_together
from tests.rules.body_table import BODY, Table

# On a Body of −5 these fail the bleeding roll by 8, and then the save that follows the Injury Roll.
FAINTS = {"bleeding": [9, 9], "injury": [5, 5], "injury_save": [10, 10]}


def member(key, table, dice, followed=True):
    return Member(key, BODY, Course(table.profile), table.state, dice, followed)


def test_a_pass_is_split_where_the_profile_changes():
    table = Table().bruise(9)
    course = Course(table.profile, ((2 * HOUR, replace(table.profile, constitution=30)),))
    assert pass_alone(BODY, course, table.state, 0, 3 * HOUR, Dice(None)).state.wounds[0].left == 9 - 2 - 3


def test_time_stops_for_everyone_when_a_followed_character_falls():
    def party(followed):
        bleeder = member("bleeder", Table().cut(15), Dice(Random(1), FAINTS), followed)
        return [member("resting", Table().bruise(2), Dice(None)), bleeder]

    stopped, ignored = pass_together(party(True), 0, DAY), pass_together(party(False), 0, DAY)
    assert (stopped.end, stopped.stopped_by, len(stopped.results["resting"].state.wounds)) == (60, ("bleeder",), 1)
    assert (ignored.end, ignored.stopped_by, ignored.results["resting"].state.wounds) == (DAY, (), ())


@pytest.mark.parametrize("seed", range(20))
def test_each_member_ends_as_they_would_have_alone_with_the_same_dice(seed):
    tables = [Table().cut(11), Table().cut(9, Part.LEFT_ARM), Table().cut(12), Table().bruise(3)]
    party = [member(index, table, Dice(Random(seed + index)), index != 2) for index, table in enumerate(tables)]
    passed = pass_together(party, 0, DAY)
    for each in party:
        dice = Dice(Random(seed + each.key))
        assert passed.results[each.key] == pass_alone(BODY, each.course, each.state, 0, passed.end, dice)
        assert each.dice.used == dice.used


def test_real_dice_are_asked_for_in_game_order_and_never_past_an_early_stop():
    answers = {"arm": {"bleeding": [6, 6, 6, 6]}, "body": {**FAINTS, "bleeding": [5, 5, 9, 9]}}
    tables, faces, asked = {"arm": Table().cut(9, Part.LEFT_ARM), "body": Table().cut(15)}, {"arm": {}, "body": {}}, []
    while True:
        try:
            passed = pass_together([member(key, tables[key], Dice(None, faces[key])) for key in tables], 0, DAY)
            break
        except DiceNeeded as needed:
            asked.append((needed.at, needed.whose, needed.title))
            so_far = faces[needed.whose].setdefault(needed.name, [])
            so_far += answers[needed.whose][needed.name][len(so_far) :][: needed.count]
    assert passed.end == 120
    assert asked == [
        (60, "arm", "Bleeding Roll, Left arm"),
        (60, "body", "Bleeding Roll, Body"),
        (120, "arm", "Bleeding Roll, Left arm"),
        (120, "body", "Bleeding Roll, Body"),
        (120, "body", "Injury Roll, Body"),
        (120, "body", "Save to stay conscious"),
    ]


def test_real_dice_ask_only_for_the_faces_that_are_missing():
    with pytest.raises(DiceNeeded) as needed:
        Table().wait(7).do(Hit(10), injury=[3])
    assert (needed.value.name, needed.value.count, needed.value.sides, needed.value.at) == ("injury", 1, 10, 7)


def test_a_smaller_maximum_that_leaves_someone_unconscious_stops_the_clock():
    course = Course(energion.Profile(30, 0), ((DAY, energion.Profile(25, 0)),))
    state = energion.Health((Wound(1, 0, 29, 29),), 1)
    passed = pass_together([Member("elder", energion.OnePool(), course, state, Dice(None), True)], 0, 9 * DAY)
    assert (passed.end, passed.results["elder"].outcomes[0].begins) == (DAY, Condition.UNCONSCIOUS)


@pytest.mark.parametrize("seconds", [-1, LONGEST_PASS + 1])
def test_a_pass_backwards_or_past_the_limit_is_refused(seconds):
    with pytest.raises(Refused, match="1,000 years"):
        pass_together([], 0, seconds)
