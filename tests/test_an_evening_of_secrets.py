"""A GM plays an evening in which nearly everything is secret, and the players read all that they can reach.

They start from every route that the site and its API have, so an address that is added later is read too.
"""

import html
import re
from decimal import Decimal
from urllib.parse import unquote_plus, urljoin

from django.urls import reverse

from campaign.access import Viewer
from campaign.merging import FieldEdit
from characters.advancement import operations as advancement
from characters.belongings import operations as belongings
from characters.corrections.operations import correct
from characters.corrections.plan import Revision
from characters.creatures import operations as creatures
from characters.editor.edits import NewRow
from characters.editor.operations import save_sheet
from characters.encounters import operations as fights
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations as planning
from characters.encounters.trials.operations import start_trial
from characters.journal.operations import write_note
from characters.library.operations import NewEntry, add_entries
from characters.models.rows import new_row_key
from characters.printing.operations import print_pack
from characters.rolls import operations as rolls
from characters.roster import operations as roster
from rules.actions import Hit
from rules.calendar import DAY
from rules.play.requests import Attack, Perceive
from tests import discord as stand_in
from tests.characters import scene as scenes
from tests.characters.api.bot import Bot
from tests.characters.api.test_rights import ROUTES as API_ROUTES
from tests.characters.rights import EXPECTED, OK, VISITORS
from tests.reading import pdf_text
from tests.table import HTMX, Person, seeded_dice, undo, url
from tests.test_operations import rolled_back

# Beside the scene's own. No word of them is anywhere else on the site.
THE_GMS = (
    *("Vorlagh", "Quenneth", "Skarrow", "Gloomfang", "Mirecrawler"),
    *("Betrayal at dawn", "Doom next month", "Wasting hex", "Whispered omen", "Slip of the hand"),
    *("Forbidden rite", "Venom spit", "Sealed orders", "changeling"),
)
MIRIS_PLAYERS = ("dream of drowning", "pocketed the ruby", "Sleight in the dark")
# These hold nothing of a campaign's, or end the visit, or make its visitor the GM of a campaign of their own.
NOT_READ = re.compile(r"/(static|rules|devices|example|api/v1/docs|accounts/logout)|/(blank|reference)\.pdf")
CLAW, BANE = new_row_key(), new_row_key()
LINK = re.compile(r'(?:href|hx-get|data-poll)="([/?][^"#]*)')


def prepare(scene):
    gm, ranil = scene.as_gm, scene.ranil.pk
    scene.foe, scene.spy, gone = (roster.copy(gm, [scene.ambusher.pk], 1)[0] for _ in range(3))
    for character, name in ((scene.foe, "Vorlagh"), (scene.spy, "Quenneth"), (gone, "Skarrow")):
        save_sheet(gm, character.pk, {"name": FieldEdit(name, character.name)})
    save_sheet(gm, scene.foe.pk, {}, [NewRow("item", CLAW, {"name": "Claw of Vorlagh", "damage": "7"})])
    save_sheet(gm, scene.miri.pk, {"gm_notes": FieldEdit("She is a changeling.", scene.miri.gm_notes)})
    wolf, scene.lurker = (
        creatures.create(gm, name, "four-legged", scene.ranil.species_id) for name in ("Gloomfang", "Mirecrawler")
    )
    save_sheet(gm, wolf.pk, {}, [NewRow("power", new_row_key(), {"name": "Venom spit", "chance": "50", "damage": "3"})])
    add_entries(gm, [NewEntry("power", "Forbidden rite", open_to_players=False), NewEntry("item", "Vorlagh's map")])
    planning.plan(gm, "Doom next month", Newcomers([scene.spy.pk], creatures={scene.lurker.pk: 3}))

    gifts = [
        NewRow("item", new_row_key(), {"name": "Quenneth's ring"}),
        NewRow("power", BANE, {"name": "Bane of Vorlagh", "damage": "4", "effect_name": "Skarrow's mark"}),
    ]
    save_sheet(gm, ranil, {}, gifts)
    belongings.add_counter(gm, ranil, "Debts to Quenneth", 2)
    belongings.add_effect(gm, ranil, "Fear of Vorlagh", {"WI": Decimal(-5)})
    belongings.add_effect(gm, scene.miri.pk, "Wasting hex", {"ST": Decimal(-20)}, lasts=DAY, secret=True)
    advancement.award(gm, [ranil], "Coins", 3, reason="For following Quenneth")
    advancement.put_in_the_stash(gm, "Skarrow's chalice")
    scene.record(scene.miri, Hit(2, "Skarrow's dart"))
    roster.delete(gm, [gone.pk])

    newcomers = Newcomers([ranil, scene.miri.pk, scene.foe.pk], creatures={wolf.pk: 2})
    scene.fight = planning.plan(gm, "Betrayal at dawn", newcomers)
    start_trial(gm, scene.fight.pk)
    stand_in.wait()


