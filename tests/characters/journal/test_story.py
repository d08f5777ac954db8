"""What a player learns of a night that they missed."""

from characters import access
from characters.belongings import operations as belongings
from characters.joining import operations as joining
from characters.joining.review import Review
from characters.models import Application, Character, Entry
from characters.rolls import making
from rules.actions import Heal, Hit
from rules.calendar import DAY
from rules.play.requests import TypedChance, TypedDice
from tests.characters.journal.test_journal import told, write
from tests.table import seeded_dice, undo


def roll(table, character, request, secret=False, **more):
    return making.make(table.as_gm, character, request, seeded_dice(), secret=secret, **more)


def test_the_story_tells_a_missed_night_and_none_of_its_secrets(table):
    write(table, table.gm, "We reached the ford", audience="everyone")
    write(table, table.gm, "The cook is a spy")
    roll(table, table.miri, TypedChance(73, title="Swim"))
    roll(table, table.miri, TypedChance(50, title="Notice"), secret=True)
    roll(table, table.ambusher, TypedChance(50, title="Hide"))
    roll(table, table.miri, TypedDice("2d6"))
    table.record(table.miri, Hit(2, "Mule", past_vp=True))
    table.record(table.miri, Hit(1, "Mule again", past_vp=True))
    table.record(table.ambusher, Hit(2, "Arrow", past_vp=True))
    table.record(table.ranil, Hit(30, "Bolt", past_vp=True))
    table.campaign.notes.create(clock=0, encounter=table.campaign.encounters.create(stage="ended"), text="A fight.")
    table.record(table.miri, Heal(3, "Prayer"))
    table.pass_time(DAY)

    passed, healed, fight, own, hurt, rolled, note = told(table, table.player)
    assert "1 day passed" in passed and "We reached the ford" in note and "Hit: Bolt" in own
    assert (healed, fight, hurt) == ("Miri is well.", "Encounter A fight.", "Miri is hurt.")
    assert rolled.startswith("Miri · Swim: rolls") and "73" not in rolled
    assert "73" in told(table, table.other, kind="roll")[0]
    for word in ("mule", "prayer", "heal", "arrow", "spy"):
        assert not any("Miri" in each for each in told(table, table.player, q=word)), word
    assert told(table, table.player, q="miri hurt") == ["Miri is hurt."]
    assert told(table, table.player, q="swim", kind="roll") == [rolled]


def test_what_befell_someone_out_of_sight_or_was_taken_back_is_never_told(table):
    table.set(table.miri, hidden=True)
    table.record(table.miri, Hit(2, past_vp=True))
    table.set(table.miri, hidden=False)
    undo(table.record(table.miri, Heal(2)))
    assert told(table, table.player) == []
    table.record(table.miri, Heal(2))
    assert told(table, table.player) == ["Miri is well."]
    table.set(table.miri, hidden=True)
    assert told(table, table.player) == []


def test_an_attack_is_told_only_while_it_stands_as_a_hit(table):
    attack = roll(table, table.ranil, TypedChance(100, title="Sword"))
    table.set(attack, result={**attack.result, "kind": "attack"})
    assert told(table, table.player, kind="roll") == []
    table.set(attack, sent_in=table.record(table.ambusher, Hit(2)))
    assert len(told(table, table.player, kind="roll")) == 1
    undo(attack.sent_in)
    assert told(table, table.player, kind="roll") == []


def test_a_step_that_touched_a_crowd_tells_of_twelve_and_a_search_finds_the_rest(table):
    step = table.record(table.ranil, Hit(1, "Rockfall"))
    entry = step.entries.get()
    for number in range(30):
        goblin = Character.objects.create(campaign=table.campaign, name=f"Goblin {number}", stats=table.ranil.stats)
        Entry.objects.create(step=step, character=goblin, action=entry.action, outcomes=entry.outcomes, state={})
    [event] = told(table, table.gm)
    assert event.count("Rockfall") == 12 and "Goblin 29" not in event and event.endswith("And more: see everyone")
    assert told(table, table.gm, q="goblin 29 rockfall")[0].startswith("Goblin 29")
    assert "others" not in told(table, table.player)[0]


def test_everyone_is_told_what_was_given_to_the_stash_unless_the_giver_is_out_of_sight(table):
    for giver, name in ((table.miri, "Lamp"), (table.ambusher, "Dagger")):
        belongings.give(table.as_gm, giver.pk, None, {giver.items.create(name=name).key: 1})
    belongings.give(table.as_gm, table.miri.pk, table.ambusher.pk, {table.miri.items.create(name="Key").key: 1})
    table.set(table.ambusher, hidden=False)
    assert told(table, table.player) == ["Miri · Gave to the stash: 1 × Lamp Gwen"]
    table.set(table.miri, hidden=True)
    assert told(table, table.player) == []


def test_a_players_story_of_a_character_that_they_made_begins_with_its_approval(table):
    Application.objects.create(character=table.ranil, method="typed")
    table.set(table.ranil, approved=False)
    belongings.add_counter(table.as_gm, table.ranil.pk, "Silver", 5)
    assert told(table, table.player) == [] and len(told(table, table.gm)) == 1
    joining.approve(table.as_gm, table.ranil.pk, Review(access.editable(table.as_gm, table.ranil.pk)).fingerprint)
    belongings.add_counter(table.as_gm, table.ranil.pk, "Gold", 5)
    gold, approved = told(table, table.player)
    assert "Gold" in gold and "Approved" in approved
