"""Random histories, played once with a mistake that is later corrected and once without it, on the same dice."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from campaign.merging import FieldEdit
from campaign.options import operations as options
from characters.belongings import operations as belongings
from characters.clock import operations as clock
from characters.clock.plan import Plan
from characters.editor.operations import save_sheet
from characters.health import operations as health
from characters.ledger import past
from characters.ledger.dice import DiceSource
from characters.roster import operations as roster
from rules.actions import Care, DamageType, Heal, Hit, Part
from rules.body import actions as body
from rules.body.state import Pace
from rules.calendar import DAY, HOUR, ROUND
from rules.health import Refused
from tests.characters.corrections.correcting import (
    correct,
    injury_rows,
    rows_survive_a_rebuild,
    state_of,
    whole_account,
    write_in,
)
from tests.characters.exchange.games import export_campaign, import_campaign
from tests.table import Table, undo

PEOPLE = ("ranil", "miri")
PARTS = (Part.BODY, Part.HEAD, Part.LEFT_ARM)
MISTAKES = ("damage", "part", "type", "target", "struck", "missed")


def a_hit(random):
    kind, part = random.choice(list(DamageType)), random.choice(PARTS)
    return Hit(random.randint(4, 22), "Blow", kind, part, random.randint(0, 3), past_vp=random.random() < 0.6)


def an_event(random):
    who, part, points = random.choice(PEOPLE), random.choice(PARTS), random.randint(1, 9)
    actions = [
        *(Heal(points, part=part), Care(random.random() < 0.5), body.Exert(5 * points), body.FirstAid(part, 70)),
        *(body.SetPace(random.choice(list(Pace)), points % 4), body.Bind(), body.Stabilise(), body.Cure(points, part)),
    ]
    plan = Plan(
        random.choice((ROUND, 200, 200, HOUR, 9 * HOUR, 2 * DAY, 9 * DAY)),
        pace=random.choice((None, None, None, *Pace)),
        care=random.choice((None, None, True, False)),
    )
    lasts = random.choice((HOUR, DAY, 5 * DAY))
    return random.choice(
        [
            *[("act", who, a_hit(random))] * 2,
            *[("act", who, random.choice(actions))] * 4,
            *[("pass", None, plan)] * 6,
            ("stat", who, random.randint(60, 160)),
            ("effect", who, ({"HE": random.choice(("-40", "50"))}, lasts)),
            ("rule", None, points),
            ("switch", who, random.choice(("park", "unpark", "unpark"))),
            ("undone", who, a_hit(random)),
        ]
    )


class Game:
    """With `faces`, it has only those dice: for each person, by name, in the order of the whole history."""

    def __init__(self, ruleset, random=None, faces=None):
        self.table = Table(ruleset)
        self.people = {name: getattr(self.table, name) for name in PEOPLE}
        self.random = random
        self.faces = faces

    def dice_used(self):
        used = {name: defaultdict(list) for name in PEOPLE}
        for name, character in self.people.items():
            for dice in past.standing(character).values_list("dice", flat=True):
                for die, faces in dice.items():
                    used[name][die] += faces
        return used

    @property
    def dice(self):
        if self.random:
            return DiceSource(random=self.random)
        used = self.dice_used()
        rest = {
            str(self.people[name].pk): {die: faces[len(used[name][die]) :] for die, faces in dice.items()}
            for name, dice in self.faces.items()
        }
        return DiceSource(rest, None)

    def do(self, kind, who, what):
        gm = self.table.as_gm
        pk = who and self.people[who].pk
        match kind:
            case "act":
                return health.record(gm, pk, what, self.dice)
            case "undone" if self.random:
                undo(health.record(gm, pk, what, self.dice))
            case "pass":
                # Time stops early for whoever falls, and the GM then passes the rest of it.
                step = clock.pass_time(gm, what, self.dice)
                end = step.clock_before + what.seconds
                while step.clock_after < end:
                    step = clock.pass_time(gm, Plan(until=end), self.dice)
                return step
            case "stat":
                seen = self.table.campaign.characters.get(pk=pk).stats["HE"]
                save_sheet(gm, pk, {"HE": FieldEdit(what, str(seen))})
            case "effect":
                belongings.add_effect(gm, pk, "Draught", what[0], lasts=what[1])
            case "rule":
                name = "injury_days" if gm.campaign.ruleset.wounds.has_parts else "energion_points_a_day"
                seen = getattr(gm.campaign.house, name)
                options.change_house_rules(gm, {name: FieldEdit(type(seen)(what), str(seen))})
            case "switch":
                roster.switch(gm, [pk], what)
        return None

    def play(self, events):
        """Gives those that were not refused."""
        happened = []
        for event in events:
            with suppress(Refused):
                self.do(*event)
                happened.append(event)
        return happened


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize(("ruleset", "seed"), [*(("energion+body-eclectic", n) for n in range(2)), ("energion", 3)])
def test_a_corrected_history_is_the_one_without_the_mistake_and_undo_restores_it(db, ruleset, seed, mistake):
    random = Random(f"{seed} {mistake}")
    mistaken = Game(ruleset, random)
    campaign = mistaken.table.campaign
    ranil, miri = mistaken.people.values()
    before = mistaken.play([("pass", None, Plan(ROUND)), *(an_event(random) for _ in range(4))])
    right = a_hit(random)
    wrong = {
        "damage": replace(right, damage=random.choice((1, right.damage + 9))),
        "part": replace(right, part=Part.RIGHT_LEG),
        "type": replace(right, type=next(each for each in DamageType if each != right.type)),
    }.get(mistake, right)
    step = None if mistake == "missed" else mistaken.do("act", "ranil", wrong)
    first, second = random.choice((1, 100, DAY)), random.choice((ROUND, DAY))
    at = mistaken.do("pass", None, Plan(first + second)).clock_after - second
    after = mistaken.play(an_event(random) for _ in range(22))

    last = campaign.steps.first()
    as_it_was = whole_account(campaign, last)
    dice = DiceSource(random=random)
    if mistake == "missed":
        correction = write_in(ranil, at, right)
    elif mistake in ("target", "struck"):
        correction = correct(step, dice, target=miri if mistake == "target" else None, strike=mistake == "struck")
    else:
        correction = correct(step, dice, **{mistake: getattr(right, mistake)})

    hit = [] if mistake == "struck" else [("act", "miri" if mistake == "target" else "ranil", right)]
    passes = [("pass", None, Plan(first)), ("pass", None, Plan(second))]
    middle = [passes[0], *hit, passes[1]] if mistake == "missed" else [*hit, *passes]
    unmistaken = Game(ruleset, faces=mistaken.dice_used())
    unmistaken.play([*before, *middle, *after])
    for name in PEOPLE:
        corrected, never_wrong = mistaken.people[name], unmistaken.people[name]
        assert state_of(corrected) == state_of(never_wrong)
        assert injury_rows(corrected) == injury_rows(never_wrong)
    assert unmistaken.dice_used() == mistaken.dice_used()
    assert rows_survive_a_rebuild(campaign)
    assert Counter(correction.entries.values_list("character", flat=True)) == Counter(
        [ranil.pk, *([miri.pk] if mistake == "target" else [])]
    )

    if seed == 0:
        copy, page = import_campaign(mistaken.table.gm, export_campaign(mistaken.table.gm, campaign))
        assert copy, page
        undo(copy.steps.first())
    undo(correction)
    assert whole_account(campaign, last) == as_it_was
    assert rows_survive_a_rebuild(campaign)
    if seed == 0:
        assert state_of(copy.characters.get(name=ranil.name)) == state_of(ranil)
        assert import_campaign(mistaken.table.gm, export_campaign(mistaken.table.gm, campaign))[0]