def fight(scene):
    gm, ranil, miri = scene.as_gm, scene.ranil.pk, scene.miri.pk
    planning.start(gm, scene.fight.pk, seeded_dice())
    rolls.roll_perception(gm, [ranil, miri], Perceive(5), seeded_dice())
    rolls.roll(gm, ranil, Attack(50, "1", title="Whispered omen"), seeded_dice(), secret=True)
    rolls.roll(Viewer(scene.other.member), miri, Attack(50, "1", title="Sleight in the dark"), secret=True)
    clawed = rolls.use(gm, scene.foe.pk, f"item-{CLAW}", seeded_dice(), targets=[miri])
    rolls.use(gm, ranil, f"power-{BANE}", seeded_dice(), targets=[scene.foe.pk])
    waiting = rolls.use(Viewer(scene.player.member), ranil, f"power-{BANE}", seeded_dice())
    rolls.confirm(gm, waiting.pk, seeded_dice(), targets=[scene.foe.pk])
    fights.area_attack(gm, scene.fight.pk, [ranil, scene.foe.pk], Hit(2, "Howl of a Gloomfang"), seeded_dice())
    undo(scene.record(scene.ranil, Hit(3, "Slip of the hand")))
    correct(gm, Revision(clawed.sent_in_id, {"damage": 5, "cause": "Quenneth's knife"}), seeded_dice())
    write_note(gm, "Sealed orders: spare nobody.", "gms", characters=[ranil])
    write_note(gm, "You dream of drowning.", "chosen", readers=[scene.other.member.pk])
    write_note(Viewer(scene.other.member), "I pocketed the ruby.", "gms")
    write_note(gm, "Something howls.", "everyone", characters=[ranil, scene.foe.pk])
    for _ in range(6):
        stand_in.wait()
        scene.fight.refresh_from_db()
        fights.next_turn(gm, scene.fight.pk, scene.fight.position, seeded_dice())
    start_trial(gm, scene.fight.pk)
    stand_in.wait()


def pack_up(scene):
    gm = scene.as_gm
    scene.record(scene.miri, Hit(22, "Vorlagh's last blow"))
    scene.record(scene.foe, Hit(500, "A lucky blow"))
    fights.end(gm, scene.fight.pk, retire=[scene.foe.pk], strip=[scene.foe.pk])
    save_sheet(gm, scene.spy.pk, {"name": FieldEdit("The Cook's Cousin", "Quenneth")})
    roster.switch(gm, [scene.ranil.pk, scene.miri.pk], "share")
    scene.pass_time(2 * DAY)
    stand_in.wait()


def text_in(response):
    if "pdf" in response["Content-Type"]:
        body = pdf_text(response.getvalue())
    else:
        body = html.unescape(response.getvalue().decode(errors="replace"))
    return f"{unquote_plus(str(response.headers))} {body}"


def on_the_site(scene, visitor, character):
    """Each reply, by what was asked: every route, whole and for htmx, and one of each kind of link that they have."""
    person = getattr(scene, visitor)
    routes = {name: scenes.address(scene, name, character) for name in scenes.ROUTES if "job" not in name}
    pack = scenes.printed(person, print_pack, character, explained=True)
    to_read = [path for name, path in routes.items() if "GET" in EXPECTED[name] and "admin" not in name]
    to_read += [
        reverse("admin:characters_injury_changelist"),
        scene.url("job_pdf", pack.pk),
        f"{routes['sheet_pdf']}?gm_notes=on&explained=on",
        f"{routes['sheet_as_of']}?at=0",
        f"{routes['journal']}?q=someone",
        f"{routes['library_suggestions']}?kinds=item+power+kit+creature",
        f"{routes['try_formula']}?kind=payer&character={character.pk}",
    ]
    kinds_of_link = set()
    for path in to_read:
        if NOT_READ.search(path):
            continue
        response = person.get(path, follow=True)
        yield f"GET {path}", (text := text_in(response))
        if response.status_code == 200 and "html" in response["Content-Type"]:
            yield f"htmx {path}", text_in(person.get(path, headers=HTMX))
            for link in (urljoin(path, each) for each in LINK.findall(text)):
                kind = re.sub(r"[\da-f-]{12,}|=[^&]*", "", link)
                if kind not in kinds_of_link and link not in to_read and "pdf" not in link:
                    to_read.append(link)
                kinds_of_link.add(kind)
    for name, path in routes.items():
        if EXPECTED[name].get("POST", VISITORS)[VISITORS.index("player")] == OK and not NOT_READ.search(path):
            with rolled_back():
                sent = Person(person.user.username).post(path, headers=HTMX, follow=True)
            yield f"POST {path}", text_in(sent)


