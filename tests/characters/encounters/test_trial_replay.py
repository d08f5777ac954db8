"""A trial run, played again through the real operations and the ledger with the same dice, ends the same."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from campaign.access import Viewer
from campaign.models import Campaign, Role
from characters.encounters import operations as fight
from characters.encounters.planning import operations as planning
from characters.encounters.trials.entrants import lineup_of
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import Order
from characters.rolls import operations as rolls
from characters.rolls.saved import saved_rolls
from rules.dice import Dice
from rules.fighting import can_fight
from rules.rulesets import RULESETS
from rules.trials.trial import Trial
from tests import fighters
from tests.table import Person, sheet_of


@dataclass(frozen=True)
class SameDice(DiceSource):
    """Each character's faces run on from one operation to the next, and no others can be rolled."""

    def dice_for(self, character):
        return self.faces[character.name]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_run_ends_as_the_real_fight_does_with_its_dice(db, ruleset):
    campaign = Campaign.objects.create(
        name="Biret", ruleset_key=ruleset, house_settings={"ep_to_fight": 2}, light="dusk"
    )
    gm = Viewer(campaign.members.create(user=Person("Gwen").user, role=Role.GM))
    encounter = fighters.planned(gm, *fighters.five_against_five(ruleset))
    encounter.combatants.filter(character__name__in=["Mage", "Orc 1"]).update(unready=True)
    trial = Trial(lineup_of(encounter), Random(0))
    # One that is long enough for arrows to run out, and for wounds to bleed. It uses what earlier runs worked out.
    run = next(filter(is_eventful, reversed([trial.run_once() for _ in range(100)])))
    dice = SameDice({name_of(each): Dice(None, each.dice.used) for each in run.fighters})
    cast = {each.character.name: each.character for each in encounter.combatants.all()}

    encounter = planning.start(gm, encounter.pk, dice)
    for turn in run.turns:
        encounter.refresh_from_db()
        # An attack passes the turn, but never begins a round. The incapacitated have a turn, but no attack.
        while not ((acting := Order(encounter).acting) and can_fight(acting.sheet.health.conditions)):
            fight.next_turn(gm, encounter.pk, encounter.position, dice)
            encounter.refresh_from_db()
        assert (encounter.round, encounter.turn.name) == (turn.round, name_of(turn.fighter))
        user = cast[name_of(turn.fighter)]
        key = next(key for key, row in saved_rolls(user).items() if row.name == turn.attack.carrier.name)
        rolls.use(gm, user.pk, key, dice, targets=[cast[name_of(each)].pk for each in turn.targets])

    for each in run.fighters:
        real = sheet_of(cast[name_of(each)])
        assert without_causes(real.state) == without_causes(each.journey.result().state)
        assert real.clock == each.journey.now
        assert real.character.items == each.stance.sheet.character.items
        assert dice.faces[name_of(each)].used == each.dice.used
    assert cast["Mage"].counters.get().value == run.fighters[1].counters["mana"]


def is_eventful(run):
    used = {turn.attack.carrier.name for turn in run.turns if name_of(turn.fighter) in ("Archer", "Mage")}
    return 6 <= run.rounds <= 8 and used == {"Bow", "Fire", "Sword"} and run.turns[-1].round == run.rounds


def name_of(fighter):
    return fighter.entrant.sheet.name


def without_causes(state):
    return replace(state, wounds=tuple(replace(wound, cause="") for wound in state.wounds))
