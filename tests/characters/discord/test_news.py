"""What is posted."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from campaign.access import Viewer
from campaign.merging import FieldEdit, comparable
from campaign.models import DiscordChannel
from characters.discord import news, operations, webhooks
from characters.encounters import combatants
from characters.encounters import operations as fights
from characters.journal import operations as journal
from characters.rolls import operations as rolls
from characters.roster import operations as roster
from rules.actions import Hit
from rules.calendar import DAY
from rules.play.requests import TypedChance
from tests.discord import connect, wait
from tests.table import seeded_dice, undo


@pytest.fixture
def table(table, discord):
    journal.write_note(table.as_gm, "From before there was a channel", "everyone")
    connect(table)
    table.set(table.ranil, name="Ranil")
    table.set(table.miri, name="Miri")
    return table


def roll(table, face, **options):
    dice = seeded_dice({str(table.ranil.pk): {"chance": [face]}})
    return rolls.roll(Viewer(table.player.member), table.ranil.pk, TypedChance(50), dice, **options)


def bolt_at_miri(table):
    key = table.ranil.powers.create(name="Bolt", damage="6").key
    return rolls.use(table.as_gm, table.ranil.pk, f"power-{key}", seeded_dice(), targets=[table.miri.pk])


def fight(table):
    encounter = table.campaign.encounters.create(name="Ford", stage="running", turn=table.ranil)
    combatants.join(encounter, [table.ranil, table.ambusher, table.miri])
    for order, character in enumerate((table.ranil, table.ambusher, table.miri)):
        fights.set_order(table.as_gm, encounter.pk, character.pk, order)
    return encounter


def next_turn(table, encounter):
    encounter.refresh_from_db()
    fights.next_turn(table.as_gm, encounter.pk, encounter.position, seeded_dice())


def test_news_is_posted_once_and_in_order_without_a_sheets_numbers(table, discord):
    roll(table, 17)
    bolt_at_miri(table)
    note = journal.write_note(table.as_gm, "We camp.", "everyone")
    wait(0)
    assert not discord.asked
    wait()
    [message] = discord.messages
    rolled, used, *rest = message.split("\n")
    assert rolled.startswith("**Ranil** · ") and rolled.endswith("rolls 17 and succeeds.") and "50" not in rolled
    assert used == "**Ranil** · Bolt. 6 damage. On Miri."
    assert rest == ["**Miri** is hurt.", "**Gwen** wrote:", "We camp."]
    journal.change_note(table.as_gm, note.pk, {"text": FieldEdit("We camp late.", "We camp.")})
    table.pass_time(100 * DAY)
    wait()
    assert discord.messages[1:] == ["**Miri** is well."]


@pytest.mark.parametrize("topic", DiscordChannel.TOPICS)
def test_each_topic_can_be_left_out(table, discord, topic):
    operations.set_up(table.as_gm, "", {topic: FieldEdit(False, comparable(True))})
    bolt_at_miri(table)
    journal.write_note(table.as_gm, "We camp.", "everyone")
    encounter = fight(table)
    wait()
    fights.end(table.as_gm, encounter.pk)
    wait()
    signs = {"rolls": "Bolt", "turns": "’s turn", "wounds": "is hurt", "notes": "We camp", "fights": "A fight of"}
    assert [name for name, sign in signs.items() if sign not in "".join(discord.messages)] == [topic]


def test_a_hidden_foes_turn_is_not_posted(table, discord):
    encounter = fight(table)
    for _ in range(4):
        wait()
        next_turn(table, encounter)
    assert discord.messages == [
        "Round 1: it is **Ranil**’s turn.",
        "Round 1: it is **Miri**’s turn.",
        "Round 2: it is **Ranil**’s turn.",
    ]


def test_what_is_undone_or_made_secret_in_time_is_not_posted(table, discord):
    undo(bolt_at_miri(table).used_in)
    note = journal.write_note(table.as_gm, "The cook did it", "everyone")
    journal.change_note(table.as_gm, note.pk, {"audience": FieldEdit("gms", "everyone")})
    roll(table, 17)
    roster.switch(table.as_gm, [table.ranil.pk], "hide")
    wait()
    roster.switch(table.as_gm, [table.ranil.pk], "reveal")
    wait()
    assert not discord.asked
    journal.change_note(table.as_gm, note.pk, {"audience": FieldEdit("everyone", "gms")})
    wait()
    assert discord.messages == ["**Gwen** wrote:\nThe cook did it"]


def test_an_outage_ends_with_the_notes_and_the_present_turn(table, discord):
    discord.next_answers = [(502, {}, "Bad gateway")] * 4
    encounter = fight(table)
    journal.write_note(table.as_gm, "We camp.", "everyone")
    for face in range(1, 5):
        roll(table, face)
        table.record(table.miri, Hit(2))
        wait(300)
        next_turn(table, encounter)
    for rows in (table.campaign.rolls, table.campaign.steps, table.campaign.notes):
        rows.update(at=F("at") - timedelta(hours=1))
    wait(300)
    wait(300)
    assert discord.messages == ["**Gwen** wrote:\nWe camp.\nRound 2: it is **Ranil**’s turn."]


def test_much_news_is_split_and_a_long_note_is_cut(table, discord, monkeypatch):
    monkeypatch.setattr(news, "LINES_AT_A_TIME", 3)
    texts = ["a" * 1200, "b" * 1200, "🐉" * 1500, "*" * 1500, "c", "d", "e", "f"]
    for text in texts:
        journal.write_note(table.as_gm, text, "everyone")
    for _ in texts:
        wait()
    assert len(discord.messages) == len(discord.asked)
    assert re.findall(r"wrote:\n\\?(.)", "".join(discord.messages)) == [text[0] for text in texts]
    assert discord.messages[2].endswith("🐉… (the rest is in Musterbook)")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone <@&1> <#2> <t:3>", r"\@everyone \<\@&1\> \<\#2\> \<t\:3\>"),
        ("[gold](https://x.example) discord.gg/x", r"\[gold\](https\:\/\/x.example) discord.gg\/x"),
        ("**a** _b_ ~~c~~ ||d|| `e` :f: \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \:f: \\"),
        ("# a\n-# b\n> c\n - d\n1. e", "\\# a\n\\-\\# b\n\\> c\n \\- d\n1\\. e"),
        ("Half-elf: rolls 5. Ranil's hit!", "Half-elf: rolls 5. Ranil's hit!"),
    ],
)
def test_no_markup_takes_effect(typed, sent):
    assert webhooks.as_text(typed) == sent


def test_names_and_notes_stay_text_and_nobody_is_pinged(table, discord):
    table.set(table.miri, name="@here_")
    table.record(table.miri, Hit(6))
    journal.write_note(Viewer(table.player.member), "@everyone", "everyone")
    wait()
    content = "**\\@here\\_** is hurt.\n**Pat** wrote:\n\\@everyone"
    assert discord.taken == [{"content": content, "allowed_mentions": {"parse": []}, "flags": 4}]