def from_the_api(scene, visitor, character):
    for route, (body, _) in API_ROUTES.items():
        method, path = route.format(character_id=character.pk, step_id=scene.step.pk).split()
        with rolled_back():
            bot = scene.bots[visitor]
            sent = bot.ask(path) if method == "GET" else bot.send(path, body)
        yield f"API {method} {path}", text_in(sent)


def read_by(scene, visitor, character):
    return {**dict(on_the_site(scene, visitor, character)), **dict(from_the_api(scene, visitor, character))}


def found_in(replies, secrets):
    return {(asked, each) for asked, text in replies.items() for each in secrets if each.lower() in text.lower()}


def test_no_secret_reaches_a_player(scene, discord, monkeypatch):
    monkeypatch.setattr("characters.encounters.trials.jobs.USUAL_RUNS", 2)
    fights.end(scene.as_gm, scene.fight.pk)
    stand_in.connect(scene)
    scene.bots = {visitor: Bot(getattr(scene, visitor)) for visitor in ("gm", "player", "other")}
    prepare(scene)
    fight(scene)
    hidden = (scene.ambusher, scene.foe, scene.spy, scene.lurker)
    the_gms = (*scenes.SECRETS, *THE_GMS, *(str(each.pk) for each in hidden))
    keys = (stand_in.TOKEN, *(bot.token for bot in scene.bots.values()))
    from_ranils_player = (*the_gms, *MIRIS_PLAYERS, *keys)

    in_the_fight = read_by(scene, "player", scene.ranil)
    assert not found_in(in_the_fight, from_ranils_player)
    pack_up(scene)
    afterwards = read_by(scene, "other", scene.miri)
    assert not found_in(afterwards, (*the_gms, *keys))
    shared = {name: text_in(scene.player.get(url(name, scene.miri))) for name in ("sheet", "sheet_as_of", "sheet_pdf")}
    shared["feed"] = text_in(scene.bots["player"].ask("feed"))
    assert not found_in(shared, from_ranils_player)
    posts = {"posts": "\n".join(discord.messages).replace("\\", "")}
    assert not found_in(posts, from_ranils_player)

    # The players did read of these things, without the secret.
    for replies, kind, words in (
        (in_the_fight, "GET", "Debts to someone"),
        (in_the_fight, "htmx", "Fear of someone"),
        (in_the_fight, "sheet.pdf", "Bane of someone"),
        (in_the_fight, "json", "Howl of someone"),
        (in_the_fight, "API", "Something howls"),
        *((afterwards, "GET", each) for each in (*MIRIS_PLAYERS, "Claw of someone")),
        *((posts, "posts", each) for each in ("Bane of someone", "’s turn", "Miri** is", "howls", "A fight of")),
    ):
        assert any(kind in asked for asked, _ in found_in(replies, [words])), (kind, words)

    # The same reading finds every secret for the GM, who is shown no key again either.
    pages = ["roster", "rolls", "species", "library", "journal", "clock", "discord", "export_campaign"]
    paths = [*map(scene.url, pages), url("sheet", scene.miri), url("sheet", scene.ambusher), reverse("account")]
    the_gm_reads = {path: text_in(scene.gm.get(path)) for path in paths}
    assert {secret for _, secret in found_in(the_gm_reads, from_ranils_player)} == {*the_gms, *MIRIS_PLAYERS}
    assert all(stand_in.TOKEN in path for path in discord.asked)
